//! Fouls, as the domain has them, and the play that comes of them.

use std::collections::BTreeSet;

use super::*;
use crate::domain::Outcome;
use crate::engine::search::frame::Frame;
use crate::engine::search::model::Model;
use crate::engine::search::position::Position;
use crate::engine::search::weights::Role;

/// Black's marks and White's, with White to move.
fn white_to_move(size: &str, black: &[(i32, i32)], white: &[(i32, i32)]) -> Game {
    set_up(renju(size), black, white).with_first_mover(PlayerId::SECOND).unwrap()
}

#[test]
fn its_fouls_are_the_domains() {
    let (model, mut kinds, mut false_threes) = (Model::shipped(), BTreeSet::new(), 0);
    for seed in 0..600 {
        let rng = &mut rng(seed);
        let percents = [rng.random_range(15..45), rng.random_range(0..15)];
        let mut game = scattered(renju(["9", "11", "6x13"][seed as usize % 3]), percents, rng);
        let frame = Frame::whole(game.rules().size());
        let mut position = Position::new(&game, &frame, &model, 0, &limits(1)).unwrap();
        while !game.is_over() && game.moves().len() < 6 {
            for &cell in game.free_cells() {
                let point = frame.point(cell).unwrap();
                let foul = game.foul(cell).filter(|_| game.to_move() == PlayerId::FIRST);
                assert_eq!(position.is_legal(point), foul.is_none(), "{cell} in {game:?}");
                let is_suspect = position.pattern(point, Role::Mover).is_suspect();
                false_threes += usize::from(is_suspect && foul.is_none());
                kinds.extend(foul.map(|foul| foul.to_string()));
            }
            let cell = random_cell(&game, rng);
            game.play(cell).unwrap();
            position.play(frame.point(cell).unwrap());
        }
    }
    assert!(kinds.len() == 3 && false_threes > 100, "{kinds:?}, {false_threes}");
}

#[test]
fn black_never_fouls_on_any_budget() {
    for seed in 0..300 {
        let game = scattered(renju("9"), [30, 10], &mut rng(seed));
        let found = find(&game, seed % 4 * 50);
        let can_win = !winning_cells(&game, game.to_move()).is_empty();
        assert_eq!(found.score == Score::Win { plies: 1 }, can_win, "{game:?}");
    }
}

#[test]
fn white_makes_the_four_whose_block_is_forbidden() {
    let black = [(8, 6), (8, 7), (6, 8), (7, 8), (13, 13)];
    let mut game = white_to_move("15", &black, &[(10, 10), (11, 11), (12, 12)]);
    let found = find(&game, 500);
    assert_eq!((found.cell, found.score), (Cell::new(9, 9), Score::Win { plies: 3 }));
    game.play(found.cell).unwrap();
    assert_eq!(find(&game, 0).score, Score::Loss { plies: 2 });
}

#[test]
fn a_trap_is_found_although_the_same_fours_fail_in_another_order() {
    #[rustfmt::skip]
    let black = [
        (1, 3), (1, 4), (2, 1), (2, 7), (3, 1), (4, 1), (4, 5), (4, 10),
        (5, 8), (6, 4), (7, 2), (7, 3), (7, 9), (8, 1), (8, 7), (10, 3),
    ];
    #[rustfmt::skip]
    let white = [
        (1, 6), (1, 8), (2, 6), (3, 4), (4, 9), (5, 1), (5, 2), (5, 4),
        (6, 9), (7, 10), (8, 6), (8, 8), (9, 3), (9, 9), (10, 1),
    ];
    let game = white_to_move("10", &black, &white);
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(5000).with_depth(1));
    let found = Search::default().run(&game, &mut limits, MEMORY);
    assert_eq!((found.cell, found.score), (Cell::new(4, 3), Score::Win { plies: 5 }));
}

#[test]
fn an_overline_wins_for_white_alone() {
    let five = [(3, 1), (3, 2), (3, 3), (3, 5), (3, 6)];
    assert_eq!(find(&white_to_move("15", &[], &five), 0).score, Score::Win { plies: 1 });
    assert_ne!(find(&set_up(renju("15"), &five, &[]), 200).cell, Cell::new(3, 4));
}

#[test]
fn a_four_is_no_win_if_it_leaves_black_without_a_move() {
    // The two lines cross at 3,5, where Black would make six.
    let (black, white) = ([(1, 5), (2, 5), (4, 5), (5, 5), (6, 5)], [(3, 1), (3, 2), (3, 3)]);
    let gaps = [(3, 4), (3, 5)];
    let (mut black, mut white) = (black.to_vec(), white.to_vec());
    for cell in (1..=6).flat_map(|row| (1..=5).map(move |col| (row, col))) {
        if !(black.contains(&cell) || white.contains(&cell) || gaps.contains(&cell)) {
            if (cell.0 + cell.1 / 2) % 2 == 0 { &mut black } else { &mut white }.push(cell);
        }
    }
    let mut game = white_to_move("6x5", &black, &white);
    assert!(matches!(find(&game, 500).score, Score::Estimate(_)));
    game.play(Cell::new(3, 4)).unwrap();
    assert_eq!(game.outcome(), Some(&Outcome::Stalemate));
}
