//! The autosave: an output sink that writes the game to a file whenever it changes.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::SavedGame;
use super::error::{Cause, SavedGameError};
use super::formats::{Document, GameFormat};
use super::store::{self, OnConflict};
use crate::adapters::io::atomic::is_same_file;
use crate::adapters::io::files::printable_path;
use crate::domain::{Message, OutputSink, Player, PortError, SessionState};

/// After an AI's move, the game is written only if the last write was at least this long ago.
const AI_MOVE_SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// An [`OutputSink`] that wraps another, and keeps a file up to date with the latest game that has
/// a move in it. Between AI moves it writes at most once a second. A failed write is reported
/// through the wrapped sink, and play goes on.
///
/// When the next game begins, the earlier one is first copied to a numbered name, such as
/// `game.1.json`, if it matters: a human finished it, it was in the file at the start, or the `save`
/// command wrote it there.
///
/// If another process writes to the file meanwhile, the autosave leaves that file alone. It
/// switches to a numbered name, and says so.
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
    /// The game that the file should hold now, and that may be overwritten: the one last written,
    /// or else the one found there at the start.
    on_disk: Option<SavedGame>,
    /// The number of that game in the session.
    on_disk_number: u64,
    /// The numbers of the games that somebody put in the file on purpose.
    named_games: HashSet<u64>,
    /// The file as it was last seen. A change shows that the `save` command has written to it.
    stamp: Option<FileStamp>,
    last_write: Option<Instant>,
    /// Kept so that a failure is reported once, not after every move.
    last_failure: Option<String>,
}

impl<O: OutputSink> Autosave<O> {
    /// Saves to a new file.
    ///
    /// # Errors
    /// If the file exists, since its contents would be lost.
    pub fn new(inner: O, path: impl Into<PathBuf>) -> Result<Self, SavedGameError> {
        Self::checked(inner, path.into(), None)
    }

    /// Saves over the game that is in a file now, such as the one that the session was loaded from.
    pub fn replacing(inner: O, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let on_disk = match store::read_existing(&path) {
            Ok(Some(Document::Json(old))) => Some(*old),
            _ => None,
        };
        Self::over(inner, path, on_disk)
    }

    /// Fails if `path` holds anything but the game `replaceable`.
    fn checked(
        inner: O,
        path: PathBuf,
        replaceable: Option<&SavedGame>,
    ) -> Result<Self, SavedGameError> {
        let on_disk = match store::read_existing(&path) {
            Ok(Some(Document::Json(old))) if Some(&*old) == replaceable => Some(*old),
            Ok(Some(Document::Json(_))) => return Err(Cause::EarlierGame.at(&path)),
            Ok(Some(_)) => return Err(Cause::Foreign.at(&path)),
            Err(cause @ (Cause::Foreign | Cause::NotAFile)) => return Err(cause.at(&path)),
            // Any other problem may be gone by the first write. If not, that write reports it.
            Ok(None) | Err(_) => None,
        };
        Ok(Self::over(inner, path, on_disk))
    }

    /// `on_disk` counts as the session's first game, whose number is 0.
    fn over(inner: O, path: PathBuf, on_disk: Option<SavedGame>) -> Self {
        Self {
            inner,
            on_disk_number: 0,
            named_games: on_disk.iter().map(|_| 0).collect(),
            stamp: FileStamp::of(&path),
            path,
            on_disk,
            last_write: None,
            last_failure: None,
        }
    }

