//! Tests of the whole solver against plain negamax: values, distances, moves and limits.

mod rules;

use std::collections::{BTreeSet, HashMap, HashSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Solver;
use crate::domain::{Budget, Cell, Distance, Game, PlayerId, Rules, StopFlag};
use crate::engine::limits::SearchLimits;
use crate::engine::request::{Goal, SearchRequest, SearchResult};
use crate::engine::score::Score;

const MEMORY: usize = 64_000_000;

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
}

fn solve(
    solver: &mut Solver,
    game: &Game,
    limits: &mut SearchLimits,
    memory: usize,
) -> Option<SearchResult> {
    limits
        .with_memory(memory, |limits| solver.search(SearchRequest::new(game, Goal::Proof, limits)))
}

fn choose(
    solver: &mut Solver,
    game: &Game,
    limits: &mut SearchLimits,
    memory: usize,
) -> Option<SearchResult> {
    limits.with_memory(memory, |limits| {
        solver.search(SearchRequest::new(game, Goal::BestMove, limits))
    })
}

fn played(rules: Rules, moves: &[(i32, i32)]) -> Game {
    let mut game = Game::new(rules);
    for &cell in moves {
        game.play(cell.into()).unwrap();
    }
    game
}

fn nodes(limit: u64) -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(limit))
}

fn ample() -> SearchLimits {
    nodes(20_000_000)
}

