//! What wins, and what draws. In a picture, `*` is each cell on which X would win.

use super::boards::*;
use crate::domain::*;

/// Checks the wins foreseen, and that playing each cell agrees.
fn assert_wins_at_the_stars(picture: &str, win: usize, exact: bool) {
    let game = drawn(picture, |rules| rules.with_exact(exact).with_win_length(win));
    let foreseen = game.extent().cells().filter(|&cell| game.would_win(cell, X));
    assert_eq!(sorted(foreseen), signs(picture, '*'), "{picture}");
    let wins = |&cell: &Cell| played(game.clone(), &cell.to_string()).winner() == Some(X);
    assert_eq!(sorted(game.legal_moves().filter(wins)), signs(picture, '*'), "{picture}");
}

#[test]
fn a_row_a_column_and_each_diagonal_win() {
    for picture in
        [".... *XX* .... ....", ".*.. .X.. .X.. .*..", "*... .X.. ..X. ...*", "...* ..X. .X.. *..."]
    {
        assert_wins_at_the_stars(picture, 3, false);
    }
}

#[test]
fn a_line_may_be_completed_in_the_middle() {
    assert_wins_at_the_stars("X*X **. X..", 3, false);
    assert_wins_at_the_stars(".XX*X..X*XX", 4, false);
}

#[test]
fn a_line_does_not_bend_wrap_or_pass_through_another_mark() {
    for picture in ["XXO XO. O..", "O.OX X... X... O...", ".XOXXO."] {
        assert_wins_at_the_stars(picture, 3, false);
    }
    assert_wins_at_the_stars("...XX X....", 4, false);
}

#[test]
fn a_longer_line_wins_unless_the_rule_is_exact() {
    assert_wins_at_the_stars("*XX*X.", 3, false);
    assert_wins_at_the_stars("*XX.X.", 3, true);
    assert_wins_at_the_stars("XXXX.XXXX", 3, true);
}

#[test]
fn the_outcome_holds_the_whole_line() {
    for (picture, line) in [("OXX*XX.", 2..=6), ("*XX....", 1..=3), ("....XX*", 5..=7)] {
        let game = drawn(picture, |rules| rules.with_win_length(3));
        let game = played(game, &signs(picture, '*')[0].to_string());
        let Some(&Outcome::Won { player: X, line: won }) = game.outcome() else {
            panic!("{picture}")
        };
        assert!(won.cells().eq(line.clone().map(|col| at(1, col))));
        assert!((0..9).all(|col| won.contains(at(1, col)) == line.contains(&col)));
    }
    for (moves, cols) in [("1,3 1,1 3,1 1,2 2,2", [3, 2, 1]), ("1,3 1,1 3,3 1,2 2,3", [3, 3, 3])] {
        let game = tic_tac_toe(moves);
        let Some(&Outcome::Won { line, .. }) = game.outcome() else { panic!("no win") };
        assert!(line.cells().eq((1..).zip(cols).map(Cell::from)));
    }
}

#[test]
fn each_player_can_win_at_their_earliest_turn() {
    for (players, moves, winner) in [
        (2, "1,1 2,1 1,2 2,2 1,3", X),
        (2, "4,4 2,1 1,2 2,2 1,4 2,3", O),
        (3, "1,1 2,1 3,1 1,2 2,2 3,2 1,3", X),
        (3, "1,1 2,1 3,1 1,2 2,2 3,2 4,4 1,4 3,3", THIRD),
    ] {
        let game = played(Game::with_players(rules("4", 3), players).unwrap(), moves);
        assert_eq!(game.winner(), Some(winner), "{moves}");
    }
    assert_eq!(played(Game::new(rules("3", 2)), "1,1 3,3 1,2").winner(), Some(X));
}

#[test]
fn a_full_board_is_a_draw_unless_the_last_move_wins() {
    let full = tic_tac_toe("1,1 1,2 1,3 2,2 2,1 2,3 3,2 3,1 3,3");
    assert_eq!(
        (full.outcome(), full.winner(), full.ending()),
        (Some(&Outcome::BoardFull), None, None)
    );
    assert_eq!(tic_tac_toe("1,1 1,2 2,1 1,3 2,3 2,2 3,2 3,3 3,1").winner(), Some(X));
}

#[test]
fn nothing_is_played_or_won_after_the_end() {
    let mut game = tic_tac_toe("1,1 2,1 1,2 2,2 1,3");
    assert_eq!((game.legal_moves().count(), game.would_win(at(2, 3), O)), (0, false));
    assert_eq!(game.play(at(2, 3)), Err(MoveError::GameOver));
    assert_eq!(game.end(Ending::MoveLimit), Err(MoveError::GameOver));
}

#[test]
fn tic_tac_toe_has_the_known_number_of_games() {
    fn count(game: &mut Game, results: &mut [u32; 3]) {
        if game.is_over() {
            results[game.winner().map_or(2, PlayerId::index)] += 1;
        }
        for cell in sorted(game.legal_moves()) {
            game.play(cell).unwrap();
            count(game, results);
            game.undo();
        }
    }
    let mut results = [0; 3];
    count(&mut tic_tac_toe("2,2"), &mut results);
    assert_eq!(results, [15_648, 5_616, 4_608], "after the centre: won, lost and drawn");
}
