//! Writes a report, such as an HTML page or a CSV sheet, to disk. It overwrites only an empty file
//! or an earlier report of the same kind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::PAGE_SIGNATURE;
use crate::adapters::io::files::printable_path;

/// A path at which a report may be written.
#[derive(Debug)]
pub struct ReportFile {
    path: PathBuf,
    /// What an error calls this kind of report: `page` or `sheet`.
    noun: &'static str,
    /// The text with which every report of this kind starts.
    signature: &'static str,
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
}

impl ReportFile {
    /// Checks that a page may be written at `path`. Call this before the long work that makes the
    /// page, so that a bad path fails at once.
    ///
    /// # Errors
    /// If its folder is missing, or something other than a page is there.
    pub fn for_page(path: impl Into<PathBuf>) -> Result<Self, ReportFileError> {
        Self::new(path, "page", PAGE_SIGNATURE)
    }

    /// As [`for_page`](Self::for_page), for a kind of report that errors call `noun` and whose
    /// text starts with `signature`.
    pub(crate) fn new(
        path: impl Into<PathBuf>,
        noun: &'static str,
        signature: &'static str,
    ) -> Result<Self, ReportFileError> {
        let file = Self { path: path.into(), noun, signature };
        file.check().map_err(|cause| file.error(cause))?;
        Ok(file)
    }

    /// Writes the report.
    ///
    /// # Errors
    /// If the write fails, or something else has taken the path since it was checked.
    pub fn write(&self, text: &str) -> Result<(), ReportFileError> {
        self.check().map_err(|cause| self.error(cause))?;
        fs::write(&self.path, text).map_err(|error| self.error(error.into()))
    }

    fn check(&self) -> Result<(), Cause> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let path = std::path::absolute(&self.path)?;
                if path.parent().is_some_and(Path::is_dir) { Ok(()) } else { Err(Cause::NoFolder) }
            }
            Err(error) => Err(error.into()),
            // Opening a pipe or a device could wait for ever.
            Ok(metadata) if !metadata.is_file() => Err(Cause::NotOurs(self.noun)),
            Ok(_) => {
                let mut start = Vec::new();
                File::open(&self.path)?
                    .take(self.signature.len() as u64)
                    .read_to_end(&mut start)?;
                let is_ours = start.is_empty() || start == self.signature.as_bytes();
                if is_ours { Ok(()) } else { Err(Cause::NotOurs(self.noun)) }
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
