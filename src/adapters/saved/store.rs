//! Writes games to the file system. Every write is atomic, and only a file that Noughts wrote is
//! ever replaced.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::SavedGame;
use super::error::{Cause, SavedGameError};
use super::formats::{Document, GameFormat, Omission, json};
use crate::adapters::io::atomic::{LockedPath, folder_of, resolve_symlinks};
use crate::adapters::io::files::{
    MAX_FILE_BYTES, ReadError, printable_path, read_bytes, read_text,
};

/// Writes the game in `format`, or else in the one that the extension of `path` names. If the file
/// holds a different game, that game is first copied to a numbered name, such as `game.1.json`.
///
/// # Errors
/// If the format cannot hold the game, the file is another program's, or the write fails.
pub fn export(
    saved: &SavedGame,
    path: &Path,
    format: Option<GameFormat>,
) -> Result<SaveReport, SavedGameError> {
    export_replacing(saved, path, format, |_| false)
}

/// As [`export`], but makes no backup of a file that `is_same_game` accepts.
pub(super) fn export_replacing(
    saved: &SavedGame,
    path: &Path,
    format: Option<GameFormat>,
    is_same_game: impl Fn(&Document) -> bool,
) -> Result<SaveReport, SavedGameError> {
    let new = Document::new(saved, format.unwrap_or(GameFormat::for_writing(path)))
        .map_err(|error| Cause::from(error).at(path))?;
    let on_conflict = |old: &Document| {
        if old.is_prefix_of(&new) || is_same_game(old) {
            OnConflict::Replace
        } else {
            OnConflict::BackUp
        }
    };
    let backup = write(&new, path, on_conflict).map_err(|cause| cause.at(path))?;
    let has_unknown_extension =
        path.extension().is_some() && GameFormat::from_extension(path).is_none();
    Ok(SaveReport {
        path: path.to_owned(),
        backup,
        omissions: new.omissions(saved),
        is_json_by_default: format.is_none() && has_unknown_extension,
    })
}

/// What [`export`] did.
#[derive(Debug)]
pub struct SaveReport {
    /// The file that was written.
    pub path: PathBuf,
    /// Where the game that was in that file is now, if it was kept.
    pub backup: Option<PathBuf>,
    /// What the format left out.
    pub omissions: Vec<Omission>,
    /// Whether JSON was written under an extension that may promise something else.
    is_json_by_default: bool,
}

impl SaveReport {
    /// One line that names the file, and the backup if there is one.
    pub fn summary(&self) -> String {
        let mut text = format!("Saved to {}", printable_path(&self.path));
        if self.is_json_by_default {
            text += " as JSON, since its name does not end in .sgf or .psq";
        }
        if let Some(backup) = &self.backup {
            text += &format!("; the game that was there is kept as {}", printable_path(backup));
        }
        text
    }
}

/// What to do when the file to be written already holds a game that Noughts wrote.
pub(super) enum OnConflict {
    Replace,
    /// Copy the old game to a numbered name, and then replace it.
    BackUp,
    /// Leave the old game, and fail with [`Cause::EarlierGame`].
    Fail,
}

/// Writes `new` to `path`. Returns the path of the backup, if one was made. A file with keys that
/// were added by hand is always backed up, since `new` does not have them.
pub(super) fn write(
    new: &Document,
    path: &Path,
    on_conflict: impl FnOnce(&Document) -> OnConflict,
) -> Result<Option<PathBuf>, Cause> {
    let text = new.text();
    let locked = lock_for_writing(path, &text)?;
    let Some(old) = read_existing(path)? else {
        locked.create(text.as_bytes())?;
        return Ok(None);
    };
    // A letter list has no signature, so it may well be the user's own.
    if old.format() == GameFormat::Letters && new.format() != GameFormat::Letters {
        return Err(Cause::Foreign);
    }
    let needs_backup = match on_conflict(&old) {
        OnConflict::Replace => old.as_json().is_some() && json::has_unknown_keys(&read_text(path)?),
        OnConflict::BackUp => true,
        OnConflict::Fail => return Err(Cause::EarlierGame),
    };
    let backup =
        if needs_backup { Some(locked.create_numbered(&read_bytes(path)?)?) } else { None };
    locked.replace(text.as_bytes())?;
    Ok(backup)
}

/// The game at `path`, or `None` if there is no file. A file that Noughts did not write is
/// [`Cause::Foreign`].
pub(super) fn read_existing(path: &Path) -> Result<Option<Document>, Cause> {
    if regular_file_metadata(path)?.is_none() {
        return Ok(None);
    }
    let text = read_text(path).map_err(|error| match error {
        ReadError::Io(error) => Cause::Io(error),
        ReadError::TooLarge | ReadError::NotText(_) => Cause::Foreign,
    })?;
    Document::recognise(&text).map(Some).ok_or(Cause::Foreign)
}

/// Writes to the first free numbered name of `path`, and returns that name.
pub(super) fn create_numbered(path: &Path, text: &str) -> Result<PathBuf, Cause> {
    Ok(lock_for_writing(path, text)?.create_numbered(text.as_bytes())?)
}

/// Checks that `text` may be written at `path`, and takes the lock.
fn lock_for_writing(path: &Path, text: &str) -> Result<LockedPath, Cause> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(Cause::TooLargeToLoad);
    }
    if regular_file_metadata(path)?.is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(Cause::ReadOnly);
    }
    let target = resolve_symlinks(path);
    let folder = folder_of(&target);
    fs::metadata(folder).map_err(|error| Cause::Folder(printable_path(folder), error))?;
    Ok(LockedPath::new(path)?)
}

/// The metadata of the regular file at `path`, or `None` if nothing is there.
fn regular_file_metadata(path: &Path) -> Result<Option<fs::Metadata>, Cause> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
        // Opening a pipe or a device could block for ever.
        Ok(metadata) if !metadata.is_file() => Err(Cause::NotAFile),
        Ok(metadata) => Ok(Some(metadata)),
    }
}
