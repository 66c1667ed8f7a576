//! Settles the rules between a file and the flags.

use super::error::OpenError;
use crate::adapters::saved::Five;
use crate::app::rules::RuleChoice;
use crate::domain::{BoardSize, Preset, Rules};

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
