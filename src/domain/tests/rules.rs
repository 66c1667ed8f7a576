//! Which games there can be.

use super::boards::*;
use crate::domain::*;

#[test]
fn a_board_is_a_side_rows_by_columns_or_infinite() {
    for (text, sides) in [("3", (3, 3)), (" 4 X 6 ", (4, 6)), ("1×2", (1, 2)), ("100x1", (100, 1))]
    {
        let size: BoardSize = text.parse().unwrap();
        assert_eq!((size.sides(), size.is_unbounded()), (Some(sides), false));
        assert_eq!(size.to_string(), format!("{}x{}", sides.0, sides.1));
    }
    let endless: BoardSize = " Infinite".parse().unwrap();
    assert_eq!((endless.sides(), endless.is_unbounded()), (None, true));
    assert_eq!(endless.to_string(), "infinite");
}

#[test]
fn sides_are_from_1_to_100_and_the_longer_at_least_2() {
    for text in ["0x3", "1", "101", "3x101"] {
        assert_eq!(text.parse::<BoardSize>(), Err(RulesError::BoardSides), "{text}");
    }
    for text in ["", "3x", "-3", "3x3x3"] {
        assert_eq!(text.parse::<BoardSize>(), Err(RulesError::BoardSpelling), "{text}");
    }
}

#[test]
fn the_usual_line_is_the_shorter_side_from_2_to_5() {
    let usual = |board: &str| Rules::new(board.parse().unwrap()).win_length();
    assert_eq!(["1x9", "3", "6x4", "100", "infinite"].map(usual), [2, 3, 4, 5, 5]);
    assert_eq!((Rules::default(), Rules::default().is_exact()), (rules("3", 3), false));
}

#[test]
fn a_line_is_from_2_marks_to_the_longer_side() {
    for (board, max) in [("4x6", 6), ("infinite", 100)] {
        let with = |marks| rules(board, 3).with_win_length(marks).map(Rules::win_length);
        let refused = || Err(RulesError::WinLength { max });
        assert_eq!([1, 2, max, max + 1].map(with), [refused(), Ok(2), Ok(max), refused()]);
    }
}

#[test]
fn from_2_to_100_play() {
    let seated =
        |players| Game::with_players(Rules::default(), players).map(|it| it.player_count());
    let refused = || Err(RulesError::PlayerCount);
    assert_eq!([1, 2, 100, 101].map(seated), [refused(), Ok(2), Ok(100), refused()]);
}

#[test]
fn gravity_takes_any_bounded_game() {
    let falling = rules("5", 3).with_exact(true).with_gravity().unwrap();
    assert!(falling.has_gravity() && falling.is_exact() && !falling.is_renju());
    assert!(Game::with_players(falling, 3).is_ok());
    assert_eq!(rules("infinite", 4).with_gravity(), Err(RulesError::Gravity));
}

#[test]
fn renju_is_five_in_a_row_for_two_and_goes_with_nothing_else() {
    let (five, renju) = (rules("15", 5), Preset::Renju.rules());
    for refused in [
        rules("infinite", 5).with_renju(),
        rules("15", 4).with_renju(),
        five.with_exact(true).with_renju(),
        five.with_gravity().unwrap().with_renju(),
        renju.with_gravity(),
        renju.with_win_length(6),
    ] {
        assert_eq!(refused, Err(RulesError::Renju));
    }
    assert_eq!(renju.with_exact(true), renju);
    assert!(Game::with_players(renju, 2).is_ok());
    assert_eq!(Game::with_players(renju, 3), Err(RulesError::Renju));
}

#[test]
fn each_preset_is_the_game_of_its_name() {
    let expected = [
        ("tic-tac-toe", rules("3", 3), Notation::RowColumn),
        ("four-in-a-row", rules("6x7", 4).with_gravity().unwrap(), Notation::RowColumn),
        ("gomoku", rules("15", 5), Notation::Letters),
        ("renju", rules("15", 5).with_renju().unwrap(), Notation::Letters),
        ("infinite", rules("infinite", 5), Notation::RowColumn),
    ];
    assert!(Preset::ALL.iter().map(|it| (it.name(), it.rules(), it.notation())).eq(expected));
    assert!(Preset::ALL.iter().all(|preset| preset.name().parse() == Ok(*preset)));
}

#[test]
fn a_preset_is_known_however_it_is_spaced() {
    assert_eq!(" Tic Tac Toe".parse(), Ok(Preset::TicTacToe));
    assert_eq!(
        ["connect4", "Connect Four"].map(str::parse),
        [Ok(Preset::FourInARow), Ok(Preset::FourInARow)]
    );
    assert_eq!("chess".parse::<Preset>(), Err(RulesError::PresetSpelling));
}
