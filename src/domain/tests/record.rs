//! A game as a set-up and a list of moves.

use super::boards::*;
use crate::domain::*;

#[test]
fn players_take_turns_in_order() {
    let game = played(Game::with_players(rules("4", 3), 3).unwrap(), "1,1 1,2 1,3 1,4");
    let marks = [(at(1, 1), X), (at(1, 2), O), (at(1, 3), THIRD), (at(1, 4), X)];
    assert!(game.marks().eq(marks) && game.turn_order().eq([O, THIRD, X]));
    assert!(marks.iter().all(|&(cell, player)| game.owner(cell) == Some(player)));
    assert_eq!((game.to_move(), game.last_move()), (O, Some(at(1, 4))));
}

#[test]
fn a_move_is_on_the_board_and_on_an_empty_cell() {
    let before = played(Game::new(rules("2x3", 3)), "1,1 2,1");
    let outside = [at(0, 1), at(3, 1), at(1, 0), at(1, 4), at(i32::MIN, i32::MAX)];
    let refusals = outside.map(|cell| (cell, MoveError::OffBoard(cell)));
    for (cell, error) in refusals.into_iter().chain([(at(1, 1), MoveError::Taken(at(1, 1)))]) {
        let mut game = before.clone();
        assert_eq!((game.play(cell), &game), (Err(error), &before));
    }
    assert!(outside.iter().all(|&cell| before.owner(cell).is_none()));
    assert_eq!(sorted(before.legal_moves()), [at(1, 2), at(1, 3), at(2, 2), at(2, 3)]);
}

#[test]
fn undo_restores_the_game_exactly() {
    for board in ["3x4", "infinite"] {
        let mut game = Game::new(rules(board, 3));
        let mut earlier = Vec::new();
        for cell in [at(1, 1), at(3, 4), at(2, 2), at(2, 4), at(3, 3)] {
            earlier.push((cell, game.clone()));
            game.play(cell).unwrap();
        }
        assert!(game.is_over());
        for (cell, before) in earlier.into_iter().rev() {
            assert_eq!(
                (game.undo(), &game, game.to_move()),
                (Some(cell), &before, before.to_move())
            );
            assert_eq!((game.free_cells(), game.owner(cell)), (before.free_cells(), None));
        }
        assert_eq!(game.undo(), None);
    }
}

#[test]
fn a_restart_leaves_nothing_behind() {
    for board in ["3", "infinite"] {
        let fresh = Game::new(rules(board, 3));
        let game = fresh.clone().with_setup([(at(3, 3), O)]).unwrap().with_first_mover(O).unwrap();
        let mut game = played(game, "1,1 2,1 2,2");
        game.restart();
        assert_eq!(
            (&game, game.free_cells(), game.key()),
            (&fresh, fresh.free_cells(), fresh.key())
        );
    }
}

#[test]
fn a_set_up_has_marks_in_any_numbers_and_either_player_moves_first() {
    let game = played(drawn("O.O ... ...", Ok).with_first_mover(O).unwrap(), "2,2");
    assert_eq!(game.setup(), [(at(1, 1), O), (at(1, 3), O)]);
    assert!(game.marks().map(|(_, player)| player).eq([O; 3]));
    assert_eq!((game.first_mover(), game.to_move(), game.mark_count()), (O, X, 3));
    assert_eq!([0, 1, 2].map(|turn| game.mover_of(turn)), [O, X, O]);
    assert_eq!(game.with_first_mover(X), Ok(drawn("O.O ... ...", Ok)));
}

#[test]
fn a_set_up_with_a_line_or_without_room_is_over() {
    assert_eq!(drawn("X.. OOO ...", Ok).winner(), Some(O));
    assert_eq!(drawn("XOX XOO OXX", Ok).outcome(), Some(&Outcome::BoardFull));
}

#[test]
fn a_set_up_keeps_to_the_board_and_the_players() {
    let with = |cell, player| tic_tac_toe("").with_setup([(at(1, 1), X), (cell, player)]).err();
    assert_eq!(with(at(1, 1), O), Some(MoveError::Taken(at(1, 1))));
    assert_eq!(with(at(4, 1), O), Some(MoveError::OffBoard(at(4, 1))));
    assert_eq!(with(at(2, 2), THIRD), Some(MoveError::NoSuchPlayer(THIRD)));
    assert_eq!(tic_tac_toe("").with_first_mover(THIRD), Err(MoveError::NoSuchPlayer(THIRD)));
}

#[test]
fn of_two_players_the_other_wins_a_game_that_is_given_up() {
    let forfeit = Ending::Forfeit { player: O, reason: "late".into() };
    for (ending, winner) in
        [(Ending::Resignation(X), Some(O)), (forfeit, Some(X)), (Ending::MoveLimit, None)]
    {
        let mut game = tic_tac_toe("1,1");
        game.end(ending.clone()).unwrap();
        assert_eq!((game.ending(), game.winner()), (Some(&ending), winner));
        game.rewind(1);
        assert_eq!(game, tic_tac_toe("1,1"));
    }
}

#[test]
fn games_are_equal_only_if_their_whole_records_are() {
    let (empty, mut ended) = (tic_tac_toe(""), tic_tac_toe(""));
    ended.end(Ending::MoveLimit).unwrap();
    for other in [
        ended,
        tic_tac_toe("1,1"),
        drawn("X.. ... ...", Ok),
        Game::new(rules("3", 2)),
        Game::with_players(Rules::default(), 3).unwrap(),
        empty.clone().with_first_mover(O).unwrap(),
    ] {
        assert_ne!(other, empty);
    }
}
