//! The use cases that look at one position: `analyse` finds its best moves, and `solve` proves
//! its value.

use std::time::Duration;

use crate::domain::{Budget, Decision, Distance, Game, Outlook};
use crate::engine::clock::Stopwatch;
use crate::engine::{Analysis, AnalysisError, Variation};

/// Finds up to `count` moves with their lines of play, the best first. They share one `budget`.
/// `seed` decides among equal moves.
///
/// # Errors
/// Unless the game has two players and is in progress.
pub fn analyse(
    game: &Game,
    count: usize,
    budget: &Budget,
    seed: u64,
) -> Result<Vec<Variation>, AnalysisError> {
    let mut analysis = Analysis::new();
    analysis.reset(seed);
    analysis.analyse(game, count, budget)
}

/// What was proved about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// A best move with its proved outlook, or `None` if nothing was proved.
    pub best: Option<Decision>,
    /// Every legal move, if they were asked for. They are in reading order or, under gravity, in
    /// the order of their columns. A move that was not proved has no outlook.
    pub moves: Option<Vec<Decision>>,
}

/// Solves the position. With `every_move`, it then solves each legal move in the time that is
/// left. The position comes first, so that the moves cannot use up the time that its value needs.
///
/// # Errors
/// Unless the game has two players and is in progress.
pub fn solve(game: &Game, budget: &Budget, every_move: bool) -> Result<Solution, AnalysisError> {
    let mut analysis = Analysis::new();
    let stopwatch = Stopwatch::start(budget);
    let best = analysis.solve(game, budget)?;
    if !every_move {
        return Ok(Solution { best, moves: None });
    }
    let time_left =
        budget.time().saturating_sub(stopwatch.map_or(Duration::ZERO, Stopwatch::elapsed));
    let mut moves = analysis.solve_all(game, &budget.clone().with_time(time_left))?;
    if game.rules().has_gravity() {
        moves.sort_by_key(|decision| decision.cell().col);
    }
    Ok(Solution { best, moves: Some(moves) })
}

/// The expected score in percent: 100 for a win, 50 for a draw and 0 for a loss.
pub(crate) fn expected_score(outlook: Outlook) -> u8 {
    match outlook {
        Outlook::Win(_) => 100,
        Outlook::Draw => 50,
        Outlook::Loss(_) => 0,
        Outlook::Estimate(percent) => percent,
    }
}

/// An upper bound on the plies that a proved win or loss takes, if one is known.
pub(crate) fn max_plies(outlook: Outlook) -> Option<u32> {
    let (Outlook::Win(distance) | Outlook::Loss(distance)) = outlook else { return None };
    match distance {
        Distance::Exactly(plies) | Distance::AtMost(plies) => Some(plies),
        Distance::Unknown => None,
    }
}
