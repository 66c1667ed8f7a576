//! Proves a position's value, and says it in words or as JSON.

use std::time::Instant;

use serde::Serialize;

use crate::adapters::view::paint::Paint;
use crate::adapters::view::record::pair;
use crate::adapters::view::values::draw_values;
use crate::domain::{Budget, Decision, Distance, Outlook, SessionState};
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
    Ok(Solution { state, best, moves: moves.transpose()? })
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
    pub fn json(&self) -> impl Serialize {
        let valued = |&candidate: &Decision| MoveJson {
            cell: pair(candidate.cell()),
            proof: Proof::of(Some(candidate)),
        };
        SolutionJson {
            proof: Proof::of(self.best),
            best: self.best.map(|best| pair(best.cell())),
            moves: self.moves.as_ref().map(|moves| moves.iter().map(valued).collect()),
        }
    }

    fn verdict(&self) -> String {
        let game = self.state.game();
        let mover = self.state.symbol(game.to_move());
        let Some(cell) = self.best.map(Decision::cell) else {
            let why = match Analysis::can_solve(game) {
                true => "the budget ran out before a proof; --think gives it longer",
                false => "the solver takes bounded boards of up to 128 cells",
            };
            return format!("{mover} to move: unknown ({why})\n");
        };
        let Proof { value, plies } = Proof::of(self.best);
        let result = match (value, plies) {
            (_, Some(1)) => format!("{value} in 1 ply"),
            (_, Some(plies)) => format!("{value} in {plies} plies"),
            ("draw", None) => "draw".to_owned(),
            (_, None) => format!("{value} (the budget ran out before the distance was proved)"),
        };
        format!("{mover} to move: {result}\nBest move: {} {}\n", cell.row, cell.col)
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
        let exact = |distance| match distance {
            Distance::Exactly(plies) => Some(plies),
            _ => None,
        };
        let (value, plies) = match decision.and_then(Decision::outlook) {
            Some(Outlook::Win(distance)) => ("win", exact(distance)),
            Some(Outlook::Loss(distance)) => ("loss", exact(distance)),
            Some(Outlook::Draw) => ("draw", None),
            _ => ("unknown", None),
        };
        Self { value, plies }
    }
}
