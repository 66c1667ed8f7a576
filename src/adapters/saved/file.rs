//! A saved game to and from its text and its file.

use std::io;
use std::path::Path;

use super::document::Document;
use super::draft::create_unsynced;
use super::error::{Cause, SavedGameError};
use super::game::SavedGame;
use super::json;
use super::store::{Fate, store};
use crate::adapters::io::files::read_text;

impl SavedGame {
    /// Reads a game from its text, replaying each move through the rules.
    ///
    /// # Errors
    /// Names the cause, and the move's number if one is at fault.
    pub fn from_json(text: &str) -> Result<Self, SavedGameError> {
        json::read(text).map_err(|error| Cause::from(error).in_text())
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
        json::read(&text).map_err(|error| Cause::from(error).at(path))
    }

    /// Writes the game as JSON, in place of any saved game in the file. Whatever happens, a power
    /// cut included, the file holds the old game or the new one.
    ///
    /// # Errors
    /// If the write fails, or the file exists and is not a saved game. It is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SavedGameError> {
        let path = path.as_ref();
        let fate =
            |old: &Document| if old.saved().is_some() { Fate::Replaced } else { Fate::Stays };
        store(&Document::json(self), path, fate).map(drop).map_err(|cause| cause.at(path))
    }

    /// Writes a new file atomically, and fails if the name is taken. It does not wait for the
    /// disk, which would take a match far longer than its games do.
    pub(crate) fn create(&self, path: &Path) -> io::Result<()> {
        create_unsynced(path, self.to_json().as_bytes())
    }
}
