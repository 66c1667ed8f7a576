//! The `review` command, which a player types at a prompt.

use super::text::review_body;
use crate::app::review::{Review, ReviewBudget};
use crate::domain::{CommandRow, Effect, Keyword, Rejection, SessionState};

/// A player is waiting, so the positions of the game share the budget of this many moves.
const BUDGET_IN_MOVES: u32 = 4;
/// The most memory that the review takes, in bytes. It is low because the session's AI and its
/// hints keep transposition tables of their own.
const MAX_MEMORY: usize = 64_000_000;

/// The `review` command, which reviews the game so far, or the one that has just ended.
pub(crate) fn review_command(seed: u64) -> CommandRow {
    let execute = move |(), state: &SessionState| {
        let game = state.game();
        if game.moves().is_empty() {
            return Err(Rejection::Other("There is no move to review yet".into()));
        }
        let move_budget =
            state.budget().clone().with_memory(state.budget().memory().min(MAX_MEMORY));
        let budget = ReviewBudget::shared(&move_budget, BUDGET_IN_MOVES);
        let Some(review) = Review::within(game, budget, seed, |_| {}) else {
            // The player interrupted it.
            return Ok(Vec::new());
        };
        let review = review.with_opening(state);
        Ok(vec![Effect::Say(review_body(&review, state, None).trim_end().to_owned())])
    };
    CommandRow::new(Keyword::new(["review"]), execute)
        .with_help("review", "score each move, and find where the game turned")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::{CapturedOutput, ScriptedInput};
    use crate::domain::{Budget, Rules, Seat, SessionBuilder};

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
