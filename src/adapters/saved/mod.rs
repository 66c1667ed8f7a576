//! Saved games: the file format, safe reads and writes, the `save` command and the autosave.

mod autosave;
mod file;
mod format;
pub(crate) mod move_list;

pub use autosave::Autosave;
pub use file::SavedGameError;

use crate::adapters::io::files::shown;
use crate::domain::{CommandRow, Effect, Game, KeywordWithText, Player, Rejection, SessionState};
use std::path::Path;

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

/// The `save FILE` command.
pub fn save_command() -> CommandRow {
    let save = |file: String, state: &SessionState| {
        if file.is_empty() {
            return Err(Rejection::Other("Say which file to write, as in: save game.json".into()));
        }
        let path = Path::new(&file);
        match SavedGame::of(state).save(path) {
            Ok(()) => Ok(vec![Effect::Say(format!("Saved to {}", shown(path)))]),
            Err(error) => Err(Rejection::Other(format!("Could not save: {error}"))),
        }
    };
    CommandRow::new(KeywordWithText::new("save"), save)
        .with_help("save FILE", "write the game to a file")
}
