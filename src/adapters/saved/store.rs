//! Writing a game where another file may be. Only a game that Noughts wrote is ever replaced.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::draft::{Draft, existing_file};
use super::error::Cause;
use crate::adapters::io::files::{ReadError, decode, read_bytes};

/// What becomes of a game that is in the way.
pub(super) enum Fate {
    Replaced,
    KeptBeside,
    /// It stays, and the write fails.
    Stays,
}

/// Writes the game, and returns where the one that was in the way has been kept.
pub(super) fn store(
    new: &Document,
    path: &Path,
    fate: impl FnOnce(&Document) -> Fate,
) -> Result<Option<PathBuf>, Cause> {
    // The slow part comes before the look, so that another run has little time to write between.
    let draft = Draft::new(path, new.text().as_bytes())?;
    let Some(old) = occupant(path)? else {
        draft.create()?;
        return Ok(None);
    };
    let kept = match fate(&old) {
        Fate::Replaced => None,
        Fate::KeptBeside => Some(Draft::new(path, &read_bytes(path)?)?.create_beside()?),
        Fate::Stays => return Err(Cause::EarlierGame),
    };
    draft.replace()?;
    Ok(kept)
}

/// The game that a write to this path would replace.
pub(super) fn occupant(path: &Path) -> Result<Option<Document>, Cause> {
    if existing_file(path)?.is_none() {
        return Ok(None);
    }
    let text = read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|error| match error {
        ReadError::Io(error) => Cause::Io(error),
        ReadError::TooLarge | ReadError::NotText => Cause::Foreign,
    })?;
    Document::recognise(&text).map(Some).ok_or(Cause::Foreign)
}
