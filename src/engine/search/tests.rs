//! Tests of the search as its callers see it: its moves, its proofs and its limits. The other tests
//! of the search share the helpers at the top.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Search;
use crate::domain::{Budget, Cell, Game, PlayerId, Rules, StopFlag};
use crate::engine::limits::SearchLimits;
use crate::engine::request::{Goal, SearchRequest, SearchResult};
use crate::engine::score::Score;
use crate::engine::wins;

pub(crate) const MEMORY: usize = 1_000_000;

pub(crate) fn rules(size: &str, length: usize, exact: bool) -> Rules {
    Rules::new(size.parse().unwrap()).with_win_length(length).unwrap().with_exact(exact)
}

pub(crate) fn renju_rules(size: &str) -> Rules {
    rules(size, 5, false).with_renju().unwrap()
}

pub(crate) fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub(crate) fn limits(nodes: u64) -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(nodes).with_memory(MEMORY))
}

pub(crate) fn best_move(
    search: &mut Search,
    game: &Game,
    limits: &mut SearchLimits,
) -> SearchResult {
    search.search(SearchRequest::new(game, Goal::BestMove, limits)).unwrap()
}

/// A game of up to `moves` random moves, none of which ends it.
pub(crate) fn random_game(rules: Rules, moves: usize, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..moves {
        game.play(random_cell(&game, rng)).unwrap();
        if game.is_over() {
            game.undo();
        }
    }
    game
}

