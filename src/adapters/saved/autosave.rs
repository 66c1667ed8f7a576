use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::error::{Cause, SavedGameError};
use super::file::occupant;
use super::game::SavedGame;
use crate::domain::{Message, OutputSink, PortError, SessionState};

const BETWEEN_AI_MOVES: Duration = Duration::from_secs(1);

/// An [`OutputSink`] that wraps another, and keeps a file up to date with the latest game that has
/// a move in it. Between AI moves it writes at most once a second. A failed write is reported
/// through the wrapped sink, and play goes on.
pub struct Autosave<O> {
    inner: O,
    path: PathBuf,
    /// Whether a game in the file is this session's to replace.
    owned: bool,
    unsaved: bool,
    last_write: Option<Instant>,
    /// Kept so that a failure is reported once, not after every move.
    last_failure: Option<String>,
}

impl<O: OutputSink> Autosave<O> {
    /// Saves to a new file.
    ///
    /// # Errors
    /// If the file exists, since it would be lost.
    pub fn new(inner: O, path: impl Into<PathBuf>) -> Result<Self, SavedGameError> {
        let autosave = Self { owned: false, ..Self::replacing(inner, path) };
        match occupant(&autosave.path) {
            Ok(Some(_)) => Err(Cause::EarlierGame.at(&autosave.path)),
            Err(foreign @ Cause::Foreign) => Err(foreign.at(&autosave.path)),
            _ => Ok(autosave),
        }
    }

    /// Saves over the game in a file, such as the one that the session was loaded from.
    pub fn replacing(inner: O, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { inner, path, owned: true, unsaved: false, last_write: None, last_failure: None }
    }

    /// Writes what is unsaved, and returns a failure that is news.
    fn flush(&mut self, state: &SessionState) -> Option<String> {
        if !self.unsaved || state.game().moves().is_empty() {
            return None;
        }
        // A game that has turned up since the start is another run's, unless this one continues it.
        let ours =
            |old: &SavedGame| self.owned || state.game().moves().starts_with(old.game.moves());
        let failure = SavedGame::of(state).replace(&self.path, ours).err();
        let failure = failure.map(|cause| format!("Could not autosave: {}", cause.at(&self.path)));
        self.last_write = Some(Instant::now());
        self.unsaved = failure.is_some();
        self.owned |= failure.is_none();
        let reported = std::mem::replace(&mut self.last_failure, failure.clone());
        failure.filter(|failure| Some(failure) != reported.as_ref())
    }
}

impl<O: OutputSink> OutputSink for Autosave<O> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        use Message::{GameOver, GameStarted, Goodbye, Moved, Prompt, Redone, Undone};

        self.unsaved |=
            matches!(message, GameStarted | Moved { .. } | Undone(_) | Redone(_) | GameOver(_));
        let due = match message {
            Moved { player, .. } => {
                state.players().get(player.index()).is_some_and(|mover| mover.is_human())
                    || self.last_write.is_none_or(|at| at.elapsed() >= BETWEEN_AI_MOVES)
            }
            GameStarted | Undone(_) | Redone(_) | GameOver(_) | Prompt(_) | Goodbye(_) => true,
            _ => false,
        };
        // The write comes first, so that what has been shown is on disk.
        let failure = if due { self.flush(state) } else { None };
        let reported =
            failure.map_or(Ok(()), |text| self.inner.emit(&Message::Notice(text), state));
        let emitted = reported.and_then(|()| self.inner.emit(message, state));
        if emitted.is_err() {
            self.flush(state);
        }
        emitted
    }
}
