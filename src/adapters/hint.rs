//! The `hint` command: a strategy's move, and why.

use std::collections::HashMap;

use crate::adapters::view::tactics::{reason, what_it_does};
use crate::adapters::view::wording::outlook_in_words;
use crate::domain::{
    CommandRow, Decision, Effect, Executor, Game, Keyword, MoveStrategy, Outlook, Rejection,
    SessionState, StrategyError,
};

/// The `hint` command, which names this strategy's move and says why. It claims a win or a draw
/// only where the strategy's [`Decision`] has proved one, and remembers each proof.
pub fn hint_command(strategy: impl MoveStrategy + 'static) -> CommandRow {
    CommandRow::new(Keyword::new(["hint"]), HintExecutor { strategy, proofs: HashMap::new() })
        .with_help("hint", "name a good move, and say why")
}

struct HintExecutor<S> {
    strategy: S,
    /// By [`Game::key`], which covers the rules too. A second search may find less than the first.
    proofs: HashMap<u64, Decision>,
}

impl<S: MoveStrategy> Executor<()> for HintExecutor<S> {
    fn execute(&mut self, (): (), state: &SessionState) -> Result<Vec<Effect>, Rejection> {
        let game = state.game();
        if game.is_over() {
            return Err(Rejection::GameOver);
        }
        let no_hint = |why: String| Rejection::Other(format!("There is no hint: {why}"));
        let known = self.proofs.get(&game.key()).copied();
        let decision = match known.map_or_else(|| self.strategy.choose(game, state.budget()), Ok) {
            _ if state.budget().stop_flag().is_raised() => return Ok(Vec::new()),
            Err(StrategyError::Interrupted) => return Ok(Vec::new()),
            Err(StrategyError::Failed(why)) => return Err(no_hint(why)),
            Ok(decision) => decision,
        };
        game.check(decision.cell()).map_err(|error| no_hint(error.to_string()))?;

        let mut reason = advice(decision, state);
        if !matches!(decision.outlook(), None | Some(Outlook::Estimate(_))) {
            self.proofs.insert(game.key(), decision);
        } else if self.followed_a_win(game) {
            reason += "; the last hint proved that some move here wins";
        }
        Ok(vec![Effect::Suggest { cell: decision.cell(), reason }])
    }
}

impl<S> HintExecutor<S> {
    /// Whether the player's last move was one that a hint had proved to win.
    fn followed_a_win(&self, game: &Game) -> bool {
        let turn = game.moves().len().checked_sub(game.player_count());
        let hinted = turn.and_then(|turn| Some((turn, self.proofs.get(&game.key_before(turn)?)?)));
        hinted.is_some_and(|(turn, hint)| {
            hint.cell() == game.moves()[turn] && matches!(hint.outlook(), Some(Outlook::Win(_)))
        })
    }
}

fn advice(decision: Decision, state: &SessionState) -> String {
    let (game, cell) = (state.game(), decision.cell());
    let does = what_it_does(&mut game.clone(), cell, state);
    match (does.as_deref(), decision.outlook()) {
        (Some(does), _) if game.would_win(cell, game.to_move()) => does.into(),
        (does, None) => does.unwrap_or("looks best, though nothing is proved").into(),
        (None, Some(guess @ Outlook::Estimate(_))) => {
            format!("looks best and {}", outlook_in_words(guess))
        }
        (Some(does), Some(guess @ Outlook::Estimate(_))) => {
            format!("{does}, and {}", outlook_in_words(guess))
        }
        (does, Some(loss @ Outlook::Loss(_))) => {
            format!("{} against best play", reason(does.or(Some("puts up a fight")), loss))
        }
        (does, Some(outlook)) => reason(does, outlook),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::{CapturedOutput, ScriptedInput};
    use crate::domain::{Budget, Cell, Distance, Rules, Seat, SessionBuilder};

    /// Proves a win when first asked, and only guesses after that.
    struct ProvesOnce(bool);

    impl MoveStrategy for ProvesOnce {
        fn choose(&mut self, _: &Game, _: &Budget) -> Result<Decision, StrategyError> {
            Ok(match std::mem::replace(&mut self.0, true) {
                false => {
                    Decision::new(Cell::new(2, 2)).with_outlook(Outlook::Win(Distance::AtMost(9)))
                }
                true => Decision::new(Cell::new(3, 3)).with_outlook(Outlook::Estimate(60)),
            })
        }
    }

    #[test]
    fn a_proof_is_kept_for_its_position_and_for_no_other() {
        let typed = ["hint", "hint", "2 2", "1 1", "hint", "undo", "undo", "hint", "new 4", "hint"];
        let mut output = CapturedOutput::default();
        let builder = SessionBuilder::new(Rules::default())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .add_command(hint_command(ProvesOnce(false)));
        builder.build(ScriptedInput::new(typed), &mut output).unwrap().run().unwrap();

        let transcript = output.transcript();
        let hints: Vec<_> =
            transcript.lines().filter_map(|line| line.strip_prefix("Hint: ")).collect();
        let proof = "row 2 and column 2 wins in 5 moves or fewer";
        let guess = "row 3 and column 3 looks best and scores about 60% (an estimate, not proved)";
        let reminded = format!("{guess}; the last hint proved that some move here wins");
        assert_eq!(hints, [proof, proof, &reminded, proof, guess]);
    }
}
