//! The `hint` command: a strategy's move, and why.

use std::collections::HashMap;

use super::words::{reason, what_it_does};
use crate::domain::{
    CommandRow, Decision, Effect, Executor, Game, Keyword, MoveStrategy, Outlook, Rejection,
    SessionState, StrategyError,
};

/// The `hint` command, which names this strategy's move and says why. It claims a win or a draw
/// only where the strategy's [`Decision`] has proved one, and remembers each proof.
pub fn hint_command(strategy: impl MoveStrategy + 'static) -> CommandRow {
    CommandRow::new(Keyword::new(["hint"]), Adviser { strategy, proofs: HashMap::new() })
        .with_help("hint", "name a good move, and say why")
}

struct Adviser<S> {
    strategy: S,
    /// By [`Game::key`], which covers the rules too. A second search may find less than the first.
    proofs: HashMap<u64, Decision>,
}

impl<S: MoveStrategy> Executor<()> for Adviser<S> {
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

impl<S> Adviser<S> {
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
            format!("looks best and {}", reason(None, guess))
        }
        (does, Some(loss @ Outlook::Loss(_))) => {
            format!("{} against best play", reason(does.or(Some("puts up a fight")), loss))
        }
        (does, Some(outlook)) => reason(does, outlook),
    }
}
