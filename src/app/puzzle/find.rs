//! Turns a position into a puzzle, and finds the positions in which a player went wrong.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::theme::{WinningLine, makes_a_four};
use super::{Goal, Prover, Puzzle, Theme, after, is_solved_exactly};
use crate::app::analyse::max_plies;
use crate::domain::{Area, Cell, Game, Outlook, PlayerId};
use crate::engine::limits::setup_nodes;

/// A position with more marks than this is not searched. Nobody would study it.
const MAX_MARKS: usize = 1_000;
/// With more free cells than this, only the moves within [`NEAR`] steps of a mark are tried.
const MAX_MOVES: usize = 400;
const NEAR: u16 = 2;
/// Each move of a game gets `1 / SCAN_DIVISOR` of the nodes, to see whether it is a mistake.
const SCAN_DIVISOR: u64 = 8;

/// Where no solver covers the board, the moves are tried in passes. Each pass gives this number of
/// nodes to every move that is still unproved.
const PASSES: [u64; 3] = [64, 2_000, 30_000];
/// A win needs no list of all its solutions, so it takes only the first passes.
const PASSES_FOR_A_WIN: usize = 2;

/// A slow attack takes too long to prove against every move. Then about this number of moves are
/// tried, and three in four of them must lose.
const SAMPLE_SIZE: usize = 8;
/// The defences are then sought among this number of the engine's best moves.
const SUGGESTED_DEFENCES: usize = 4;
/// An unproved defence may have an expected score this many points below the best one's.
const SCORE_MARGIN: u8 = 25;

/// What makes a save, where no solver covers the board.
pub(super) struct DefenceTest {
    /// How many of the [`PASSES`] are made.
    pub(super) passes: usize,
    /// The most unproved moves that may be left after them.
    pub(super) max_count: usize,
    /// Whether, with more than that, a sample of them may show that most lose.
    pub(super) takes_a_sample: bool,
    /// The expected scores, in percent, that a defence may have.
    pub(super) scores: RangeInclusive<u8>,
}

/// A game that was lost should give a puzzle even if it was going badly before.
const AFTER_A_MISTAKE: DefenceTest =
    DefenceTest { passes: PASSES.len(), max_count: 12, takes_a_sample: true, scores: 10..=100 };

/// The puzzles from the mistakes in `game`, in the order of play. Only the players for whom
/// `is_wanted` holds are looked at. After each move, `progress` gets the number that are done.
///
/// The list is incomplete if the prover's stop flag is raised.
pub fn from_mistakes(
    prover: &mut Prover,
    game: &Game,
    is_wanted: impl Fn(PlayerId) -> bool,
    mut progress: impl FnMut(usize),
) -> Vec<Puzzle> {
    let mut game = game.clone();
    game.rewind(MAX_MARKS + 1);
    let (game, count) = (&game, game.moves().len());
    let mut found = Vec::new();
    // Backwards, since the proof of a position helps with the one before it.
    for index in (0..count).rev() {
        if is_wanted(game.mover_of(index)) && !prover.is_stopped() {
            found.extend(from_mistake(prover, game, index));
        }
        progress(count - index);
    }
    let is_new = |puzzle: &&Puzzle| !found.iter().any(|earlier| puzzle.repeats(earlier));
    found.iter().rev().filter(is_new).cloned().collect()
}

/// The puzzle from the move of `game` at `index`, if that move let a proved win go, or is proved
/// to lose where a defence was to be found.
pub fn from_mistake(prover: &mut Prover, game: &Game, index: usize) -> Option<Puzzle> {
    let played = *game.moves().get(index)?;
    if game.player_count() != 2 || game.setup().len() + index > MAX_MARKS {
        return None;
    }
    let mut position = game.clone();
    position.rewind(index);

    let nodes = prover.nodes() / SCAN_DIVISOR;
    let mut outcome = prover.solve_move(&position, played, nodes);
    if matches!(outcome, Some(Outlook::Win(_))) {
        return None;
    }
    let best = prover.solve(&position, nodes);
    if outcome.is_none() && best.is_some_and(|(cell, _)| cell != played) {
        // The move gets all the nodes before it is blamed, as it would in the puzzle.
        outcome = prover.solve_move(&position, played, prover.nodes());
    }
    let puzzle = match (best, outcome) {
        (_, Some(Outlook::Win(_))) | (Some((_, Outlook::Loss(_))), _) => None,
        (Some((_, Outlook::Win(_))), _) => {
            win_puzzle(prover, &position).and_then(|found| with_all_solutions(prover, found))
        }
        (_, Some(Outlook::Loss(_))) => save_puzzle(prover, &position, &AFTER_A_MISTAKE)
            .and_then(|found| with_tested_defences(prover, found, &AFTER_A_MISTAKE)),
        _ => None,
    }?;
    let is_mistake = !puzzle.solutions.contains(&played) && !prover.is_stopped();
    is_mistake.then(|| puzzle.with_played(Some(played)))
}

