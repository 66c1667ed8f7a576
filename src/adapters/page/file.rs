//! A page on disk. Writing one never destroys anything but an earlier page.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::frame::OPENING;
use crate::adapters::io::files::shown;

/// A path at which a page may be written.
#[derive(Debug)]
pub struct PageFile(PathBuf);

/// Why a page cannot be written. Its message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", shown(path))]
pub struct PageError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it exists and is not a page that Noughts wrote, so it is left as it is")]
    Foreign,
    #[error("there is no such folder")]
    NoFolder,
}

impl PageFile {
    /// Checks the path, so that a refusal comes before the long work that fills the page.
    ///
    /// # Errors
    /// If its folder is missing, or something other than a page is there.
    pub fn claim(path: impl Into<PathBuf>) -> Result<Self, PageError> {
        let file = Self(path.into());
        check(&file.0).map_err(|cause| file.error(cause))?;
        Ok(file)
    }

    /// Writes the page.
    ///
    /// # Errors
    /// If the write fails, or something else has taken the path since it was claimed.
    pub fn write(&self, page: &str) -> Result<(), PageError> {
        let written = check(&self.0).and_then(|()| Ok(fs::write(&self.0, page)?));
        written.map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: Cause) -> PageError {
        PageError { path: self.0.clone(), cause }
    }
}

fn check(path: &Path) -> Result<(), Cause> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let has_folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
            has_folder.then_some(()).ok_or(Cause::NoFolder)
        }
        Err(error) => Err(error.into()),
        // Opening a pipe or a device could wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(Cause::Foreign),
        Ok(_) => {
            let mut start = Vec::new();
            File::open(path)?.take(OPENING.len() as u64).read_to_end(&mut start)?;
            (start.is_empty() || start == OPENING.as_bytes()).then_some(()).ok_or(Cause::Foreign)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::page::frame::page;

    #[test]
    fn a_page_replaces_only_a_page() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page.html");
        let file = PageFile::claim(&path).unwrap();
        for title in ["first", "second"] {
            file.write(&page(title, "", maud::html! {})).unwrap();
            assert!(fs::read_to_string(&path).unwrap().contains(&format!("<title>{title}<")));
        }

        let own = "<!DOCTYPE html><p>My own page";
        fs::write(&path, own).unwrap();
        for refusal in [file.write("").unwrap_err(), PageFile::claim(&path).unwrap_err()] {
            assert!(refusal.to_string().contains("page.html: it exists and is not a page"));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), own);
        assert!(PageFile::claim(folder.path()).is_err());
        let astray = PageFile::claim(folder.path().join("missing/page.html")).unwrap_err();
        assert!(astray.to_string().ends_with("there is no such folder"));
    }
}
