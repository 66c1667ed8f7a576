//! Makes a set of puzzles. A small board gives all of its positions, and any other gives a choice
//! from games that the engine plays against itself.

use std::collections::BTreeSet;
use std::mem;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::find::{DefenceTest, save_puzzle, win_puzzle, with_all_solutions, with_tested_defences};
use super::theme::makes_a_four;
use super::{Goal, Prover, Puzzle, after, is_solved_exactly};
use crate::domain::{Area, Budget, Cell, Game, MoveStrategy, Outlook, Rules, derive_seed};
use crate::engine::wins::winning_cells;

/// A board of up to this number of cells gives all of its positions.
const MAX_ENUMERATED_CELLS: usize = 9;

/// The random moves that start a game under gravity. No opening book reaches this far, so none can
/// change the set.
const GRAVITY_OPENING: usize = 9;
/// The random moves that start any other game. They lie within two steps of the centre.
const OPENING: usize = 5;
/// A game is stopped after this number of moves, since a crowded board makes a poor puzzle.
const MAX_GAME_LENGTH: usize = 42;
/// The search gives up after this number of games for each puzzle that is wanted.
const MAX_GAMES_PER_PUZZLE: usize = 100;

/// A puzzle with more solutions than this is too easy to guess.
const MAX_SOLUTIONS: usize = 2;
/// A win of more moves than this is too long to see.
const MAX_WIN_LENGTH: u32 = 10;
/// The nodes that must refute a move far from the play, for the opponent to have a threat.
const THREAT_NODES: u64 = 64;
/// The nodes with which every position is searched for a win.
const SHORT_WIN_NODES: u64 = 500;
/// With every other move proved to lose, the one defence is proved to be the best move.
const ONLY_DEFENCE: DefenceTest =
    DefenceTest { passes: 2, max_count: 1, takes_a_sample: false, scores: 30..=85 };
/// The nodes of a last attempt to refute each such defence, once the set is full.
const LAST_SEARCH_NODES: u64 = 3_000_000;

/// The most of a set, in percent, that one level may hold in wins, in saves, and in one theme with
/// one goal. Five levels of wins alone cannot fill a set.
const WINS_PER_LEVEL: usize = 17;
const SAVES_PER_LEVEL: usize = 9;
const THEME_PER_LEVEL: usize = 9;
/// The share of saves that is aimed at, in percent.
const SAVES: usize = 25;

/// Makes up to `count` puzzles, the easiest first. A few may fail the last search of a defence. Each game is
/// between two of `players`, who should make mistakes. The same arguments give the same set.
/// `progress` gets each puzzle that is found, with its game's number.
///
/// A board of up to nine cells needs no games, and gives every distinct puzzle.
pub(crate) fn generate(
    prover: &mut Prover,
    players: &mut [impl MoveStrategy],
    rules: Rules,
    count: usize,
    seed: u64,
    mut progress: impl FnMut(usize, &Puzzle),
) -> Vec<Puzzle> {
    let mut set = Set { puzzles: Vec::new(), count };
    if rules.size().sides().is_some_and(|(rows, cols)| rows * cols <= MAX_ENUMERATED_CELLS) {
        let positions = distinct_positions(rules);
        set.puzzles.extend(positions.iter().filter_map(|position| any_puzzle(prover, position)));
    } else {
        for number in 0..count.saturating_mul(MAX_GAMES_PER_PUZZLE) {
            if set.puzzles.len() >= count || prover.is_stopped() {
                break;
            }
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(derive_seed(seed, number as u64));
            prover.reset(rng.random());
            let mut positions = self_play(players, rules, rng).unwrap_or_default();
            positions.shuffle(rng);
            if let Some(puzzle) = set.choose(prover, &positions) {
                progress(number, &puzzle);
                set.puzzles.push(puzzle);
            }
        }
        set.puzzles.retain(|puzzle| !is_refuted(prover, puzzle));
    }
    set.puzzles.sort_by_key(|puzzle| (puzzle.level, puzzle.goal, puzzle.theme));
    set.puzzles
}

