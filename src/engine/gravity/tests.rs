//! Tests of the gravity solver and of alpha-beta, mostly against plain negamax.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;
use std::sync::Mutex;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::solver::Solver;
use super::{GravityEngine, alphabeta, moves_except};
use crate::domain::{Budget, Cell, DIRECTIONS, Decision, Distance, Game, Outlook, PlayerId, Rules};
use crate::engine::limits::SearchLimits;
use crate::engine::request::{Goal, SearchRequest, SearchResult};

const MEMORY: usize = 16_000_000;

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap().with_gravity().unwrap()
}

fn prove(
    engine: &mut GravityEngine,
    game: &Game,
    limits: &mut SearchLimits,
    memory: usize,
) -> Option<Decision> {
    let mut request = SearchRequest::new(game, Goal::Proof, limits);
    Some(request.with_memory(memory, |request| engine.search(request))?.decision())
}

fn choose(
    engine: &mut GravityEngine,
    game: &Game,
    excluded: &[Cell],
    limits: &mut SearchLimits,
    memory: usize,
) -> Option<Decision> {
    let mut request =
        SearchRequest { excluded, ..SearchRequest::new(game, Goal::BestMove, limits) };
    Some(request.with_memory(memory, |request| engine.search(request))?.decision())
}

fn played(rules: Rules, columns: &[i32]) -> Game {
    let mut game = Game::new(rules);
    for &col in columns {
        game.play(game.landing(col).unwrap()).unwrap();
    }
    game
}

fn nodes(limit: u64) -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(limit))
}

fn ample() -> SearchLimits {
    nodes(20_000_000)
}

