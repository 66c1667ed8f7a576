//! `review` at a prompt.

use crate::app::review::review;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::{CapturedOutput, ScriptedInput};
    use crate::domain::{Rules, Seat, SessionBuilder};

    #[test]
    fn the_command_reviews_a_game_that_is_over_and_does_not_announce_its_result_again() {
        let typed = ["review", "1 1", "1 2", "2 2", "1 3", "3 3", "review"];
        let mut output = CapturedOutput::default();
        let builder = SessionBuilder::new(Rules::default())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .with_budget(Budget::default().with_nodes(3_000).with_memory(8_000_000))
            .add_command(review_command(1));
        builder.build(ScriptedInput::new(typed), &mut output).unwrap().run().unwrap();
        let transcript = output.transcript();
        assert!(transcript.contains("There is no move to review yet"));
        assert!(
            transcript.contains("O lost the game at move 2, by playing 1,2.\nInstead, 2,2 holds")
        );
        assert_eq!(transcript.matches("Player X wins").count(), 1);
    }
}
