//! Finds each variation as the best of the moves that are left, and plays out its line.

use std::cmp::Reverse;

use super::variation::Variation;
use crate::domain::{Budget, Cell, Decision, Distance, Game, Outlook};
use crate::engine::analysis::{Analysis, AnalysisError, check};
use crate::engine::limits::SearchLimits;
use crate::engine::score::rank;

/// The choice of a move leaves one part in so many of its budget for its line.
const LINE_PARTS: u32 = 6;
/// An estimate's line is searched on until it has so many moves.
const SHORTEST_LINE: usize = 6;

impl Analysis {
    /// The best `lines` moves, or as many as are legal, best first. The budget is for all of them
    /// together.
    ///
    /// A win or a loss comes with a line that shows it. If the budget ends before that line does,
    /// the outlook is an estimate close to certainty.
    ///
    /// # Errors
    /// Unless the game has two players and is in progress.
    pub fn analyse(
        &mut self,
        game: &Game,
        lines: usize,
        budget: &Budget,
    ) -> Result<Vec<Variation>, AnalysisError> {
        check(game)?;
        let (mut limits, memory) = (SearchLimits::start(budget), budget.memory());
        let lines = game.legal_moves().take(lines).count() as u32;
        let (mut variations, mut taken, mut previous) = (Vec::new(), Vec::new(), None);
        for left in (1..=lines).rev() {
            // The best move matters most, and gets half.
            let parts = if taken.is_empty() { left.min(2) } else { left };
            let best = limits.share(parts, |limits| {
                limits.spare(LINE_PARTS, |limits| self.best_except(game, &taken, limits, memory))
            });
            let Some(decision) = best.map(|best| capped(best, previous)) else { break };
            taken.push(decision.cell());
            previous = decision.outlook();
            let parts =
                if is_decisive(decision) { 1 } else { left * LINE_PARTS - (LINE_PARTS - 1) };
            let (end, moves) =
                limits.share(parts, |limits| self.play_out(game, decision, limits, memory));
            variations.push(Variation { decision: shown(decision, game, &end), moves });
        }
        variations.sort_by_key(|variation| Reverse(variation.decision.outlook().map(rank)));
        Ok(variations)
    }

    /// The game at the end of a move's line, and that line.
    fn play_out(
        &mut self,
        game: &Game,
        first: Decision,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> (Game, Vec<Cell>) {
        let is_estimate = matches!(first.outlook(), Some(Outlook::Estimate(_)));
        let (mut end, mut next) = (game.clone(), Some(first));
        while let Some(decision) = next {
            let moves = self.expected_line(&end, decision, limits, memory);
            let played = moves.into_iter().try_for_each(|cell| end.play(cell));
            let length = end.moves().len() - game.moves().len();
            if played.is_err() || end.is_over() || is_estimate && length >= SHORTEST_LINE {
                break;
            }
            let is_spent = limits.check().is_err();
            let parts = if is_estimate { SHORTEST_LINE + 1 - length } else { 2 };
            next = limits.share(parts as u32, |limits| self.best_except(&end, &[], limits, memory));
            // A proof's line holds no guess, and no line a move that was not searched.
            next = next.filter(|&next| !is_guess(next) || is_estimate && !is_spent);
        }
        let moves = end.moves()[game.moves().len()..].to_vec();
        (end, moves)
    }
}

/// No move is better than the proved best of a list that held it.
fn capped(decision: Decision, previous: Option<Outlook>) -> Decision {
    let Some(Outlook::Estimate(percent)) = decision.outlook() else { return decision };
    decision.with_outlook(match previous {
        Some(Outlook::Draw) => Outlook::Estimate(percent.min(50)),
        Some(Outlook::Loss(_)) => Outlook::Estimate(1),
        _ => Outlook::Estimate(percent),
    })
}

/// The decision, with no more claimed for it than the line from `start` to `end` shows.
fn shown(decision: Decision, start: &Game, end: &Game) -> Decision {
    let (wins, distance) = match decision.outlook() {
        Some(Outlook::Win(distance)) => (true, distance),
        Some(Outlook::Loss(distance)) => (false, distance),
        _ => return decision,
    };
    let plies = (end.moves().len() - start.moves().len()) as u32;
    let in_time = match distance {
        Distance::Exactly(most) | Distance::AtMost(most) => plies <= most,
        Distance::Unknown => true,
    };
    if in_time && end.winner().is_some_and(|winner| (winner == start.to_move()) == wins) {
        return decision;
    }
    decision.with_outlook(Outlook::Estimate(if wins { 99 } else { 1 }))
}

fn is_decisive(decision: Decision) -> bool {
    matches!(decision.outlook(), Some(Outlook::Win(_) | Outlook::Loss(_)))
}

fn is_guess(decision: Decision) -> bool {
    matches!(decision.outlook(), None | Some(Outlook::Estimate(_)))
}
