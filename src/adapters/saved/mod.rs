//! Games in files: the formats, safe reads and writes, the `save` command and the autosave.

mod autosave;
mod command;
mod error;
mod formats;
pub(crate) mod move_list;
pub mod open;
mod store;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

pub use autosave::Autosave;
pub use command::save_command;
use error::Cause;
pub use error::SavedGameError;
use formats::{Document, json};
use store::{OnConflict, create_unsynced, store};
pub use store::{SaveReport, export};

use crate::adapters::io::files::read_text;
use crate::domain::{Game, Player, SessionState};

/// A game and its players, as a file holds them.
///
/// ```
/// use noughts::{SessionState, adapters::SavedGame};
///
/// let text = SavedGame::of(&SessionState::default()).to_json();
/// assert_eq!(SavedGame::from_json(&text)?.players()[1].symbol(), "O");
/// # Ok::<(), noughts::adapters::SavedGameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    game: Game,
    players: Vec<Player>,
}

impl SavedGame {
    /// A session's current game.
    pub fn of(state: &SessionState) -> Self {
        Self { game: state.game().clone(), players: state.players().to_vec() }
    }

    /// Whether this is the session's current game, as it stands.
    fn is_of(&self, state: &SessionState) -> bool {
        self.game == *state.game() && self.players == state.players()
    }

    /// Whether `later` holds all that this does, so that nothing is lost by replacing it.
    fn is_prefix_of(&self, later: &Self) -> bool {
        let blank = self.game.mark_count() == 0 && !self.game.is_over();
        blank
            || self == later
            || (self.players == later.players
                && self.game == later.game_after(self.game.moves().len()))
    }

    /// The game as it stood after so many moves.
    pub(crate) fn game_after(&self, moves: usize) -> Game {
        let mut game = self.game.clone();
        game.rewind(moves);
        game
    }

    /// The game alone, for [`SessionBuilder::resume`](crate::SessionBuilder::resume).
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The players, in turn order. A kind is only text from a file: never start a program from it.
    pub fn players(&self) -> &[Player] {
        &self.players
    }
}

impl SavedGame {
    /// Reads a game from its text, replaying each move through the rules.
    ///
    /// # Errors
    /// Names the cause, and the move's number if one is at fault.
    pub fn from_json(text: &str) -> Result<Self, SavedGameError> {
        json::read(text).map_err(|error| Cause::from(error).in_text())
    }

    /// The text of the game's file: a JSON object, with a line for each key.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Reads a game from a file of up to 16 MiB, in UTF-8 or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`from_json`](Self::from_json).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SavedGameError> {
        let path = path.as_ref();
        let text = read_text(path).map_err(|error| Cause::from(error).at(path))?;
        json::read(&text).map_err(|error| Cause::from(error).at(path))
    }

    /// Writes the game as JSON, in place of any saved game in the file. Whatever happens, a power
    /// cut included, the file holds the old game or the new one.
    ///
    /// # Errors
    /// If the write fails, or the file exists and is not a saved game. It is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SavedGameError> {
        let path = path.as_ref();
        let on_conflict = |old: &Document| {
            if old.saved().is_some() { OnConflict::Replace } else { OnConflict::Fail }
        };
        store(&Document::json(self), path, on_conflict).map(drop).map_err(|cause| cause.at(path))
    }

    /// Writes a new file atomically, and fails if the name is taken. It does not wait for the
    /// disk, which would take a match far longer than its games do.
    pub(crate) fn create(&self, path: &Path) -> io::Result<()> {
        create_unsynced(path, self.to_json().as_bytes())
    }
}
