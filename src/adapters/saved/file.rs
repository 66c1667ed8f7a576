//! Saved games on disk. A write is atomic, and never destroys anything but a saved game.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::Path;

use super::error::{Cause, SavedGameError};
use super::game::SavedGame;
use super::json;
use crate::adapters::io::files::read_text;

impl SavedGame {
    /// Reads a game from its text, replaying each move through the rules.
    ///
    /// # Errors
    /// Names the cause, and the move's number if one is at fault.
    pub fn from_json(text: &str) -> Result<Self, SavedGameError> {
        json::read(text).map_err(SavedGameError::in_text)
    }

    /// The text of the game's file: a JSON object, with a line for each key.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Reads a game from a file of up to 16 MiB, in UTF-8 or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`from_json`](Self::from_json).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SavedGameError> {
        let path = path.as_ref();
        let text = read_text(path).map_err(|error| Cause::from(error).at(path))?;
        Self::from_json(&text).map_err(|error| error.cause.at(path))
    }

    /// Writes the game atomically: whatever happens, the file holds the old game or the new one.
    ///
    /// # Errors
    /// If the write fails, or the file exists and is not a saved game. It is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SavedGameError> {
        let path = path.as_ref();
        self.replace(path, |_| true).map_err(|cause| cause.at(path))
    }

    /// As `save`, but a game in the file is replaced only if `replaceable` says so.
    pub(super) fn replace(
        &self,
        path: &Path,
        replaceable: impl Fn(&Self) -> bool,
    ) -> Result<(), Cause> {
        match occupant(path)? {
            None => Ok(self.create(path)?),
            Some(old) if !replaceable(&old) => Err(Cause::EarlierGame),
            Some(_) => {
                // Renaming onto a link would replace the link, not the game behind it.
                let target = fs::canonicalize(path)?;
                let permissions = fs::metadata(&target)?.permissions();
                if permissions.readonly() {
                    return Err(Cause::ReadOnly);
                }
                let draft = self.draft_beside(&target, Some(permissions))?;
                // Or a power cut could leave the new name on an empty file, and both games lost.
                draft.as_file().sync_all()?;
                draft.persist(target).map_err(io::Error::from)?;
                Ok(())
            }
        }
    }

    /// Writes a new file atomically, and fails if the name is taken.
    pub(crate) fn create(&self, path: &Path) -> io::Result<()> {
        self.draft_beside(path, None)?.persist_noclobber(path)?;
        Ok(())
    }

    fn draft_beside(
        &self,
        path: &Path,
        permissions: Option<Permissions>,
    ) -> io::Result<tempfile::NamedTempFile> {
        let folder = path.parent().unwrap_or(Path::new("."));
        // Opened as any file is, it gets the user's usual permissions, not a temporary file's.
        let mut draft = tempfile::Builder::new()
            .prefix(".noughts-")
            .make_in(folder, |name| fs::File::create_new(name))?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        draft.as_file_mut().write_all(self.to_json().as_bytes())?;
        Ok(draft)
    }
}

/// The game that a write to this path would replace.
pub(super) fn occupant(path: &Path) -> Result<Option<SavedGame>, Cause> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
        // Opening a pipe or a device could wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(Cause::Foreign),
        Ok(_) => SavedGame::load(path).map(Some).map_err(|_| Cause::Foreign),
    }
}
