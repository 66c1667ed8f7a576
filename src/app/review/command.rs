//! `review` at a prompt.

use super::report::review;
use crate::domain::{Budget, CommandRow, Effect, Keyword, Rejection, SessionState};

/// The positions of a game share the budget of so many moves, since a player is waiting.
const MOVES_WORTH: u32 = 4;
/// The session's AI and its hints have tables too.
const MEMORY: usize = 64_000_000;

/// The `review` command, which reviews the game so far, or the one that has just ended.
pub fn review_command(seed: u64) -> CommandRow {
    let run = move |(), state: &SessionState| {
        let moves = state.game().moves().len();
        if moves == 0 {
            return Err(Rejection::Other("There is no move to review yet".into()));
        }
        let review = review(state, &share(state.budget(), moves), seed, || {});
        let say = review.map(|review| Effect::Say(review.account(None).trim_end().to_owned()));
        Ok(say.into_iter().collect())
    };
    CommandRow::new(Keyword::new(["review"]), run)
        .with_help("review", "score each move, and find where the game turned")
}

/// The budget for each position of a game of so many moves.
fn share(budget: &Budget, moves: usize) -> Budget {
    let parts = u32::try_from(moves).unwrap_or(u32::MAX).div_ceil(MOVES_WORTH);
    let share = budget.clone().with_memory(budget.memory().min(MEMORY));
    match budget.nodes() {
        Some(nodes) => share.with_nodes(nodes / u64::from(parts)),
        None => share.with_time(budget.time() / parts),
    }
}
