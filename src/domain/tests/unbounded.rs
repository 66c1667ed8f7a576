//! The board without edges.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use super::boards::*;
use crate::domain::game::hasher::CellHashing;
use crate::domain::*;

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
    // So many random draws from 4,096 give 2,542 different ones, give or take 20.
    for shift in [0, 26, 52] {
        let buckets: BTreeSet<_> = hashes.iter().map(|hash| (hash >> shift) % 4096).collect();
        assert!((2450..2650).contains(&buckets.len()), "{} from bit {shift}", buckets.len());
    }
    assert_ne!(CellHashing::new().hash_one(1_u8), CellHashing::new().hash_one(2_u8));
}
