//! Judges the solver's moves, replies to them, and gives hints.
//!
//! Nothing is kept between two calls but the prover's tables. Each call takes the `position`, which
//! is the puzzle's game with the right moves and their replies so far.

use super::find::is_another_defence;
use super::theme::{WinningLine, makes_a_four};
use super::{Goal, Prover, Puzzle, Theme, after, is_solved_exactly};
use crate::app::analyse::max_plies;
use crate::domain::{Area, Cell, Distance, Game, MoveError, Outlook, derive_seed};

/// A win of up to this number of moves is played to its end. In a longer one, the first move is
/// all that is asked.
const MAX_PLAYED_LENGTH: u32 = 12;

/// The side of a hint's square. A board with fewer than twice as many cells gets a row instead.
const HINT_SIDE: i32 = 4;
/// Under gravity, the most columns that a hint covers.
const HINT_COLUMNS: i32 = 3;

/// What a move does for the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It keeps the goal.
    Right {
        /// The defender's answer, after which the puzzle goes on. With none, it is solved.
        reply: Option<Cell>,
        /// Where the move leads. A defence on a board that no solver covers has no outlook.
        outlook: Option<Outlook>,
        /// The moves that a quicker win would have taken, if one is known.
        quicker: Option<u32>,
    },
    /// It is proved to miss the goal.
    Wrong {
        /// A draw or a loss.
        outlook: Outlook,
        /// The best play after it, to the end of the game. The defender moves first.
        refutation: Vec<Cell>,
    },
    /// Neither could be proved. The move is taken back, and costs nothing.
    Unproved,
}

const UNREFUTED_DEFENCE: Judgement = Judgement::Right { reply: None, outlook: None, quicker: None };

/// Judges playing `cell` in `position`.
///
/// # Errors
/// If the move is illegal.
pub fn judge(
    prover: &mut Prover,
    puzzle: &Puzzle,
    position: &Game,
    cell: Cell,
) -> Result<Judgement, MoveError> {
    let mut after = position.clone();
    after.play(cell)?;
    let is_listed = *position == puzzle.game && puzzle.solutions.contains(&cell);
    if is_listed && puzzle.goal == Goal::Save && !is_solved_exactly(position) {
        return Ok(UNREFUTED_DEFENCE);
    }

    // The best win says whether this move is slower, and its proof may be this move's too.
    let looks_for_best = puzzle.goal == Goal::Win && !after.is_over();
    let best = looks_for_best.then(|| best_win(prover, puzzle, position)).flatten();
    let known = match best {
        Some((best_cell, outlook)) if best_cell == cell => Some(outlook),
        _ if is_listed && puzzle.goal == Goal::Win => Some(Outlook::Win(Distance::Unknown)),
        _ if is_listed => Some(Outlook::Draw),
        _ => None,
    };
    let defence = match known.is_some() && !is_solved_exactly(position) {
        true => prover.solve(&after, prover.quick_nodes()),
        false => prover.prove(&after),
    };
    let searched = Outlook::at_the_end(&after).or(defence.map(|(_, outlook)| outlook));
    // Two proofs of one win may differ in their bounds. The shorter holds.
    let proofs = [searched.map(Outlook::one_ply_earlier), known].into_iter().flatten();
    let Some(outlook) = proofs.min_by_key(|&outlook| max_plies(outlook).unwrap_or(u32::MAX)) else {
        let holds = is_another_defence(prover, puzzle, cell);
        return Ok(if holds { UNREFUTED_DEFENCE } else { Judgement::Unproved });
    };

    let goes_on = match (puzzle.goal, outlook) {
        (Goal::Win, Outlook::Win(_)) => puzzle.length <= MAX_PLAYED_LENGTH,
        // A four only puts the defence off.
        (Goal::Save, Outlook::Draw) => makes_a_four(position, cell),
        (Goal::Save, Outlook::Win(_)) => false,
        _ => {
            let winner = (outlook != Outlook::Draw).then(|| after.to_move());
            let wrong = |refutation| Judgement::Wrong { outlook, refutation };
            return Ok(prover.play_out(&after, winner).map_or(Judgement::Unproved, wrong));
        }
    };
    let reply = goes_on.then(|| {
        let reply = defence.map(|(reply, _)| reply);
        let reply = reply.or_else(|| Some(prover.estimate(&after, prover.quick_nodes())?.0))?;
        super::after(&after, reply).filter(|next| !next.is_over()).map(|_| reply)
    });
    let quicker = best.and_then(|(_, best)| max_plies(best));
    let quicker = quicker.filter(|&plies| max_plies(outlook).is_some_and(|own| plies < own));
    Ok(Judgement::Right {
        reply: reply.flatten(),
        outlook: Some(outlook),
        quicker: quicker.map(|plies| plies.div_ceil(2)),
    })
}

