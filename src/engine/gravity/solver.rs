//! The exact solver under gravity: the value of a position, the distance to the win, and a best move.

use std::cmp::Reverse;

use super::negamax::{self, Search};
use super::position::{self, Grid, Position, Score};
use super::tt::Table;
use crate::domain::{Cell, Decision, Distance, Game, Outlook, Rules};
use crate::engine::bitboard::{self, Cells, Index};
use crate::engine::limits::{Aborted, SearchLimits};

/// Breaking ties may take one part in so many of what the proof left of the budget.
const TIE_BREAK_PARTS: u32 = 2;

/// What to do where several moves are best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    /// Take the first that is found.
    Any,
    /// Spend a little more: on following the order given, and in a draw on setting traps.
    Broken,
}

/// Solves positions, and keeps what it learns for as long as the rules stay the same.
#[derive(Default)]
pub(super) struct Solver(Option<(Rules, Build)>);

/// The solver is compiled three times over, the quickest first.
enum Build {
    Classic(Box<Workspace<u64, true>>),
    Narrow(Box<Workspace<u64, false>>),
    Wide(Box<Workspace<u128, false>>),
}

impl Solver {
    /// The best of `moves`, which are legal, with its proved outlook, in at most `memory` bytes.
    /// `None` if the meter runs out before the value is proved, or the board has over 128 cells.
    pub(super) fn solve(
        &mut self,
        game: &Game,
        moves: &[Cell],
        ties: Ties,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let rules = game.rules();
        self.0.take_if(|(kept, _)| *kept != rules);
        if moves.is_empty() || !bitboard::fit::<u128>(rules) {
            return None;
        }
        let build = || match bitboard::fit::<u64>(rules) {
            true if position::is_classic(rules) => Build::Classic(Workspace::new(rules)),
            true => Build::Narrow(Workspace::new(rules)),
            false => Build::Wide(Workspace::new(rules)),
        };
        match &mut self.0.get_or_insert_with(|| (rules, build())).1 {
            Build::Classic(workspace) => workspace.solve(game, moves, ties, limits, memory),
            Build::Narrow(workspace) => workspace.solve(game, moves, ties, limits, memory),
            Build::Wide(workspace) => workspace.solve(game, moves, ties, limits, memory),
        }
    }
}

/// All that the solver holds for one set of rules.
struct Workspace<C, const CLASSIC: bool> {
    grid: Grid<C, CLASSIC>,
    table: Table<C>,
}

impl<C: Cells, const CLASSIC: bool> Workspace<C, CLASSIC> {
    fn new(rules: Rules) -> Box<Self> {
        Box::new(Self { grid: Grid::new(rules), table: Table::new() })
    }

    fn solve(
        &mut self,
        game: &Game,
        moves: &[Cell],
        ties: Ties,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let Self { grid, table } = self;
        table.limit_to(memory.saturating_sub(Search::bytes(grid)));
        let moves: Vec<_> = moves.iter().map(|&cell| grid.index(cell)).collect();
        let mut root = Root::new(grid, Position::new(grid, grid.marks(game)), &moves);
        let outlook = root.solve(&mut Search::new(grid, table, limits))?;
        let best = match ties {
            Ties::Any => root.candidates[0].at,
            Ties::Broken => limits.share(TIE_BREAK_PARTS, |limits| {
                pick(&mut Search::new(grid, table, limits), &root, &moves)
            }),
        };
        Some(Decision::new(grid.cell(best)).with_outlook(outlook))
    }
}

/// Two kinds of question take turns. The first turn has so many nodes, and each is twice the last.
const FIRST_TURN: u64 = 128;
/// Questions about a quick end get one part in so many of a turn.
const QUICK_PARTS: u64 = 32;

/// A move, with the bounds that are proved on its score.
#[derive(Clone, Copy)]
struct Candidate {
    at: Index,
    lower: Score,
    upper: Score,
}

impl Candidate {
    /// With what two plies show.
    fn new<C: Cells>(position: &Position<C>, safe: C, at: Index) -> Self {
        let left = position.left;
        let (lower, upper) = match at {
            _ if position.mover_threats.has(at) => (left, left),
            _ if safe.has(at) => position.quiet_bounds(),
            _ => (1 - left, 1 - left),
        };
        Self { at, lower, upper }
    }

    /// Whether its score reaches `goal`, unless that takes more than `nodes` to find out.
    fn reaches<C: Cells, const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
        position: &Position<C>,
        goal: Score,
        nodes: u64,
    ) -> Result<Option<bool>, Aborted> {
        if self.lower < goal && goal <= self.upper {
            match search.ask(position, self.at, goal, nodes)? {
                Some(score) if score >= goal => self.lower = score,
                Some(score) => self.upper = score,
                None => return Ok(None),
            }
        }
        Ok(Some(self.lower >= goal))
    }
}

/// A position, with the moves to choose from.
struct Root<C> {
    position: Position<C>,
    /// Never empty. The one with the highest lower bound is first.
    candidates: Vec<Candidate>,
}

