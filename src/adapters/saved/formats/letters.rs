//! A file that is only a list of moves, such as `h8i9j10`.

use super::transcript::{Damage, Reading};
use crate::adapters::io::files::numbered_lines;
use crate::adapters::saved::move_list::{is_letter_list, letter_cell, letter_words};

use crate::domain::BoardSize;

pub(crate) fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| is_letter_list(line))
}

/// The game at this place, counted from 0, if there is one, and how many there are. A game may run
/// over any number of lines; but lines that all start on one cell can only be a game each.
pub(crate) fn read(
    text: &str,
    size: BoardSize,
    place: usize,
) -> Result<(Option<Reading>, usize), Damage> {
    let mut starts = lines(text).filter_map(|(_, line)| letter_words(line).next());
    let first = starts.next().unwrap_or_default();
    let each_line_has = |moves| lines(text).all(|(_, line)| letter_words(line).count() >= moves);
    let count = lines(text).count();
    if each_line_has(2) && starts.all(|start| start.eq_ignore_ascii_case(first)) {
        let game = lines(text).nth(place).map(|line| game([line], size));
        return Ok((game.transpose()?, count));
    }
    let mut reading = game(lines(text), size)?;
    // A line for each move or each pair is plainly one game. Longer ones could be openings.
    if each_line_has(3) {
        reading.notices.push(format!("its {count} lines are read as one game"));
    }
    Ok(((place == 0).then_some(reading), 1))
}

/// The lines with something on them besides a `#` comment.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default()))
        .filter(|(_, line)| letter_words(line).next().is_some())
}

fn game<'a>(
    lines: impl IntoIterator<Item = (usize, &'a str)>,
    size: BoardSize,
) -> Result<Reading, Damage> {
    let mut reading = Reading::default();
    let words = lines.into_iter().flat_map(|(at, line)| letter_words(line).map(move |w| (at, w)));
    for (number, (line, word)) in (1..).zip(words) {
        let cell = letter_cell(number, word, size).map_err(|error| error.to_string());
        cell.and_then(|cell| reading.push(cell, line, word))
            .map_err(|why| Damage::new(line, why))?;
    }
    Ok(reading)
}
