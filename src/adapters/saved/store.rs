//! Writing a game where another file may be. Only a game that Noughts wrote is ever replaced.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::SavedGame;
use super::error::{Cause, SavedGameError};
use super::formats::{Document, Format};
use crate::adapters::io::files::{MAX_FILE_BYTES, ReadError, decode, printable_path, read_bytes};

/// What to tell the user of a write.
#[derive(Debug)]
pub struct SaveReport {
    /// Where the game went, and where the one that was there has gone.
    pub summary: String,
    /// What the format does not record.
    pub notices: Vec<String>,
}

/// Writes the game. One that is in the way is kept beside it, unless it is an earlier stage of this
/// game, or `is_this_game` knows its text.
pub fn export(
    saved: &SavedGame,
    path: &Path,
    is_this_game: impl Fn(&str) -> bool,
) -> Result<SaveReport, SavedGameError> {
    let new = Document::new(saved, Format::for_name(path)).map_err(|cause| cause.at(path))?;
    let on_conflict = |old: &Document| {
        if old.is_prefix_of(&new) || is_this_game(&old.text()) {
            OnConflict::Replace
        } else {
            OnConflict::BackUp
        }
    };
    let kept = store(&new, path, on_conflict).map_err(|cause| cause.at(path))?;
    let kept =
        kept.map(|kept| format!("; the game that was there is kept as {}", printable_path(&kept)));
    let summary = format!("Saved to {}{}", printable_path(path), kept.unwrap_or_default());
    Ok(SaveReport { summary, notices: new.omissions(saved) })
}

/// What becomes of a game that is in the way.
pub(super) enum OnConflict {
    Replace,
    BackUp,
    /// It stays, and the write fails.
    Fail,
}

/// Writes the game, and returns where the one that was in the way has been kept.
pub(super) fn store(
    new: &Document,
    path: &Path,
    on_conflict: impl FnOnce(&Document) -> OnConflict,
) -> Result<Option<PathBuf>, Cause> {
    // The slow part comes before the look, so that another run has little time to write between.
    let pending = AtomicFile::new(path, new.text().as_bytes())?;
    let Some(old) = read_existing(path)? else {
        pending.create()?;
        return Ok(None);
    };
    let kept = match on_conflict(&old) {
        OnConflict::Replace => None,
        OnConflict::BackUp => Some(AtomicFile::new(path, &read_bytes(path)?)?.create_numbered()?),
        OnConflict::Fail => return Err(Cause::EarlierGame),
    };
    pending.replace()?;
    Ok(kept)
}

/// The game that a write to this path would replace.
pub(super) fn read_existing(path: &Path) -> Result<Option<Document>, Cause> {
    if existing_file(path)?.is_none() {
        return Ok(None);
    }
    let text = read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|error| match error {
        ReadError::Io(error) => Cause::Io(error),
        ReadError::TooLarge | ReadError::NotText => Cause::Foreign,
    })?;
    Document::recognise(&text).map(Some).ok_or(Cause::Foreign)
}

/// A file that is whole and on the disk, and only lacks its name. Dropped, it leaves no trace.
pub(super) struct AtomicFile {
    file: NamedTempFile,
    target: PathBuf,
}

impl AtomicFile {
    /// Drafts a file for this path, with the permissions of the one that is there.
    pub(super) fn new(path: &Path, bytes: &[u8]) -> Result<Self, Cause> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Cause::TooLargeToLoad);
        }
        let permissions = existing_file(path)?.map(|file| file.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(Cause::ReadOnly);
        }
        let target = resolve_symlinks(path);
        let folder = folder_of(&target);
        fs::metadata(folder).map_err(|error| Cause::Folder(printable_path(folder), error))?;
        let file = write_temporary(folder, bytes, permissions)?;
        // Or a power cut could leave the name on an empty file.
        file.as_file().sync_all()?;
        Ok(Self { file, target })
    }

    /// Takes the name from the file that has it.
    pub(super) fn replace(self) -> io::Result<()> {
        self.file.persist(&self.target)?;
        sync_folder_of(&self.target)
    }

    /// Takes the name, and fails if a file has it.
    pub(super) fn create(self) -> io::Result<()> {
        self.file.persist_noclobber(&self.target)?;
        sync_folder_of(&self.target)
    }

    /// Takes the first name that is free of `game.1.json`, `game.2.json` and so on, and returns it.
    pub(super) fn create_numbered(mut self) -> io::Result<PathBuf> {
        let mut number = 0_u64;
        loop {
            number += 1;
            let mut name = self.target.file_stem().unwrap_or_default().to_owned();
            name.push(format!(".{number}"));
            if let Some(extension) = self.target.extension() {
                name.extend([".".as_ref(), extension]);
            }
            let path = self.target.with_file_name(name);
            match self.file.persist_noclobber(&path) {
                Ok(_) => return sync_folder_of(&path).map(|()| path),
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => {
                    self.file = taken.file;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }
}

/// Writes a new file without waiting for the disk, and fails if the name is taken.
pub(super) fn create_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_temporary(folder_of(path), bytes, None)?.persist_noclobber(path)?;
    Ok(())
}

/// The ordinary file at this path, if there is anything.
pub(super) fn existing_file(path: &Path) -> Result<Option<fs::Metadata>, Cause> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
        // Opening a pipe or a device could wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(Cause::NotAFile),
        Ok(metadata) => Ok(Some(metadata)),
    }
}

fn write_temporary(
    folder: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    // Opened as any file is, it gets the user's usual permissions, not a temporary file's.
    let mut file = tempfile::Builder::new()
        .prefix(".noughts-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

/// Where a path leads, whether or not a file is there yet. Renaming onto a link would replace the
/// link, not the game behind it.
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

/// Makes a new name survive a power cut, wherever a folder can be opened and synced.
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
