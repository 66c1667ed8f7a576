//! Makes a set of puzzles. A small board gives all of its positions, and any other gives a choice
//! from games that the engine plays against itself.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::find::{DefenceTest, save_puzzle, win_puzzle, with_all_solutions};
use super::theme::makes_a_four;
use super::{Goal, Prover, Puzzle, after, is_solved_exactly};
use crate::domain::{Area, Cell, Game, Outlook, Rules, derive_seed};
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
/// Each move of a game is searched to a random depth, in plies. Shallow searches make mistakes.
const DEPTHS: RangeInclusive<u32> = 1..=4;
/// The search gives up after this number of games for each puzzle that is wanted.
const MAX_GAMES_PER_PUZZLE: usize = 40;

/// A puzzle with more solutions than this is too easy to guess.
const MAX_SOLUTIONS: usize = 2;
/// A win of more moves than this is too long to see.
const MAX_WIN_LENGTH: u32 = 10;
/// The nodes that must refute a move far from the play, for the opponent to have a threat.
const THREAT_NODES: u64 = 64;
/// With every other move proved to lose, the one defence is proved to be the best move.
const ONLY_DEFENCE: DefenceTest = DefenceTest { max_count: 1, min_score: 30 };

/// The most of a set, in percent, that one level may hold in wins, in saves, and in one theme with
/// one goal. Five levels of wins alone cannot fill a set.
const WINS_PER_LEVEL: usize = 17;
const SAVES_PER_LEVEL: usize = 9;
const THEME_PER_LEVEL: usize = 9;

/// Makes `count` puzzles, the easiest first, or fewer if the games do not give so many. The same
/// arguments give the same set. `progress` gets each puzzle that is found, with its game's number.
///
/// A board of up to nine cells ignores `count` and `seed`, and gives every distinct puzzle.
pub fn generate(
    prover: &mut Prover,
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
            if let Some(puzzle) = set.choose_from_a_game(prover, rules, seed, number) {
                progress(number, &puzzle);
                set.puzzles.push(puzzle);
            }
        }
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
    /// Plays a game, and tries its positions in a random order until one gives a puzzle that fits.
    fn choose_from_a_game(
        &self,
        prover: &mut Prover,
        rules: Rules,
        seed: u64,
        number: usize,
    ) -> Option<Puzzle> {
        let seed = derive_seed(seed, number as u64);
        prover.reset(seed);
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut positions = self_play(prover, rules, rng)?;
        positions.shuffle(rng);
        // Saves are rarer and dearer, so one position of a game is tried for one, and only while
        // they lag behind their share.
        let saves = self.puzzles.iter().filter(|puzzle| puzzle.goal == Goal::Save).count();
        let mut tries_a_save = saves * 3 <= self.puzzles.len();
        positions.iter().find_map(|position| {
            if has_urgent_move(position) || !is_sharp(prover, position) {
                return None;
            }
            let puzzle = match prover.solve(position, prover.quick_nodes()) {
                Some((_, Outlook::Win(_))) => {
                    let puzzle = win_puzzle(prover, position).filter(|found| self.fits(found))?;
                    with_all_solutions(prover, puzzle)?
                }
                Some((_, Outlook::Draw)) => save_puzzle(prover, position, ONLY_DEFENCE)?,
                None if !is_solved_exactly(position) && tries_a_save => {
                    tries_a_save = false;
                    let puzzle = save_puzzle(prover, position, ONLY_DEFENCE)?;
                    (!makes_a_four(position, puzzle.solutions[0])).then_some(puzzle)?
                }
                _ => return None,
            };
            self.fits(&puzzle).then_some(puzzle)
        })
    }

    /// Whether the puzzle is good enough, is new, and is of a kind that the set still has room for.
    fn fits(&self, puzzle: &Puzzle) -> bool {
        let has_room = |count: usize, percent: usize| count * 100 < self.count * percent;
        let alike = (self.puzzles.iter())
            .filter(|other| (other.goal, other.level) == (puzzle.goal, puzzle.level));
        let same_theme = alike.clone().filter(|other| other.theme == puzzle.theme);
        let (share, max_length) = match puzzle.goal {
            Goal::Win => (WINS_PER_LEVEL, MAX_WIN_LENGTH),
            Goal::Save => (SAVES_PER_LEVEL, u32::MAX),
        };
        let solutions = puzzle.solutions.len();
        has_room(alike.count(), share)
            && has_room(same_theme.count(), THEME_PER_LEVEL)
            && (2..=max_length).contains(&puzzle.length)
            && solutions <= MAX_SOLUTIONS
            && solutions * 2 < puzzle.game.legal_moves().count()
            && self.puzzles.iter().all(|other| other.game.key() != puzzle.game.key())
    }
}

/// The positions of one game, after its random opening. It is `None` if the opening ends the game.
fn self_play(prover: &mut Prover, rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Option<Vec<Game>> {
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
    let mut positions = Vec::new();
    while !game.is_over() && game.moves().len() <= MAX_GAME_LENGTH {
        positions.push(game.clone());
        let cell = prover.shallow_move(&game, rng.random_range(DEPTHS))?;
        game.play(cell).ok()?;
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
    let puzzle = save_puzzle(prover, position, ONLY_DEFENCE)?;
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
