//! A file of openings: one list of moves a line.

use std::path::Path;

use super::read_list;
use crate::adapters::saved::move_list::{is_letter_list, play_list};
use crate::adapters::text::quoted;
use crate::app::tournament::BoxError;
use crate::domain::{Cell, Game, MoveError, Rules, is_blank};

/// What the numbers in an opening mean. Letters mean the same in either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningsFormat {
    /// Cells, as in `--moves`.
    Moves,
    /// Steps from the centre, the column first, as in `8,-3, 6,-4`.
    Offset,
}

/// Reads the openings. Blank lines and what follows a `#` are skipped.
///
/// # Errors
/// Names the file, and the lines at fault.
pub fn read_openings(
    path: &Path,
    rules: Rules,
    format: OpeningsFormat,
) -> Result<Vec<Vec<Cell>>, BoxError> {
    let mut game = Game::new(rules);
    read_list(path, "openings", |line| {
        let line = line.split('#').next().unwrap_or_default();
        // Quotes come along from a command line or a spreadsheet.
        let line = line.trim_matches(|c| is_blank(c) || c == '"');
        game.rewind(0);
        match format {
            OpeningsFormat::Offset if !is_letter_list(line) => play_offsets(&mut game, line)?,
            _ => play_list(&mut game, line).map_err(|error| match offsets(line) {
                Some(_) => format!("{error}; for offsets, add --openings-format offset"),
                None => error.to_string(),
            })?,
        }
        if game.is_over() {
            return Err("these moves finish the game".into());
        }
        Ok(game.last_move().map(|_| game.moves().to_vec()))
    })
}

fn play_offsets(game: &mut Game, line: &str) -> Result<(), String> {
    let misspelt = || format!("{} is not pairs of offsets, as in 0,0, 1,-2", quoted(line));
    let size = game.rules().size();
    // Other engines count from the cell after the middle of an even side.
    let origin = size
        .sides()
        .map_or(size.centre(), |(rows, cols)| Cell::new(rows as i32 / 2 + 1, cols as i32 / 2 + 1));
    for (number, [x, y]) in (1..).zip(offsets(line).ok_or_else(misspelt)?) {
        game.play(origin.offset(y, x)).map_err(|error| match error {
            MoveError::OffBoard(_) => format!("move {number}: {x},{y} is off the {size} board"),
            error => format!("move {number}, at offset {x},{y}: {error}"),
        })?;
    }
    Ok(())
}

fn offsets(line: &str) -> Option<Vec<[i32; 2]>> {
    let words = line.split(|c| is_blank(c) || matches!(c, ',' | ';')).filter(|w| !w.is_empty());
    let numbers: Vec<i32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (pairs, odd) = numbers.as_chunks();
    odd.is_empty().then(|| pairs.to_vec())
}
