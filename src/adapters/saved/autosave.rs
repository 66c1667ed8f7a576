use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::SavedGame;
use super::error::{Cause, SavedGameError};
use super::formats::{Document, Format};
use super::store::{AtomicFile, OnConflict, read_existing, store};
use crate::adapters::io::files::printable_path;
use crate::domain::{Message, OutputSink, PortError, SessionState};

const AI_MOVE_SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// An [`OutputSink`] that wraps another, and keeps a file up to date with the latest game that has
/// a move in it. Between AI moves it writes at most once a second. A failed write is reported
/// through the wrapped sink, and play goes on.
///
/// If something else is written to the file meanwhile, that stays: the autosave moves to a free
/// name beside it, and says so.
///
/// ```no_run
/// use noughts::adapters::{Autosave, ConsoleWriter};
///
/// let output = Autosave::new(ConsoleWriter::stdout(), "game.json")?;
/// # Ok::<(), noughts::adapters::SavedGameError>(())
/// ```
pub struct Autosave<O> {
    inner: O,
    path: PathBuf,
    /// What this run found in the file or last wrote to it, and so may replace.
    replaceable: Option<SavedGame>,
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
        Self::expecting(inner, path.into(), None)
    }

    /// Saves over the game that is in a file now, such as the one that the session was loaded from.
    pub fn replacing(inner: O, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let replaceable = read_existing(&path).ok().flatten().and_then(|old| old.saved().cloned());
        Self { inner, path, replaceable, last_write: None, last_failure: None }
    }

    /// Saves to a new file, or over the game that this run loaded from it.
    pub(crate) fn expecting(
        inner: O,
        path: PathBuf,
        loaded: Option<&SavedGame>,
    ) -> Result<Self, SavedGameError> {
        let replaceable = match read_existing(&path) {
            Ok(Some(Document::Json(old))) if Some(&*old) == loaded => Some(*old),
            Ok(Some(Document::Json(_))) => return Err(Cause::EarlierGame.at(&path)),
            Ok(Some(_)) => return Err(Cause::Foreign.at(&path)),
            Err(foreign @ (Cause::Foreign | Cause::NotAFile)) => return Err(foreign.at(&path)),
            // Whatever else is wrong is reported when a write fails, and may have been mended by then.
            _ => None,
        };
        Ok(Self { inner, path, replaceable, last_write: None, last_failure: None })
    }

    /// Writes the game if it has changed, and returns what there is to tell.
    fn flush(&mut self, state: &SessionState) -> Option<String> {
        let saved = self.replaceable.as_ref().is_some_and(|replaceable| replaceable.is_of(state));
        if saved || state.game().moves().is_empty() {
            return None;
        }
        let game = SavedGame::of(state);
        let written = self.write(&game);
        self.last_write = Some(Instant::now());
        match written {
            Ok(notice) => {
                (self.replaceable, self.last_failure) = (Some(game), None);
                notice
            }
            Err(cause) => {
                let failure = format!("Could not autosave: {}", cause.at(&self.path));
                let reported = self.last_failure.replace(failure.clone());
                (reported != self.last_failure).then_some(failure)
            }
        }
    }

    /// Returns a notice if the game had to go to another file, or is not in the format of its name.
    fn write(&mut self, game: &SavedGame) -> Result<Option<String>, Cause> {
        let on_conflict = |old: &Document| match old.saved() {
            Some(old) if Some(old) == self.replaceable.as_ref() || old.is_prefix_of(game) => {
                OnConflict::Replace
            }
            _ => OnConflict::Fail,
        };
        match store(&Document::json(game), &self.path, on_conflict) {
            Err(Cause::EarlierGame | Cause::Foreign) => self.move_aside(game).map(Some),
            Err(cause) => Err(cause),
            Ok(_) if self.replaceable.is_none() && Format::for_name(&self.path) != Format::Json => {
                Ok(Some("An autosave is JSON, whatever its name; save writes .sgf and .psq".into()))
            }
            Ok(_) => Ok(None),
        }
    }

    fn move_aside(&mut self, game: &SavedGame) -> Result<String, Cause> {
        let beside = AtomicFile::new(&self.path, game.to_json().as_bytes())?.create_numbered()?;
        let taken = std::mem::replace(&mut self.path, beside);
        Ok(format!(
            "Could not autosave to {}: it holds something that this run did not write, and is \
             left as it is. This game is saved to {} from now on",
            printable_path(&taken),
            printable_path(&self.path)
        ))
    }
}

impl<O: OutputSink> OutputSink for Autosave<O> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        use Message::{GameOver, GameStarted, Goodbye, Moved, Prompt, Redone, Undone};

        let due = match message {
            Moved { player, .. } => {
                state.players().get(player.index()).is_some_and(|mover| mover.is_human())
                    || self.last_write.is_none_or(|at| at.elapsed() >= AI_MOVE_SAVE_INTERVAL)
            }
            GameStarted | Undone(_) | Redone(_) | GameOver(_) | Prompt(_) | Goodbye(_) => true,
            _ => false,
        };
        // The write comes first, so that what has been shown is on disk.
        let notice = if due { self.flush(state) } else { None };
        let reported = notice.map_or(Ok(()), |text| self.inner.emit(&Message::Notice(text), state));
        let emitted = reported.and_then(|()| self.inner.emit(message, state));
        if emitted.is_err() {
            self.flush(state);
        }
        emitted
    }
}

impl<O> fmt::Debug for Autosave<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Autosave").field("path", &self.path).finish_non_exhaustive()
    }
}
