//! The output sink that keeps the data folder up to date.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::games::{self, GameFolder, KeptGame};
use super::setup::RememberedSetup;
use crate::adapters::io::files::printable_path;
use crate::adapters::saved::SavedGame;
use crate::domain::{Message, OutputSink, Player, PortError, SessionState};

/// An [`OutputSink`] that wraps another. It remembers the session's set-up, and keeps each game that
/// has a human in it. If it cannot write, it says so once, and play goes on.
#[derive(Debug)]
pub struct Recorder<O> {
    inner: O,
    /// With `None`, nothing is recorded.
    data_folder: Option<PathBuf>,
    /// The session's games by their numbers. `undo` can return to an earlier one.
    games: HashMap<u64, RecordedGame>,
    /// The file that the session's first game came from, until that game starts.
    opened_file: Option<PathBuf>,
    /// Whether the session's first game came from a file. Its set-up is then nobody's choice.
    starts_from_file: bool,
    last_setup: Option<RememberedSetup>,
    failure: Failure,
}

#[derive(Debug)]
struct RecordedGame {
    /// The game as it was last written, or else as it started.
    saved: SavedGame,
    /// The file that holds `saved`, while that is unfinished. A finished game's file is never
    /// replaced, so the result stays in the list after an undo.
    replaceable: Option<PathBuf>,
}

#[derive(Debug)]
enum Failure {
    None,
    /// The notice waits for a human's move. Before that, the menu may hide it.
    Unreported(String),
    Reported,
}

impl<O: OutputSink> Recorder<O> {
    /// `starts_from_file` says whether the session resumes a game from a file.
    pub fn new(inner: O, data_folder: Option<PathBuf>, starts_from_file: bool) -> Self {
        Self {
            inner,
            data_folder,
            games: HashMap::new(),
            opened_file: None,
            starts_from_file,
            last_setup: None,
            failure: Failure::None,
        }
    }

    /// Gets ready for a new session, which resumes `kept`.
    pub fn resume(&mut self, kept: &KeptGame) {
        self.games.clear();
        self.opened_file = Some(kept.path.clone());
        self.starts_from_file = true;
    }

    fn on_game_started(&mut self, state: &SessionState) {
        let replaceable = self.opened_file.take().filter(|_| !state.game().is_over());
        let game = RecordedGame { saved: SavedGame::of(state), replaceable };
        self.games.entry(state.game_number()).or_insert(game);
    }

    fn record(&mut self, folder: &Path, state: &SessionState, human_moved: bool) {
        let kept = self.keep_game(folder, state, human_moved);
        let remembered = self.remember_setup(folder, state);
        if let (Err(error), Failure::None) = (kept.and(remembered), &self.failure) {
            self.failure = Failure::Unreported(format!(
                "Cannot write to {}, so games may not be kept: {error}",
                printable_path(folder)
            ));
        }
    }

    /// A game gets its first file at a human's move, or at its end. So a game that was only looked
    /// at, or in which only an AI has moved, does not fill the list.
    fn keep_game(
        &mut self,
        folder: &Path,
        state: &SessionState,
        human_moved: bool,
    ) -> io::Result<()> {
        let Some(old) = self.games.get_mut(&state.game_number()) else { return Ok(()) };
        let game = state.game();
        let has_changed = old.saved.game() != game || old.saved.club().choices() != state.choices();
        let is_due = match old.replaceable {
            Some(_) => !old.saved.matches(state),
            None => has_changed && (human_moved || game.is_over()),
        };
        if !is_due || game.moves().is_empty() || !state.players().iter().any(Player::is_human) {
            return Ok(());
        }
        let saved = SavedGame::of(state);
        let path = GameFolder::within(folder).add(&saved)?;
        if let Some(old_path) = &old.replaceable {
            games::remove(old_path, &old.saved);
        }
        *old = RecordedGame { saved, replaceable: (!game.is_over()).then_some(path) };
        Ok(())
    }

    fn remember_setup(&mut self, folder: &Path, state: &SessionState) -> io::Result<()> {
        let is_from_file = self.starts_from_file && state.game_number() == 0;
        if let Some(setup) = RememberedSetup::of(state)
            && !is_from_file
            && self.last_setup.as_ref() != Some(&setup)
        {
            self.last_setup.insert(setup).store(folder)?;
        }
        Ok(())
    }
}

impl<O: OutputSink> OutputSink for Recorder<O> {
    /// Writes first, so that whatever the user has seen is on disk.
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        use Message::{Chose, GameOver, GameStarted, Goodbye, Moved, Prompt};

        let Some(folder) = self.data_folder.clone() else { return self.inner.emit(message, state) };
        let human_moved = match message {
            Moved { .. } => state.human_moved_last(),
            Chose { player, .. } => state.players()[player.index()].is_human(),
            _ => false,
        };
        match message {
            GameStarted => self.on_game_started(state),
            Moved { .. } | Chose { .. } if human_moved => self.record(&folder, state, true),
            Prompt(_) | GameOver(_) | Goodbye(_) => self.record(&folder, state, false),
            _ => {}
        }
        if human_moved && let Failure::Unreported(notice) = &self.failure {
            self.inner.emit(&Message::Notice(notice.clone()), state)?;
            self.failure = Failure::Reported;
        }
        self.inner.emit(message, state)
    }
}
