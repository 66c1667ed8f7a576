//! A game as a set-up and a list of moves, its key, and the board without edges.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use super::boards::*;
use crate::domain::game::hash::CellHashing;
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

fn all_differ(games: impl IntoIterator<Item = Game>) -> bool {
    let mut seen = BTreeSet::new();
    games.into_iter().all(|game| seen.insert(game.key()))
}

#[test]
fn the_way_to_a_position_does_not_count() {
    let key = tic_tac_toe("1,1 2,2 3,3 1,2").key();
    assert_eq!(tic_tac_toe("3,3 1,2 1,1 2,2").key(), key);
    assert_eq!(drawn("XO. .O. ..X", Ok).key(), key);
    let mut further = tic_tac_toe("1,1 2,2 3,3 1,2 3,2");
    further.undo();
    assert_eq!(further.key(), key);
}

#[test]
fn the_rules_the_players_and_the_turn_count() {
    let five = rules("9", 5);
    let variants =
        [five.with_exact(true), five.with_gravity().unwrap(), five.with_renju().unwrap()];
    let plain = [five, rules("9", 4), rules("9x8", 5), rules("8x9", 5), rules("infinite", 5)];
    let others =
        [Game::with_players(five, 3).unwrap(), Game::new(five).with_first_mover(O).unwrap()];
    assert!(all_differ(plain.into_iter().chain(variants).map(Game::new).chain(others)));
}

#[test]
fn each_mark_and_its_owner_count() {
    let empty = Game::with_players(rules("infinite", 5), 3).unwrap();
    let marks =
        Area::around(at(0, 0), 3).cells().flat_map(|cell| [X, O, THIRD].map(|it| (cell, it)));
    assert!(all_differ(marks.map(|mark| empty.clone().with_setup([mark]).unwrap())));
}

#[test]
fn a_game_knows_the_key_of_each_earlier_turn() {
    let game = tic_tac_toe("1,1 2,2 3,3");
    let keys = ["", "1,1", "1,1 2,2", "1,1 2,2 3,3"].map(|moves| Some(tic_tac_toe(moves).key()));
    assert_eq!([0, 1, 2, 3].map(|turn| game.key_before(turn)), keys);
    assert_eq!(game.key_before(4), None);
}

fn endless(moves: &str) -> Game {
    played(Game::new(rules("infinite", 3)), moves)
}

#[test]
fn a_line_wins_anywhere_within_a_million_of_the_start() {
    assert_eq!(endless("-1,1 9,9 0,0 -1000000,1000000 1,-1").winner(), Some(X));
    for cell in [at(1_000_001, 0), at(0, -1_000_001)] {
        assert_eq!(endless("").check(cell), Err(MoveError::OffBoard(cell)));
    }
}

#[test]
fn the_free_cells_are_those_within_two_steps_of_the_start_or_a_mark() {
    let marks = [at(4, 4), at(50, 50), at(51, 50), at(1_000_000, -1_000_000)];
    let game = endless(&marks.map(|cell| cell.to_string()).join(" "));
    let near = marks.into_iter().chain(BoardSize::default().area().cells());
    let near = near.flat_map(|cell| Area::around(cell, 2).cells());
    let mut expected = sorted(near.filter(|&cell| game.check(cell).is_ok()));
    expected.dedup();
    assert_eq!(sorted(game.free_cells().iter().copied()), expected);
}

#[test]
fn the_picture_grows_with_the_marks_and_shrinks_again() {
    let mut game = endless("0,2 9,-4");
    assert_eq!(game.extent(), Area::new(at(0, -4), at(9, 3)));
    game.undo();
    assert_eq!(
        (game.extent(), game.free_cells()),
        (Area::new(at(0, 1), at(3, 3)), endless("0,2").free_cells())
    );
}

#[test]
fn a_game_is_drawn_at_100_000_moves() {
    let mut game = endless("");
    (0..100_000).for_each(|col| game.play(at(0, col)).unwrap());
    assert_eq!((game.ending(), game.winner()), (Some(&Ending::MoveLimit), None));
}

#[test]
fn a_set_up_holds_100_000_marks() {
    // The same cell twice stops a set-up that is not too large before it takes long.
    let refusal = |marks| endless("").with_setup(std::iter::repeat_n((at(1, 1), X), marks)).err();
    assert_eq!(refusal(100_000), Some(MoveError::Taken(at(1, 1))));
    assert_eq!(refusal(100_001), Some(MoveError::TooManyMarks));
}

#[test]
fn neighbouring_cells_spread_over_a_table_as_if_by_chance() {
    let hashes: Vec<u64> =
        Area::around(at(0, 0), 31).cells().map(|cell| CellHashing::new().hash_one(cell)).collect();
    // As many random draws from 4,096 buckets would give 2,542 different ones, give or take 20.
    for shift in [0, 26, 52] {
        let buckets: BTreeSet<_> = hashes.iter().map(|hash| (hash >> shift) % 4096).collect();
        assert!((2450..2650).contains(&buckets.len()), "{} from bit {shift}", buckets.len());
    }
    assert_ne!(CellHashing::new().hash_one(1_u8), CellHashing::new().hash_one(2_u8));
}

#[test]
fn a_random_move_is_the_free_cell_that_was_drawn() {
    let game = played(Game::new(Rules::default()), "2,2");
    for (index, &cell) in game.free_cells().iter().enumerate() {
        assert_eq!(game.random_move(|count| index + 8 - count), Some(cell));
    }
    let won = played(Game::new(Rules::default()), "1,1 2,1 1,2 2,2 1,3");
    assert_eq!(won.random_move(|_| 0), None);
}

#[test]
fn a_random_move_is_drawn_again_while_it_is_illegal_and_at_last_from_the_legal_moves() {
    let game = Game::new(Preset::FourInARow.rules());
    let mut draws = [0, 40].into_iter();
    assert_eq!(game.random_move(|_| draws.next().unwrap()), Some(at(6, 6)));
    assert_eq!(game.random_move(|_| 2), Some(at(6, 3)));
}
