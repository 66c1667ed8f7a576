//! A position's best few moves with their lines of play, in words or as JSON.

use serde::Serialize;

use crate::adapters::record::{pair, pairs};
use crate::adapters::text::{padded, printable};
use crate::adapters::view::paint::Paint;
use crate::adapters::view::tactics::{reason, what_it_does};
use crate::adapters::view::values::{plies_at_most, score, value_name};
use crate::adapters::view::variation::{draw_line, line_in_words, move_name};
use crate::adapters::view::wording::rules_in_force;
use crate::domain::{Budget, SessionState};
use crate::engine::{Analysis, AnalysisError, Variation};

/// The best moves of a position, the best first.
#[derive(Debug)]
pub struct Lines<'a> {
    state: &'a SessionState,
    lines: Vec<Variation>,
}

/// Finds up to `count` moves, within one budget.
///
/// # Errors
/// Unless the game has two players and is in progress.
pub fn analyse<'a>(
    state: &'a SessionState,
    count: usize,
    budget: &Budget,
    seed: u64,
) -> Result<Lines<'a>, AnalysisError> {
    let mut analysis = Analysis::new();
    analysis.reset(seed);
    Ok(Lines { state, lines: analysis.analyse(state.game(), count, budget)? })
}

impl Lines<'_> {
    /// Each move with what it does and its line, and then the best line on the board.
    pub fn text(&self, paint: Paint) -> String {
        let (state, mut game) = (self.state, self.state.game().clone());
        let mover = printable(state.symbol(game.to_move()));
        let mut text = format!("{mover} to move: {}\n\n", rules_in_force(game.rules()));

        let name = |line: &Variation| move_name(line.decision().cell(), state);
        let widest = self.lines.iter().map(|line| name(line).len()).max().unwrap_or(0);
        let digits = self.lines.len().to_string().len();
        for (rank, line) in (1..).zip(&self.lines) {
            let head = format!("{rank:digits$}. {}  ", padded(&name(line), widest));
            let does = what_it_does(&mut game, line.decision().cell(), state);
            let why = line.decision().outlook().map(|outlook| reason(does.as_deref(), outlook));
            text += &format!("{head}{}\n", why.unwrap_or_default());
            if line.moves().len() > 1 {
                text += &line_in_words(line.moves(), state, head.len());
            }
        }
        let picture = self.lines.first().map(|best| draw_line(state, best.moves(), paint));
        text + "\n" + &picture.unwrap_or_default()
    }

    /// The object that `--json` prints.
    pub fn json(&self) -> serde_json::Result<String> {
        let entry = |line: &Variation| {
            let outlook = line.decision().outlook();
            LineJson {
                cell: pair(line.decision().cell()),
                value: value_name(outlook),
                plies: outlook.and_then(plies_at_most),
                score: outlook.map(score),
                line: pairs(line.moves()),
            }
        };
        serde_json::to_string(&LinesJson { lines: self.lines.iter().map(entry).collect() })
    }
}

#[derive(Serialize)]
struct LinesJson {
    lines: Vec<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    value: &'static str,
    plies: Option<u32>,
    score: Option<f64>,
    line: Vec<[i32; 2]>,
}
