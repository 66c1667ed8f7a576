//! Puts a move's tactic and its outlook into English, for `hint`, `analyse` and `review`.

use crate::adapters::view::wording::{cell_in_words, move_in_words, outlook_in_words};
use crate::domain::{Cell, Distance, Game, Outlook, SessionState};
use crate::engine::tactics::{Attack, Defence, Tactic};

/// What a move does in `game`, if anything that has a name: `blocks an open three`. The game is
/// left as it was, and may be any position of the one in `state`.
pub(crate) fn what_it_does(game: &mut Game, cell: Cell, state: &SessionState) -> Option<String> {
    tactic_in_words(Tactic::of(game, cell)?, state)
}

/// The name of a tactic under the rules of the game in `state`, if it has one.
pub(crate) fn tactic_in_words(tactic: Tactic, state: &SessionState) -> Option<String> {
    let Tactic::Plays(defence, attack) = tactic else {
        return Some("wins now".into());
    };
    let rules = state.game().rules();
    let terms = match (rules.win_length(), rules.has_gravity()) {
        (5, false) => Terms::FiveInARow,
        (..=3, false) => Terms::TicTacToe,
        _ => Terms::Plain,
    };
    let defence = defence.and_then(|defence| terms.defence(defence)).map(String::from);
    let attack = attack.and_then(|attack| terms.attack(attack, state));
    match (defence, attack) {
        (Some(defence), Some(attack)) => Some(format!("{defence} and {attack}")),
        (defence, attack) => defence.or(attack),
    }
}

/// What a move does and where it leads: `blocks, and holds the draw`.
pub(crate) fn reason(does: Option<&str>, outlook: Outlook) -> String {
    let leads = match outlook {
        Outlook::Estimate(percent) => format!("scores an estimated {percent}%"),
        proved => outlook_in_words(proved),
    };
    match (does, outlook) {
        (_, Outlook::Win(Distance::Exactly(1))) => "wins now".into(),
        (Some(does), Outlook::Loss(_)) => format!("{does}, but {leads}"),
        (Some(does), _) => format!("{does}, and {leads}"),
        (None, _) => leads,
    }
}

/// The vocabulary that a game's players use.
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

#[cfg(test)]
mod tests {
    use super::what_it_does;
    use crate::adapters::saved::move_list::play_list;
    use crate::domain::{Game, Player, Preset, Rules, SessionState};

    /// What the last of these moves does.
    fn last_move(preset: &str, change: fn(Rules) -> Rules, moves: &str) -> String {
        let preset: Preset = preset.parse().unwrap();
        let mut game = Game::new(change(preset.rules()));
        play_list(&mut game, moves).unwrap();
        let cell = game.undo().unwrap();
        let state = SessionState::new(game.clone(), ["X", "O"].map(Player::human).into()).unwrap();
        let does = what_it_does(&mut game, cell, &state.clone().with_notation(preset.notation()));
        assert_eq!(&game, state.game());
        does.unwrap_or_default()
    }

    fn assert_says(preset: &str, cases: &[(&str, &str)]) {
        for (moves, words) in cases {
            assert_eq!(last_move(preset, |rules| rules, moves), *words, "{moves}");
        }
    }

    #[test]
    fn five_in_a_row_has_its_own_terms() {
        assert_says(
            "gomoku",
            &[
                ("h8 a1 i8", ""),
                ("h8 a1 i8 a3 j8", "makes an open three"),
                ("h8 a1 i8 a3 k8", "makes an open three"),
                ("h8 g8 i8 a3 j8", ""),
                ("h8 f8 i8 l8 j8", ""),
                ("h8 a1 i8 a3 j8 k8", "blocks an open three"),
                ("h8 a1 i8 a3 k8 l8", "blocks an open three"),
                ("h8 a1 i8 a3 j8 l8", ""),
                ("h8 a1 i8 a3 j8 a5 k8", "makes an open four"),
                ("h8 a1 i8 a3 j8 a5 l8", "makes a four"),
                ("h8 g8 i8 a3 j8 a5 k8 l8", "blocks a four"),
                ("h8 a1 i8 a3 j9 a5 j10 a7 j8", "makes a double three"),
                ("h8 g8 i8 a1 j8 a3 k9 a5 k10 a7 k8", "makes a four-three"),
                ("h8 g8 i8 a1 j8 a3 k9 a5 k10 k12 k11 a7 k8", "makes a double four"),
                ("h8 k9 i8 k10 j8 k8", "blocks an open three and makes an open three"),
                ("h8 a1 i8 a3 j8 a5 k8 a7 l8", "wins now"),
            ],
        );
    }

    #[test]
    fn a_four_that_would_make_six_is_none_under_the_exact_rule() {
        let moves = "h8 g8 i8 a1 j8 a3 m8 a5 k8";
        assert_eq!(last_move("gomoku", |rules| rules, moves), "makes a four");
        assert_eq!(last_move("gomoku", |rules| rules.with_exact(true), moves), "");
    }

    #[test]
    fn only_renju_forces_a_foul() {
        let moves = "h8 k7 i8 l6 j9 m5 j10 a1 o3 n4";
        assert_says("renju", &[(moves, "forces a foul (the only block, j8, is a double three)")]);
        assert_says("gomoku", &[(moves, "makes a four")]);
    }

    #[test]
    fn under_gravity_a_threat_counts_when_it_can_be_reached() {
        assert_says(
            "connect4",
            &[
                ("4 4 5", "threatens a fork"),
                ("4 4 5 3", "stops a fork"),
                ("4 4 5 5 3", "makes a fork"),
                ("1 7 1 7 1", "threatens to win in column 1"),
                ("1 7 1 7 1 1", "blocks"),
                ("1 1 2 2 7 3 7 3", "sets a trap in column 4"),
                ("1 7 2 7 1 6 2 6 3 4 3", "threatens to win in column 4"),
                ("2 1 2 1 3 7 3 7 4 6 4", "sets a trap in column 5"),
            ],
        );
    }

    #[test]
    fn tic_tac_toe_names_only_blocks_and_forks() {
        assert_says("tic-tac-toe", &[("1,1 2,2 1,2", ""), ("1,1 1,2 2,2 3,3 3,1", "makes a fork")]);
    }
}
