//! The `hint` command: a strategy's move, and why.

use crate::adapters::view::wording::prospect;
use crate::domain::{
    Cell, CommandRow, Decision, Effect, Game, Keyword, MoveStrategy, Outlook, Rejection,
    SessionState, StrategyError,
};
use crate::engine::wins::winning_cells;

/// The `hint` command, which names this strategy's move and says why. It claims a win or a draw
/// only where the strategy's [`Decision`] has proved one.
pub fn hint_command(mut strategy: impl MoveStrategy + 'static) -> CommandRow {
    let hint = move |(), state: &SessionState| {
        let game = state.game();
        if game.is_over() {
            return Err(Rejection::GameOver);
        }
        let no_hint = |why: String| Rejection::Other(format!("There is no hint: {why}"));
        match strategy.choose(game, state.budget()) {
            _ if state.budget().stop_flag().is_raised() => Ok(Vec::new()),
            Err(StrategyError::Interrupted) => Ok(Vec::new()),
            Err(StrategyError::Failed(why)) => Err(no_hint(why)),
            Ok(decision) => {
                let mut after = game.clone();
                after.play(decision.cell()).map_err(|error| no_hint(error.to_string()))?;
                let reason = reason(game, &after, decision);
                Ok(vec![Effect::Suggest { cell: decision.cell(), reason }])
            }
        }
    };
    CommandRow::new(Keyword::new(["hint"]), hint).with_help("hint", "name a good move, and say why")
}

fn reason(before: &Game, after: &Game, decision: Decision) -> String {
    if after.winner().is_some() {
        return "wins now".into();
    }
    let mover = before.to_move();
    let blocks = before.turn_order().any(|other| before.would_win(decision.cell(), other));
    let mut threats = winning_cells(after).filter(|&(_, player)| player == mover);
    let first: Option<Cell> = threats.next().map(|(cell, _)| cell);
    let forks = threats.any(|(cell, _)| Some(cell) != first);
    let tactic = match (blocks, forks) {
        (true, true) => Some("blocks and makes a fork"),
        (true, false) => Some("blocks"),
        (false, true) => Some("makes a fork"),
        (false, false) => None,
    };
    let Some(outlook) = decision.outlook() else {
        return tactic.unwrap_or("looks best, though nothing is proved").into();
    };
    let words = prospect(outlook);
    match outlook {
        Outlook::Estimate(_) => format!("{} and {words}", tactic.unwrap_or("looks best")),
        Outlook::Loss(_) => {
            format!("{}, but {words} against best play", tactic.unwrap_or("puts up a fight"))
        }
        _ => tactic.map(|tactic| format!("{tactic}, and {words}")).unwrap_or(words),
    }
}
