//! The practice file: which puzzles have been tried, when they come back, and the puzzles from the
//! player's own mistakes. `docs/puzzles.md` lists its keys.
//!
//! Each change reads the file again under the folder's lock, so two runs keep each other's results.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::versioned::{self, FileError};
use crate::adapters::io::atomic::LockedPath;
use crate::adapters::io::files::printable_path;
use crate::adapters::puzzles::{CardRecord, PuzzleRecord};
use crate::app::puzzle::{Card, Priority, Puzzle};

const FILE: &str = "practice.json";
/// A damaged file gets this name before a new one takes its place.
const DAMAGED_FILE: &str = "practice.damaged.json";
const VERSION: u64 = 1;

/// The practice file, as it was when it was opened. Trouble with it never stops a round.
#[derive(Debug)]
pub struct PracticeFile {
    /// `None` once nothing can be kept.
    folder: Option<PathBuf>,
    contents: Contents,
    notes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Contents {
    version: u64,
    /// By the puzzle's id.
    #[serde(default)]
    cards: BTreeMap<String, CardRecord>,
    /// The puzzles from mistakes, by their id.
    #[serde(default)]
    mistakes: BTreeMap<String, PuzzleRecord>,
    /// The ids of the puzzles in each kept game that has been searched, by the game's key.
    #[serde(default)]
    games: BTreeMap<String, Vec<String>>,
}

impl Default for Contents {
    fn default() -> Self {
        let (cards, mistakes, games) = Default::default();
        Self { version: VERSION, cards, mistakes, games }
    }
}

impl PracticeFile {
    /// Reads the file in `data_folder`. One that is missing, or cannot be used, counts as empty.
    pub fn open(data_folder: Option<PathBuf>) -> Self {
        let mut file = Self { folder: data_folder, contents: Contents::default(), notes: vec![] };
        let Some(path) = file.folder.as_ref().map(|folder| folder.join(FILE)) else {
            let note =
                "there is no home folder, so no result is kept; set NOUGHTS_HOME to a folder";
            file.notes.push(note.into());
            return file;
        };
        match versioned::read(&path, VERSION) {
            Ok(contents) => file.contents = contents.unwrap_or_default(),
            Err(error) => {
                let path = printable_path(&path);
                file.notes.push(format!("your earlier results were not used: {path}: {error}"));
            }
        }
        file
    }

    /// Hands out what the player should know about the file. Each note is handed out once.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// How soon `puzzle` should be set.
    pub fn priority(&self, puzzle: &Puzzle) -> Priority {
        Priority::of(self.contents.cards.get(&puzzle.id()).map(|record| record.card()), now())
    }

    /// The puzzles from mistakes that have been failed, and are not learnt yet.
    pub fn failed_mistakes(&self) -> impl Iterator<Item = &Puzzle> {
        let puzzles = self.contents.mistakes.values().map(|record| &record.0);
        puzzles.filter(|puzzle| matches!(self.priority(puzzle), Priority::Due | Priority::Waiting))
    }

    /// The puzzles of the kept game with this key, if it has been searched.
    pub fn mistakes_in(&self, game_key: &str) -> Option<Vec<Puzzle>> {
        let ids = self.contents.games.get(game_key)?;
        ids.iter().map(|id| Some(self.contents.mistakes.get(id)?.0.clone())).collect()
    }

    /// Keeps the puzzles of a kept game, so that it need not be searched again.
    pub fn add_game(&mut self, game_key: &str, puzzles: &[Puzzle]) {
        self.change(|contents| {
            contents.games.insert(game_key.into(), puzzles.iter().map(Puzzle::id).collect());
            let entries = puzzles.iter().map(|puzzle| (puzzle.id(), PuzzleRecord(puzzle.clone())));
            contents.mistakes.extend(entries);
        });
    }

    /// Keeps the result of a try. A failed puzzle from a mistake is kept whole, so that it can come
    /// back without its game.
    pub fn add_result(&mut self, puzzle: &Puzzle, solved: bool) {
        self.change(|contents| {
            let before = contents.cards.get(&puzzle.id()).map(|record| record.card());
            contents.cards.insert(puzzle.id(), CardRecord::of(Card::after(before, solved, now())));
            if !solved && puzzle.played().is_some() {
                contents.mistakes.insert(puzzle.id(), PuzzleRecord(puzzle.clone()));
            }
        });
    }

    /// Applies `edit` to the file. After a failure it takes a note, and tries no more.
    fn change(&mut self, edit: impl FnOnce(&mut Contents)) {
        let Some(folder) = self.folder.take() else { return };
        let write = || -> io::Result<Option<PathBuf>> {
            fs::create_dir_all(&folder)?;
            let path = folder.join(FILE);
            let locked = LockedPath::new(&path)?;
            let (mut contents, set_aside) = match versioned::read(&path, VERSION) {
                Ok(contents) => (contents.unwrap_or_default(), None),
                Err(FileError::Newer) => return Ok(None),
                Err(FileError::Damaged(_)) => {
                    let free_name = unused_name(folder.join(DAMAGED_FILE));
                    fs::rename(&path, &free_name)?;
                    (Contents::default(), Some(free_name))
                }
            };
            edit(&mut contents);
            locked.replace((serde_json::to_string(&contents)? + "\n").as_bytes())?;
            Ok(set_aside)
        };
        match write() {
            Ok(set_aside) => {
                let note = |path| format!("the damaged file is now {path}");
                self.notes.extend(set_aside.as_deref().map(printable_path).map(note));
                self.folder = Some(folder);
            }
            Err(error) => {
                let folder = printable_path(&folder);
                self.notes.push(format!("your results cannot be kept in {folder}: {error}"));
            }
        }
    }
}

/// `path`, or else the first of `NAME.1.json`, `NAME.2.json` and so on that is free.
fn unused_name(path: PathBuf) -> PathBuf {
    let mut numbered = (1..u32::MAX).map(|number| path.with_extension(format!("{number}.json")));
    if path.exists() { numbered.find(|name| !name.exists()).unwrap_or(path) } else { path }
}

/// The seconds since 1970.
fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
