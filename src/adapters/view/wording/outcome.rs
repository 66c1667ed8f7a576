//! How a game ended, or is going to.

use super::terms::player_name;
use crate::adapters::text::{counted, printable};
use crate::domain::{Distance, Ending, Outcome, Outlook, SessionState};

pub(super) fn game_over(outcome: &Outcome, state: &SessionState) -> String {
    let lines = cause(outcome, state).into_iter().chain([result(outcome, state)]);
    lines.collect::<Vec<_>>().join("\n")
}

/// `Player X wins`.
pub(crate) fn result(outcome: &Outcome, state: &SessionState) -> String {
    let wins = |winner| format!("{} wins", player_name(winner, state));
    match outcome {
        Outcome::Won { player, .. } => wins(*player),
        Outcome::BoardFull | Outcome::Stalemate | Outcome::Ended(Ending::MoveLimit) => {
            "The game is a draw".into()
        }
        Outcome::Ended(Ending::Resignation(_) | Ending::Forfeit { .. }) => {
            state.game().winner().map_or("The game ends without a winner".into(), wins)
        }
    }
}

/// `Player O resigns`: why the game ended, where the board does not show it.
pub(crate) fn cause(outcome: &Outcome, state: &SessionState) -> Option<String> {
    let player = |player| player_name(player, state);
    Some(match outcome {
        Outcome::Won { .. } | Outcome::BoardFull => return None,
        Outcome::Stalemate => format!("{} has no legal move", player(state.game().to_move())),
        Outcome::Ended(Ending::MoveLimit) => "The move limit is reached".into(),
        Outcome::Ended(Ending::Resignation(loser)) => format!("{} resigns", player(*loser)),
        Outcome::Ended(Ending::Forfeit { player: loser, reason }) => {
            format!("{} forfeits: {}", player(*loser), printable(reason))
        }
    })
}

/// What a move does for its player: `wins in 3 moves`, counted in the winner's own moves.
pub(crate) fn prospect(outlook: Outlook) -> String {
    let when = |distance| match distance {
        Distance::Exactly(plies) => format!("in {}", counted(plies.div_ceil(2), "move")),
        Distance::AtMost(plies) => format!("in {} or fewer", counted(plies.div_ceil(2), "move")),
        Distance::Unknown => "by force".into(),
    };
    match outlook {
        Outlook::Win(distance) => format!("wins {}", when(distance)),
        Outlook::Draw => "holds the draw".into(),
        Outlook::Loss(distance) => format!("loses {}", when(distance)),
        Outlook::Estimate(percent) => format!("scores about {percent}% (an estimate, not proved)"),
    }
}
