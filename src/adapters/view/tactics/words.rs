//! A move's tactic and its outlook, in the words that the game's players use.

use super::tactic::{Attack, Defence, Tactic};
use crate::adapters::view::wording::{cell_in_words, move_in_words, prospect};
use crate::domain::{Cell, Distance, Game, Outlook, SessionState};

/// What a move does in `game`, if anything that has a name: `blocks an open three`. The game is
/// left as it was, and may be any position of the one in `state`.
pub(crate) fn what_it_does(game: &mut Game, cell: Cell, state: &SessionState) -> Option<String> {
    let Tactic::Plays(defence, attack) = Tactic::of(game, cell)? else {
        return Some("wins now".into());
    };
    let terms = match (game.rules().win_length(), game.rules().has_gravity()) {
        (5, false) => Terms::FiveInARow,
        (..=3, false) => Terms::TicTacToe,
        _ => Terms::Plain,
    };
    let defence = defence.and_then(|defence| terms.defence(defence)).map(String::from);
    let attack = attack.and_then(|attack| terms.attack(attack, state));
    defence.into_iter().chain(attack).reduce(|defence, attack| format!("{defence} and {attack}"))
}

/// What a move does and where it leads: `blocks, and holds the draw`.
pub(crate) fn reason(does: Option<&str>, outlook: Outlook) -> String {
    let leads = match outlook {
        Outlook::Estimate(percent) => format!("scores an estimated {percent}%"),
        proved => prospect(proved),
    };
    match (does, outlook) {
        (_, Outlook::Win(Distance::Exactly(1))) => "wins now".into(),
        (Some(does), Outlook::Loss(_)) => format!("{does}, but {leads}"),
        (Some(does), _) => format!("{does}, and {leads}"),
        (None, _) => leads,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Terms {
    FiveInARow,
    /// Nearly every move threatens something, so only blocks and forks are worth a word.
    TicTacToe,
    Plain,
}

impl Terms {
    fn defence(self, defence: Defence) -> Option<&'static str> {
        match (self, defence) {
            (Self::FiveInARow, Defence::Four) => Some("blocks a four"),
            (Self::FiveInARow, Defence::OpenThree) => Some("blocks an open three"),
            (Self::TicTacToe | Self::Plain, Defence::Four) => Some("blocks"),
            (Self::Plain, Defence::OpenThree) => Some("stops a fork"),
            (Self::TicTacToe, Defence::OpenThree) => None,
        }
    }

    fn attack(self, attack: Attack, state: &SessionState) -> Option<String> {
        let five = self == Self::FiveInARow;
        let gravity = state.game().rules().has_gravity();
        Some(match attack {
            Attack::OpenFour if five => "makes an open four".into(),
            Attack::DoubleFour if five => "makes a double four".into(),
            Attack::FourThree(_) if five => "makes a four-three".into(),
            Attack::Four(_) if five => "makes a four".into(),
            Attack::DoubleThree if five => "makes a double three".into(),
            Attack::OpenThree if five => "makes an open three".into(),
            Attack::OpenFour | Attack::DoubleFour => "makes a fork".into(),
            _ if self == Self::TicTacToe => return None,
            Attack::Foul(block, foul) => {
                format!(
                    "forces a foul (the only block, {}, is {foul})",
                    cell_in_words(block, state)
                )
            }
            Attack::Stacked(gap) => format!("stacks two threats in {}", move_in_words(gap, state)),
            Attack::Waiting(gap) => format!("sets a trap in {}", move_in_words(gap, state)),
            Attack::FourThree(gap) | Attack::Four(gap) if gravity => {
                format!("threatens to win in {}", move_in_words(gap, state))
            }
            Attack::FourThree(_) | Attack::Four(_) => "threatens to win".into(),
            Attack::DoubleThree | Attack::OpenThree => "threatens a fork".into(),
        })
    }
}
