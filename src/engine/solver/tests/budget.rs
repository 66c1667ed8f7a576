//! Running out of nodes, memory and patience.

use super::super::Solver;
use super::{MEMORY, ample, nodes, played, rules};
use crate::domain::{Budget, Game, Rules, StopFlag};
use crate::engine::limits::SearchLimits;
use crate::engine::score::{Proof, Proved};

#[test]
fn games_beyond_the_solver_get_no_answer() {
    let three_players = Game::with_players(Rules::default(), 3).unwrap();
    for game in [Game::new(rules("3x43", 3)), Game::new(rules("infinite", 3)), three_players] {
        assert!(!Solver::fits(&game));
        assert_eq!(Solver::default().solve(&game, &mut ample(), MEMORY), None);
    }
}

#[test]
fn a_finished_game_gets_no_answer() {
    let game = played(rules("2", 2), &[(1, 1), (2, 1), (1, 2)]);
    assert_eq!(Solver::default().choose(&game, &mut ample(), MEMORY), None);
}

#[test]
fn a_node_limit_is_kept() {
    for limit in [0, 1, 5_000] {
        let mut limits = nodes(limit);
        assert_eq!(Solver::default().choose(&Game::new(rules("11", 5)), &mut limits, MEMORY), None);
        assert_eq!(limits.nodes(), limit);
    }
}

#[test]
fn a_raised_stop_flag_ends_the_search() {
    let stop = StopFlag::default();
    let mut limits = SearchLimits::start(&Budget::default().with_stop_flag(stop.clone()));
    stop.raise();
    assert_eq!(Solver::default().solve(&Game::new(rules("11", 5)), &mut limits, MEMORY), None);
    assert_eq!(limits.nodes(), 0);
}

#[test]
fn a_short_budget_loses_the_distance_before_the_value_and_never_misleads() {
    let game = played(rules("6", 4), &[(3, 3)]);
    let mut values: Vec<_> = (0..30)
        .map(|step| Solver::default().choose(&game, &mut nodes(step * step * 10), MEMORY))
        .map(|proof| proof.map(|proof| proof.value))
        .collect();
    values.dedup();
    let loss = |plies| Some(Proved::Loss { plies });
    assert_eq!(values, [None, loss(None), loss(Some(10))]);
}

#[test]
fn a_move_proved_without_its_distance_wins() {
    let mut game = Game::new(rules("5x6", 4));
    let attempt = |step: u64| Solver::default().choose(&game, &mut nodes(100 * step), MEMORY);
    let Proof { value, best } = (1..).find_map(attempt).unwrap();
    assert_eq!(value, Proved::Win { plies: None });
    game.play(best).unwrap();
    let reply = Solver::default().solve(&game, &mut ample(), MEMORY).unwrap();
    assert!(matches!(reply.value, Proved::Loss { .. }));
}

#[test]
fn little_memory_changes_no_answer() {
    let mut solver = Solver::default();
    for (board, value) in [("5", Proved::Draw), ("5x6", Proved::Win { plies: Some(11) })] {
        for memory in [0, 1_000_000, MEMORY, 0] {
            let proof = solver.solve(&Game::new(rules(board, 4)), &mut ample(), memory);
            assert_eq!(proof.map(|proof| proof.value), Some(value));
        }
    }
}

#[test]
fn the_table_carries_over_until_a_reset() {
    let game = Game::new(rules("5", 4));
    let mut solver = Solver::default();
    let run = |solver: &mut Solver| {
        let mut limits = ample();
        (solver.choose(&game, &mut limits, MEMORY), limits.nodes())
    };
    solver.reset(7);
    let first = run(&mut solver);
    assert!(solver.solve(&game, &mut nodes(10), MEMORY).is_some());
    solver.reset(7);
    assert_eq!(run(&mut solver), first);
}
