//! The prover alone, held against the exact solver and against the domain's own game.

use std::collections::HashSet;

use super::Prover;
use crate::domain::{Cell, Game, Rules};
use crate::engine::proof::Proved;
use crate::engine::search::chase::Chase;
use crate::engine::search::frame::Frame;
use crate::engine::search::model::Model;
use crate::engine::search::position::Position;
use crate::engine::search::table::Tables;
use crate::engine::search::tests::fours::wins_by_fours;
use crate::engine::search::tests::{limits, renju, rng, rules, scattered};
use crate::engine::search::tree::Tree;
use crate::engine::search::{Score, value};
use crate::engine::solver::Solver;

const MEMORY: usize = 1_000_000;

fn tables() -> Tables {
    let mut tables = Tables::default();
    tables.limit(MEMORY);
    tables.allocate();
    tables
}

fn with_tree<T>(game: &Game, tables: &mut Tables, work: impl FnOnce(&mut Tree, &Frame) -> T) -> T {
    let (model, frame) = (Model::shipped(), Frame::whole(game.rules().size()));
    let mut limits = limits(u64::MAX);
    let position = Position::new(game, &frame, &model, 0, &limits).unwrap();
    work(&mut Tree::new(position, tables, &mut limits), &frame)
}

/// A win or a loss that is proved in so many nodes, with its move.
fn prove(game: &Game, tables: &mut Tables, nodes: u64) -> Option<(Option<Cell>, Score)> {
    let mut prover = Prover::new(tables.standings.clone());
    with_tree(game, tables, |tree, frame| {
        let win = tree.position.winning_move().or_else(|| prover.win(tree, &[], nodes).unwrap());
        let win = win.map(|(point, value)| (Some(point), value));
        let (best, value) = win.or_else(|| prover.loss(tree, nodes).unwrap())?;
        Some((best.and_then(|point| frame.cell(point)), value::score(value, usize::MAX)))
    })
}

fn positions(rules: Rules, percents: [u32; 2], count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(move |seed| scattered(rules, percents, &mut rng(seed)))
}

#[test]
fn wins_and_losses_agree_with_the_exact_solver() {
    for exact in [false, true] {
        let (mut tables, mut solver, mut deep) = (tables(), Solver::default(), [0; 2]);
        let boards = [("5x6", 4, 14), ("7", 5, 20), ("8", 6, 28)];
        let games = boards.map(|(size, k, each)| positions(rules(size, k, exact), [each; 2], 150));
        for mut game in games.into_iter().flatten() {
            // After a winning move, the loss is proved and checked in its turn.
            while let Some((best, score)) = prove(&game, &mut tables, 2000) {
                let solved = solver.solve(&game, &mut limits(u64::MAX), 16 * MEMORY).unwrap();
                let (least, most) = match (solved.value, score) {
                    (Proved::Win { plies: least }, Score::Win { plies })
                    | (Proved::Loss { plies: least }, Score::Loss { plies }) => (least, plies),
                    _ => panic!("{score:?} against {solved:?} in {game:?}"),
                };
                assert!(least.unwrap() <= most, "{score:?} against {solved:?} in {game:?}");
                deep[most as usize % 2] += usize::from(most > 7);
                let Some(best) = best.filter(|_| most > 5) else { break };
                game.play(best).unwrap();
            }
        }
        assert!(deep.iter().all(|&count| count > 5), "{deep:?}");
    }
}

/// Follows the prover against every legal reply, until the domain's plain search of fours wins.
/// Returns how many of the prover's moves that took in all.
fn play_out(game: &mut Game, tables: &mut Tables, seen: &mut HashSet<u64>) -> usize {
    assert!(!game.is_over(), "{game:?}");
    if !seen.insert(game.key()) || wins_by_fours(game, &mut HashSet::new()) {
        return 0;
    }
    let Some((Some(attack), Score::Win { .. })) = prove(game, tables, 1_000_000) else {
        panic!("the proof breaks off in {game:?}")
    };
    game.play(attack).unwrap();
    assert!(!game.is_over(), "{game:?}");
    let mut moves = 1;
    for reply in game.legal_moves().collect::<Vec<_>>() {
        game.play(reply).unwrap();
        moves += play_out(game, tables, seen);
        game.undo();
    }
    game.undo();
    moves
}

#[test]
fn wins_play_out_against_every_reply() {
    for rules in [rules("8", 5, false), rules("8", 5, true), renju("8")] {
        let (mut tables, mut moves) = (tables(), 0);
        for mut game in positions(rules, [20, 18], 30) {
            if let Some((_, Score::Win { .. })) = prove(&game, &mut tables, 300) {
                moves += play_out(&mut game, &mut tables, &mut HashSet::new());
            }
        }
        assert!(moves > 0, "{moves} under {rules:?}");
    }
}

/// Whether there is a threat that takes more than a count to see. Any move that is not listed
/// against it must leave the win on the board.
fn check_threat(tree: &mut Tree, prover: &mut Prover, game: &Game) -> bool {
    let position = &tree.position;
    if position.verdict().is_some() || position.forced_block().is_some() {
        return false;
    }
    let (is_plain, mut defences) = (position.defences(&mut Vec::new()).is_some(), Vec::new());
    if tree.threat(&mut defences).unwrap().is_none() {
        return false;
    }
    let idle = tree.position.empty_points().filter(|point| !defences.contains(point));
    for point in idle.filter(|&point| tree.position.is_legal(point)).collect::<Vec<_>>() {
        tree.position.play(point);
        let value = tree.position.verdict().or_else(|| {
            let chased =
                Chase::new(&mut tree.position, tree.fours, tree.limits).run(&mut Vec::new());
            // Beside a cell where Black would make six, a double three takes a search.
            Some(chased.unwrap().or_else(|| prover.win(tree, &[], 1000).unwrap())?.1)
        });
        assert!(value > Some(0), "{point:?} in {game:?}");
        tree.position.undo();
    }
    !is_plain
}

#[test]
fn no_move_but_the_listed_ones_stops_a_threat() {
    let plain = [false, true].map(|exact| (rules("10", 5, exact), [14, 14]));
    let fouls = [[14, 14], [24, 18]].map(|percents| (renju("10"), percents));
    for (rules, percents) in plain.into_iter().chain(fouls) {
        let mut tables = tables();
        let mut prover = Prover::new(tables.standings.clone());
        let threats = positions(rules, percents, 2500)
            .filter(|game| {
                with_tree(game, &mut tables, |tree, _| check_threat(tree, &mut prover, game))
            })
            .count();
        assert!(threats > 10, "{threats} under {rules:?}");
    }
}
