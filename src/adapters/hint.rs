//! The `hint` command, which asks a strategy for a move and explains it.

use std::collections::HashMap;

use crate::adapters::view::tactics::{reason, what_it_does};
use crate::adapters::view::wording::outlook_in_words;
use crate::domain::{
    Action, CommandRow, Decision, Effect, Executor, Game, Hint, Input, Keyword, MoveStrategy,
    Outlook, Prompt, Rejection, SessionState, StrategyError, Validator, Verdict, ask_strategy,
};

/// The `hint` command, which names this strategy's move and says why. It claims a win or a draw
/// only where the strategy's [`Decision`] has proved one. A proved hint is remembered, and is given
/// again whenever its position comes back.
pub fn hint_command(strategy: impl MoveStrategy + 'static) -> CommandRow {
    hint_row(Some(Box::new(strategy)))
}

/// As [`hint_command`], but you compute the move elsewhere, so the session does not block. After
/// `hint`, [`Session::take_request`](crate::Session::take_request) has a request for you to answer.
pub fn deferred_hint_command() -> CommandRow {
    hint_row(None)
}

fn hint_row(strategy: Option<Box<dyn MoveStrategy>>) -> CommandRow {
    let validator = HintValidator(Keyword::new(["hint"]));
    CommandRow::new(validator, HintExecutor { strategy, proofs: HashMap::new() })
        .with_help("hint", "name a good move, and say why")
}

enum HintCommand {
    /// The player typed `hint`.
    Ask,
    /// The session's caller has computed the move.
    Answer(Result<Decision, StrategyError>),
}

struct HintValidator(Keyword);

impl Validator for HintValidator {
    type Command = HintCommand;

    fn validate(
        &self,
        input: &Input,
        prompt: Prompt,
        state: &SessionState,
    ) -> Verdict<HintCommand> {
        match (input, self.0.validate(input, prompt, state)) {
            (Input::Hint(answer), _) => Verdict::Accept(HintCommand::Answer(answer.clone())),
            (_, Verdict::Accept(())) => Verdict::Accept(HintCommand::Ask),
            _ => Verdict::NotMine,
        }
    }
}

struct HintExecutor {
    /// `None` if the session's caller computes the hints.
    strategy: Option<Box<dyn MoveStrategy>>,
    /// Proved hints by [`Game::key`], which covers the rules as well as the position. They are kept
    /// because a second search may fail to find the same proof.
    proofs: HashMap<u64, Decision>,
}

impl Executor<HintCommand> for HintExecutor {
    fn execute(
        &mut self,
        command: HintCommand,
        state: &SessionState,
    ) -> Result<Vec<Effect>, Rejection> {
        let game = state.game();
        if game.is_over() {
            return Err(Rejection::GameOver);
        }
        let no_hint = |why: String| Rejection::Other(format!("There is no hint: {why}"));
        let step = state.opening_step();
        let proof = self.proofs.get(&game.key()).filter(|_| step.is_none());
        let chosen = match (proof, command, &mut self.strategy) {
            (Some(&proof), ..) => Ok(Action::Move(proof)),
            (None, HintCommand::Answer(answer), _) => answer.map(Action::Move),
            (None, HintCommand::Ask, Some(strategy)) => {
                ask_strategy(strategy, game, step, &state.hint_budget())
            }
            (None, HintCommand::Ask, None) => return Ok(vec![Effect::RequestHint]),
        };
        if state.budget().stop_flag().is_raised() {
            return Ok(Vec::new());
        }
        let decision = match chosen {
            Ok(Action::Move(decision)) => decision,
            Ok(Action::Choice(choice)) => return Ok(vec![Effect::SuggestChoice(choice)]),
            Err(StrategyError::Interrupted) => return Ok(Vec::new()),
            Err(StrategyError::Failed(why)) => return Err(no_hint(why)),
        };
        game.check(decision.cell()).map_err(|error| no_hint(error.to_string()))?;
        // A stone of the opening is not placed to win, since the opponent may take its colour.
        if step.is_some() {
            let reason = "suits this opening".into();
            return Ok(vec![Effect::Suggest { cell: decision.cell(), reason }]);
        }

        let mut reason = hint_reason(decision, state);
        let is_proved = !matches!(decision.outlook(), None | Some(Outlook::Estimate(_)));
        let follows_a_win = !is_proved && self.followed_a_winning_hint(game);
        if is_proved {
            self.proofs.insert(game.key(), decision);
        } else if follows_a_win {
            reason += "; the last hint proved that some move here wins";
        }
        Ok(vec![Effect::Hint { hint: Hint::new(decision, follows_a_win), reason }])
    }
}