/// Seeded unfinished positions: up to `each` for every board, with and without exact rules.
/// `BOARDS` gives the size, the win length, and a number of empty cells that negamax can handle.
fn samples(seed: u64, each: usize) -> impl Iterator<Item = Game> {
    const BOARDS: [(&str, usize, usize); 19] = [
        ("3", 2, 8),
        ("4", 3, 13),
        ("4", 4, 12),
        ("3x6", 3, 12),
        ("5", 4, 14),
        ("7x4", 3, 15),
        ("6x5", 4, 16),
        ("6x7", 4, 15),
        ("5x8", 5, 12),
        ("8", 4, 14),
        ("6x11", 4, 13),
        ("8x16", 5, 13),
        ("11", 7, 12),
        ("64x2", 3, 20),
        ("64x2", 64, 20),
        ("2x64", 4, 9),
        ("2x32", 32, 7),
        ("1x100", 3, 7),
        ("100x1", 2, 9),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (BOARDS.into_iter())
        .flat_map(|(board, win, empty)| {
            [false, true].map(|exact| (rules(board, win).with_exact(exact), empty))
        })
        .flat_map(move |(rules, empty)| (0..each).map(move |nth| (rules, empty - nth % 2)))
        .filter_map(move |(rules, empty)| random_position(rules, empty, &mut rng))
}

/// A random set-up, with any numbers of marks and either player to move. Its empty cells lie close
/// together, and it avoids an immediate win where it can.
fn random_position(rules: Rules, empty: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let (rows, cols) = rules.size().sides().unwrap();
    let mut room = vec![0; cols];
    let columns: Vec<usize> = (0..cols).collect();
    let near = columns.windows(cols.min(empty / 2 + 1)).collect::<Vec<_>>().choose(rng)?.to_vec();
    for _ in 0..empty {
        let open: Vec<_> = near.iter().filter(|&&col| room[col] < rows as i32).collect();
        if let Some(&&col) = open.choose(rng) {
            room[col] += 1;
        }
    }
    let room = |cell: &Cell| room[cell.col as usize - 1];
    let cells: Vec<Cell> = rules.size().area().cells().collect();
    let landings: Vec<Cell> = cells.iter().copied().filter(|cell| cell.row == room(cell)).collect();

    let mut owners = HashMap::new();
    let (mut marks, mut players) = (Vec::new(), [PlayerId::FIRST, PlayerId::SECOND]);
    for &cell in cells.iter().rev().filter(|cell| cell.row > room(cell)) {
        let danger = |&player: &PlayerId| {
            let owned = |at: Cell| at == cell || owners.get(&at) == Some(&player);
            let run = |from: Cell, down: i32, right: i32| {
                (1..).take_while(|steps| owned(from.offset(steps * down, steps * right))).count()
            };
            let wins = |from: Cell| {
                let others =
                    |&(down, right): &(i32, i32)| run(from, down, right) + run(from, -down, -right);
                DIRECTIONS.iter().any(|way| others(way) + 1 >= rules.win_length())
            };
            (wins(cell), landings.iter().any(|&landing| wins(landing)))
        };
        players.shuffle(rng);
        let player = players.into_iter().min_by_key(danger)?;
        owners.insert(cell, player);
        marks.push((cell, player));
    }
    let game = Game::new(rules).with_setup(marks).unwrap().with_first_mover(players[0]).unwrap();
    Some(game).filter(|game| !game.is_over())
}

fn solved(game: &Game) -> Option<Outlook> {
    prove(&mut GravityEngine::seeded(0), game, &mut ample(), MEMORY)?.outlook()
}

#[test]
fn the_solver_agrees_with_negamax_on_every_move_of_seeded_positions() {
    let (mut gravity, mut kinds, mut long) = (GravityEngine::seeded(1), HashSet::new(), 0);
    for game in samples(1, 4) {
        let mut negamax = Negamax::new(&game);
        let value = negamax.best_of(game.legal_moves());
        let proof = prove(&mut gravity, &game, &mut ample(), MEMORY).unwrap();
        assert_eq!(proof.outlook(), Some(value), "{game:?}");
        assert_eq!(negamax.best_of([proof.cell()]), value, "{proof:?} in {game:?}");

        let mut taken = Vec::new();
        while let Some(next) = choose(&mut gravity, &game, &taken, &mut ample(), MEMORY) {
            let value = negamax.best_of(moves_except(&game, &taken));
            assert_eq!(next.outlook(), Some(value), "without {taken:?} in {game:?}");
            assert_eq!(negamax.best_of([next.cell()]), value, "{next:?} in {game:?}");
            taken.push(next.cell());
        }
        assert_eq!(taken.len(), game.legal_moves().count());
        kinds.insert(discriminant(&value));
        long += usize::from(matches!(value, Outlook::Win(Distance::Exactly(7..))));
    }
    assert!(kinds.len() == 3 && long > 3, "the samples are too easy");
}

#[test]
fn a_solver_that_gives_up_rules_out_moves_but_never_all_that_keep_a_win_or_a_draw() {
    let mut ruled_out = 0;
    for game in samples(3, 2) {
        let (mut negamax, moves) = (Negamax::new(&game), moves_except(&game, &[]));
        let value = negamax.best_of(moves.iter().copied());
        for limit in [3, 10, 30, 100] {
            let limits = &mut nodes(limit);
            let request = SearchRequest::new(&game, Goal::Proof, limits);
            let Err(open) = Solver::default().search(request, &moves) else { continue };
            ruled_out += moves.len() - open.len();
            assert_eq!(discriminant(&negamax.best_of(open)), discriminant(&value), "{game:?}");
        }
    }
    assert!(ruled_out > 10, "{ruled_out}");
}

#[test]
fn a_short_budget_proves_less_and_never_misleads() {
    let mut bounded = [0, 0];
    for game in samples(2, 2) {
        let mut negamax = Negamax::new(&game);
        let moves = moves_except(&game, &[]);
        for limit in [0, 3, 10, 30, 300] {
            let solved = prove(&mut GravityEngine::seeded(0), &game, &mut nodes(limit), MEMORY);
            let seen = alphabeta::search(
                SearchRequest::new(&game, Goal::BestMove, &mut nodes(limit)),
                &moves,
            )
            .map(|result| result.decision());
            for (decision, bounded) in [solved, seen].into_iter().zip(&mut bounded) {
                let Some((cell, claim)) = decision.and_then(|d| Some((d.cell(), d.outlook()?)))
                else {
                    continue;
                };
                assert!(
                    is_consistent(negamax.best_of(moves.clone()), claim),
                    "{claim:?} in {game:?}"
                );
                assert!(is_consistent(negamax.best_of([cell]), claim), "{cell} in {game:?}");
                *bounded += usize::from(matches!(claim, Outlook::Win(Distance::AtMost(_))));
            }
        }
    }
    assert!(bounded[0] > 0 && bounded[1] > 0, "no distance was left open");
}

/// As John Tromp published them.
#[test]
fn small_empty_boards_have_their_known_values() {
    for board in ["4x4", "4x5", "5x5", "4x7"] {
        assert_eq!(solved(&Game::new(rules(board, 4))), Some(Outlook::Draw), "{board}");
    }
    assert_eq!(solved(&Game::new(rules("4x6", 4))), Some(Outlook::Loss(Distance::Exactly(24))));
}

/// From Pascal Pons's test set `Test_L3_R1`.
#[test]
fn published_connect_four_positions_have_their_values() {
    for (columns, outlook) in [
        ("513564224215534471475512263171", Outlook::Win(Distance::Exactly(7))),
        ("575774725711621514245113443634526", Outlook::Draw),
        ("524653332256623414472524557673341711", Outlook::Loss(Distance::Exactly(6))),
        ("36567362271455275762755373223", Outlook::Win(Distance::Exactly(11))),
    ] {
        let columns: Vec<i32> = columns.bytes().map(|digit| i32::from(digit - b'0')).collect();
        assert_eq!(solved(&played(rules("6x7", 4), &columns)), Some(outlook));
    }
}

#[test]
fn a_quick_win_is_found_on_a_board_far_too_large_to_solve() {
    let game = played(rules("8x16", 4), &[8, 8, 9, 9]);
    assert_eq!(solved(&game), Some(Outlook::Win(Distance::Exactly(3))));
    for board in ["1x100", "2x64"] {
        assert_eq!(solved(&Game::new(rules(board, 2))), Some(Outlook::Win(Distance::Exactly(3))));
    }
}

#[test]
fn tall_boards_are_drawn() {
    for (board, win) in [("64x2", 3), ("100x1", 2), ("64x2", 64)] {
        assert_eq!(solved(&Game::new(rules(board, win))), Some(Outlook::Draw), "{board}");
    }
}

/// The columns that some seed chooses.
fn choices(game: &Game, limit: u64) -> Vec<i32> {
    let with_seed =
        |seed| choose(&mut GravityEngine::seeded(seed), game, &[], &mut nodes(limit), MEMORY);
    let columns: BTreeSet<i32> = (0..12).map(|seed| with_seed(seed).unwrap().cell().col).collect();
    columns.into_iter().collect()
}

#[test]
fn on_any_board_and_budget_it_wins_blocks_and_keeps_from_under_a_threat() {
    for board in ["6x7", "8x16", "12", "30x40"] {
        let after = |columns| played(rules(board, 4), columns);
        for limit in [0, 200] {
            assert_eq!(choices(&after(&[1, 2, 1, 2, 1, 2]), limit), [1]);
            assert_eq!(choices(&after(&[1, 2, 1, 2, 1]), limit), [1]);
            // The second player has the second row of columns 1 to 3.
            assert!(!choices(&after(&[1, 1, 2, 2, 7, 3, 7, 3]), limit).contains(&4));
            let although_lost = choices(&after(&[3, 3, 4, 4, 5]), limit);
            assert!(although_lost.iter().all(|col| [2, 6].contains(col)));
        }
    }
}

#[test]
fn alpha_beta_proves_a_fork_on_a_large_board() {
    let game = played(rules("20", 4), &[10, 10, 11, 11]);
    let proof = prove(&mut GravityEngine::seeded(0), &game, &mut nodes(2_000), MEMORY).unwrap();
    assert_eq!(proof.outlook(), Some(Outlook::Win(Distance::Exactly(3))));
    assert!([9, 12].contains(&proof.cell().col));
}

#[test]
fn a_line_that_is_too_long_is_no_win_under_exact_rules() {
    for board in ["6x7", "12"] {
        let columns = [1, 1, 2, 2, 4, 4, 5, 5];
        let wins_now = |exact| {
            let game = played(rules(board, 4).with_exact(exact), &columns);
            prove(&mut GravityEngine::seeded(0), &game, &mut nodes(0), MEMORY)
                .map(|proof| proof.cell().col)
        };
        assert_eq!([wins_now(false), wins_now(true)], [Some(3), None]);
    }
}

#[test]
fn the_seed_picks_among_equal_moves() {
    assert_eq!(choices(&played(rules("6x7", 4), &[3, 3, 4, 4]), 10_000), [2, 5]);
    let openings = choices(&Game::new(rules("12", 4)), 0);
    assert!(openings.len() > 2 && openings.iter().all(|col| (4..=9).contains(col)));
}

#[test]
fn it_opens_connect_four_in_the_middle() {
    assert_eq!(choices(&Game::new(rules("6x7", 4)), 1_000), [4]);
}

#[test]
fn a_node_limit_is_kept() {
    for (board, limit) in [("6x7", 0), ("6x7", 1), ("6x7", 3_000), ("8x16", 500), ("30", 500)] {
        let (game, mut gravity) = (Game::new(rules(board, 4)), GravityEngine::seeded(0));
        let [mut proving, mut choosing] = [nodes(limit), nodes(limit)];
        assert_eq!(prove(&mut gravity, &game, &mut proving, MEMORY), None);
        let choice = choose(&mut gravity, &game, &[], &mut choosing, MEMORY).unwrap();
        assert!(matches!(choice.outlook(), Some(Outlook::Estimate(_))));
        assert_eq!([proving.nodes(), choosing.nodes()], [limit; 2]);
    }
}

#[test]
fn a_raised_stop_flag_ends_the_search() {
    let budget = Budget::default();
    budget.stop_flag().raise();
    let (game, mut limits) = (Game::new(rules("6x7", 4)), SearchLimits::start(&budget));
    assert_eq!(prove(&mut GravityEngine::seeded(0), &game, &mut limits, MEMORY), None);
    assert!(choose(&mut GravityEngine::seeded(0), &game, &[], &mut limits, MEMORY).is_some());
    assert_eq!(limits.nodes(), 0);
}

#[test]
fn a_depth_limit_is_kept() {
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(100_000).with_depth(1));
    choose(&mut GravityEngine::seeded(0), &Game::new(rules("6x7", 4)), &[], &mut limits, MEMORY)
        .unwrap();
    assert_eq!(limits.nodes(), 7);
}

