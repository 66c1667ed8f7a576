//! Values, distances and moves.

use std::collections::{BTreeSet, HashSet};

use super::super::Solver;
use super::negamax::{Negamax, key};
use super::{MEMORY, ample, played, rules, samples};
use crate::domain::{Cell, Game};
use crate::engine::score::Proved;

fn check(solver: &mut Solver, negamax: &mut Negamax, game: &Game) {
    let value = negamax.value(game);
    for ask in [Solver::solve, Solver::choose] {
        let proof = ask(solver, game, &mut ample(), MEMORY).unwrap();
        assert_eq!(proof.value, value, "{game:?}");
        assert_eq!(negamax.value_of(game, proof.best), value, "{} in {game:?}", proof.best);
    }
}

/// Visits every unfinished position that can follow `game`, and counts them.
fn walk(game: &Game, mut visit: impl FnMut(&Game)) -> usize {
    let mut seen = HashSet::new();
    let mut pending = vec![game.clone()];
    while let Some(mut game) = pending.pop() {
        visit(&game);
        for cell in game.free_cells().to_vec() {
            game.play(cell).unwrap();
            if !game.is_over() && seen.insert(key(&game)) {
                pending.push(game.clone());
            }
            game.undo();
        }
    }
    seen.len() + 1
}

fn choices(game: &Game) -> BTreeSet<(i32, i32)> {
    let mut solver = Solver::default();
    let choose = |seed| {
        solver.reset(seed);
        let Cell { row, col } = solver.choose(game, &mut ample(), MEMORY).unwrap().best;
        (row, col)
    };
    (0..64).map(choose).collect()
}

#[test]
fn every_3x3_position_agrees_with_negamax() {
    let mut negamax = Negamax::default();
    let check = |game: &Game| check(&mut Solver::default(), &mut negamax, game);
    assert_eq!(walk(&Game::new(rules("3", 3)), check), 5478 - 958);
}

#[test]
fn every_3x4_position_agrees_with_negamax() {
    for exact in [false, true] {
        let (mut solver, mut negamax) = (Solver::default(), Negamax::default());
        let check = |game: &Game| check(&mut solver, &mut negamax, game);
        assert!(walk(&Game::new(rules("3x4", 3).with_exact(exact)), check) > 70_000);
    }
}

#[test]
fn random_positions_agree_with_negamax() {
    let mut solver = Solver::default();
    let mut values = Vec::new();
    for game in samples(1, 10, 10) {
        let mut negamax = Negamax::default();
        check(&mut solver, &mut negamax, &game);
        values.push(negamax.value(&game));
    }
    assert!(values.contains(&Proved::Draw));
    assert!(values.iter().any(|value| matches!(value, Proved::Win { plies: Some(7..) })));
    assert!(values.iter().any(|value| matches!(value, Proved::Loss { plies: Some(4..) })));
}

#[test]
fn empty_boards_have_their_published_values() {
    let win = |plies| Proved::Win { plies: Some(plies) };
    for (board, length, value) in [
        ("4", 3, win(5)),
        ("4", 4, Proved::Draw),
        ("4x5", 4, Proved::Draw),
        ("5", 4, Proved::Draw),
        ("5x6", 4, win(11)),
        ("6x5", 4, win(11)),
        ("6", 4, win(11)),
        ("6", 5, Proved::Draw),
        ("7", 5, Proved::Draw),
    ] {
        let proof = Solver::default().solve(&Game::new(rules(board, length)), &mut ample(), MEMORY);
        assert_eq!(proof.map(|proof| proof.value), Some(value), "{board}, win {length}");
    }
}

#[test]
fn boards_at_the_limits_are_solved() {
    let win = |plies| Proved::Win { plies: Some(plies) };
    for (board, length, value) in [
        ("1x2", 2, Proved::Draw),
        ("1x100", 2, win(3)),
        ("100x1", 3, Proved::Draw),
        ("1x100", 100, Proved::Draw),
        ("2x64", 3, Proved::Draw),
        ("8", 3, win(5)),
        ("16x8", 3, win(5)),
        ("11", 11, Proved::Draw),
    ] {
        let proof =
            Solver::default().choose(&Game::new(rules(board, length)), &mut ample(), MEMORY);
        assert_eq!(proof.map(|proof| proof.value), Some(value), "{board}, win {length}");
    }
}

#[test]
fn a_win_is_not_put_off_and_a_lost_game_is_still_defended() {
    let winning = played(rules("3", 3), &[(3, 3), (2, 2), (3, 2), (3, 1), (1, 2)]);
    assert_eq!(choices(&winning), [(1, 3)].into());
    let lost = played(rules("3", 3), &[(1, 1), (1, 2), (2, 2)]);
    assert_eq!(choices(&lost), [(3, 3)].into());
    let forked = played(rules("1x6", 3), &[(1, 2), (1, 6), (1, 3)]);
    assert_eq!(choices(&forked), [(1, 1), (1, 4)].into());
}

#[test]
fn equally_fast_wins_vary_with_the_seed() {
    assert_eq!(choices(&Game::new(rules("4", 3))), [(2, 2), (2, 3), (3, 2), (3, 3)].into());
}

#[test]
fn a_drawn_game_is_played_for_traps() {
    // Seven replies lose to a corner, and four to the centre or to an edge.
    assert_eq!(choices(&Game::new(rules("3", 3))), [(1, 1), (1, 3), (3, 1), (3, 3)].into());
}