/// Seeded unfinished positions with `empty` free cells, few enough for negamax. There are up to
/// `each` for every board, with and without exact rules.
fn samples(seed: u64, each: usize, empty: usize) -> impl Iterator<Item = Game> {
    const BOARDS: [(&str, usize); 12] = [
        ("4", 2),
        ("4", 3),
        ("4", 4),
        ("3x6", 3),
        ("1x16", 3),
        ("2x9", 3),
        ("5", 3),
        ("5", 4),
        ("7x4", 4),
        ("6", 4),
        ("7", 5),
        ("9x8", 5),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (BOARDS.into_iter())
        .flat_map(|(board, win)| [false, true].map(|exact| rules(board, win).with_exact(exact)))
        .flat_map(move |rules| std::iter::repeat_n(rules, each))
        .filter_map(move |rules| scattered(rules, empty, &mut rng))
}

/// A random set-up, in which the players may have any numbers of marks. Its empty cells lie close
/// together. It mostly avoids threats, or nearly every sample would be decided in one move.
fn scattered(rules: Rules, empty: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let setup = |marks: &[(Cell, PlayerId)]| Game::new(rules).with_setup(marks.to_vec()).unwrap();
    let mut cells = Game::new(rules).free_cells().to_vec();
    let centre = cells[rng.random_range(0..cells.len())];
    cells.sort_by_cached_key(|cell| 4 * cell.distance(centre) + rng.random_range(0..10));
    let (gaps, marked) = cells.split_at(empty);
    let calm = rng.random_range(0..4) > 0;
    let mut marks = Vec::new();
    for &cell in marked {
        let first = rng.random_range(0..2);
        let danger = |&player: &PlayerId| {
            let game = setup(&[&marks[..], &[(cell, player)]].concat());
            (game.is_over(), calm && gaps.iter().any(|&gap| game.would_win(gap, player)))
        };
        let player = [first, 1 - first].map(PlayerId::new).into_iter().min_by_key(danger)?;
        marks.push((cell, player));
    }
    Some(setup(&marks)).filter(|game| !game.is_over())
}

fn check(solver: &mut Solver, negamax: &mut Negamax, game: &Game) {
    let value = negamax.value(game);
    for prove in [solve, choose] {
        let proof = prove(solver, game, &mut ample(), MEMORY).unwrap();
        assert_eq!(proof.score, value, "{game:?}");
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
    let with_seed = |seed| {
        solver.reset(seed);
        let Cell { row, col } = choose(&mut solver, game, &mut ample(), MEMORY).unwrap().best;
        (row, col)
    };
    (0..64).map(with_seed).collect()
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
    assert!(values.contains(&Score::Draw));
    assert!(values.iter().any(|value| matches!(value, Score::Win(Distance::Exactly(7..)))));
    assert!(values.iter().any(|value| matches!(value, Score::Loss(Distance::Exactly(4..)))));
}

#[test]
fn empty_boards_have_their_published_values() {
    let win = |plies| Score::Win(Distance::Exactly(plies));
    for (board, length, value) in [
        ("4", 3, win(5)),
        ("4", 4, Score::Draw),
        ("4x5", 4, Score::Draw),
        ("5", 4, Score::Draw),
        ("5x6", 4, win(11)),
        ("6x5", 4, win(11)),
        ("6", 4, win(11)),
        ("6", 5, Score::Draw),
        ("7", 5, Score::Draw),
    ] {
        let proof =
            solve(&mut Solver::default(), &Game::new(rules(board, length)), &mut ample(), MEMORY);
        assert_eq!(proof.map(|proof| proof.score), Some(value), "{board}, win {length}");
    }
}

#[test]
fn boards_at_the_limits_are_solved() {
    let win = |plies| Score::Win(Distance::Exactly(plies));
    for (board, length, value) in [
        ("1x2", 2, Score::Draw),
        ("1x100", 2, win(3)),
        ("100x1", 3, Score::Draw),
        ("1x100", 100, Score::Draw),
        ("2x64", 3, Score::Draw),
        ("8", 3, win(5)),
        ("16x8", 3, win(5)),
        ("11", 11, Score::Draw),
    ] {
        let proof =
            choose(&mut Solver::default(), &Game::new(rules(board, length)), &mut ample(), MEMORY);
        assert_eq!(proof.map(|proof| proof.score), Some(value), "{board}, win {length}");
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

#[test]
fn games_beyond_the_solver_get_no_answer() {
    let three_players = Game::with_players(Rules::default(), 3).unwrap();
    for game in [Game::new(rules("3x43", 3)), Game::new(rules("infinite", 3)), three_players] {
        assert!(!Solver::fits(&game));
        assert_eq!(solve(&mut Solver::default(), &game, &mut ample(), MEMORY), None);
    }
}

#[test]
fn a_finished_game_gets_no_answer() {
    let game = played(rules("2", 2), &[(1, 1), (2, 1), (1, 2)]);
    assert_eq!(choose(&mut Solver::default(), &game, &mut ample(), MEMORY), None);
}

#[test]
fn a_node_limit_is_kept() {
    for limit in [0, 1, 5_000] {
        let mut limits = nodes(limit);
        assert_eq!(
            choose(&mut Solver::default(), &Game::new(rules("11", 5)), &mut limits, MEMORY),
            None
        );
        assert_eq!(limits.nodes(), limit);
    }
}

#[test]
fn a_raised_stop_flag_ends_the_search() {
    let stop = StopFlag::default();
    let mut limits = SearchLimits::start(&Budget::default().with_stop_flag(stop.clone()));
    stop.raise();
    assert_eq!(
        solve(&mut Solver::default(), &Game::new(rules("11", 5)), &mut limits, MEMORY),
        None
    );
    assert_eq!(limits.nodes(), 0);
}

#[test]
fn a_short_budget_loses_the_distance_before_the_value_and_never_misleads() {
    let game = played(rules("6", 4), &[(3, 3)]);
    let mut values: Vec<_> = (0..30)
        .map(|step| choose(&mut Solver::default(), &game, &mut nodes(step * step * 10), MEMORY))
        .map(|proof| proof.map(|proof| proof.score))
        .collect();
    values.dedup();
    let loss = |distance| Some(Score::Loss(distance));
    assert_eq!(values, [None, loss(Distance::Unknown), loss(Distance::Exactly(10))]);
}

#[test]
fn a_move_proved_without_its_distance_wins() {
    let mut game = Game::new(rules("5x6", 4));
    let attempt = |step: u64| choose(&mut Solver::default(), &game, &mut nodes(100 * step), MEMORY);
    let SearchResult { score, best, .. } = (1..).find_map(attempt).unwrap();
    assert_eq!(score, Score::Win(Distance::Unknown));
    game.play(best).unwrap();
    let reply = solve(&mut Solver::default(), &game, &mut ample(), MEMORY).unwrap();
    assert!(matches!(reply.score, Score::Loss(_)));
}

#[test]
fn little_memory_changes_no_answer() {
    let mut solver = Solver::default();
    for (board, value) in [("5", Score::Draw), ("5x6", Score::Win(Distance::Exactly(11)))] {
        for memory in [0, 1_000_000, MEMORY, 0] {
            let proof = solve(&mut solver, &Game::new(rules(board, 4)), &mut ample(), memory);
            assert_eq!(proof.map(|proof| proof.score), Some(value));
        }
    }
}

#[test]
fn the_table_carries_over_until_a_reset() {
    let game = Game::new(rules("5", 4));
    let mut solver = Solver::default();
    let run = |solver: &mut Solver| {
        let mut limits = ample();
        (choose(solver, &game, &mut limits, MEMORY), limits.nodes())
    };
    solver.reset(7);
    let first = run(&mut solver);
    assert!(solve(&mut solver, &game, &mut nodes(10), MEMORY).is_some());
    solver.reset(7);
    assert_eq!(run(&mut solver), first);
}

/// A win in `n` plies scores `WIN - n`, a loss the negative of that, and a draw 0.
const WIN: i32 = 1000;

/// The reference solver: it tries every move, by the domain's own rules. It caches scores, so one
/// instance serves only one board and set of rules.
#[derive(Default)]
struct Negamax(HashMap<[u128; 2], i32>);

impl Negamax {
    fn value(&mut self, game: &Game) -> Score {
        to_score(self.score(&mut game.clone(), key(game)))
    }

    /// The value, for the player to move, of playing `cell`.
    fn value_of(&mut self, game: &Game, cell: Cell) -> Score {
        to_score(self.score_of(&mut game.clone(), key(game), cell))
    }

    /// The score of playing `cell`, for comparing moves.
    fn move_value(&mut self, game: &Game, cell: Cell) -> i32 {
        self.score_of(&mut game.clone(), key(game), cell)
    }

    /// The moves of its own that `player` needs to force a win, if it can.
    fn moves_to_win(&mut self, game: &Game, player: PlayerId) -> Option<u32> {
        if game.is_over() {
            return (game.winner() == Some(player)).then_some(0);
        }
        match (self.value(game), player == game.to_move()) {
            (score @ Score::Win(_), true) | (score @ Score::Loss(_), false) => {
                score.plies().map(|plies| plies.div_ceil(2))
            }
            _ => None,
        }
    }

    fn score(&mut self, game: &mut Game, key: [u128; 2]) -> i32 {
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let cells = game.free_cells().to_vec();
        let score = if cells.iter().any(|&cell| game.would_win(cell, game.to_move())) {
            WIN - 1
        } else {
            cells.into_iter().map(|cell| self.score_of(game, key, cell)).max().unwrap()
        };
        self.0.insert(key, score);
        score
    }

    fn score_of(&mut self, game: &mut Game, [own, other]: [u128; 2], cell: Cell) -> i32 {
        game.play(cell).unwrap();
        let score = match (game.winner(), game.is_over()) {
            (Some(_), _) => WIN,
            (None, true) => 0,
            (None, false) => -self.score(game, [other, own | bit(game, cell)]),
        };
        game.undo();
        score - score.signum()
    }
}

/// The marks of the player to move, then the other's.
fn key(game: &Game) -> [u128; 2] {
    [true, false].map(|own| {
        let marks = game.marks().filter(|&(_, player)| own == (player == game.to_move()));
        marks.map(|(cell, _)| bit(game, cell)).sum()
    })
}

fn bit(game: &Game, cell: Cell) -> u128 {
    let cols = game.rules().size().area().bottom_right().col;
    1 << ((cell.row - 1) * cols + cell.col - 1)
}

fn to_score(score: i32) -> Score {
    let distance = Distance::Exactly((WIN - score.abs()).unsigned_abs());
    match score {
        1.. => Score::Win(distance),
        0 => Score::Draw,
        _ => Score::Loss(distance),
    }
}