#[test]
fn the_observer_is_told_of_every_finished_iteration() {
    let game = Game::new(rules("6x7", 4));
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(100_000).with_depth(4));
    let reports = Mutex::new(Vec::new());
    let observer = |result: &SearchResult| reports.lock().unwrap().push(result.clone());
    let request = SearchRequest::new(&game, Goal::BestMove, &mut limits);
    let result =
        GravityEngine::seeded(0).search(SearchRequest { observer: Some(&observer), ..request });

    let reports = reports.into_inner().unwrap();
    assert!(reports.iter().map(|report| report.depth).eq(1..=4));
    assert!(reports.is_sorted_by(|earlier, later| earlier.nodes < later.nodes));
    assert!(reports.iter().all(|report| report.pv[0] == report.best));
    assert_eq!(reports.last(), result.as_ref());
    assert_eq!(reports[3].nodes, limits.nodes());
}

#[test]
fn little_memory_changes_no_answer() {
    let (game, mut gravity) =
        (played(rules("4x6", 4), &[3, 3, 4, 2, 3, 3]), GravityEngine::seeded(0));
    let [none, little, plenty] = [0, 50_000, MEMORY].map(|memory| {
        prove(&mut gravity, &game, &mut ample(), memory).and_then(|proof| proof.outlook())
    });
    assert!(plenty.is_some() && none == plenty && little == plenty);
}

