//! Writes a report, such as an HTML page or a CSV sheet, to disk. It overwrites only an empty file
//! or an earlier report of the same kind, and does so atomically.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::PAGE_SIGNATURE;
use crate::adapters::io::atomic::LockedPath;
use crate::adapters::io::files::printable_path;

/// A path at which a report may be written.
#[derive(Debug)]
pub struct ReportFile {
    path: PathBuf,
    kind: ReportKind,
    /// The text with which every report of this kind starts.
    signature: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ReportKind {
    Page,
    Sheet,
}

impl ReportKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Page => "page",
            Self::Sheet => "sheet",
        }
    }
}

/// Why a report cannot be written. Its message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", printable_path(path))]
pub struct ReportFileError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it exists and is not a {0} that Noughts wrote, so it is left as it is")]
    NotOurs(&'static str),
    #[error("there is no such folder")]
    NoFolder,
    #[error("it is read-only")]
    ReadOnly,
}

impl ReportFile {
    /// Checks that a page may be written at `path`. Call this before the long work that makes the
    /// page, so that a bad path fails at once.
    ///
    /// # Errors
    /// If its folder is missing, or something other than a page is there.
    pub fn for_page(path: impl Into<PathBuf>) -> Result<Self, ReportFileError> {
        Self::checked(path.into(), ReportKind::Page, PAGE_SIGNATURE)
    }

    /// As [`for_page`](Self::for_page), for a CSV sheet whose text starts with `header`.
    pub(crate) fn for_sheet(path: &Path, header: &'static str) -> Result<Self, ReportFileError> {
        Self::checked(path.into(), ReportKind::Sheet, header)
    }

    fn checked(
        path: PathBuf,
        kind: ReportKind,
        signature: &'static str,
    ) -> Result<Self, ReportFileError> {
        let file = Self { path, kind, signature };
        file.check().map_err(|cause| file.error(cause))?;
        Ok(file)
    }

    /// Writes the report.
    ///
    /// # Errors
    /// If the write fails, or something else has taken the path since it was checked. An earlier
    /// report is then unchanged.
    pub fn write(&self, text: &str) -> Result<(), ReportFileError> {
        self.write_keeping(text, |_| false).map(drop)
    }

    /// As [`write`](Self::write), but if `must_keep` is true of the earlier file's bytes, that file
    /// is first copied to a numbered name. Returns the copy's path.
    pub(crate) fn write_keeping(
        &self,
        text: &str,
        must_keep: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Option<PathBuf>, ReportFileError> {
        let replace = || -> Result<_, Cause> {
            let locked = LockedPath::new(&self.path)?;
            let old = if self.path.is_file() { fs::read(&self.path)? } else { Vec::new() };
            let copy = if !old.is_empty() && must_keep(&old) {
                Some(locked.create_numbered(&old)?)
            } else {
                self.check()?;
                None
            };
            locked.replace(text.as_bytes())?;
            Ok(copy)
        };
        replace().map_err(|cause| self.error(cause))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn check(&self) -> Result<(), Cause> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let path = std::path::absolute(&self.path)?;
                if path.parent().is_some_and(Path::is_dir) { Ok(()) } else { Err(Cause::NoFolder) }
            }
            Err(error) => Err(error.into()),
            // Opening a pipe or a device could wait for ever.
            Ok(metadata) if !metadata.is_file() => Err(Cause::NotOurs(self.kind.noun())),
            Ok(metadata) if metadata.permissions().readonly() => Err(Cause::ReadOnly),
            Ok(_) => {
                let mut start = Vec::new();
                File::open(&self.path)?
                    .take(self.signature.len() as u64)
                    .read_to_end(&mut start)?;
                let is_ours = start.is_empty() || start == self.signature.as_bytes();
                if is_ours { Ok(()) } else { Err(Cause::NotOurs(self.kind.noun())) }
            }
        }
    }

    fn error(&self, cause: Cause) -> ReportFileError {
        ReportFileError { path: self.path.clone(), cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::page::page;

    #[test]
    fn a_page_replaces_only_a_page() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page.html");
        let file = ReportFile::for_page(&path).unwrap();
        for title in ["first", "second"] {
            file.write(&page(title, "", maud::html! {})).unwrap();
            assert!(fs::read_to_string(&path).unwrap().contains(&format!("<title>{title}<")));
        }

        let own = "<!DOCTYPE html><p>My own page";
        fs::write(&path, own).unwrap();
        for refusal in [file.write("").unwrap_err(), ReportFile::for_page(&path).unwrap_err()] {
            assert!(refusal.to_string().contains("page.html: it exists and is not a page"));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), own);
        assert!(ReportFile::for_page(folder.path()).is_err());
        let error = ReportFile::for_page(folder.path().join("missing/page.html")).unwrap_err();
        assert!(error.to_string().ends_with("there is no such folder"));
    }
}
