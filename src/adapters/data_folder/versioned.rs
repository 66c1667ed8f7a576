//! Reads a JSON file of the data folder that has a `version`.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::adapters::io::files::read_text;
use crate::adapters::text::printable;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error("it is from a newer release of Noughts, and is left as it is")]
    Newer,
    #[error("{0}")]
    Damaged(String),
}

impl FileError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(printable(&cause.to_string()))
    }
}

/// What the file holds, or `None` if there is no file. `latest` is the last version that is known.
pub(super) fn read<T: DeserializeOwned>(path: &Path, latest: u64) -> Result<Option<T>, FileError> {
    if !path.is_file() {
        return Ok(None);
    }
    let text = read_text(path).map_err(FileError::damaged)?;
    // The version is read first, because a newer file may have other keys.
    let json: serde_json::Value = serde_json::from_str(&text).map_err(FileError::damaged)?;
    if json["version"].as_u64().is_some_and(|version| version > latest) {
        return Err(FileError::Newer);
    }
    serde_path_to_error::deserialize(json).map(Some).map_err(FileError::damaged)
}
