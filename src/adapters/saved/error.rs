//! Why a game could not be loaded or saved.

use std::path::{Path, PathBuf};
use std::{error::Error, fmt, io};

use super::formats::json::JsonError;
use super::formats::{DecodeError, EncodeError};
use crate::adapters::io::files::{MAX_FILE_MIB, ReadError, printable_path};
use crate::adapters::text::printable;

/// Why a game could not be loaded or saved. Its message names the file and the cause. Its
/// [`source`](Error::source) is an [`io::Error`] if, and only if, the operating system reported one.
///
/// ```
/// use std::{error::Error, io};
/// use noughts::adapters::SavedGame;
///
/// let error = SavedGame::load("no such game.json").unwrap_err();
/// let system = error.source().and_then(|source| source.downcast_ref::<io::Error>());
/// assert_eq!(system.map(io::Error::kind), Some(io::ErrorKind::NotFound));
/// ```
#[derive(Debug)]
pub struct SavedGameError {
    path: Option<PathBuf>,
    cause: Cause,
}

impl SavedGameError {
    pub(super) fn into_cause(self) -> Cause {
        self.cause
    }
}

impl fmt::Display for SavedGameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", printable_path(path))?;
        }
        f.write_str(&printable(&self.cause.to_string()))
    }
}

impl Error for SavedGameError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.cause {
            Cause::Io(error) | Cause::Folder(_, error) | Cause::Read(ReadError::Io(error)) => {
                Some(error)
            }
            Cause::Read(error) => Some(error),
            Cause::Json(error) => Some(error),
            Cause::Decode(error) => Some(error),
            _ => None,
        }
    }
}

/// A [`SavedGameError`] without its path.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the folder {0}: {1}")]
    Folder(String, io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The file's game is illegal, or is not there.
    #[error("{0}")]
    NoGame(String),
    #[error("it exists and is not a saved game of this Noughts, so it is left as it is")]
    Foreign,
    #[error("it exists and is not a saved game, but a folder or a device")]
    NotAFile,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it holds an earlier game; load that one, or choose another file")]
    EarlierGame,
    #[error("the file would be over {MAX_FILE_MIB} MiB, and could not be loaded")]
    TooLargeToLoad,
}

impl Cause {
    pub(super) fn at(self, path: &Path) -> SavedGameError {
        self.at_optional(Some(path))
    }

    pub(super) fn without_path(self) -> SavedGameError {
        self.at_optional(None)
    }

    pub(super) fn at_optional(self, path: Option<&Path>) -> SavedGameError {
        SavedGameError { path: path.map(Path::to_owned), cause: self }
    }
}
