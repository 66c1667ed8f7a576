//! Proves a position's value, and says it in words or as JSON.

use std::time::Instant;

use serde::Serialize;

use crate::adapters::record::pair;
use crate::adapters::view::paint::Paint;
use crate::adapters::view::values::{draw_values, value_name};
use crate::adapters::view::variation::move_name;
use crate::adapters::view::wording::move_in_words;
use crate::domain::{Budget, Decision, Distance, Notation, Outlook, SessionState};
use crate::engine::{Analysis, AnalysisError};

/// What was proved about a position.
#[derive(Debug)]
pub struct Solution<'a> {
    state: &'a SessionState,
    best: Option<Decision>,
    moves: Option<Vec<Decision>>,
}

/// Solves the position and, with `all`, each of its moves in the time that is left. The position
/// itself comes first, so that the moves never cost it its value.
///
/// # Errors
/// Unless the game has two players and is in progress.
pub fn solve<'a>(
    state: &'a SessionState,
    budget: Budget,
    all: bool,
) -> Result<Solution<'a>, AnalysisError> {
    let (mut analysis, started) = (Analysis::new(), Instant::now());
    let best = analysis.solve(state.game(), &budget)?;
    let left = budget.time().saturating_sub(started.elapsed());
    let moves = all.then(|| analysis.solve_all(state.game(), &budget.with_time(left)));
    let mut moves = moves.transpose()?;
    if let Some(columns) = moves.as_mut().filter(|_| state.game().rules().has_gravity()) {
        columns.sort_by_key(|candidate| candidate.cell().col);
    }
    Ok(Solution { state, best, moves })
}

impl Solution<'_> {
    /// The verdict, and each move's value on the board if those were asked for.
    pub fn text(&self, paint: Paint) -> String {
        match &self.moves {
            None => self.verdict(),
            Some(moves) => format!("{}\n{}", self.verdict(), draw_values(self.state, moves, paint)),
        }
    }

    /// The object that `--json` prints.
    pub fn json(&self) -> serde_json::Result<String> {
        let valued = |&candidate: &Decision| MoveJson {
            cell: pair(candidate.cell()),
            proof: Proof::of(Some(candidate)),
        };
        serde_json::to_string(&SolutionJson {
            proof: Proof::of(self.best),
            best: self.best.map(|best| pair(best.cell())),
            moves: self.moves.as_ref().map(|moves| moves.iter().map(valued).collect()),
        })
    }

    fn verdict(&self) -> String {
        let (state, game) = (self.state, self.state.game());
        let mover = state.symbol(game.to_move());
        let Some((cell, outlook)) = self.best.and_then(|best| Some((best.cell(), best.outlook()?)))
        else {
            let why = match Analysis::can_solve(game) {
                true => "the budget ran out before a proof; --think gives it longer",
                false => {
                    "the search found no forced win or loss; noughts analyse gives an estimate"
                }
            };
            return format!("{mover} to move: unknown ({why})\n");
        };
        let distance = match outlook {
            Outlook::Win(distance) | Outlook::Loss(distance) => match distance {
                Distance::Exactly(1) => " in 1 ply".into(),
                Distance::Exactly(plies) => format!(" in {plies} plies"),
                Distance::AtMost(plies) => format!(" in {plies} plies or fewer"),
                Distance::Unknown => " (the budget ran out before the distance was proved)".into(),
            },
            Outlook::Draw | Outlook::Estimate(_) => String::new(),
        };
        let best = match (state.notation(), game.rules().has_gravity()) {
            (_, true) => move_in_words(cell, state),
            (Notation::RowColumn, false) => format!("{} {}", cell.row, cell.col),
            (_, false) => move_name(cell, state),
        };
        format!("{mover} to move: {}{distance}\nBest move: {best}\n", value_name(Some(outlook)))
    }
}

#[derive(Serialize)]
struct SolutionJson {
    #[serde(flatten)]
    proof: Proof,
    best: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
}

#[derive(Serialize)]
struct MoveJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    #[serde(flatten)]
    proof: Proof,
}

#[derive(Serialize)]
struct Proof {
    value: &'static str,
    /// Exact, or absent.
    plies: Option<u32>,
}

impl Proof {
    fn of(decision: Option<Decision>) -> Self {
        let outlook = decision.and_then(Decision::outlook);
        let plies = match outlook {
            Some(Outlook::Win(Distance::Exactly(n)) | Outlook::Loss(Distance::Exactly(n))) => {
                Some(n)
            }
            _ => None,
        };
        Self { value: value_name(outlook), plies }
    }
}
