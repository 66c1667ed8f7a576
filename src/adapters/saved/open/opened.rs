use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use unicode_segmentation::UnicodeSegmentation;

use super::error::OpenError;
use super::recorded::{Recorded, assumed_board};
use crate::adapters::io::files::shown;
use crate::adapters::saved::{Entry, read_entry, save_command_after};
use crate::adapters::text::{check_symbols, counted, printable};
use crate::adapters::{Autosave, SavedGame, SavedGameError};
use crate::app::rules::RuleChoice;
use crate::domain::{CommandRow, Notation, OutputSink, Player, SeatingError};

/// A game from a file.
#[derive(Debug)]
pub struct Opened {
    /// The game and its players.
    pub saved: SavedGame,
    /// What the user should be told, each naming the file.
    pub notices: Vec<String>,
    /// Whether the file is from players who write a cell as `h8`, and its board allows that.
    pub letters: bool,
    path: PathBuf,
}

/// Opens a saved game, a `.psq` file, SGF or a letter list. `index` picks one of a file's games.
///
/// # Errors
/// If the file cannot be read, its game is illegal, or a flag contradicts it.
pub fn open(
    path: &Path,
    flags: &RuleChoice,
    index: Option<NonZeroUsize>,
) -> Result<Opened, OpenError> {
    let (file, number) = (shown(path), index.unwrap_or(NonZeroUsize::MIN));
    let illegal =
        |cause: String| OpenError::Illegal { file: file.clone(), cause: printable(&cause) };
    let (entry, games) =
        read_entry(path, assumed_board(flags), number).map_err(OpenError::Unreadable)?;
    let (saved, mut notices, letters) = match entry {
        Some(Entry::Saved(saved)) => {
            Recorded::all(saved.game().rules()).complete(flags, &file)?;
            check_shown(saved.players())
                .map_err(|error| illegal(format!("\"players\": {error}")))?;
            (*saved, Vec::new(), false)
        }
        Some(Entry::Exchanged(reading)) => {
            let recorded = Recorded::part(reading.transcript.size, reading.transcript.rule);
            let rules = recorded.complete(flags, &file)?;
            if rules.size().is_unbounded() {
                return Err(illegal("its cells take a bounded board".into()));
            }
            let (saved, notices) = reading.play(rules).map_err(|why| illegal(why.to_string()))?;
            (saved, notices, Notation::Letters.fits(rules.size()) && !rules.has_gravity())
        }
        None => {
            let games = counted(games, "game");
            return Err(OpenError::NoSuchGame { index: number.get(), file, games });
        }
    };
    if games > 1 && index.is_none() {
        notices.push(format!(
            "it holds {games} games, and the first is taken; --index N picks another"
        ));
    }
    let notices = notices.iter().map(|notice| format!("{file}: {notice}")).collect();
    Ok(Opened { saved, notices, letters, path: path.to_owned() })
}

impl Opened {
    /// The `save` command, which keeps no copy of this game when it is saved again.
    pub fn save_command(&self) -> CommandRow {
        save_command_after(&self.saved)
    }

    /// An autosave to a new file, or to the one that this game came from.
    ///
    /// # Errors
    /// If the file holds anything else, or is another program's.
    pub fn autosave<O: OutputSink>(
        &self,
        output: O,
        path: &Path,
    ) -> Result<Autosave<O>, SavedGameError> {
        let [from, to] = [&self.path, path].map(|path| fs::canonicalize(path).ok());
        Autosave::expecting(output, path.to_owned(), (from == to).then_some(&self.saved))
    }
}

/// A program that uses the library may have saved symbols such as `P1`. They are let through, but
/// not ones that cannot be seen, told apart or fitted in a cell.
fn check_shown(players: &[Player]) -> Result<(), SeatingError> {
    const LONGEST: usize = 16;
    let (single, longer): (Vec<_>, Vec<_>) =
        players.iter().map(Player::symbol).partition(|symbol| symbol.graphemes(true).count() == 1);
    check_symbols(single)?;
    longer.into_iter().try_for_each(|symbol| {
        let mut characters = symbol.graphemes(true);
        characters.by_ref().take(LONGEST).try_for_each(|character| check_symbols([character]))?;
        characters.next().map_or(Ok(()), |_| check_symbols([symbol]))
    })
}