/// The puzzle of a position that is proved to be won, with only its best solution.
pub(super) fn win_puzzle(prover: &mut Prover, position: &Game) -> Option<Puzzle> {
    let moves = prover.play_out(position, Some(position.to_move()))?;
    let line = WinningLine::read(position, &moves);
    let best = vec![*moves.first()?];
    Puzzle::new(position.clone(), Goal::Win, best, line.theme(), line.level(), line.length())
}

/// Adds the other moves that are proved to win. It is `None` if a solver covers the board, but the
/// nodes do not suffice for every move.
pub(super) fn with_all_solutions(prover: &mut Prover, mut puzzle: Puzzle) -> Option<Puzzle> {
    let values = move_values(prover, &puzzle.game, &PASSES[..PASSES_FOR_A_WIN])?;
    for (cell, value) in values {
        if matches!(value, Some(Outlook::Win(_))) && !puzzle.solutions.contains(&cell) {
            puzzle.solutions.push(cell);
        }
    }
    Some(puzzle)
}

/// The puzzle of a position in which most moves are proved to lose, but not all. If one of the
/// others is proved to win, the goal is to win. The defences still need [`with_tested_defences`].
pub(super) fn save_puzzle(
    prover: &mut Prover,
    position: &Game,
    test: &DefenceTest,
) -> Option<Puzzle> {
    let (mut losses, mut defences) = (Vec::new(), Vec::new());
    for (cell, value) in move_values(prover, position, &PASSES[..test.passes])? {
        match value {
            Some(Outlook::Win(_)) => {
                let puzzle = win_puzzle(prover, position)?;
                return with_all_solutions(prover, puzzle);
            }
            Some(loss @ Outlook::Loss(_)) => losses.push((cell, loss)),
            _ => defences.push(cell),
        }
    }
    let most_lose = losses.len() > defences.len();
    if defences.len() > test.max_count && !is_solved_exactly(position) {
        if !test.takes_a_sample {
            return None;
        }
        if !most_lose {
            losses.extend(losses_in_a_sample(prover, position, &defences)?);
        }
        defences = prover.best_moves(position, SUGGESTED_DEFENCES);
    } else if !most_lose {
        return None;
    }
    let best = *defences.first()?;

    // The theme and the level come from the wrong move that is hardest to refute. A four only
    // puts the refutation off.
    let holds_out = |&(cell, loss): &(Cell, _)| (!makes_a_four(position, cell), max_plies(loss));
    let lost = after(position, losses.into_iter().max_by_key(holds_out)?.0)?;
    let line = WinningLine::read(&lost, &prover.play_out(&lost, Some(lost.to_move()))?);
    let is_block = position.would_win(best, lost.to_move());
    let theme = if is_block || line.length() == 1 { Theme::Block } else { line.theme() };
    Puzzle::new(position.clone(), Goal::Save, defences, theme, line.level(), line.length())
}

/// The losing moves in an evenly spaced sample of `moves`, or `None` if too few of it lose.
fn losses_in_a_sample(
    prover: &mut Prover,
    position: &Game,
    moves: &[Cell],
) -> Option<Vec<(Cell, Outlook)>> {
    let sample = moves.iter().step_by(moves.len().div_ceil(SAMPLE_SIZE).max(1));
    let (size, nodes) = (sample.len(), prover.nodes() / SCAN_DIVISOR);
    let solved = sample.filter_map(|&cell| Some((cell, prover.solve_move(position, cell, nodes)?)));
    let losses: Vec<_> = solved.filter(|(_, value)| matches!(value, Outlook::Loss(_))).collect();
    (losses.len() * 4 >= size * 3).then_some(losses)
}

