//! Opens a game in any format, under the rules that its file and the flags give between them.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use unicode_segmentation::UnicodeSegmentation;

use super::command::save_command_after;
use super::formats::{DecodedGame, Five, read_entry};
use super::{Autosave, SavedGame, SavedGameError};
use crate::adapters::io::files::printable_path;
use crate::adapters::text::{check_symbols, counted, printable};
use crate::app::rules::{BadRules, RuleChoice};
use crate::domain::{
    BoardSize, CommandRow, Notation, OutputSink, Player, Preset, Rules, SeatingError,
};

/// A game from a file.
#[derive(Debug)]
pub struct LoadedGame {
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
) -> Result<LoadedGame, OpenError> {
    let (file, number) = (printable_path(path), index.unwrap_or(NonZeroUsize::MIN));
    let illegal =
        |cause: String| OpenError::Illegal { file: file.clone(), cause: printable(&cause) };
    let (entry, games) =
        read_entry(path, assumed_board(flags), number).map_err(OpenError::Unreadable)?;
    let (saved, mut notices, letters) = match entry {
        Some(DecodedGame::Saved(saved)) => {
            Recorded::all(saved.game().rules()).complete(flags, &file)?;
            check_shown(saved.players())
                .map_err(|error| illegal(format!("\"players\": {error}")))?;
            (*saved, Vec::new(), false)
        }
        Some(DecodedGame::Foreign(parsed)) => {
            let recorded = Recorded::part(parsed.transcript.size, parsed.transcript.rule);
            let rules = recorded.complete(flags, &file)?;
            if rules.size().is_unbounded() {
                return Err(illegal("its cells take a bounded board".into()));
            }
            let (saved, notices) = parsed.play(rules).map_err(|why| illegal(why.to_string()))?;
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
    Ok(LoadedGame { saved, notices, letters, path: path.to_owned() })
}

impl LoadedGame {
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

/// Why a file gives no game. The message names the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It cannot be read, or is damaged.
    #[error("{0}")]
    Unreadable(SavedGameError),
    /// Its game cannot be played, or its players cannot be shown.
    #[error("{file}: {cause}")]
    Illegal {
        /// The file.
        file: String,
        /// What is wrong, and where.
        cause: String,
    },
    /// A flag asks for one rule, and the file records another.
    #[error("{flag} cannot be used with {file}, which records {recorded}")]
    Contradiction {
        /// The flag.
        flag: String,
        /// The file.
        file: String,
        /// What the file says instead.
        recorded: String,
    },
    /// The flags and the file make no game together.
    #[error("{0}: {1}")]
    Rules(String, BadRules),
    /// `--index` is past the file's last game.
    #[error("--index {index}: {file} holds only {games}")]
    NoSuchGame {
        /// The game asked for.
        index: usize,
        /// The file.
        file: String,
        /// How many there are, in words.
        games: String,
    },
}

impl OpenError {
    /// Whether a flag is at fault, and not the file.
    pub fn is_bad_flag(&self) -> bool {
        !matches!(self, Self::Unreadable(_) | Self::Illegal { .. })
    }
}

/// What a file records of the rules.
#[derive(Clone, Copy)]
pub(super) struct Recorded {
    board: Option<BoardSize>,
    win: Option<Winning>,
}

/// What wins. No format records a part of this.
#[derive(Clone, Copy, PartialEq)]
struct Winning {
    length: usize,
    exact: bool,
    gravity: bool,
    renju: bool,
}

/// The board of a file that records none.
pub(super) fn assumed_board(flags: &RuleChoice) -> BoardSize {
    flags.board.unwrap_or_else(|| flags.preset.unwrap_or(Preset::Gomoku).rules().size())
}

impl Recorded {
    pub(super) fn all(rules: Rules) -> Self {
        let win = Winning {
            length: rules.win_length(),
            exact: rules.is_exact(),
            gravity: rules.has_gravity(),
            renju: rules.is_renju(),
        };
        Self { board: Some(rules.size()), win: Some(win) }
    }

    pub(super) fn part(board: Option<BoardSize>, rule: Option<Five>) -> Self {
        let win = rule.map(|rule| Winning {
            length: 5,
            exact: rule == Five::Exact,
            gravity: false,
            renju: rule == Five::Renju,
        });
        Self { board, win }
    }

    /// The rules of the file's game. The flags may add to what it records, but change nothing.
    pub(super) fn complete(self, flags: &RuleChoice, file: &str) -> Result<Rules, OpenError> {
        let refuse =
            |flag, recorded| OpenError::Contradiction { flag, file: file.into(), recorded };
        if let Some((flag, recorded)) = self.contradiction(flags) {
            return Err(refuse(flag.into(), recorded));
        }
        let rules = |choice: &RuleChoice| {
            choice.rules().map_err(|error| OpenError::Rules(file.into(), error))
        };
        let Some(preset) = flags.preset else { return rules(&self.added_to(flags)) };
        // A preset gives every rule, so it must agree with each that is recorded.
        let asked = rules(flags)?;
        match self.difference(asked) {
            Some(recorded) => Err(refuse(format!("--game {}", preset.name()), recorded)),
            None => Ok(asked),
        }
    }

    fn added_to(self, flags: &RuleChoice) -> RuleChoice {
        let board = Some(self.board.unwrap_or_else(|| assumed_board(flags)));
        match self.win {
            Some(Winning { length, exact, gravity, renju }) => {
                RuleChoice { preset: None, board, win: Some(length), exact, gravity, renju }
            }
            None => RuleChoice { board, ..*flags },
        }
    }

    /// The first flag that asks for what is not so, and what is.
    fn contradiction(self, flags: &RuleChoice) -> Option<(&'static str, String)> {
        if let Some(board) = self.board.filter(|&board| flags.board.is_some_and(|b| b != board)) {
            return Some(("--board", board_in_words(board)));
        }
        let win = self.win?;
        let faults = [
            ("--win", flags.win.is_some_and(|length| length != win.length)),
            ("--exact", flags.exact && !win.exact),
            ("--gravity", flags.gravity && !win.gravity),
            ("--renju", flags.renju && !win.renju),
        ];
        faults.into_iter().find(|&(_, at_fault)| at_fault).map(|(flag, _)| (flag, win.in_words()))
    }

    /// What is recorded that these rules do not have.
    fn difference(self, rules: Rules) -> Option<String> {
        let board = self.board.filter(|&board| board != rules.size()).map(board_in_words);
        let win = self.win.filter(|&win| Some(win) != Self::all(rules).win);
        board.or(win.map(Winning::in_words))
    }
}

impl Winning {
    fn in_words(self) -> String {
        let Self { length, exact, gravity, renju } = self;
        let line = if exact { format!("exactly {length}") } else { format!("{length} or more") };
        match (renju, gravity) {
            (true, _) => "renju".into(),
            (_, true) => format!("{line} in a row, with gravity"),
            _ => format!("{line} in a row, with no other rule"),
        }
    }
}

fn board_in_words(board: BoardSize) -> String {
    format!("the board {board}")
}
