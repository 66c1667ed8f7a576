//! Writes games to the file system. Every write is atomic, and only a file that Noughts wrote is
//! ever replaced.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::SavedGame;
use super::error::{Cause, SavedGameError};
use super::formats::{Document, Format, Omission};
use crate::adapters::io::files::{
    MAX_FILE_BYTES, ReadError, printable_path, read_bytes, read_text,
};

/// Writes the game in the format that the extension of `path` names. If the file holds a different
/// game, that game is first copied to a numbered name, such as `game.1.json`.
///
/// # Errors
/// If the format cannot hold the game, the file is another program's, or the write fails.
pub fn export(saved: &SavedGame, path: &Path) -> Result<SaveReport, SavedGameError> {
    export_replacing(saved, path, |_| false)
}

/// As [`export`], but makes no backup of a file that `is_same_game` accepts.
pub(super) fn export_replacing(
    saved: &SavedGame,
    path: &Path,
    is_same_game: impl Fn(&Document) -> bool,
) -> Result<SaveReport, SavedGameError> {
    let new = Document::new(saved, Format::for_writing(path))
        .map_err(|error| Cause::from(error).at(path))?;
    let on_conflict = |old: &Document| {
        if old.is_prefix_of(&new) || is_same_game(old) {
            OnConflict::Replace
        } else {
            OnConflict::BackUp
        }
    };
    let backup = write(&new, path, on_conflict).map_err(|cause| cause.at(path))?;
    Ok(SaveReport { path: path.to_owned(), backup, omissions: new.omissions(saved) })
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
}

impl SaveReport {
    /// One line that names the file, and the backup if there is one.
    pub fn summary(&self) -> String {
        let mut text = format!("Saved to {}", printable_path(&self.path));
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

/// Writes `new` to `path`. Returns the path of the backup, if `on_conflict` asked for one.
pub(super) fn write(
    new: &Document,
    path: &Path,
    on_conflict: impl FnOnce(&Document) -> OnConflict,
) -> Result<Option<PathBuf>, Cause> {
    // Syncing is slow, so it comes before the old file is read. That shortens the time between the
    // read and the rename, in which another process could write to the file unnoticed.
    let file = AtomicFile::new(path, new.text().as_bytes())?;
    let Some(old) = read_existing(path)? else {
        file.create()?;
        return Ok(None);
    };
    let backup = match on_conflict(&old) {
        OnConflict::Replace => None,
        OnConflict::BackUp => Some(create_numbered(path, &read_bytes(path)?)?),
        OnConflict::Fail => return Err(Cause::EarlierGame),
    };
    file.replace()?;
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

/// Writes to the first free numbered name, and returns it. For `game.json` the names are
/// `game.1.json`, `game.2.json` and so on.
pub(super) fn create_numbered(path: &Path, bytes: &[u8]) -> Result<PathBuf, Cause> {
    Ok(AtomicFile::new(path, bytes)?.create_numbered()?)
}

/// Writes a new file atomically but without syncing it. Fails if the name is taken.
pub(super) fn create_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_temporary(folder_of(path), bytes, None)?.persist_noclobber(path)?;
    Ok(())
}

/// Whether both paths lead to one file that exists.
pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// An atomic write: a temporary file, already written and synced, that waits to be renamed to its
/// target. Dropping it deletes the temporary file.
struct AtomicFile {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl AtomicFile {
    /// If there is a file at `path`, the new one gets its permissions.
    fn new(path: &Path, bytes: &[u8]) -> Result<Self, Cause> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Cause::TooLargeToLoad);
        }
        let permissions = regular_file_metadata(path)?.map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(Cause::ReadOnly);
        }
        let target = resolve_symlinks(path);
        let folder = folder_of(&target);
        fs::metadata(folder).map_err(|error| Cause::Folder(printable_path(folder), error))?;
        let temporary = write_temporary(folder, bytes, permissions)?;
        // Without this sync, a power cut after the rename could leave an empty file.
        temporary.as_file().sync_all()?;
        Ok(Self { temporary, target })
    }

    /// Renames to the target, replacing the file that is there.
    fn replace(self) -> io::Result<()> {
        self.temporary.persist(&self.target)?;
        sync_folder_of(&self.target)
    }

    /// Renames to the target, and fails if a file is there.
    fn create(self) -> io::Result<()> {
        self.temporary.persist_noclobber(&self.target)?;
        sync_folder_of(&self.target)
    }

    /// Renames to the target's first free numbered name, and returns that name.
    fn create_numbered(mut self) -> io::Result<PathBuf> {
        let mut number = 0;
        loop {
            number += 1;
            let path = numbered_name(&self.target, number);
            match self.temporary.persist_noclobber(&path) {
                Ok(_) => return sync_folder_of(&path).map(|()| path),
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
                    self.temporary = failure.file;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }
}

/// Puts `number` before the extension: `game.json` becomes `game.1.json`.
fn numbered_name(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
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

fn write_temporary(
    folder: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the user's default permissions. `tempfile`'s own are owner-only.
    let mut file = tempfile::Builder::new()
        .prefix(".noughts-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

/// Follows symbolic links, even to a file that does not exist yet. Renaming onto a link would
/// replace the link itself, not the file that it points to.
fn resolve_symlinks(path: &Path) -> PathBuf {
    const MAX_SYMLINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Syncs the folder, so that a rename survives a power cut. A system that cannot open or sync a
/// folder is not an error.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};

    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder_of(path)).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}
