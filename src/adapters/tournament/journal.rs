//! A match's journal: the file from which a stopped match is resumed. `docs/tournaments.md` describes
//! its format.
//!
//! A game counts once its line is whole. Its own file is written after that, so only the last
//! line's can be missing.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::archive::Archive;
use super::file_error;
use super::json::{FORFEIT_KEYS, forfeit_key};
use super::settings::{Difference, Settings};
use crate::adapters::SavedGame;
use crate::adapters::io::files::printable_path;
use crate::adapters::text::printable_lines;
use crate::app::tournament::{
    BoxError, GameStore, MoveLog, MoveTimes, OutputSize, Plan, PlayedGame, Runner, StderrExcerpt,
};

const VERSION: u64 = 1;

/// A longer line is damage. The limit keeps it from filling the memory.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// Saves each game of one match in an [`Archive`], and a line about it in the journal.
#[derive(Debug)]
pub struct Journal {
    archive: Archive,
    path: PathBuf,
    /// Locked, so that two runs cannot go on with one match.
    file: File,
    is_resumed: bool,
}

/// Why a match cannot be resumed.
#[derive(Debug)]
pub enum ResumeError {
    /// No journal has these settings. This is the latest, and how it differs.
    OtherSettings(PathBuf, Vec<Difference>),
    /// Anything else.
    Failed(BoxError),
}

impl From<BoxError> for ResumeError {
    fn from(error: BoxError) -> Self {
        Self::Failed(error)
    }
}

impl Journal {
    /// Starts the journal of a new match.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn create(archive: Archive, plan: &Plan) -> Result<Self, BoxError> {
        let settings = Settings::of(plan);
        let header = Header { version: VERSION, first_game: plan.first_game_number, settings };
        let path = archive.create_journal(&json_line(&header)?)?;
        let mut file = open_locked(&path)?;
        file.seek(SeekFrom::End(0)).map_err(|error| file_error(&path, &error))?;
        Ok(Self { archive, path, file, is_resumed: false })
    }

    /// Opens the latest journal that has the settings of `plan`, or returns `None` if no match has
    /// begun in the folder. `plan` takes that match's game numbers, and its seed if `takes_any_seed`.
    ///
    /// # Errors
    /// If the folder holds only other matches, or the journal is unreadable or in use.
    pub fn find(
        archive: Archive,
        plan: &mut Plan,
        takes_any_seed: bool,
    ) -> Result<Option<Self>, ResumeError> {
        let (settings, mut refusal) = (Settings::of(plan), None);
        for path in archive.journals()?.into_iter().rev() {
            let header = read_header(&path)?;
            let differences = header.settings.differences(&settings, takes_any_seed);
            if differences.is_empty() {
                (plan.seed, plan.first_game_number) = (header.settings.seed, header.first_game);
                let file = open_locked(&path)?;
                return Ok(Some(Self { archive, path, file, is_resumed: true }));
            }
            refusal.get_or_insert(ResumeError::OtherSettings(path, differences));
        }
        match refusal {
            Some(refusal) => Err(refusal),
            None if archive.first_game_number() == 1 => Ok(None),
            None => {
                let folder = printable_path(archive.folder());
                let cause = "it has games, but no match-N.jsonl, which says how they were played";
                Err(ResumeError::Failed(format!("{folder}: {cause}").into()))
            }
        }
    }

    /// Has `runner` count the games so far, and mends what a kill may have left half done.
    ///
    /// # Errors
    /// If a whole line is not the next game of `plan`. The journal is then unchanged.
    pub fn restore(&mut self, plan: &Plan, runner: &mut Runner) -> Result<(), BoxError> {
        let failed = |error| file_error(&self.path, &error);
        let mut reader = BufReader::new(&self.file);
        let mut line = read_line(&mut reader).map_err(failed)?;
        let (mut length, mut lacks_line_break) = (line.len() as u64, !line.ends_with(b"\n"));
        let (mut next_number, mut last_game) = (plan.first_game_number, None);
        for line_number in 2.. {
            line = read_line(&mut reader).map_err(failed)?;
            let is_last = !line.ends_with(b"\n");
            if !line.trim_ascii().is_empty() {
                let entry = serde_json::from_slice::<Entry>(&line);
                if is_last && entry.is_err() && (line.len() as u64) < MAX_LINE_BYTES {
                    break;
                }
                let restored = entry.map_err(BoxError::from).and_then(|entry| {
                    let (saved, game) = entry.into_game(plan, next_number)?;
                    runner.restore(game).map(|()| saved)
                });
                let saved = restored.map_err(|error| damaged(&self.path, line_number, &error))?;
                last_game = Some((next_number, saved));
                next_number += 1;
                lacks_line_break = is_last;
            } else if is_last {
                break;
            }
            length += line.len() as u64;
        }

        self.file.seek(SeekFrom::Start(length)).map_err(failed)?;
        self.file.set_len(length).map_err(failed)?;
        if lacks_line_break {
            self.file.write_all(b"\n").map_err(failed)?;
        }
        self.archive.remove_stale_temporaries();
        last_game.map_or(Ok(()), |(number, saved)| self.archive.save(number, &saved, true))
    }
}