/// The quickest win that is known in `position`. At the start, the puzzle has it.
fn best_win(prover: &mut Prover, puzzle: &Puzzle, position: &Game) -> Option<(Cell, Outlook)> {
    if *position != puzzle.game {
        return prover.prove(position).filter(|(_, outlook)| matches!(outlook, Outlook::Win(_)));
    }
    let plies = puzzle.length.saturating_mul(2).saturating_sub(1);
    Some((puzzle.solutions[0], Outlook::Win(Distance::AtMost(plies))))
}

/// How much of a [`PuzzleHint`] is shown. Each stage gives away more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintStage {
    /// The theme.
    Idea,
    /// The area.
    Area,
    /// The move. A puzzle for which it is shown counts as failed.
    Move,
}

/// A right move, and two things that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleHint {
    /// The idea from here on.
    pub theme: Theme,
    /// A part of the board that holds the move.
    pub area: Area,
    /// The move.
    pub cell: Cell,
}

/// A hint for `position`, or `None` if no move is proved right within the nodes.
pub fn hint(prover: &mut Prover, puzzle: &Puzzle, position: &Game) -> Option<PuzzleHint> {
    let (cell, theme) = if *position == puzzle.game {
        (puzzle.solutions[0], puzzle.theme)
    } else {
        let line = solution(prover, puzzle, position)?;
        let cell = *line.first()?;
        let [solver, defender] =
            [0, 1].map(|turn| position.mover_of(position.moves().len() + turn));
        let theme = match puzzle.goal {
            _ if position.would_win(cell, solver) => Theme::WinInOne,
            _ if position.would_win(cell, defender) => Theme::Block,
            Goal::Win => WinningLine::read(position, &line).theme(),
            Goal::Save => puzzle.theme,
        };
        (cell, theme)
    };
    Some(PuzzleHint { theme, area: area_around(cell, position), cell })
}

/// The moves that solve the puzzle from `position`: a whole winning line, or one defence. It is
/// `None` if they are not proved within the nodes.
pub fn solution(prover: &mut Prover, puzzle: &Puzzle, position: &Game) -> Option<Vec<Cell>> {
    let first = match *position == puzzle.game {
        true => puzzle.solutions[0],
        false => prover.prove(position)?.0,
    };
    let mut line = vec![first];
    if puzzle.goal == Goal::Win {
        let rest = prover.play_out(&after(position, first)?, Some(position.to_move()));
        line.extend(rest.unwrap_or_default());
    }
    Some(line)
}

/// A part of the board that holds `cell`. Where the cell lies in it varies with the position, since
/// a cell that was always in the middle would be given away.
fn area_around(cell: Cell, position: &Game) -> Area {
    let (rules, board) = (position.rules(), position.rules().size().area());
    let (rows, cols) = rules.size().sides().unwrap_or((usize::MAX, usize::MAX));
    let [rows, cols] = [rows, cols].map(|side| i32::try_from(side).unwrap_or(i32::MAX));
    let (height, width) = if rules.has_gravity() {
        (rows, HINT_COLUMNS.min((cols + 1) / 2))
    } else if rows.saturating_mul(cols) < 2 * HINT_SIDE * HINT_SIDE {
        (1, cols)
    } else {
        (HINT_SIDE.min(rows), HINT_SIDE.min(cols))
    };
    let shift = |axis, size: i32| (derive_seed(position.key(), axis) % size as u64) as i32;
    let last_start = board.bottom_right().offset(1 - height, 1 - width);
    let start = cell.offset(-shift(0, height), -shift(1, width));
    let start = Area::new(board.top_left(), last_start).clamp(start);
    Area::new(start, start.offset(height - 1, width - 1))
}
