//! Which games there can be, what wins and draws in them, and where a mark falls.
//!
//! In a picture, `*` is each cell on which X would win, and `v` each on which a mark would land.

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

fn falling(picture: &str) -> Game {
    drawn(picture, |rules| rules.with_win_length(3)?.with_gravity())
}

#[test]
fn a_mark_lands_on_the_lowest_free_cell_of_its_column() {
    let picture = "
        ..vO
        .vOX
        vXXO";
    let game = falling(picture);
    assert_eq!(sorted(game.legal_moves()), signs(picture, 'v'));
    let landings = [None, Some(at(3, 1)), Some(at(2, 2)), Some(at(1, 3)), None, None];
    assert_eq!([0, 1, 2, 3, 4, 5].map(|col| game.landing(col)), landings);
    assert_eq!(game.free_cells().len(), 6);
}

#[test]
fn no_mark_floats_in_play_or_in_a_set_up() {
    let empty = falling("... ... ...");
    assert_eq!(empty.check(at(2, 1)), Err(MoveError::Floating(at(2, 1))));
    assert!(empty.clone().with_setup([(at(2, 1), X), (at(3, 1), O)]).is_ok());
    assert_eq!(
        empty.with_setup([(at(1, 1), X), (at(3, 1), O)]),
        Err(MoveError::Floating(at(1, 1)))
    );
}

#[test]
fn a_line_wins_only_once_its_cell_can_be_reached() {
    let game = falling("... XX. OO.");
    assert!(game.completes_line(at(2, 3), X) && !game.would_win(at(2, 3), X));
    assert!(game.would_win(at(3, 3), O) && !game.completes_line(at(3, 3), X));
}

#[test]
fn without_gravity_nothing_falls() {
    let game = tic_tac_toe("");
    assert_eq!((game.landing(1), game.legal_moves().count()), (None, 9));
}

#[test]
fn a_gomoku_rule_stands_for_five_in_a_row_without_gravity() {
    let size = BoardSize::new(9, 9).unwrap();
    for rule in [GomokuRule::Freestyle, GomokuRule::Exact, GomokuRule::Renju] {
        assert_eq!(GomokuRule::of(rule.on(size).unwrap()), Some(rule));
    }
    assert_eq!(GomokuRule::of(Rules::new(size).with_gravity().unwrap()), None);
    assert_eq!(GomokuRule::of(Rules::default()), None);
}
