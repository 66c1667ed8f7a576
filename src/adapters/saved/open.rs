//! Opens a game in any format. The user's choice of rules fills in what the file does not record.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use unicode_segmentation::UnicodeSegmentation;

use super::error::Cause;
use super::formats::{self, DecodeError, DecodedGame, Notice, ParsedGame};
use super::{SavedGame, SavedGameError};
use crate::adapters::io::files::{MAX_FILE_BYTES, ReadError, read_bytes};
use crate::adapters::text::{check_symbols, counted, printable};
use crate::app::rules::{MergeError, RecordedRules, RuleChoice, RuleOption};
use crate::domain::{Player, Rules, SeatingError};

/// Reads a game from the bytes of a file, in any format that Noughts opens. It needs no file
/// system, so it works in a browser too.
///
/// ```
/// use noughts::Preset;
/// use noughts::adapters::{GameFormat, GameReader};
///
/// // A .psq file does not say which rule it was played under.
/// let reader = GameReader::default().with_rules(Preset::Renju.rules());
/// let (saved, _notices) = reader.read(b"Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\n")?;
/// assert!(saved.game().rules().is_renju());
///
/// let (sgf, _omissions) = saved.to_bytes(GameFormat::Sgf)?;
/// assert!(sgf.ends_with(b";B[hh];W[ig])\n"));
/// assert_eq!(GameReader::default().read(&sgf)?.0, saved);
/// # Ok::<(), noughts::adapters::SavedGameError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GameReader {
    choice: RuleChoice,
    index: Option<usize>,
    file_name: Option<PathBuf>,
}

impl GameReader {
    /// Gives the board and the rule for a file that does not record them. Whatever the file does
    /// record stands. By default, five or more in a row win on 15x15.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { choice: RuleChoice::of(rules), ..self }
    }

    /// Picks one game of a file that has several, counting from 0. By default it is the first.
    #[must_use]
    pub fn with_index(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Gives the file's name, which errors then start with. A `.pos` file needs it, since its
    /// bytes do not show their format.
    #[must_use]
    pub fn with_file_name(self, name: impl Into<PathBuf>) -> Self {
        Self { file_name: Some(name.into()), ..self }
    }

    /// The game, and a sentence for each thing that the user should know about how it was read.
    ///
    /// # Errors
    /// If there are over 16 MiB, the file is damaged or of an unknown kind, or its game is illegal.
    pub fn read(&self, bytes: &[u8]) -> Result<(SavedGame, Vec<String>), SavedGameError> {
        let name = self.file_name.as_deref();
        let number = self.index.map(|index| NonZeroUsize::MIN.saturating_add(index));
        let play = |decoded| match decoded {
            DecodedGame::Saved(saved) => Ok(LoadedGame { saved: *saved, notices: Vec::new() }),
            DecodedGame::Foreign(parsed) => {
                let choice = parsed.recorded_rules().left_open(&self.choice);
                play_foreign_game(*parsed, &choice)
            }
        };
        match decode_and_play(bytes, name.unwrap_or(Path::new("")), &self.choice, number, play) {
            Ok(LoadedGame { saved, notices }) => {
                Ok((saved, notices.iter().map(Notice::to_string).collect()))
            }
            Err(error) => Err(error.into_cause().at_optional(name)),
        }
    }
}

/// A game from a file.
#[derive(Debug)]
pub struct LoadedGame {
    /// The game and its players.
    pub saved: SavedGame,
    /// What the user should know about how the file was read.
    pub notices: Vec<Notice>,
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
        /// The option that would probably open it. That is gravity for a list of columns, and the
        /// exact rule if the moves go on after a line that is longer than the winning length.
        missing_option: Option<RuleOption>,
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

    fn undecodable(error: DecodeError) -> Self {
        match error {
            DecodeError::InvalidChoice(invalid) => Self::Rules(MergeError::Invalid(invalid)),
            DecodeError::NeedsGravity => Self::Unplayable {
                cause: error.to_string(),
                missing_option: Some(RuleOption::Gravity),
            },
            _ => Self::unreadable(error),
        }
    }

    fn unplayable(cause: &str) -> Self {
        Self::Unplayable { cause: printable(cause), missing_option: None }
    }

    fn into_cause(self) -> Cause {
        Cause::NoGame(match self {
            Self::Unreadable(error) => return error.into_cause(),
            Self::Unplayable { cause, .. } => cause,
            Self::Rules(MergeError::Invalid(invalid)) => invalid.cause.to_string(),
            Self::Rules(MergeError::Conflict(..)) => "it records other rules".into(),
            Self::NoSuchGame { game_count, .. } => {
                format!("it holds only {}", counted(game_count, "game"))
            }
        })
    }
}

/// Opens a file in any format. `number` picks one of the file's games,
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
    decode_and_play(bytes, name, choice, number, |decoded| match decoded {
        DecodedGame::Saved(saved) => check_saved_game(*saved, choice),
        DecodedGame::Foreign(parsed) => play_foreign_game(*parsed, choice),
    })
}

/// Decodes the game that `number` picks, and has `play` settle its rules.
fn decode_and_play(
    bytes: &[u8],
    name: &Path,
    choice: &RuleChoice,
    number: Option<NonZeroUsize>,
    play: impl FnOnce(DecodedGame) -> Result<LoadedGame, OpenError>,
) -> Result<LoadedGame, OpenError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(OpenError::unreadable(ReadError::TooLarge));
    }
    let index = number.map_or(0, |number| number.get() - 1);
    let selection = formats::decode(bytes, name, choice, index).map_err(OpenError::undecodable)?;
    let game_count = selection.game_count;
    let decoded = selection.game.ok_or(OpenError::NoSuchGame { number: index + 1, game_count })?;
    let mut loaded = play(decoded)?;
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
    Ok(LoadedGame { saved, notices: Vec::new() })
}

fn play_foreign_game(parsed: ParsedGame, choice: &RuleChoice) -> Result<LoadedGame, OpenError> {
    let rules = parsed.recorded_rules().merge(choice).map_err(OpenError::Rules)?;
    if rules.size().is_unbounded() {
        return Err(OpenError::unplayable("its cells take a bounded board"));
    }
    let (saved, notices) = parsed.play(rules).map_err(|illegal| OpenError::Unplayable {
        cause: printable(&illegal.error.to_string()),
        missing_option: illegal.suggests_exact.then_some(RuleOption::Exact),
    })?;
    Ok(LoadedGame { saved, notices })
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
