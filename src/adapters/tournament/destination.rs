//! Tries out the files that a tournament will write, so that a bad path is found before play.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::file_error;
use crate::app::tournament::BoxError;

/// A file that has proved to be writable. If it was missing, it exists until this value is dropped.
///
/// Creating the file lets the system say which file a path means, whatever links, `..` or letter
/// case it has.
#[derive(Debug)]
pub struct Destination {
    canonical: PathBuf,
    was_missing: bool,
}

impl Destination {
    /// Opens the file for writing, and changes nothing in it. `path` must not be a pipe.
    ///
    /// # Errors
    /// If the file cannot be written, or cannot be replaced by a new file in its folder.
    pub fn probe(path: &Path) -> Result<Self, BoxError> {
        Self::open(path).map_err(|error| file_error(path, &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let was_missing = !path.try_exists()?;
        OpenOptions::new().append(true).create(true).open(path)?;
        let destination = Self { canonical: fs::canonicalize(path)?, was_missing };
        if let Some(folder) = destination.canonical.parent() {
            tempfile::tempfile_in(folder)?;
        }
        Ok(destination)
    }

    /// The file's absolute path, with every link resolved.
    pub fn path(&self) -> &Path {
        &self.canonical
    }

    /// Whether `path` leads to this file.
    pub fn is_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| path == self.canonical)
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if self.was_missing {
            // An empty file that is left behind does no harm: a report replaces it.
            let _ = fs::remove_file(&self.canonical);
        }
    }
}
