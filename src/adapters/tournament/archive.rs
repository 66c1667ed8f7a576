//! The folder in which a tournament's games, its journal and its programs' logs are saved.

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::file_error;
use crate::adapters::SavedGame;
use crate::adapters::io::atomic::LockedPath;
use crate::app::tournament::BoxError;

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
    /// If the folder cannot be made, read or written in.
    pub fn open(folder: &Path) -> Result<Self, BoxError> {
        let entries = fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .and_then(|_| fs::read_dir(folder));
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

    /// Whether a game, a journal or a log could be saved at `path`, which must have its links resolved.
    pub fn may_write(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_inside = path.parent() == fs::canonicalize(&self.folder).ok().as_deref();
        is_inside
            && (parse_game_number(&name).or(parse_journal_number(&name)).is_some()
                || is_log_name(&name))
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

    /// Saves a game. If another tournament has taken the file name meanwhile, `-2`, `-3` and so on
    /// are tried. If `may_exist`, a file that already holds this game is taken to be its own.
    pub(super) fn save(
        &self,
        game_number: u64,
        saved: &SavedGame,
        may_exist: bool,
    ) -> Result<(), BoxError> {
        let names: Vec<_> =
            saved.players().iter().map(|player| safe_name(player.label())).collect();
        let stem = format!("{game_number:06}-{}", names.join("-"));
        let mut path = self.folder.join(format!("{stem}.json"));
        let mut copies = 1;
        loop {
            match saved.create(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copies += 1,
                result => return result.map_err(|error| file_error(&path, &error)),
            }
            if may_exist && SavedGame::load(&path).is_ok_and(|old| old.game() == saved.game()) {
                return Ok(());
            }
            path.set_file_name(format!("{stem}-{copies}.json"));
        }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The journals of the matches that were played here, oldest first.
    pub(super) fn journals(&self) -> Result<Vec<PathBuf>, BoxError> {
        Ok(self.journal_numbers()?.into_iter().map(|number| self.journal_path(number)).collect())
    }

    /// Writes a new journal, whose number is above those of the others, and returns its path.
    pub(super) fn create_journal(&self, header: &[u8]) -> Result<PathBuf, BoxError> {
        let mut number = self.journal_numbers()?.pop().unwrap_or(0);
        loop {
            number += 1;
            let path = self.journal_path(number);
            match LockedPath::new(&path).and_then(|locked| locked.create(header)) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(file_error(&path, &error)),
            }
        }
    }

    /// Removes the half-written file that a killed match may have left.
    pub(super) fn remove_stale_temporaries(&self) {
        if let Ok(locked) = LockedPath::new(&self.journal_path(1)) {
            locked.remove_stale_temporaries();
        }
    }

    fn journal_numbers(&self) -> Result<Vec<u64>, BoxError> {
        let entries =
            fs::read_dir(&self.folder).map_err(|error| file_error(&self.folder, &error))?;
        let mut numbers: Vec<u64> = entries
            .filter_map(|entry| parse_journal_number(entry.ok()?.file_name().to_str()?))
            .collect();
        numbers.sort_unstable();
        Ok(numbers)
    }

    fn journal_path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("match-{number}.jsonl"))
    }
}

/// The number in a file name of the form `match-N.jsonl`.
fn parse_journal_number(file: &str) -> Option<u64> {
    let digits = file.strip_prefix("match-")?.strip_suffix(".jsonl")?;
    digits.parse::<u32>().ok().filter(|number| number.to_string() == digits).map(u64::from)
}

/// The number in a file name of the form `NNNNNN-NAME-NAME.json`.
fn parse_game_number(file: &str) -> Option<u64> {
    let (number, names) = file.strip_suffix(".json")?.split_once('-')?;
    number.parse().ok().filter(|_| number.len() >= 6 && names.contains('-'))
}

/// Whether a file name has the form `NAME-N.log`.
fn is_log_name(file: &str) -> bool {
    let parts = file.strip_suffix(".log").and_then(|stem| stem.split_once('-'));
    parts.is_some_and(|(_, number)| number.parse::<usize>().is_ok())
}

/// Makes a player's name safe in a file name: at most 24 characters, each a letter, a digit or `_`.
fn safe_name(name: &str) -> String {
    name.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}
