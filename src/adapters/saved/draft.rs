//! Atomic writes: the bytes go to a hidden file, which then takes the name that was asked for.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::Cause;
use crate::adapters::io::files::{MAX_FILE_BYTES, shown};

/// A file that is whole and on the disk, and only lacks its name. Dropped, it leaves no trace.
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Drafts a file for this path, with the permissions of the one that is there.
    pub(super) fn new(path: &Path, bytes: &[u8]) -> Result<Self, Cause> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Cause::TooLargeToLoad);
        }
        let permissions = existing_file(path)?.map(|file| file.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(Cause::ReadOnly);
        }
        let target = behind_links(path);
        let folder = folder_of(&target);
        fs::metadata(folder).map_err(|error| Cause::Folder(shown(folder), error))?;
        let file = hidden_file(folder, bytes, permissions)?;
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
    pub(super) fn create_beside(mut self) -> io::Result<PathBuf> {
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
    hidden_file(folder_of(path), bytes, None)?.persist_noclobber(path)?;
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

fn hidden_file(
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
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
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