/// A set that is being filled.
struct Set {
    puzzles: Vec<Puzzle>,
    /// The size that it is to reach.
    count: usize,
}

impl Set {
    /// Tries the positions of one game in turn, until one gives a puzzle that fits.
    fn choose(&self, prover: &mut Prover, positions: &[Game]) -> Option<Puzzle> {
        // The searches for a long win and for a save are dear. A game gets one of each at most, and
        // only while the set is short of that kind.
        let mut tries_a_long_win = self.has_room(Goal::Win, 4) || self.has_room(Goal::Win, 5);
        let saves = self.puzzles.iter().filter(|puzzle| puzzle.goal == Goal::Save).count();
        let mut tries_a_save = saves * 100 <= self.puzzles.len() * SAVES;

        positions.iter().find_map(|position| {
            if has_urgent_move(position) || !is_sharp(prover, position) {
                return None;
            }
            let is_exact = is_solved_exactly(position);
            let mut best = prover.solve(position, SHORT_WIN_NODES);
            if best.is_none() && (is_exact || mem::take(&mut tries_a_long_win)) {
                best = prover.solve(position, prover.quick_nodes());
            }
            let fits = |puzzle: &Puzzle| self.fits(puzzle);
            let puzzle = match best.map(|(_, outlook)| outlook) {
                Some(Outlook::Win(_)) => {
                    let puzzle = win_puzzle(prover, position).filter(fits)?;
                    with_all_solutions(prover, puzzle)?
                }
                Some(Outlook::Draw) => save_puzzle(prover, position, &ONLY_DEFENCE)?,
                None if !is_exact && mem::take(&mut tries_a_save) => {
                    let puzzle = save_puzzle(prover, position, &ONLY_DEFENCE).filter(fits)?;
                    let is_quiet = !makes_a_four(position, puzzle.solutions[0]);
                    with_tested_defences(prover, is_quiet.then_some(puzzle)?, &ONLY_DEFENCE)?
                }
                _ => return None,
            };
            Some(puzzle).filter(fits)
        })
    }

    fn of_kind(&self, goal: Goal, level: u8) -> impl Iterator<Item = &Puzzle> {
        self.puzzles.iter().filter(move |puzzle| (puzzle.goal, puzzle.level) == (goal, level))
    }

    fn has_room(&self, goal: Goal, level: u8) -> bool {
        let share = if goal == Goal::Win { WINS_PER_LEVEL } else { SAVES_PER_LEVEL };
        self.of_kind(goal, level).count() * 100 < self.count * share
    }

    /// Whether the puzzle is good enough, is new, and is of a kind that the set still has room for.
    fn fits(&self, puzzle: &Puzzle) -> bool {
        let alike = self.of_kind(puzzle.goal, puzzle.level);
        let same_theme = alike.filter(|other| other.theme == puzzle.theme).count();
        let max_length = if puzzle.goal == Goal::Win { MAX_WIN_LENGTH } else { u32::MAX };
        let solutions = puzzle.solutions.len();
        self.has_room(puzzle.goal, puzzle.level)
            && same_theme * 100 < self.count * THEME_PER_LEVEL
            && (2..=max_length).contains(&puzzle.length)
            && solutions <= MAX_SOLUTIONS
            && solutions * 2 < puzzle.game.legal_moves().count()
            && self.puzzles.iter().all(|other| other.game.key() != puzzle.game.key())
    }
}

/// Whether a long search proves that the one defence of a save loses too.
fn is_refuted(prover: &mut Prover, puzzle: &Puzzle) -> bool {
    if puzzle.goal == Goal::Win || is_solved_exactly(&puzzle.game) {
        return false;
    }
    prover.reset(0);
    let outlook = prover.solve_move(&puzzle.game, puzzle.solutions[0], LAST_SEARCH_NODES);
    matches!(outlook, Some(Outlook::Loss(_)))
}