pub(crate) fn random_cell(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Cell {
    let legal: Vec<_> = game.legal_moves().collect();
    legal[rng.random_range(0..legal.len())]
}

/// A game with the marks of the player to move and those of the other player set up.
pub(crate) fn set_up(rules: Rules, own: &[(i32, i32)], other: &[(i32, i32)]) -> Game {
    let own = own.iter().map(|&cell| (cell.into(), PlayerId::FIRST));
    let other = other.iter().map(|&cell| (cell.into(), PlayerId::SECOND));
    Game::new(rules).with_setup(own.chain(other)).unwrap()
}

/// An unfinished game in which each player holds about their share of `percents` of the cells.
pub(crate) fn scattered(rules: Rules, percents: [u32; 2], rng: &mut Xoshiro256PlusPlus) -> Game {
    loop {
        let empty = Game::new(rules);
        let marks = empty.free_cells().iter().filter_map(|&cell| match rng.random_range(0..100) {
            roll if roll < percents[0] => Some((cell, PlayerId::FIRST)),
            roll => (roll < percents[0] + percents[1]).then_some((cell, PlayerId::SECOND)),
        });
        let game = Game::new(rules).with_setup(marks).unwrap();
        let mover = if rng.random() { PlayerId::FIRST } else { PlayerId::SECOND };
        if let Some(game) = game.with_first_mover(mover).ok().filter(|game| !game.is_over()) {
            return game;
        }
    }
}

pub(crate) fn find(game: &Game, nodes: u64) -> SearchResult {
    let found = best_move(&mut Search::default(), game, &mut limits(nodes));
    assert_eq!(game.check(found.best), Ok(()), "{game:?}");
    found
}

pub(crate) fn winning_cells(game: &Game, player: PlayerId) -> Vec<Cell> {
    game.free_cells().iter().copied().filter(|&cell| game.would_win(cell, player)).collect()
}

/// Whether the player to move has a VCF, by a plain search on the domain's game.
pub(crate) fn has_vcf(game: &mut Game, failed: &mut HashSet<u64>) -> bool {
    let attacker = game.to_move();
    if game.is_over() || !failed.insert(game.key()) {
        return false;
    }
    let fives = |game: &Game, player| -> Vec<Cell> {
        wins::winning_cells(game).filter(|win| win.1 == player).map(|win| win.0).collect()
    };
    !fives(game, attacker).is_empty()
        || game.legal_moves().collect::<Vec<_>>().into_iter().any(|four| {
            game.play(four).unwrap();
            let blocks = fives(game, attacker);
            let wins = !blocks.is_empty()
                && fives(game, game.to_move()).is_empty()
                && blocks.into_iter().all(|block| {
                    if game.play(block).is_err() {
                        return true;
                    }
                    let wins = has_vcf(game, failed);
                    game.undo();
                    wins
                });
            game.undo();
            wins
        })
}

fn opponent(game: &Game) -> PlayerId {
    game.turn_order().last().unwrap()
}

const RULES: [(&str, usize); 12] = [
    ("1x2", 2),
    ("9x1", 3),
    ("3", 3),
    ("3x9", 4),
    ("8", 5),
    ("9", 6),
    ("11", 8),
    ("2x100", 100),
    ("infinite", 2),
    ("infinite", 3),
    ("infinite", 5),
    ("infinite", 7),
];

#[test]
fn takes_a_win_and_blocks_a_loss_under_any_rules_and_budget() {
    let (mut wins, mut blocks) = (0, 0);
    for (size, length) in RULES {
        for seed in 0..24 {
            let rng = &mut rng(seed);
            let game =
                random_game(rules(size, length, seed % 2 == 0), rng.random_range(0..99), rng);
            let found = find(&game, seed % 3 * 40);
            let own = winning_cells(&game, game.to_move());
            let other = winning_cells(&game, opponent(&game));
            assert_eq!(found.score == Score::win_within(1), !own.is_empty(), "{game:?}");
            if !own.is_empty() {
                wins += 1;
                assert!(own.contains(&found.best), "{game:?}");
            } else if !other.is_empty() {
                blocks += 1;
                assert!(other.contains(&found.best), "{game:?}");
                assert!(other.len() == 1 || found.score == Score::loss_within(2), "{game:?}");
            }
        }
    }
    assert!(wins > 20 && blocks > 10, "{wins} wins, {blocks} blocks");
}

#[test]
fn a_forced_block_gets_a_score_on_a_small_part_of_the_budget() {
    let own = [(1, 1), (8, 7), (8, 8), (8, 9)];
    let game = set_up(rules("15", 5, false), &own, &[(1, 2), (1, 3), (1, 4), (1, 5)]);
    let mut limits = limits(16_000);
    let found = best_move(&mut Search::default(), &game, &mut limits);
    assert_eq!(found.best, Cell::new(1, 6));
    assert!(matches!(found.score, Score::Win(_) | Score::Estimate(0.7..)), "{found:?}");
    assert!(limits.nodes() <= 1000);
}

#[test]
fn sees_an_open_three_in_any_cluster() {
    let corners = [(-999_990, -999_990), (999_990, 5), (40, 999_990)];
    for (clusters, (row, col)) in [2, 60, 3000].into_iter().zip(corners) {
        let own: Vec<_> = (0..clusters).map(|n| (n * 300, n * -211)).collect();
        let mut other: Vec<_> = own.iter().map(|&(row, col)| (row + 1, col)).collect();
        other.extend([(row, col), (row + 1, col + 1), (row + 2, col + 2)]);
        let cell = find(&set_up(rules("infinite", 5, false), &own, &other), 2000).best;
        assert!([Cell::new(row - 1, col - 1), Cell::new(row + 3, col + 3)].contains(&cell));
    }
}

#[test]
fn sees_a_fork_of_two_closed_threes_among_many_single_ones() {
    let (mut own, mut other) = (vec![(-500, -504), (-504, -500)], Vec::new());
    for n in 1..=50 {
        own.push((n * 100, n * 100));
        other.extend((1..=3).map(|step| (n * 100, n * 100 + step)));
    }
    other.extend((1..=3).flat_map(|step| [(-500, -500 - step), (-500 - step, -500)]));
    let cell = find(&set_up(rules("infinite", 5, false), &own, &other), 2000).best;
    assert!(cell.distance(Cell::new(-500, -500)) <= 1, "{cell}");
}

#[test]
fn the_unbounded_board_ends_at_its_limit() {
    let edge = 1_000_000;
    let four: Vec<_> = (0..4).map(|n| (edge, edge - n)).collect();
    let found = find(&set_up(rules("infinite", 5, false), &[], &four), 500);
    assert_eq!(found.best, Cell::new(edge, edge - 4));
    assert!(matches!(found.score, Score::Estimate(_)));
}

#[test]
fn beats_random_play_at_any_win_length() {
    for (size, length) in [("15", 5), ("infinite", 4), ("19", 6), ("30", 9), ("infinite", 30)] {
        let (mut game, rng) = (Game::new(rules(size, length, length == 6)), &mut rng(1));
        while !game.is_over() && game.moves().len() < 600 {
            let random = game.to_move() == PlayerId::FIRST;
            game.play(if random { random_cell(&game, rng) } else { find(&game, 50).best }).unwrap();
        }
        assert_eq!(game.winner(), Some(PlayerId::SECOND), "{size}, {length}");
    }
}

#[test]
fn plays_the_longest_lines_on_the_largest_boards() {
    let line: Vec<_> = (2..=98).map(|col| (50, col)).collect();
    for size in ["100", "infinite"] {
        let found = find(&set_up(rules(size, 100, true), &[(1, 1)], &line), 20);
        assert_eq!(found.best.row, 50, "{size}");
    }
}

/// Full-width minimax on the domain's game. It knows nothing of shapes.
#[derive(Default)]
struct Minimax(HashMap<(u64, u32), bool>);

impl Minimax {
    fn wins_within(&mut self, game: &mut Game, plies: u32) -> bool {
        if game.is_over() || plies == 0 {
            return false;
        }
        if let Some(&known) = self.0.get(&(game.key(), plies)) {
            return known;
        }
        let wins = !winning_cells(game, game.to_move()).is_empty()
            || plies >= 3 && sensible_moves(game).into_iter().any(|c| self.wins_by(game, c, plies));
        self.0.insert((game.key(), plies), wins);
        wins
    }

    fn wins_by(&mut self, game: &mut Game, cell: Cell, plies: u32) -> bool {
        game.play(cell).unwrap();
        let wins = game.winner().is_some() || self.loses_within(game, plies - 1);
        game.undo();
        wins
    }

    fn loses_within(&mut self, game: &mut Game, plies: u32) -> bool {
        if game.is_over() || plies < 2 || !winning_cells(game, game.to_move()).is_empty() {
            return false;
        }
        sensible_moves(game).into_iter().all(|cell| {
            game.play(cell).unwrap();
            let loses = self.wins_within(game, plies - 1);
            game.undo();
            loses
        })
    }
}

/// Every legal move. Against a threat to win, only the blocks, if any of them is legal.
fn sensible_moves(game: &Game) -> Vec<Cell> {
    let mut blocks = winning_cells(game, opponent(game));
    blocks.retain(|&cell| game.check(cell).is_ok());
    if blocks.is_empty() { game.legal_moves().collect() } else { blocks }
}

/// Plays on from random positions with one `Search`, as a real game does, and checks each proof of
/// at most `longest` plies against minimax. Returns how many took more than three plies.
fn check_proofs(rules: Rules, moves: usize, longest: u32, games: u64) -> usize {
    check_proofs_from(|rng| random_game(rules, moves, rng), longest, games)
}

fn check_proofs_from(
    start: impl Fn(&mut Xoshiro256PlusPlus) -> Game,
    longest: u32,
    games: u64,
) -> usize {
    let (mut minimax, mut search, mut deep) = (Minimax::default(), Search::default(), 0);
    for seed in 0..games {
        let rng = &mut rng(seed);
        let mut game = start(rng);
        while !game.is_over() {
            let found = best_move(&mut search, &game, &mut limits(rng.random_range(1..1500)));
            let (holds, plies) = match (found.score, found.score.plies()) {
                (Score::Win(_), Some(plies)) if plies <= longest => {
                    (minimax.wins_by(&mut game, found.best, plies), plies)
                }
                (Score::Loss(_), Some(plies)) if plies <= longest => {
                    (minimax.loses_within(&mut game, plies), plies)
                }
                _ => (true, 0),
            };
            assert!(holds, "{found:?} in {game:?}");
            deep += usize::from(plies > 3);
            let plays_randomly = rng.random_ratio(1, 4);
            game.play(if plays_randomly { random_cell(&game, rng) } else { found.best }).unwrap();
        }
    }
    deep
}

#[test]
fn proofs_hold_on_small_boards() {
    for exact in [false, true] {
        for (size, length, moves) in [("1x9", 2, 1), ("4", 3, 2), ("2x8", 3, 3), ("5", 4, 10)] {
            let deep = check_proofs(rules(size, length, exact), moves, 25, 30);
            assert!(deep > 0 || length == 2, "{size} tested nothing");
        }
    }
}

#[test]
fn proofs_hold_where_the_search_leaves_moves_out() {
    for exact in [false, true] {
        for (size, length, moves) in [("6", 4, 10), ("8", 5, 24), ("9", 6, 50), ("9", 7, 60)] {
            let deep = check_proofs(rules(size, length, exact), moves, 6, 12);
            assert!(deep > 0 || length > 5, "{size} tested nothing");
        }
    }
}

#[test]
fn proofs_hold_under_renju() {
    for (size, percents, longest) in [("6", [45, 25], 9), ("7", [40, 25], 7), ("8", [30, 22], 6)] {
        let deep =
            check_proofs_from(|rng| scattered(renju_rules(size), percents, rng), longest, 40);
        assert!(deep > 0, "{size} tested nothing");
    }
}

#[test]
fn finds_every_short_win_on_a_small_board() {
    let mut wins = 0;
    for seed in 0..60 {
        let mut game = random_game(rules("5", 4, seed % 2 == 0), 9, &mut rng(seed));
        if Minimax::default().wins_within(&mut game, 5) {
            wins += 1;
            let score = find(&game, 5000).score;
            assert!(matches!((score, score.plies()), (Score::Win(_), Some(..=5))), "{game:?}");
        }
    }
    assert!(wins > 10);
}

#[test]
fn claims_no_proof_while_marks_lie_outside_the_frame() {
    let three = [(0, 0), (0, 1), (0, 2)];
    let scattered: Vec<_> = (1..200).map(|n| (n * 1000, n * -777)).collect();
    let rules = rules("infinite", 5, false);
    assert_eq!(find(&set_up(rules, &three, &scattered[..1]), 100).score, Score::win_within(3));
    let score = find(&set_up(rules, &three, &scattered), 100).score;
    assert!(matches!(score, Score::Estimate(0.99..1.0)), "{score:?}");
}

/// The puzzle is from the collections of github.com/lfz084/renju.
#[test]
fn a_long_win_by_threats_is_proved_for_both_sides_with_its_line() {
    let (black, white) = ([(7, 7), (8, 7), (8, 8), (9, 9)], [(6, 6), (7, 9), (9, 7), (10, 10)]);
    for rules in [rules("15", 5, false), rules("15", 5, true), renju_rules("15")] {
        let mut game = set_up(rules, &black, &white);
        for attacks in [true, false] {
            let mut search = Search::default();
            let mut ask = |goal, nodes| {
                let budget = Budget::default().with_nodes(nodes).with_memory(16 * MEMORY);
                search
                    .search(SearchRequest::new(&game, goal, &mut SearchLimits::start(&budget)))
                    .unwrap()
            };
            let found = ask(Goal::Proof, 400_000);
            let plies = match (found.score, attacks) {
                (Score::Win(_), true) | (Score::Loss(_), false) => {
                    found.score.plies().unwrap() as usize
                }
                _ => panic!("{found:?} in {game:?}"),
            };
            let line = ask(Goal::Pv { best: found.best, score: found.score }, 50_000).pv;
            let mut end = game.clone();
            line.iter().for_each(|&cell| end.play(cell).unwrap());
            assert!(end.winner() == Some(PlayerId::FIRST) && line.len() <= plies, "{end:?}");
            game.play(found.best).unwrap();
        }
    }
}

fn opening(search: &mut Search, seed: u64) -> Vec<Cell> {
    search.reset(seed);
    let mut game = Game::new(rules("15", 5, false));
    for _ in 0..4 {
        game.play(best_move(search, &game, &mut limits(3000)).best).unwrap();
    }
    game.moves().to_vec()
}

#[test]
fn play_depends_on_the_seed_and_on_nothing_before_a_reset() {
    let mut search = Search::default();
    let openings: Vec<_> = (0..16).map(|seed| opening(&mut search, seed)).collect();
    assert!(openings.iter().collect::<BTreeSet<_>>().len() >= 10);
    assert_eq!(opening(&mut search, 3), openings[3]);
    assert_eq!(opening(&mut Search::default(), 5), openings[5]);
}

#[test]
fn a_raised_flag_or_no_time_stops_it_before_the_first_node() {
    let stop = StopFlag::default();
    stop.raise();
    let game = set_up(rules("15", 5, false), &[(8, 8)], &[(7, 7)]);
    let endless = Budget::default().with_time(Duration::MAX);
    for budget in [endless.with_stop_flag(stop), Budget::default().with_time(Duration::ZERO)] {
        let mut limits = SearchLimits::start(&budget);
        let found = best_move(&mut Search::default(), &game, &mut limits);
        assert_eq!((game.check(found.best), limits.nodes()), (Ok(()), 0));
    }
}

#[test]
fn an_observer_is_told_of_each_iteration_and_changes_nothing() {
    let quiet = set_up(rules("15", 5, false), &[(8, 8), (5, 11)], &[(7, 9), (9, 9)]);
    let sharp = (0..20).map(|seed| scattered(renju_rules("11"), [12, 12], &mut rng(seed)));
    let mut longest_pv = 0;
    for game in [quiet].into_iter().chain(sharp) {
        let (mut unobserved, mut observed) = (limits(15_000), limits(15_000));
        let expected = best_move(&mut Search::default(), &game, &mut unobserved);
        let reports = Mutex::new(Vec::new());
        let observer = |report: &SearchResult| reports.lock().unwrap().push(report.clone());
        let request = SearchRequest::new(&game, Goal::BestMove, &mut observed);
        let found =
            Search::default().search(SearchRequest { observer: Some(&observer), ..request });
        assert_eq!((found.as_ref(), observed.nodes()), (Some(&expected), unobserved.nodes()));

        let reports = reports.into_inner().unwrap();
        assert!(reports.iter().map(|report| report.depth).eq(1..=expected.depth), "{reports:?}");
        assert!(reports.last().is_none_or(|last| last.nodes == expected.nodes), "{reports:?}");
        for report in reports {
            assert_eq!(report.pv[0], report.best);
            let mut end = game.clone();
            report.pv.iter().for_each(|&cell| end.play(cell).unwrap());
            longest_pv = longest_pv.max(report.pv.len());
        }
    }
    assert!(longest_pv >= 5, "{longest_pv}");
}
