//! Games in files. [`SavedGame`] is a game with its players.
//!
//! | Module | Job |
//! |---|---|
//! | `formats` | turns bytes into games and games into text, with no file system |
//! | `move_list` | plays moves that are written on one line, such as `h8i9` |
//! | `open` | decodes a game in any format, and chooses the rules that its file leaves open |
//! | `store` | writes files, and decides what a write may replace |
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
use std::sync::Arc;

pub use autosave::{Autosave, autosave_loaded_game};
pub use command::save_command;
pub(crate) use command::save_command_with;
use error::Cause;
pub use error::SavedGameError;
use formats::{Document, json};
pub use formats::{GameFormat, Notice, Omission};
pub use move_list::is_letter_list;
pub use open::{GameReader, LoadedGame, OpenError, open};
use store::OnConflict;
pub use store::{SaveReport, export};

use crate::adapters::io::atomic::LockedPath;
use crate::adapters::io::files::read_bytes;
#[cfg(any(test, feature = "web"))]
use crate::domain::GameTree;
use crate::domain::{Club, Game, MoveTree, Notation, Player, SessionBuilder, SessionState};

/// A game and its players, as a file holds them. Two are equal if their games, players, clocks and
/// openings are.
///
/// ```
/// use noughts::{SessionState, adapters::SavedGame};
///
/// let text = SavedGame::of(&SessionState::default()).to_json();
/// assert_eq!(SavedGame::from_json(&text)?.players()[1].symbol(), "O");
/// # Ok::<(), noughts::adapters::SavedGameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SavedGame {
    game: Game,
    players: Vec<Player>,
    notation: Notation,
    club: Club,
    /// The variations, comments and labels that the file had, if any. Only SGF records them.
    tree: Option<Arc<MoveTree>>,
}

impl SavedGame {
    /// A session's current game.
    pub fn of(state: &SessionState) -> Self {
        let saved = Self::new(state.game().clone(), state.players().to_vec(), state.notation());
        Self { club: state.club().as_recorded(state.game()), ..saved }
    }

    /// A `notation` that cannot name every cell of the board is replaced by the default.
    fn new(game: Game, players: Vec<Player>, notation: Notation) -> Self {
        let notation =
            if notation.fits(game.rules().size()) { notation } else { Notation::default() };
        Self { game, players, notation, club: Club::default(), tree: None }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game alone, for [`SessionBuilder::resume`](crate::SessionBuilder::resume).
    pub fn into_game(self) -> Game {
        self.game
    }

    /// A builder that resumes the game with its clock and its opening. Add a seat for each of the
    /// [`players`](Self::players), in their order.
    pub fn resume(&self) -> SessionBuilder {
        SessionBuilder::resume(self.game.clone()).with_club(self.club.clone())
    }

    /// The game as a session would show it, with its players, notation, clock and opening.
    pub fn to_state(&self) -> SessionState {
        // This cannot fail: the players came from a session, or were checked as they were read.
        let state = SessionState::new(self.game.clone(), self.players.clone());
        state
            .map(|state| state.with_notation(self.notation).with_club(self.club.clone()))
            .unwrap_or_default()
    }

    pub(crate) fn club(&self) -> &Club {
        &self.club
    }

    /// The same game with other `players`, who have the same symbols in the same order.
    #[cfg(feature = "tui")]
    pub(crate) fn with_players(self, players: Vec<Player>) -> Self {
        Self { players, ..self }
    }

    /// The players, in turn order. If they swapped colours in the opening, that is their order after
    /// the swap. A player's kind is untrusted text from a file: never start a program from it.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// How the players wrote cells. For another program's file, it is that format's usual way.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The variations, comments and labels that the file had, if any.
    #[cfg(feature = "web")]
    pub(crate) fn variations(&self) -> Option<&MoveTree> {
        self.tree.as_deref()
    }

    /// The game with its variations. The cursor is after the game's last move.
    #[cfg(test)]
    pub(crate) fn to_tree(&self) -> GameTree {
        GameTree::new(self.game.clone(), self.tree.as_deref().cloned().unwrap_or_default())
    }

    /// The same players, with `tree` as their game. The result stays if the tree's main line still
    /// starts with the same game. The clock and the opening stay if it is that game.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn with_tree(self, tree: &GameTree) -> Self {
        let main = tree.main_game();
        let keeps_result = self.game.ending().is_some() && {
            let (mut old, mut new) = (self.game.clone(), main.clone());
            old.rewind(self.game.moves().len());
            new.rewind(self.game.moves().len());
            old == new
        };
        let club = if keeps_result || main == self.game { self.club } else { Club::default() };
        let game = if keeps_result { self.game } else { main };
        let moves = tree.moves();
        let tree = (!moves.adds_nothing_to(game.moves())).then(|| Arc::new(moves.clone()));
        Self { tree, club, ..Self::new(game, self.players, self.notation) }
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

    /// The bytes of a file in `format`, and a sentence for each thing that the format leaves out.
    /// SGF keeps the variations and comments that were read. [`GameReader`] reads the bytes back, and has an example.
    ///
    /// # Errors
    /// If the format cannot hold the game's board, players or moves.
    pub fn to_bytes(&self, format: GameFormat) -> Result<(Vec<u8>, Vec<String>), SavedGameError> {
        let (text, omissions) = encode(self, format)?;
        Ok((text.into_bytes(), omissions.iter().map(Omission::to_string).collect()))
    }

    /// Reads the first game of a file in any format. Use [`GameReader`] to give the rules that
    /// another program's format does not record, and to get the notices about the file.
    ///
    /// # Errors
    /// If the file cannot be read, and wherever [`GameReader::read`] fails.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SavedGameError> {
        let path = path.as_ref();
        let bytes = read_bytes(path).map_err(|error| Cause::from(error).at(path))?;
        let (saved, _notices) = GameReader::default().with_file_name(path).read(&bytes)?;
        Ok(saved)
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
        LockedPath::new(path)?.create_unsynced(self.to_json().as_bytes())
    }

    /// Whether this is the session's current game, with the same players and times.
    pub(crate) fn matches(&self, state: &SessionState) -> bool {
        self.game == *state.game()
            && self.players == state.players()
            && self.club == state.club().as_recorded(state.game())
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
        self.game == rewound
            && self.club.rules() == later.club.rules()
            && later.club.choices().starts_with(self.club.choices())
            && self.players_at_start() == later.players_at_start()
    }

    /// The players in the places that they had before any swap.
    fn players_at_start(&self) -> Vec<Player> {
        let mut state = self.to_state();
        state.set_choices(Vec::new());
        state.players().to_vec()
    }
}

impl PartialEq for SavedGame {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.players == other.players && self.club == other.club
    }
}

impl Eq for SavedGame {}

/// As [`SavedGame::to_bytes`], with what is left out as data.
///
/// # Errors
/// If the format cannot hold the game.
pub fn encode(
    saved: &SavedGame,
    format: GameFormat,
) -> Result<(String, Vec<Omission>), SavedGameError> {
    let document =
        Document::new(saved, format).map_err(|error| Cause::from(error).without_path())?;
    Ok((document.text(), document.omissions(saved)))
}
