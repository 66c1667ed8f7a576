//! The folder that keeps a tournament's games and its bots' logs.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::adapters::SavedGame;
use crate::adapters::io::files::shown;
use crate::domain::SessionState;

/// A folder of games named as in `000001-chain-random.json`. It never replaces a file.
#[derive(Clone, Debug)]
pub struct Archive {
    folder: PathBuf,
    /// The highest number in the folder before this tournament.
    taken: u64,
}

impl Archive {
    /// Makes the folder if need be. Numbering goes on from the games already in it.
    ///
    /// # Errors
    /// If the folder cannot be made or read.
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
        let numbers = entries.map_err(|error| failed(folder, &error))?.filter_map(|entry| {
            let name = entry.ok()?.file_name();
            name.to_str()?.strip_suffix(".json")?.split_once('-')?.0.parse::<u32>().ok()
        });
        Ok(Self { folder: folder.to_owned(), taken: numbers.max().unwrap_or(0).into() })
    }

    /// Saves the game of this number, counted from 0.
    pub(super) fn keep(&self, number: u64, state: &SessionState) -> Result<(), Failure> {
        let names: Vec<_> =
            state.players().iter().map(|player| file_name(player.label())).collect();
        let path =
            self.folder.join(format!("{:06}-{}.json", self.taken + number + 1, names.join("-")));
        SavedGame::of(state).create(&path).map_err(|error| failed(&path, &error))
    }

    /// Adds a line to the log of the entrant at this place in the list, counted from 0.
    ///
    /// # Errors
    /// If the log cannot be written.
    pub fn log(&self, entrant: usize, name: &str, line: &str) -> Result<(), Failure> {
        let path = self.folder.join(format!("{}-{}.log", file_name(name), entrant + 1));
        let log = OpenOptions::new().create(true).append(true).open(&path);
        log.and_then(|mut log| log.write_all(format!("{line}\n").as_bytes()))
            .map_err(|error| failed(&path, &error))
    }
}

fn failed(path: &Path, error: &io::Error) -> Failure {
    format!("{}: {error}", shown(path)).into()
}

/// A name with nothing in it that a file system would read as a path, or find too long.
fn file_name(name: &str) -> String {
    name.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}