#[test]
fn the_table_carries_over_while_the_rules_stay() {
    let (game, mut gravity) = (Game::new(rules("4x6", 4)), GravityEngine::seeded(0));
    let mut outlook = |game, limit| prove(&mut gravity, game, &mut nodes(limit), MEMORY)?.outlook();
    let lost = Some(Outlook::Loss(Distance::Exactly(24)));
    assert_eq!([outlook(&game, 1_000_000), outlook(&game, 500)], [lost; 2]);
    let other = Game::new(rules("4x6", 3));
    assert!(matches!(outlook(&other, 1_000_000), Some(Outlook::Win(_))));
    assert_eq!(outlook(&game, 500), None);
}

/// A win in `n` plies scores `WIN - n`, a loss the negative of that, and a draw 0.
const WIN: i32 = 1000;

/// The reference solver: it tries every move, by the domain's own rules. One instance serves one
/// position and those that follow it.
struct Negamax {
    game: Game,
    columns: Vec<i32>,
    scores: HashMap<u64, i32>,
}

impl Negamax {
    fn new(game: &Game) -> Self {
        let columns = game.legal_moves().map(|cell| cell.col).collect();
        Self { game: game.clone(), columns, scores: HashMap::new() }
    }

    /// The outlook of the best of these moves.
    fn best_of(&mut self, moves: impl IntoIterator<Item = Cell>) -> Outlook {
        let score = moves.into_iter().map(|cell| self.score_of(cell)).max().unwrap();
        let distance = Distance::Exactly(WIN.abs_diff(score.abs()));
        match score {
            1.. => Outlook::Win(distance),
            0 => Outlook::Draw,
            _ => Outlook::Loss(distance),
        }
    }

    fn score(&mut self) -> i32 {
        let key = self.game.key();
        if let Some(&score) = self.scores.get(&key) {
            return score;
        }
        let moves: Vec<_> = self.columns.iter().filter_map(|&col| self.game.landing(col)).collect();
        let score = if moves.iter().any(|&cell| self.game.would_win(cell, self.game.to_move())) {
            WIN - 1
        } else {
            moves.into_iter().map(|cell| self.score_of(cell)).max().unwrap()
        };
        self.scores.insert(key, score);
        score
    }

    fn score_of(&mut self, cell: Cell) -> i32 {
        self.game.play(cell).unwrap();
        let score = match (self.game.winner(), self.game.is_over()) {
            (Some(_), _) => WIN,
            (None, true) => 0,
            (None, false) => -self.score(),
        };
        self.game.undo();
        score - score.signum()
    }
}

/// Whether all that `claim` says is true of a move with the outlook `truth`.
fn is_consistent(truth: Outlook, claim: Outlook) -> bool {
    use Distance::{AtMost, Exactly};
    match (truth, claim) {
        (Outlook::Win(Exactly(plies)), Outlook::Win(AtMost(most)))
        | (Outlook::Loss(Exactly(plies)), Outlook::Loss(AtMost(most))) => plies <= most,
        (_, Outlook::Estimate(_)) => true,
        _ => truth == claim,
    }
}
