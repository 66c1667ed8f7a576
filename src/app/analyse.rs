//! The use cases that look at one position.

use std::time::Instant;

use crate::domain::{Budget, Decision, Distance, Outlook, SessionState};
use crate::engine::{Analysis, AnalysisError, Variation};

/// The best moves of a position, the best first.
#[derive(Debug)]
pub struct Lines<'a> {
    pub(crate) state: &'a SessionState,
    pub(crate) lines: Vec<Variation>,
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

/// What was proved about a position.
#[derive(Debug)]
pub struct Solution<'a> {
    pub(crate) state: &'a SessionState,
    pub(crate) best: Option<Decision>,
    pub(crate) moves: Option<Vec<Decision>>,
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

/// The most plies that a proved win or loss can take.
pub(crate) fn max_plies(outlook: Outlook) -> Option<u32> {
    let (Outlook::Win(distance) | Outlook::Loss(distance)) = outlook else { return None };
    match distance {
        Distance::Exactly(plies) | Distance::AtMost(plies) => Some(plies),
        Distance::Unknown => None,
    }
}

/// The expected score in percent, a draw being 50.
pub(crate) fn percent(outlook: Outlook) -> u8 {
    match outlook {
        Outlook::Win(_) => 100,
        Outlook::Draw => 50,
        Outlook::Loss(_) => 0,
        Outlook::Estimate(percent) => percent,
    }
}
