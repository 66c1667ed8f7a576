//! Games in files. [`SavedGame`] is a game with its players.
//!
//! | Module | Job |
//! |---|---|
//! | `formats` | turns bytes into games and games into text, with no file system |
//! | `move_list` | plays moves that are written on one line, such as `h8i9` |
//! | `open` | decodes a game in any format, and chooses the rules that its file leaves open |
//! | `store` | writes files atomically, and decides what a write may replace |
//! | `command`, `autosave` | the `save` command, and the sink that saves after every change |

mod autosave;
mod command;
mod error;
mod formats;
pub(crate) mod move_list;
pub(crate) mod open;
mod store;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

pub use autosave::{Autosave, autosave_loaded_game};
pub use command::save_command;
pub(crate) use command::save_command_with;
use error::Cause;
pub use error::SavedGameError;
use formats::{Document, json};
pub use formats::{Notice, Omission};
pub use open::{LoadedGame, OpenError, open};
use store::OnConflict;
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

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game alone, for [`SessionBuilder::resume`](crate::SessionBuilder::resume).
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The players, in turn order. A player's kind is untrusted text from a file: never start a
    /// program from it.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Reads a game from its JSON text, and checks each move against the rules.
    ///
    /// # Errors
    /// If the text is not a saved game, or its game is illegal. The message gives the cause, and
    /// the number of the move if a move is at fault.
    pub fn from_json(text: &str) -> Result<Self, SavedGameError> {
        json::read(text).map_err(|error| Cause::from(error).without_path())
    }

    /// The text of the game's file: a JSON object, with a line for each key.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Reads a game from a file of up to 16 MiB, in UTF-8 or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the file cannot be read, and wherever [`from_json`](Self::from_json) fails.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SavedGameError> {
        let path = path.as_ref();
        let text = read_text(path).map_err(|error| Cause::from(error).at(path))?;
        json::read(&text).map_err(|error| Cause::from(error).at(path))
    }

    /// Writes the game as JSON, replacing any saved game in the file. The write is atomic: even
    /// after a power cut, the file holds either the old game or the new one.
    ///
    /// # Errors
    /// If the write fails, or the file exists and is not a saved game. The file is then unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SavedGameError> {
        let path = path.as_ref();
        let on_conflict = |old: &Document| match old.as_json() {
            Some(_) => OnConflict::Replace,
            None => OnConflict::Fail,
        };
        store::write(&Document::json(self), path, on_conflict).map_err(|cause| cause.at(path))?;
        Ok(())
    }

    /// Writes a new file atomically, and fails if the name is taken. It does not sync the file:
    /// a tournament would spend far longer waiting for the disk than playing.
    pub(crate) fn create(&self, path: &Path) -> io::Result<()> {
        store::create_unsynced(path, self.to_json().as_bytes())
    }

    /// Whether this is the session's current game, with the same players.
    fn matches(&self, state: &SessionState) -> bool {
        self.game == *state.game() && self.players == state.players()
    }

    /// Whether `later` is this game or continues it, so that overwriting this game loses nothing.
    /// A game that has not begun is a prefix of every game.
    fn is_prefix_of(&self, later: &Self) -> bool {
        let has_not_begun = self.game.mark_count() == 0 && !self.game.is_over();
        if has_not_begun || self == later {
            return true;
        }
        let mut rewound = later.game.clone();
        rewound.rewind(self.game.moves().len());
        self.players == later.players && self.game == rewound
    }
}
