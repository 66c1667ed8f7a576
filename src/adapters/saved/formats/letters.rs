//! A file that is only a list of moves, such as `h8i9j10`.

use super::transcript::{ParseError, ParsedGame};
use crate::adapters::saved::move_list::{is_letter_list, letter_cell, letter_words};
use crate::adapters::text::numbered_lines;

use crate::domain::BoardSize;

pub(crate) fn detect(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| is_letter_list(line))
}

/// The game at this place, counted from 0, if there is one, and how many there are. A game may run
/// over any number of lines; but lines that all start on one cell can only be a game each.
pub(crate) fn read(
    text: &str,
    size: BoardSize,
    place: usize,
) -> Result<(Option<ParsedGame>, usize), ParseError> {
    let mut starts = lines(text).filter_map(|(_, line)| letter_words(line).next());
    let first = starts.next().unwrap_or_default();
    let each_line_has = |moves| lines(text).all(|(_, line)| letter_words(line).count() >= moves);
    let count = lines(text).count();
    if each_line_has(2) && starts.all(|start| start.eq_ignore_ascii_case(first)) {
        let game = lines(text).nth(place).map(|line| game([line], size));
        return Ok((game.transpose()?, count));
    }
    let mut parsed = game(lines(text), size)?;
    // A line for each move or each pair is plainly one game. Longer ones could be openings.
    if each_line_has(3) {
        parsed.notices.push(format!("its {count} lines are read as one game"));
    }
    Ok(((place == 0).then_some(parsed), 1))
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
) -> Result<ParsedGame, ParseError> {
    let mut parsed = ParsedGame::default();
    let words = lines.into_iter().flat_map(|(at, line)| letter_words(line).map(move |w| (at, w)));
    for (number, (line, word)) in (1..).zip(words) {
        let cell = letter_cell(number, word, size).map_err(|error| error.to_string());
        cell.and_then(|cell| parsed.push(cell, line, word))
            .map_err(|why| ParseError::new(line, why))?;
    }
    Ok(parsed)
}