    /// Saves first, so that whatever the user has seen is on disk.
    fn save_and_emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        // The `save` command reports each write in a notice.
        if matches!(message, Message::Notice(_)) {
            self.note_save_by_name(state);
        }
        if self.is_save_due(message, state)
            && let Some(notice) = self.save_if_changed(state)
        {
            self.inner.emit(&Message::Notice(notice), state)?;
        }
        self.inner.emit(message, state)
    }

    fn note_save_by_name(&mut self, state: &SessionState) {
        let stamp = FileStamp::of(&self.path);
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.named_games.insert(state.game_number());
        }
    }

    /// Whether the game is to be saved before this message is shown.
    fn is_save_due(&self, message: &Message, state: &SessionState) -> bool {
        use Message::{Chose, GameOver, GameStarted, Goodbye, Moved, Prompt, Redone, Undone};

        match message {
            Moved { .. } => {
                state.human_moved_last()
                    || self.last_write.is_none_or(|at| at.elapsed() >= AI_MOVE_SAVE_INTERVAL)
            }
            GameStarted | Chose { .. } | Undone(_) | Redone(_) => true,
            GameOver(_) | Prompt(_) | Goodbye(_) => true,
            _ => false,
        }
    }

    /// Writes the game if it has changed. Returns a notice for the user, if there is one.
    fn save_if_changed(&mut self, state: &SessionState) -> Option<String> {
        let number = state.game_number();
        let is_unchanged = number == self.on_disk_number
            && self.on_disk.as_ref().is_some_and(|saved| saved.matches(state));
        if is_unchanged || state.game().moves().is_empty() {
            return None;
        }
        let game = SavedGame::of(state);
        let written = self.write(&game, number);
        self.last_write = Some(Instant::now());
        match written {
            Ok(notice) => {
                (self.on_disk, self.on_disk_number) = (Some(game), number);
                self.stamp = FileStamp::of(&self.path);
                self.last_failure = None;
                notice
            }
            Err(cause) => {
                let failure = format!("Could not autosave: {}", cause.at(&self.path));
                let is_new = self.last_failure.as_ref() != Some(&failure);
                self.last_failure = Some(failure.clone());
                is_new.then_some(failure)
            }
        }
    }

    /// Writes the session's game `number`. Returns a notice if it or the earlier game went to
    /// another file, or if the file's extension suggests a format other than JSON.
    fn write(&mut self, game: &SavedGame, number: u64) -> Result<Option<String>, Cause> {
        let on_conflict = |old: &Document| match old.as_json() {
            Some(old) if Some(old) == self.on_disk.as_ref() => {
                let must_keep = number != self.on_disk_number && self.is_worth_keeping(old);
                if must_keep { OnConflict::BackUp } else { OnConflict::Replace }
            }
            Some(old) if old.is_prefix_of(game) => OnConflict::Replace,
            _ => OnConflict::Fail,
        };
        match store::write(&Document::json(game), &self.path, on_conflict) {
            Err(Cause::EarlierGame | Cause::Foreign) => self.switch_file(game).map(Some),
            Err(cause) => Err(cause),
            Ok(Some(backup)) => Ok(Some(format!(
                "The game that was in {} is kept as {}",
                printable_path(&self.path),
                printable_path(&backup)
            ))),
            Ok(None)
                if self.on_disk.is_none()
                    && GameFormat::for_writing(&self.path) != GameFormat::Json =>
            {
                Ok(Some("An autosave is JSON, whatever its name; save writes .sgf and .psq".into()))
            }
            Ok(None) => Ok(None),
        }
    }

    /// Whether the game on disk, `old`, is to be kept now that another game has begun.
    fn is_worth_keeping(&self, old: &SavedGame) -> bool {
        let is_named = self.named_games.contains(&self.on_disk_number) && old.game.mark_count() > 0;
        is_named || (old.game.is_over() && old.players.iter().any(Player::is_human))
    }

    /// Writes the game under a numbered name, and saves there from now on. Returns the notice.
    fn switch_file(&mut self, game: &SavedGame) -> Result<String, Cause> {
        let new_path = store::create_numbered(&self.path, &game.to_json())?;
        let old_path = std::mem::replace(&mut self.path, new_path);
        Ok(format!(
            "Could not autosave to {}: it holds something that this run did not write, and is \
             left as it is. This game is saved to {} from now on",
            printable_path(&old_path),
            printable_path(&self.path)
        ))
    }
}

impl<O: OutputSink> OutputSink for Autosave<O> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        let emitted = self.save_and_emit(message, state);
        if emitted.is_err() {
            // An error ends the session, so this is the last chance to save.
            self.save_if_changed(state);
        }
        emitted
    }
}

impl<O> fmt::Debug for Autosave<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Autosave").field("path", &self.path).finish_non_exhaustive()
    }
}

/// What changes when a file is replaced, even by the same bytes.
#[derive(Clone, Copy, PartialEq)]
struct FileStamp {
    modified: Option<SystemTime>,
    /// Two quick writes may get the same time, but never the same inode.
    #[cfg(unix)]
    inode: u64,
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

/// An autosave for a session that resumes the game `loaded`, which was read from `source`. `path`
/// is a new file, or `source` itself.
///
/// # Errors
/// If `path` is any other existing file, or `source` is not a saved game in JSON.
pub fn autosave_loaded_game<O: OutputSink>(
    inner: O,
    path: &Path,
    loaded: &SavedGame,
    source: &Path,
) -> Result<Autosave<O>, SavedGameError> {
    let replaceable = is_same_file(source, path).then_some(loaded);
    Autosave::checked(inner, path.to_owned(), replaceable)
}