impl GameStore for Journal {
    fn save(&mut self, game_number: u64, game: &PlayedGame) -> Result<(), BoxError> {
        let saved = SavedGame::of(&game.state);
        let entry = Entry {
            number: game_number,
            game: serde_json::from_str(&saved.to_json())?,
            forfeit: game.forfeit_kind.map(|kind| forfeit_key(kind).into()),
            entrants: game.logs.each_ref().map(LogRecord::of),
        };
        self.file.write_all(&json_line(&entry)?).map_err(|error| file_error(&self.path, &error))?;
        // After a power cut, a game may have its file and not its line.
        self.archive.save(game_number, &saved, self.is_resumed)
    }
}

fn open_locked(path: &Path) -> Result<File, BoxError> {
    let opened = OpenOptions::new().read(true).write(true).open(path);
    let file = opened.map_err(|error| file_error(path, &error))?;
    // Any other error means that the file system has no locks.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(format!("{}: that match is still running", printable_path(path)).into());
    }
    Ok(file)
}

fn json_line(value: &impl Serialize) -> Result<Vec<u8>, BoxError> {
    Ok((serde_json::to_string(value)? + "\n").into_bytes())
}

/// The next line, with its line break if it has one.
fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    Ok(line)
}

fn read_header(path: &Path) -> Result<Header, BoxError> {
    let line = File::open(path).and_then(|file| read_line(&mut BufReader::new(file)));
    let line = line.map_err(|error| file_error(path, &error))?;
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
    let parse = || -> Result<Header, BoxError> {
        let value: Value = serde_json::from_slice(line)?;
        match value["version"].as_u64() {
            Some(VERSION) => {}
            Some(version) => return Err(format!("version {version} needs a newer Noughts").into()),
            None => return Err("it has no version".into()),
        }
        let header: Header = serde_json::from_value(value)?;
        if header.first_game > u64::from(u32::MAX) {
            return Err("first_game is too large".into());
        }
        Ok(header)
    };
    parse().map_err(|error| {
        format!("{}, line 1: not the settings of a match: {error}", printable_path(path)).into()
    })
}

fn damaged(path: &Path, line_number: u64, cause: &BoxError) -> BoxError {
    let advice = "to play on from that game, delete this line and those after it";
    format!("{}, line {line_number}: {cause}; {advice}", printable_path(path)).into()
}

/// The first line.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    first_game: u64,
    settings: Settings,
}

/// The line of one game.
#[derive(Serialize, Deserialize)]
struct Entry {
    number: u64,
    /// A whole saved game.
    game: Value,
    forfeit: Option<String>,
    entrants: [LogRecord; 2],
}

impl Entry {
    fn into_game(self, plan: &Plan, number: u64) -> Result<(SavedGame, PlayedGame), BoxError> {
        if self.number != number {
            return Err(format!("it has game {}, where game {number} is due", self.number).into());
        }
        let saved = SavedGame::from_json(&self.game.to_string())?;
        let game = saved.game();
        if !game.is_over() || game.rules() != plan.rules || game.player_count() != 2 {
            return Err("it is not a finished game of this match".into());
        }
        let forfeit_kind = self.forfeit.map(|key| {
            let known = FORFEIT_KEYS.into_iter().find(|&(_, known)| known == key);
            known.map(|(kind, _)| kind).ok_or("its kind of forfeit is unknown")
        });
        let played = PlayedGame {
            state: saved.to_state(),
            forfeit_kind: forfeit_kind.transpose()?,
            logs: self.entrants.map(LogRecord::into_log),
        };
        Ok((saved, played))
    }
}

/// A [`MoveLog`] as it is stored.
#[derive(Serialize, Deserialize)]
struct LogRecord {
    moved: bool,
    turns: u64,
    total_ns: u64,
    longest_ns: u64,
    lines: u64,
    bytes: u64,
    /// Each is the number of a move, and the text if it was kept.
    output: Vec<(usize, Option<String>)>,
}

impl LogRecord {
    fn of(log: &MoveLog) -> Self {
        let excerpts = log.excerpts.iter();
        Self {
            moved: log.has_moved,
            turns: log.times.count,
            total_ns: log.times.total.as_nanos() as u64,
            longest_ns: log.times.longest.as_nanos() as u64,
            lines: log.output.lines,
            bytes: log.output.bytes,
            output: excerpts.map(|excerpt| (excerpt.move_number, excerpt.text.clone())).collect(),
        }
    }

    fn into_log(self) -> MoveLog {
        let [total, longest] = [self.total_ns, self.longest_ns].map(Duration::from_nanos);
        let excerpts = self.output.into_iter().map(|(move_number, text)| StderrExcerpt {
            move_number,
            text: text.as_deref().map(printable_lines),
        });
        MoveLog {
            has_moved: self.moved,
            times: MoveTimes { count: self.turns, total, longest },
            output: OutputSize { lines: self.lines, bytes: self.bytes },
            excerpts: excerpts.collect(),
        }
    }
}