impl<C: Cells> Root<C> {
    /// `moves` must be playable, and hold one at least.
    fn new<const CLASSIC: bool>(
        grid: &Grid<C, CLASSIC>,
        position: Position<C>,
        moves: &[Index],
    ) -> Self {
        let safe = position.safe_moves(grid);
        let mut candidates: Vec<_> =
            moves.iter().map(|&at| Candidate::new(&position, safe, at)).collect();
        // Even in a lost position, a block is the move to play.
        candidates.sort_by_cached_key(|&Candidate { at, lower, .. }| {
            let merit = negamax::merit(grid, &position, at, &position.after(grid, C::only(at)));
            Reverse((lower, position.waiter_threats.has(at), merit))
        });
        Self { position, candidates }
    }

    /// Proves as much as the meter allows: nothing, the value, or the distance too.
    fn solve<const CLASSIC: bool>(&mut self, search: &mut Search<C, CLASSIC>) -> Option<Outlook> {
        let distance = match self.close_bounds(search) {
            Ok(()) => Distance::Exactly,
            Err(Aborted) => Distance::AtMost,
        };
        let plies = |score: Score| (self.position.left + 1 - score.abs()).unsigned_abs();
        match (self.lower(), self.upper()) {
            (lower @ 1.., _) => Some(Outlook::Win(distance(plies(lower)))),
            (_, upper @ ..0) => Some(Outlook::Loss(distance(plies(upper)))),
            (0, 0) => Some(Outlook::Draw),
            _ => None,
        }
    }

    /// The questions nearest to a draw say the most, but may take far longer than finding a quick
    /// end would. So some of each turn goes to closing in from the extremes.
    fn close_bounds<const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
    ) -> Result<(), Aborted> {
        let mut nodes = FIRST_TURN;
        while self.lower() < self.upper() {
            let quick_win = |_, upper| (upper > 0).then_some(upper);
            let quick_loss = |lower, _| (lower < 0).then_some(lower + 1);
            self.pursue(search, nodes / QUICK_PARTS, quick_win)?;
            self.pursue(search, nodes / QUICK_PARTS, quick_loss)?;
            self.pursue(search, nodes, |lower, upper| Some(1.clamp(lower + 1, upper)))?;
            nodes = nodes.saturating_mul(2);
        }
        Ok(())
    }

    fn candidate(&self, at: Index) -> Option<Candidate> {
        self.candidates.iter().copied().find(|candidate| candidate.at == at)
    }

    fn lower(&self) -> Score {
        self.candidates[0].lower
    }

    fn upper(&self) -> Score {
        self.candidates.iter().map(|candidate| candidate.upper).fold(self.lower(), Score::max)
    }

    /// Spends about `nodes` on the goals that `next_goal` picks between the bounds.
    fn pursue<const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
        nodes: u64,
        next_goal: impl Fn(Score, Score) -> Option<Score>,
    ) -> Result<(), Aborted> {
        let stop_at = search.nodes().saturating_add(nodes);
        while self.lower() < self.upper()
            && let Some(goal) = next_goal(self.lower(), self.upper())
        {
            for place in 0..self.candidates.len() {
                let nodes = stop_at.saturating_sub(search.nodes());
                match self.candidates[place].reaches(search, &self.position, goal, nodes)? {
                    None => return Ok(()),
                    Some(false) => {}
                    Some(true) => {
                        self.candidates[..=place].rotate_right(1);
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The nodes for showing that one more move is as good as the best.
const NODES_A_MOVE: u64 = 20_000;
/// The nodes for showing that one reply loses. A trap that takes more is not counted.
const NODES_A_REPLY: u64 = 500;
/// No further move is considered after so many nodes: a few hundredths of a second.
const NODES_IN_ALL: u64 = 100_000;

/// The first of `moves` that is proved as good as the root's best or, in a draw, the one after
/// which most replies lose. The root's own best serves if nothing else does.
fn pick<C: Cells, const CLASSIC: bool>(
    search: &mut Search<C, CLASSIC>,
    root: &Root<C>,
    moves: &[Index],
) -> Index {
    let (position, best) = (&root.position, root.candidates[0]);
    if best.lower < root.upper() || position.waiter_threats.has(best.at) {
        return best.at;
    }
    let stop_at = search.nodes() + NODES_IN_ALL;
    let (mut choice, mut most_traps) = (best.at, None);
    for mut candidate in moves.iter().flat_map(|&at| root.candidate(at)) {
        if candidate.reaches(search, position, best.lower, NODES_A_MOVE) == Ok(Some(true)) {
            if best.lower != 0 {
                return candidate.at;
            }
            let traps = traps(search, &position.after(search.grid, C::only(candidate.at))).ok();
            if traps > most_traps {
                (choice, most_traps) = (candidate.at, traps);
            }
        }
        if search.nodes() >= stop_at {
            break;
        }
    }
    choice
}

/// How many of the moves in a drawn position are quickly shown to lose.
fn traps<C: Cells, const CLASSIC: bool>(
    search: &mut Search<C, CLASSIC>,
    position: &Position<C>,
) -> Result<usize, Aborted> {
    let safe = position.safe_moves(search.grid);
    position.playable.iter().try_fold(0, |traps, at| {
        let holds =
            Candidate::new(position, safe, at).reaches(search, position, 0, NODES_A_REPLY)?;
        Ok(traps + usize::from(holds == Some(false)))
    })
}
