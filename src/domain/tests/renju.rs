//! Black's forbidden moves. X is Black, and in a picture `?` is the move in question.

use super::boards::*;
use crate::domain::*;

fn renju(picture: &str) -> Game {
    drawn(picture, |rules| rules.with_win_length(5)?.with_renju())
}

fn assert_foul(expected: Option<Foul>, picture: &str) {
    let cell = signs(picture, '?')[0];
    let refusal = expected.map(|foul| MoveError::Forbidden(cell, foul));
    assert_eq!(renju(picture).check(cell).err(), refusal, "{picture}");
}

const TWO_THREES: &str = "
    .......
    ....X..
    ....X..
    ..XX?..
    .......
    .......";

#[test]
fn six_in_a_row_is_an_overline() {
    assert_foul(Some(Foul::Overline), "XXX?XX.");
    assert_foul(Some(Foul::Overline), "XXX?XXX.");
}

#[test]
fn two_fours_are_a_foul_even_on_one_line() {
    assert_foul(Some(Foul::DoubleFour), "?XXX. X.... X.... ..... X....");
    for line in ["X.X?X.X", "XX.?X.XX", "XXX.?.XXX"] {
        assert_foul(Some(Foul::DoubleFour), line);
    }
}

#[test]
fn the_two_ends_of_a_straight_four_are_one_four() {
    assert_foul(None, "..XX?X..");
}

#[test]
fn a_four_that_can_only_become_six_is_no_four() {
    assert_foul(None, "X.X?X.XX");
}

#[test]
fn two_open_threes_are_a_foul_with_or_without_a_gap() {
    assert_foul(Some(Foul::DoubleThree), TWO_THREES);
    assert_foul(
        Some(Foul::DoubleThree),
        "
        .........
        .X.....X.
        ..X......
        .....X...
        ....?....
        .........",
    );
}

#[test]
fn a_three_that_cannot_become_a_straight_four_does_not_count() {
    for across in [".OXX?..", "O.XX?.O", "XX..?.."] {
        assert_foul(None, &TWO_THREES.replace("..XX?..", across));
    }
    assert_foul(None, "..X.. ..X.. .X?X. ..... .....");
}

#[test]
fn a_four_and_a_three_are_allowed() {
    assert_foul(None, &TWO_THREES.replace("..XX?..", ".XXX?.."));
}

#[test]
fn a_three_does_not_count_if_its_four_would_be_a_foul_or_a_five() {
    // The three across becomes a straight four only at `+`.
    let picture = "
        ........
        ..6.....
        ..5.....
        ..5.X...
        ..5.X...
        .X+X?...
        ..5.....
        ........";
    assert_foul(Some(Foul::DoubleThree), picture);
    assert_foul(None, &picture.replace('5', "X"));
    assert_foul(None, &picture.replace(['5', '6'], "X"));
}

#[test]
fn exactly_five_wins_whatever_else_it_makes() {
    let game = renju("XX?XXX ..X... ..X... ..X... ..X... ......");
    assert!(game.would_win(at(1, 3), X));
    assert_eq!(played(game, "1,3").winner(), Some(X));
}

#[test]
fn white_has_no_fouls_and_wins_with_six() {
    let white_to_move = |picture: &str| renju(picture).with_first_mover(O).unwrap();
    assert_eq!(white_to_move(&TWO_THREES.replace('X', "O")).check(at(4, 5)), Ok(()));
    assert_eq!(white_to_move(TWO_THREES).check(at(4, 5)), Ok(()));
    assert_eq!(played(white_to_move("OOO.OO."), "1,4").winner(), Some(O));
    assert!(!renju("XXX.XX.").would_win(at(1, 4), X));
}

#[test]
fn forbidden_cells_are_listed_on_blacks_turn_alone() {
    let game = renju(TWO_THREES);
    assert!(game.forbidden_cells().eq([(at(4, 5), Foul::DoubleThree)]));
    assert_eq!(game.legal_moves().count(), game.free_cells().len() - 1);
    let game = played(game, "6,1");
    assert_eq!((game.forbidden_cells().count(), game.foul(at(4, 5))), (0, Some(Foul::DoubleThree)));
    assert_eq!(played(game, "4,5").foul(at(4, 5)), None);
    assert_eq!(drawn(TWO_THREES, Ok).foul(at(4, 5)), None);
}

#[test]
fn black_with_no_legal_move_draws() {
    let game = played(renju("XXX.XX.").with_first_mover(O).unwrap(), "1,7");
    assert_eq!((game.outcome(), game.winner()), (Some(&Outcome::Stalemate), None));
    let state = SessionState::new(game, ["X", "O"].map(Player::human).into()).unwrap();
    assert_eq!(state.score().draws(), 1);
}
