//! A position's key.

use std::collections::BTreeSet;

use super::boards::*;
use crate::domain::*;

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
