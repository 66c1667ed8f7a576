//! Atomic writes. The bytes go to a temporary file, which is synced and then renamed to its target.
//! After a crash or a full disk, the target is either the old file or the new one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::files::printable_path;

const TEMPORARY_PREFIX: &str = ".noughts-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// How long to wait for a lock. Its holder may be suspended, and then never gives it up.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(1);

/// A path to write to. While this value lives, no other run of Noughts writes in the path's folder,
/// so the caller can look at the old file and then replace it.
///
/// Hold only one at a time: a second one in the same folder would wait for the first.
pub(crate) struct LockedPath {
    target: PathBuf,
    /// `None` on a file system that has no locks.
    lock: Option<File>,
}

impl LockedPath {
    /// Follows symbolic links, and waits for the lock.
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        let target = resolve_symlinks(path);
        let lock = lock_folder(folder_of(&target))?;
        Ok(Self { target, lock })
    }

    /// Writes the file, replacing any that is there.
    pub(crate) fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        self.synced_temporary(bytes)?.persist(&self.target)?;
        self.sync_folder()
    }

    /// Writes the file, and fails if the name is taken.
    pub(crate) fn create(&self, bytes: &[u8]) -> io::Result<()> {
        self.synced_temporary(bytes)?.persist_noclobber(&self.target)?;
        self.sync_folder()
    }

    /// As [`create`](Self::create), but does not wait for the disk.
    pub(crate) fn create_unsynced(&self, bytes: &[u8]) -> io::Result<()> {
        self.temporary(bytes)?.persist_noclobber(&self.target)?;
        Ok(())
    }

    /// Writes to the first free numbered name, and returns it. For `game.json` the names are
    /// `game.1.json`, `game.2.json` and so on.
    pub(crate) fn create_numbered(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let mut temporary = self.synced_temporary(bytes)?;
        let mut number = 0;
        loop {
            number += 1;
            let path = numbered_name(&self.target, number);
            match temporary.persist_noclobber(&path) {
                Ok(_) => return self.sync_folder().map(|()| path),
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
                    temporary = failure.file;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }

    fn synced_temporary(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        self.remove_stale_temporaries();
        let file = self.temporary(bytes)?;
        // Without this sync, a power cut after the rename could leave an empty file.
        file.as_file().sync_all()?;
        Ok(file)
    }

    /// A file beside the target, with the target's permissions. Dropping it deletes it.
    fn temporary(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        // `File::create_new` gives the user's default permissions. `tempfile`'s own are owner-only.
        let mut file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(folder_of(&self.target), |name| File::create_new(name))?;
        if let Ok(metadata) = fs::metadata(&self.target) {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        Ok(file)
    }

    /// A run has a temporary file only while it holds the lock. So any that this run finds was left
    /// by one that was killed. A file that cannot be removed must not stop the write.
    pub(crate) fn remove_stale_temporaries(&self) {
        if self.lock.is_none() {
            return;
        }
        let Ok(entries) = fs::read_dir(folder_of(&self.target)) else { return };
        for entry in entries.flatten() {
            if entry.file_name().to_str().is_some_and(is_temporary_name) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Makes a rename survive a power cut. A system that cannot open or sync a folder is not an
    /// error.
    fn sync_folder(&self) -> io::Result<()> {
        use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};

        if !cfg!(unix) {
            return Ok(());
        }
        match File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all()) {
            Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
                Ok(())
            }
            result => result,
        }
    }
}

/// The folder is locked and not the file, because a write replaces the file, and its lock with it.
/// Windows cannot lock a folder, so there all runs share one lock file among the temporary files.
fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    let opened = if cfg!(windows) {
        File::create(std::env::temp_dir().join("noughts.lock"))
    } else {
        // With the `.`, a path that is not a folder fails. Opening a pipe could block for ever.
        File::open(folder.join("."))
    };
    let Ok(file) = opened else { return Ok(None) };
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_TIMEOUT => {
                thread::sleep(LOCK_RETRY_INTERVAL);
            }
            Err(TryLockError::WouldBlock) => {
                let folder = printable_path(folder);
                let message = format!("another program keeps the folder {folder} locked");
                return Err(io::Error::new(ErrorKind::TimedOut, message));
            }
        }
    }
}

/// Whether the name is the prefix, six random letters or digits, and the suffix.
///
/// Releases 1.0 and 1.1 wrote no suffix. Such a name counts only if a capital follows a small letter
/// or a digit, so that a user's own `.noughts-backup` is safe.
fn is_temporary_name(name: &str) -> bool {
    let Some(rest) = name.strip_prefix(TEMPORARY_PREFIX) else { return false };
    let Some((random, suffix)) = rest.split_at_checked(6) else { return false };
    let has_inner_capital = (random.as_bytes().windows(2))
        .any(|pair| !pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase());
    random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (suffix == TEMPORARY_SUFFIX || (suffix.is_empty() && has_inner_capital))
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

/// Follows symbolic links, even to a file that does not exist yet. Renaming onto a link would
/// replace the link itself, not the file that it points to.
pub(crate) fn resolve_symlinks(path: &Path) -> PathBuf {
    const MAX_SYMLINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a write to either path would go to the same file. The file need not exist yet.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    let canonical = |path: &Path| {
        let target = resolve_symlinks(path);
        let in_folder = || Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?));
        target.canonicalize().ok().or_else(in_folder)
    };
    canonical(a).is_some_and(|a| Some(a) == canonical(b))
}
