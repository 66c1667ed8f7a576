//! Reads a file of openings, which has one list of moves on each line.

use std::path::Path;

use super::read_list;
use crate::adapters::saved::move_list::{is_letter_list, play_list};
use crate::adapters::text::quoted;
use crate::app::tournament::BoxError;
use crate::domain::{Cell, Game, MoveError, Rules, is_blank};

/// What the numbers in an opening mean. Moves written with letters, like `h8`, are read in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningsFormat {
    /// Cells as `row,column`, or columns under gravity.
    Moves,
    /// Offsets `x,y` from the centre, as in `8,-3, 6,-4`.
    Offset,
}

/// Reads the openings. Blank lines, and comments from a `#` on, are skipped.
///
/// `offsets_advice` is added to the error for a line that is not a valid list of moves but looks
/// like offsets. It should tell the user how to choose that format.
///
/// # Errors
/// If the file cannot be read, has invalid lines or holds no openings.
pub fn read_openings(
    path: &Path,
    rules: Rules,
    format: OpeningsFormat,
    offsets_advice: &str,
) -> Result<Vec<Vec<Cell>>, BoxError> {
    let mut game = Game::new(rules);
    read_list(path, "openings", usize::MAX, |line| {
        let line = line.split('#').next().unwrap_or_default();
        // A line copied from a command or saved by a spreadsheet may be in quotes.
        let line = line.trim_matches(|c| is_blank(c) || c == '"');
        game.rewind(0);
        match format {
            OpeningsFormat::Offset if !is_letter_list(line) => play_offsets(&mut game, line)?,
            _ => play_list(&mut game, line).map_err(|error| match parse_offsets(line) {
                Some(_) => format!("{error}; {offsets_advice}"),
                None => error.to_string(),
            })?,
        }
        if game.is_over() {
            return Err("these moves finish the game".into());
        }
        Ok((!game.moves().is_empty()).then(|| game.moves().to_vec()))
    })
}

fn play_offsets(game: &mut Game, line: &str) -> Result<(), String> {
    let syntax_error = || format!("{} is not pairs of offsets, as in 0,0, 1,-2", quoted(line));
    let size = game.rules().size();
    // An even side has two middle cells. Other engines count from the second.
    let origin = match size.sides() {
        Some((rows, cols)) => Cell::new(rows as i32 / 2 + 1, cols as i32 / 2 + 1),
        None => size.centre(),
    };
    for (number, [x, y]) in (1..).zip(parse_offsets(line).ok_or_else(syntax_error)?) {
        game.play(origin.offset(y, x)).map_err(|error| match error {
            MoveError::OffBoard(_) => format!("move {number}: {x},{y} is off the {size} board"),
            error => format!("move {number}, at offset {x},{y}: {error}"),
        })?;
    }
    Ok(())
}

fn parse_offsets(line: &str) -> Option<Vec<[i32; 2]>> {
    let words =
        line.split(|c| is_blank(c) || matches!(c, ',' | ';')).filter(|word| !word.is_empty());
    let numbers: Vec<i32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (pairs, left_over) = numbers.as_chunks();
    left_over.is_empty().then(|| pairs.to_vec())
}
