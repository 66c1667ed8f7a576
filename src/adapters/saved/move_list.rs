//! Moves written on one line, as in `1,1 2,2`.

use crate::adapters::view::text::quoted;
use crate::domain::{Area, Cell, Game, MoveError, Notation, Rejection, is_blank};

/// Why a list of moves cannot be played. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveListError {
    /// A move is not two integers.
    #[error("move {0} is {1}, but moves are written row,column with spaces between: 1,1 2,2")]
    Spelling(usize, String),
    /// A move has a number that no board has.
    #[error("move {0}: {1} is off the board")]
    Huge(usize, String),
    /// The rules refuse a move.
    #[error("move {0}: {1}")]
    Illegal(usize, MoveError),
}

/// Plays a list of moves, which are always `row,column`.
///
/// # Errors
/// Names the first move at fault.
pub fn play_list(game: &mut Game, list: &str) -> Result<(), MoveListError> {
    let anywhere = Area::new(Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    // Space beside a comma is inside a move, not between two.
    let list =
        list.split(',').map(|part| part.trim_matches(is_blank)).collect::<Vec<_>>().join(",");
    let words = list.split(|c| is_blank(c) || c == ';').filter(|word| !word.is_empty());
    for (number, word) in (1..).zip(words) {
        let cell =
            Notation::RowColumn.parse(word, anywhere).map_err(|rejection| match rejection {
                Rejection::OutOfRange(..) => MoveListError::Huge(number, quoted(word)),
                _ => MoveListError::Spelling(number, quoted(word)),
            })?;
        game.play(cell).map_err(|error| MoveListError::Illegal(number, error))?;
    }
    Ok(())
}