/// The positions of one game, after its random opening. It is `None` if the opening ends the game.
fn self_play(
    players: &mut [impl MoveStrategy],
    rules: Rules,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Vec<Game>> {
    let (mut game, centre) = (Game::new(rules), rules.size().centre());
    let opening = if rules.has_gravity() { GRAVITY_OPENING } else { OPENING };
    for _ in 0..opening {
        // The sum of two rolls favours the middle, as players do.
        let mut shift = |most: i32| rng.random_range(0..=most) - rng.random_range(0..=most);
        let cell = match rules.has_gravity() {
            true => game.landing(centre.col + shift(3)),
            false => Some(centre.offset(shift(2), shift(2))),
        };
        let any_near = || Area::around(centre, 2).cells().find(|&cell| game.check(cell).is_ok());
        let cell = cell.filter(|&cell| game.check(cell).is_ok()).or_else(any_near)?;
        game.play(cell).ok()?;
    }
    players.shuffle(rng);
    players.iter_mut().for_each(|player| player.new_game(rng.random()));
    let mut positions = Vec::new();
    while !game.is_over() && game.moves().len() <= MAX_GAME_LENGTH {
        positions.push(game.clone());
        let player = players.get_mut(game.to_move().index())?;
        game.play(player.choose(&game, &Budget::default()).ok()?.cell()).ok()?;
    }
    Some(positions)
}

/// Whether either player could complete a line now. The move is then plain to see.
fn has_urgent_move(position: &Game) -> bool {
    winning_cells(position).next().is_some()
}

/// Whether a wrong move can be refuted. A solver refutes any. Elsewhere a move that merely wastes
/// time is refuted only if the opponent threatens to win by force.
fn is_sharp(prover: &mut Prover, position: &Game) -> bool {
    let centre = position.rules().size().centre();
    let free = position.free_cells().iter().copied();
    let furthest = free.max_by_key(|&cell| (cell.distance(centre), cell));
    is_solved_exactly(position)
        || furthest.is_some_and(|cell| {
            matches!(prover.solve_move(position, cell, THREAT_NODES), Some(Outlook::Loss(_)))
        })
}

/// The puzzle of a position on a small board, unless its move is plain or every move is right.
fn any_puzzle(prover: &mut Prover, position: &Game) -> Option<Puzzle> {
    let puzzle = save_puzzle(prover, position, &ONLY_DEFENCE)?;
    (!has_urgent_move(position) && puzzle.solutions.len() < position.legal_moves().count())
        .then_some(puzzle)
}

/// Every unfinished position that play can reach, without the rotations and reflections of another.
fn distinct_positions(rules: Rules) -> Vec<Game> {
    let (mut positions, mut seen) = (vec![Game::new(rules)], BTreeSet::new());
    let mut next = 0;
    while let Some(position) = positions.get(next).cloned() {
        let children = rules.size().area().cells().filter_map(|cell| after(&position, cell));
        positions.extend(children.filter(|child| !child.is_over() && seen.insert(shape(child))));
        next += 1;
    }
    positions
}

/// The marks of a bounded game, in a form that its rotations and reflections share.
fn shape(game: &Game) -> Vec<(Cell, usize)> {
    let Cell { row: rows, col: cols } = game.rules().size().area().bottom_right();
    let symmetries = match game.rules().has_gravity() {
        true => 2,
        false if rows != cols => 4,
        false => 8,
    };
    let image = |symmetry: u8| {
        let moved = |Cell { row, col }| {
            let col = if symmetry & 1 == 0 { col } else { cols + 1 - col };
            let row = if symmetry & 2 == 0 { row } else { rows + 1 - row };
            if symmetry & 4 == 0 { Cell::new(row, col) } else { Cell::new(col, row) }
        };
        let mut marks: Vec<_> =
            game.marks().map(|(cell, owner)| (moved(cell), owner.index())).collect();
        marks.sort_unstable();
        marks
    };
    (0..symmetries).map(image).min().unwrap_or_default()
}