impl HintExecutor {
    /// Whether the player's last move was one that a hint had proved to win.
    fn followed_a_winning_hint(&self, game: &Game) -> bool {
        let Some(last_turn) = game.moves().len().checked_sub(game.player_count()) else {
            return false;
        };
        let proof = game.key_before(last_turn).and_then(|key| self.proofs.get(&key));
        proof.is_some_and(|proof| {
            proof.cell() == game.moves()[last_turn]
                && matches!(proof.outlook(), Some(Outlook::Win(_)))
        })
    }
}

/// The words that follow the move in a hint: what it does, and where it leads.
fn hint_reason(decision: Decision, state: &SessionState) -> String {
    let (game, cell) = (state.game(), decision.cell());
    let tactic = what_it_does(&mut game.clone(), cell, state);
    match (tactic.as_deref(), decision.outlook()) {
        (Some(tactic), _) if game.would_win(cell, game.to_move()) => tactic.into(),
        (tactic, None) => tactic.unwrap_or("looks best, though nothing is proved").into(),
        (None, Some(estimate @ Outlook::Estimate(_))) => {
            format!("looks best and {}", outlook_in_words(estimate))
        }
        (Some(tactic), Some(estimate @ Outlook::Estimate(_))) => {
            format!("{tactic}, and {}", outlook_in_words(estimate))
        }
        (tactic, Some(loss @ Outlook::Loss(_))) => {
            format!("{} against best play", reason(tactic.or(Some("puts up a fight")), loss))
        }
        (tactic, Some(outlook)) => reason(tactic, outlook),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::{CapturedOutput, ScriptedInput};
    use crate::domain::{Budget, Cell, Distance, Rules, Seat, SessionBuilder};

    /// Proves a win when first asked, and only guesses after that.
    #[derive(Default)]
    struct ProvesOnce {
        was_asked: bool,
    }

    impl MoveStrategy for ProvesOnce {
        fn choose(&mut self, _: &Game, _: &Budget) -> Result<Decision, StrategyError> {
            if self.was_asked {
                return Ok(Decision::new(Cell::new(3, 3)).with_outlook(Outlook::Estimate(60)));
            }
            self.was_asked = true;
            Ok(Decision::new(Cell::new(2, 2)).with_outlook(Outlook::Win(Distance::AtMost(9))))
        }
    }

    #[test]
    fn a_proof_is_kept_for_its_position_and_for_no_other() {
        let typed = ["hint", "hint", "2 2", "1 1", "hint", "undo", "undo", "hint", "new 4", "hint"];
        let mut output = CapturedOutput::default();
        let builder = SessionBuilder::new(Rules::default())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .add_command(hint_command(ProvesOnce::default()));
        builder.build(ScriptedInput::new(typed), &mut output).unwrap().run().unwrap();

        let transcript = output.transcript();
        let hints: Vec<_> =
            transcript.lines().filter_map(|line| line.strip_prefix("Hint: ")).collect();
        let proof = "row 2 and column 2 wins in 5 moves or fewer";
        let estimate =
            "row 3 and column 3 looks best and scores about 60% (an estimate, not proved)";
        let reminded = format!("{estimate}; the last hint proved that some move here wins");
        assert_eq!(hints, [proof, proof, &reminded, proof, estimate]);
    }

    #[test]
    fn a_deferred_hint_is_worded_alike_and_a_proved_one_is_not_requested_again() {
        let builder = SessionBuilder::new(Rules::default())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .add_command(deferred_hint_command());
        let mut session = builder.build((), CapturedOutput::default()).unwrap();
        let draw = Decision::new(Cell::new(2, 2)).with_outlook(Outlook::Draw);
        for answer in [Err(StrategyError::Failed("it broke".into())), Ok(draw)] {
            session.submit("hint").unwrap();
            let request = session.take_request().unwrap();
            session.submit_decision(&request, answer).unwrap();
        }
        session.submit("hint").unwrap();

        assert!(session.take_request().is_none());
        assert_eq!(session.state().hint().map(Hint::decision), Some(draw));
        let hint = "Hint: row 2 and column 2 holds the draw";
        let transcript = session.output().transcript();
        let said: Vec<_> = transcript.lines().skip(2).collect();
        assert_eq!(said, ["There is no hint: it broke", hint, hint]);
    }
}