/// Whether `cell` passes the test that the listed defences of a save from a mistake have passed,
/// given that all the prover's nodes have not refuted it. That list need not be complete.
pub(super) fn is_another_defence(prover: &mut Prover, puzzle: &Puzzle, cell: Cell) -> bool {
    let position = &puzzle.game;
    let is_tested = puzzle.goal == Goal::Save && puzzle.played.is_some_and(|played| played != cell);
    if !is_tested || !prover.is_thorough() || is_solved_exactly(position) {
        return false;
    }
    let [score, best] = [cell, puzzle.solutions[0]].map(|cell| score_of(prover, position, cell));
    score.zip(best).is_some_and(|(score, best)| {
        AFTER_A_MISTAKE.scores.contains(&score) && score + SCORE_MARGIN >= best
    }) && !makes_a_four(position, cell)
        && !prover.is_stopped()
}

/// The expected score of playing `cell`, in percent.
fn score_of(prover: &mut Prover, position: &Game, cell: Cell) -> Option<u8> {
    Some(100 - prover.estimate(&after(position, cell)?, prover.quick_nodes())?.1)
}

/// Keeps the defences that are proved, or that a long search cannot refute, the best first. It is
/// `None` if none is left.
pub(super) fn with_tested_defences(
    prover: &mut Prover,
    mut puzzle: Puzzle,
    test: &DefenceTest,
) -> Option<Puzzle> {
    let position = &puzzle.game;
    if puzzle.goal == Goal::Win || is_solved_exactly(position) {
        return Some(puzzle);
    }
    // A search that is shorter than the last pass would let too many losing moves through.
    if prover.nodes() < PASSES[PASSES.len() - 1] {
        return None;
    }
    let nodes = prover.nodes() / puzzle.solutions.len().div_ceil(2).max(2) as u64;
    let mut defences = Vec::new();
    for &cell in &puzzle.solutions {
        let score = score_of(prover, position, cell)?;
        if test.scores.contains(&score)
            && !matches!(prover.solve_move(position, cell, nodes), Some(Outlook::Loss(_)))
        {
            defences.push((makes_a_four(position, cell), Reverse(score), cell));
        }
    }
    defences.sort_unstable();
    // After a four and its block the threat is still there, so a four counts only if nothing else
    // holds.
    let &(needs_a_four, Reverse(best), _) = defences.first()?;
    defences.retain(|&(is_four, Reverse(score), _)| {
        is_four == needs_a_four && score + SCORE_MARGIN >= best
    });
    puzzle.solutions = defences.into_iter().map(|(.., cell)| cell).collect();
    Some(puzzle)
}

/// The moves in reading order, each with its outlook if that was proved. Where a solver covers the
/// board, it is `None` unless all were. Elsewhere it makes those `passes` that the nodes cover.
fn move_values(
    prover: &mut Prover,
    position: &Game,
    passes: &[u64],
) -> Option<Vec<(Cell, Option<Outlook>)>> {
    let moves = candidate_moves(position).into_iter();
    if is_solved_exactly(position) {
        let solved = |cell| Some((cell, Some(prover.solve_move(position, cell, prover.nodes())?)));
        return moves.map(solved).collect();
    }
    let mut values: Vec<_> = moves.map(|cell| (cell, None)).collect();
    for &nodes in passes {
        let open: Vec<_> = values.iter_mut().filter(|(_, value)| value.is_none()).collect();
        if open.len() as u64 * (nodes + setup_nodes(position)) > prover.nodes() {
            break;
        }
        for (cell, value) in open {
            *value = prover.solve_move(position, *cell, nodes);
        }
    }
    Some(values)
}

/// The legal moves in reading order. On a very large board, only those near a mark.
fn candidate_moves(position: &Game) -> Vec<Cell> {
    let mut moves: Vec<Cell> = if position.free_cells().len() <= MAX_MOVES {
        position.legal_moves().collect()
    } else {
        let near = position.marks().flat_map(|(mark, _)| Area::around(mark, NEAR).cells());
        near.filter(|&cell| position.check(cell).is_ok()).collect()
    };
    moves.sort_unstable();
    moves.dedup();
    moves
}
