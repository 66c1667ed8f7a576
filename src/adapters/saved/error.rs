use std::path::{Path, PathBuf};
use std::{error::Error, fmt, io};

use super::json::JsonError;
use crate::adapters::io::files::{ReadError, shown};
use crate::adapters::view::text::printable;

/// Why a game could not be loaded or saved. Its message names the file and the cause.
#[derive(Debug)]
pub struct SavedGameError {
    path: Option<PathBuf>,
    pub(super) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error("it exists and is not a saved game that can be read here, so it is left as it is")]
    Foreign,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it holds an earlier game; load that one, or choose another file")]
    EarlierGame,
}

impl Cause {
    pub(super) fn at(self, path: &Path) -> SavedGameError {
        SavedGameError { path: Some(path.to_owned()), cause: self }
    }
}

impl SavedGameError {
    pub(super) fn in_text(error: JsonError) -> Self {
        Self { path: None, cause: error.into() }
    }
}

impl fmt::Display for SavedGameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", shown(path))?;
        }
        f.write_str(&printable(&self.cause.to_string()))
    }
}

impl Error for SavedGameError {}
