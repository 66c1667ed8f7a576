//! The folder in which a tournament's games and its programs' logs are saved.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::adapters::SavedGame;
use crate::adapters::io::files::printable_path;
use crate::app::tournament::{BoxError, GameStore};
use crate::domain::SessionState;

/// A folder of saved games, with names like `000001-chain-random.json`. It never overwrites a file.
#[derive(Clone, Debug)]
pub struct Archive {
    folder: PathBuf,
    /// The highest game number that was in the folder before this tournament.
    last_number: u64,
}

impl Archive {
    /// Creates the folder if it is missing. Numbering continues from the games already in it.
    ///
    /// # Errors
    /// If the folder cannot be made or read.
    pub fn open(folder: &Path) -> Result<Self, BoxError> {
        let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
        let entries = entries.map_err(|error| file_error(folder, &error))?;
        let numbers: Vec<u64> = entries
            .filter_map(|entry| parse_game_number(entry.ok()?.file_name().to_str()?))
            .collect();
        // A number of over six digits is probably a date, unless the folder has that many games.
        let limit = (numbers.len() as u64).max(999_999);
        let last_number = numbers.into_iter().filter(|&number| number <= limit).max().unwrap_or(0);
        Ok(Self { folder: folder.to_owned(), last_number })
    }

    /// The number for this tournament's first game: one more than the highest in the folder.
    pub fn first_game_number(&self) -> u64 {
        self.last_number + 1
    }

    /// Adds a line to an entrant's log, such as `mine-1.log`. `entrant` is its index, from 0.
    pub(super) fn append_to_log(
        &self,
        entrant: usize,
        name: &str,
        line: &str,
    ) -> Result<(), BoxError> {
        let path = self.folder.join(format!("{}-{}.log", safe_name(name), entrant + 1));
        let log = OpenOptions::new().create(true).append(true).open(&path);
        log.and_then(|mut log| log.write_all(format!("{line}\n").as_bytes()))
            .map_err(|error| file_error(&path, &error))
    }
}

impl GameStore for Archive {
    /// If another tournament has taken the file name meanwhile, `-2`, `-3` and so on are tried.
    fn save(&self, game_number: u64, state: &SessionState) -> Result<(), BoxError> {
        let names: Vec<_> =
            state.players().iter().map(|player| safe_name(player.label())).collect();
        let saved = SavedGame::of(state);
        let stem = format!("{game_number:06}-{}", names.join("-"));
        let mut path = self.folder.join(format!("{stem}.json"));
        let mut copies = 1;
        loop {
            match saved.create(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copies += 1,
                result => return result.map_err(|error| file_error(&path, &error)),
            }
            path.set_file_name(format!("{stem}-{copies}.json"));
        }
    }
}

/// The number in a file name of the form `NNNNNN-NAME-NAME.json`.
fn parse_game_number(file: &str) -> Option<u64> {
    let (number, names) = file.strip_suffix(".json")?.split_once('-')?;
    number.parse().ok().filter(|_| number.len() >= 6 && names.contains('-'))
}

fn file_error(path: &Path, error: &io::Error) -> BoxError {
    format!("{}: {error}", printable_path(path)).into()
}

/// Makes a player's name safe in a file name: at most 24 characters, each a letter, a digit or `_`.
fn safe_name(name: &str) -> String {
    name.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}
