//! Opens a game in any format. The user's choice of rules fills in what the file does not record.

use std::num::NonZeroUsize;
use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use super::error::Cause;
use super::formats::{self, DecodedGame, Format, Notice, ParsedGame};
use super::{SavedGame, SavedGameError};
use crate::adapters::io::files::{MAX_FILE_BYTES, ReadError, read_bytes};
use crate::adapters::text::{check_symbols, printable};
use crate::app::rules::{MergeError, RecordedRules, RuleChoice};
use crate::domain::{Notation, Player, SeatingError};

/// A game from a file.
#[derive(Debug)]
pub struct LoadedGame {
    /// The game and its players.
    pub saved: SavedGame,
    /// What the user should know about how the file was read.
    pub notices: Vec<Notice>,
    /// Whether to write cells as `h8`. That is so for another program's file, whose users expect
    /// it, if the game has no gravity and its board has a letter for every column.
    pub prefers_letters: bool,
}

/// Why a file gives no game. The caller names the file.
#[derive(Debug)]
pub enum OpenError {
    /// The file cannot be read, or is damaged.
    Unreadable(SavedGameError),
    /// Its game is illegal, or its players cannot be shown.
    Unplayable {
        /// What is wrong, and where.
        cause: String,
        /// Whether the file records no rule, and its moves go on after a line that is longer than
        /// the winning length. The game was then probably played under the exact rule.
        suggests_exact: bool,
    },
    /// The user's choice of rules does not fit what the file records.
    Rules(MergeError),
    /// The file has fewer games than the number that was asked for.
    NoSuchGame {
        /// The game that was asked for, counted from 1.
        number: usize,
        /// How many games the file has.
        game_count: usize,
    },
}

impl OpenError {
    fn unreadable(cause: impl Into<Cause>) -> Self {
        Self::Unreadable(cause.into().without_path())
    }

    fn unplayable(cause: &str) -> Self {
        Self::Unplayable { cause: printable(cause), suggests_exact: false }
    }
}

/// Opens a saved game, a `.psq` file, SGF or a letter list. `number` picks one of the file's games,
/// counting from 1. Without it, the first is taken.
///
/// # Errors
/// If the file cannot be read, its game is illegal, or `choice` contradicts it.
pub fn open(
    path: &Path,
    choice: &RuleChoice,
    number: Option<NonZeroUsize>,
) -> Result<LoadedGame, OpenError> {
    let bytes = read_bytes(path).map_err(OpenError::unreadable)?;
    open_bytes(&bytes, path, choice, number)
}

/// As [`open`], with no file system. `name` is the file's name, and only its extension is used.
pub(crate) fn open_bytes(
    bytes: &[u8],
    name: &Path,
    choice: &RuleChoice,
    number: Option<NonZeroUsize>,
) -> Result<LoadedGame, OpenError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(OpenError::unreadable(ReadError::TooLarge));
    }
    let extension = Format::from_extension(name);
    let index = number.map_or(0, |number| number.get() - 1);
    let selection = formats::decode(bytes, extension, choice.default_board(), index)
        .map_err(OpenError::unreadable)?;
    let game_count = selection.game_count;
    let mut loaded = match selection.game {
        Some(DecodedGame::Saved(saved)) => check_saved_game(*saved, choice)?,
        Some(DecodedGame::Foreign(parsed)) => play_foreign_game(*parsed, choice)?,
        None => return Err(OpenError::NoSuchGame { number: index + 1, game_count }),
    };
    if game_count > 1 && number.is_none() {
        loaded.notices.push(Notice::FirstOfSeveral { game_count });
    }
    Ok(loaded)
}

/// A saved game records every rule, so `choice` can only agree with it or contradict it.
fn check_saved_game(saved: SavedGame, choice: &RuleChoice) -> Result<LoadedGame, OpenError> {
    RecordedRules::complete(saved.game().rules()).merge(choice).map_err(OpenError::Rules)?;
    check_displayable(saved.players())
        .map_err(|error| OpenError::unplayable(&format!("\"players\": {error}")))?;
    Ok(LoadedGame { saved, notices: Vec::new(), prefers_letters: false })
}

fn play_foreign_game(parsed: ParsedGame, choice: &RuleChoice) -> Result<LoadedGame, OpenError> {
    let rules = parsed.recorded_rules().merge(choice).map_err(OpenError::Rules)?;
    if rules.size().is_unbounded() {
        return Err(OpenError::unplayable("its cells take a bounded board"));
    }
    let (saved, notices) = parsed.play(rules).map_err(|illegal| OpenError::Unplayable {
        cause: printable(&illegal.error.to_string()),
        suggests_exact: illegal.suggests_exact,
    })?;
    let prefers_letters = Notation::Letters.fits(rules.size()) && !rules.has_gravity();
    Ok(LoadedGame { saved, notices, prefers_letters })
}

/// Refuses symbols that are invisible, look alike or are too long for a cell. This is less strict
/// than [`check_symbols`], because a program that uses the library may save symbols such as `P1`.
fn check_displayable(players: &[Player]) -> Result<(), SeatingError> {
    const MAX_SYMBOL_GRAPHEMES: usize = 16;
    let (single, longer): (Vec<_>, Vec<_>) =
        players.iter().map(Player::symbol).partition(|symbol| symbol.graphemes(true).count() == 1);
    check_symbols(single)?;
    for symbol in longer {
        let mut graphemes = symbol.graphemes(true);
        for grapheme in graphemes.by_ref().take(MAX_SYMBOL_GRAPHEMES) {
            check_symbols([grapheme])?;
        }
        if graphemes.next().is_some() {
            // Too long. This fails, with the usual error for a symbol of several characters.
            check_symbols([symbol])?;
        }
    }
    Ok(())
}
