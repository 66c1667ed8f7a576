//! The exact solver under gravity. It proves the value of a position, the distance to the win, and
//! a best move.
//!
//! [`negamax`] answers one yes-or-no question: does a move's value reach a target? The root asks it
//! for one target after another, until the lower and the upper bound meet.

use std::cmp::Reverse;

use super::negamax::{self, Negamax};
use super::position::{self, BitPosition, Layout, Value};
use super::tt::TranspositionTable;
use crate::domain::{Cell, Distance, Rules};
use crate::engine::bitboard::{self, Bitboard, CellIndex};
use crate::engine::limits::Aborted;
use crate::engine::request::{Goal, SearchRequest, SearchResult};
use crate::engine::score::Score;

/// Breaking ties may take `1 / TIE_BREAK_DIVISOR` of the limits that the proof leaves.
const TIE_BREAK_DIVISOR: u32 = 2;

/// The root works in slices. The first has this number of nodes, and each later one twice as many.
const FIRST_SLICE: u64 = 128;
/// In each slice, the tests for a quick win and for a quick loss get `nodes / QUICK_END_DIVISOR`
/// each.
const QUICK_END_DIVISOR: u64 = 32;
/// In breaking ties, the nodes for proving one move as good as the best.
const NODES_PER_MOVE: u64 = 20_000;
/// The nodes for proving that one reply loses. A trap that takes more is not counted.
const NODES_PER_REPLY: u64 = 500;
/// Breaking ties stops after this number of nodes, which takes a few hundredths of a second.
const TIE_BREAK_NODES: u64 = 100_000;

/// Solves positions, and keeps its transposition table for as long as the rules stay the same.
#[derive(Default)]
pub(super) struct Solver(Option<(Rules, Specialization)>);

/// The solver is compiled in three versions, listed here from the fastest to the most general.
enum Specialization {
    /// Six rows and a win length of four, as in Connect Four, on up to 64 cells.
    Classic(Box<Workspace<u64, true>>),
    /// Up to 64 cells.
    Narrow(Box<Workspace<u64, false>>),
    /// Up to 128 cells.
    Wide(Box<Workspace<u128, false>>),
}

impl Solver {
    /// The best of `moves`, which must be legal, with its proved score. For [`Goal::BestMove`] it
    /// also breaks ties among equally good moves.
    ///
    /// # Errors
    /// If the limits end before the value is proved, or if the board has over 128 cells. The error
    /// holds those of `moves` that are still worth a search, in the same order.
    pub(super) fn search(
        &mut self,
        request: SearchRequest,
        moves: &[Cell],
    ) -> Result<SearchResult, Vec<Cell>> {
        let rules = request.game.rules();
        self.0.take_if(|(kept, _)| *kept != rules);
        if moves.is_empty() || !bitboard::fits::<u128>(rules) {
            return Err(moves.to_vec());
        }
        let specialize = || {
            if !bitboard::fits::<u64>(rules) {
                Specialization::Wide(Workspace::new(rules))
            } else if position::is_classic(rules) {
                Specialization::Classic(Workspace::new(rules))
            } else {
                Specialization::Narrow(Workspace::new(rules))
            }
        };
        match &mut self.0.get_or_insert_with(|| (rules, specialize())).1 {
            Specialization::Classic(workspace) => workspace.search(request, moves),
            Specialization::Narrow(workspace) => workspace.search(request, moves),
            Specialization::Wide(workspace) => workspace.search(request, moves),
        }
    }
}

/// All that the solver holds for one set of rules.
struct Workspace<C, const CLASSIC: bool> {
    layout: Layout<C, CLASSIC>,
    table: TranspositionTable<C>,
}

impl<C: Bitboard, const CLASSIC: bool> Workspace<C, CLASSIC> {
    fn new(rules: Rules) -> Box<Self> {
        Box::new(Self { layout: Layout::new(rules), table: TranspositionTable::new() })
    }

    fn search(
        &mut self,
        request: SearchRequest,
        moves: &[Cell],
    ) -> Result<SearchResult, Vec<Cell>> {
        let SearchRequest { game, goal, limits, .. } = request;
        let Self { layout, table } = self;
        let nodes_before = limits.nodes();
        table.set_memory(limits.memory().saturating_sub(Negamax::bytes(layout)));
        let moves: Vec<_> = moves.iter().map(|&cell| layout.index(cell)).collect();
        let mut root = Root::new(layout, BitPosition::new(layout, layout.marks(game)), &moves);
        let Some(score) = root.solve(&mut Negamax::new(layout, table, limits)) else {
            let open = moves.into_iter().filter(|&cell| root.is_open(cell));
            return Err(open.map(|cell| layout.cell(cell)).collect());
        };
        let mut best = root.moves[0].cell;
        if goal == Goal::BestMove {
            best = limits.with_fraction(1, TIE_BREAK_DIVISOR, |limits| {
                break_tie(&mut Negamax::new(layout, table, limits), &root, &moves)
            });
        }
        let nodes = limits.nodes() - nodes_before;
        Ok(SearchResult { nodes, ..SearchResult::new(layout.cell(best), score) })
    }
}

/// A move at the root, with the bounds that are proved on its value.
#[derive(Clone, Copy)]
struct RootMove {
    cell: CellIndex,
    lower: Value,
    upper: Value,
}

impl RootMove {
    /// The move on `cell`, with the bounds that two plies show. `safe` holds the position's safe
    /// moves.
    fn new<C: Bitboard>(position: &BitPosition<C>, safe: C, cell: CellIndex) -> Self {
        let empty_count = position.empty_count;
        let (lower, upper) = match cell {
            _ if position.mover_threats.contains(cell) => (empty_count, empty_count),
            _ if safe.contains(cell) => position.quiet_bounds(),
            _ => (1 - empty_count, 1 - empty_count),
        };
        Self { cell, lower, upper }
    }

    /// Whether the move's value is at least `target`, or `None` if `nodes` do not suffice to tell.
    /// The answer tightens the bounds.
    fn reaches<C: Bitboard, const CLASSIC: bool>(
        &mut self,
        search: &mut Negamax<C, CLASSIC>,
        position: &BitPosition<C>,
        target: Value,
        nodes: u64,
    ) -> Result<Option<bool>, Aborted> {
        if self.lower < target && target <= self.upper {
            match search.test_move(position, self.cell, target, nodes)? {
                Some(value) if value >= target => self.lower = value,
                Some(value) => self.upper = value,
                None => return Ok(None),
            }
        }
        Ok(Some(self.lower >= target))
    }
}

/// A position, with the moves to choose from.
struct Root<C> {
    position: BitPosition<C>,
    /// Never empty. The one with the highest lower bound is first.
    moves: Vec<RootMove>,
}

impl<C: Bitboard> Root<C> {
    /// `moves` must be playable, and there must be at least one.
    fn new<const CLASSIC: bool>(
        layout: &Layout<C, CLASSIC>,
        position: BitPosition<C>,
        moves: &[CellIndex],
    ) -> Self {
        let safe = position.safe_moves(layout);
        let mut root_moves: Vec<_> =
            moves.iter().map(|&cell| RootMove::new(&position, safe, cell)).collect();
        // Even in a lost position, a block is the move to play.
        root_moves.sort_by_cached_key(|&RootMove { cell, lower, .. }| {
            let next = position.after(layout, C::single(cell));
            let priority = negamax::priority(layout, &position, cell, &next);
            Reverse((lower, position.opponent_threats.contains(cell), priority))
        });
        Self { position, moves: root_moves }
    }

    /// Proves as much as the limits allow: nothing, the value with a bound on the distance, or the
    /// exact distance too.
    fn solve<const CLASSIC: bool>(&mut self, search: &mut Negamax<C, CLASSIC>) -> Option<Score> {
        let distance = match self.close_bounds(search) {
            Ok(()) => Distance::Exactly,
            Err(Aborted) => Distance::AtMost,
        };
        let plies = |value: Value| (self.position.empty_count + 1 - value.abs()).unsigned_abs();
        match (self.lower(), self.upper()) {
            (lower @ 1.., _) => Some(Score::Win(distance(plies(lower)))),
            (_, upper @ ..0) => Some(Score::Loss(distance(plies(upper)))),
            (0, 0) => Some(Score::Draw),
            _ => None,
        }
    }

    /// Tightens the bounds until they meet.
    ///
    /// The targets nearest to a draw tell the most, so they get most of each slice. But they can
    /// take far longer than finding a quick win or loss, so the extreme targets get a little too.
    fn close_bounds<const CLASSIC: bool>(
        &mut self,
        search: &mut Negamax<C, CLASSIC>,
    ) -> Result<(), Aborted> {
        let mut nodes = FIRST_SLICE;
        while self.lower() < self.upper() {
            let quick_win = |_, upper| (upper > 0).then_some(upper);
            let quick_loss = |lower, _| (lower < 0).then_some(lower + 1);
            self.test_targets(search, nodes / QUICK_END_DIVISOR, quick_win)?;
            self.test_targets(search, nodes / QUICK_END_DIVISOR, quick_loss)?;
            self.test_targets(search, nodes, |lower, upper| Some(1.clamp(lower + 1, upper)))?;
            nodes = nodes.saturating_mul(2);
        }
        Ok(())
    }

    fn root_move(&self, cell: CellIndex) -> Option<RootMove> {
        self.moves.iter().copied().find(|root_move| root_move.cell == cell)
    }

    /// Whether the move is not proved to lose, and is either the safest or may be better than that.
    fn is_open(&self, cell: CellIndex) -> bool {
        self.root_move(cell).is_some_and(|RootMove { upper, .. }| {
            upper >= 0 && (cell == self.moves[0].cell || upper > self.lower())
        })
    }

    fn lower(&self) -> Value {
        self.moves[0].lower
    }

    fn upper(&self) -> Value {
        self.moves.iter().map(|root_move| root_move.upper).fold(self.lower(), Value::max)
    }

    /// Spends about `nodes` on testing targets. `next_target` picks each from the lower and the
    /// upper bound.
    fn test_targets<const CLASSIC: bool>(
        &mut self,
        search: &mut Negamax<C, CLASSIC>,
        nodes: u64,
        next_target: impl Fn(Value, Value) -> Option<Value>,
    ) -> Result<(), Aborted> {
        let stop_at = search.nodes().saturating_add(nodes);
        while self.lower() < self.upper()
            && let Some(target) = next_target(self.lower(), self.upper())
        {
            for index in 0..self.moves.len() {
                let nodes = stop_at.saturating_sub(search.nodes());
                match self.moves[index].reaches(search, &self.position, target, nodes)? {
                    None => return Ok(()),
                    Some(false) => {}
                    Some(true) => {
                        self.moves[..=index].rotate_right(1);
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Chooses among the moves that are proved as good as the root's best. In a win or a loss it takes
/// the first in `moves`. In a draw it takes the one with the most *traps*: replies that lose.
fn break_tie<C: Bitboard, const CLASSIC: bool>(
    search: &mut Negamax<C, CLASSIC>,
    root: &Root<C>,
    moves: &[CellIndex],
) -> CellIndex {
    let (position, best) = (&root.position, root.moves[0]);
    if best.lower < root.upper() || position.opponent_threats.contains(best.cell) {
        return best.cell;
    }
    let stop_at = search.nodes() + TIE_BREAK_NODES;
    let (mut choice, mut most_traps) = (best.cell, None);
    for mut root_move in moves.iter().flat_map(|&cell| root.root_move(cell)) {
        if root_move.reaches(search, position, best.lower, NODES_PER_MOVE) == Ok(Some(true)) {
            if best.lower != 0 {
                return root_move.cell;
            }
            let traps =
                count_traps(search, &position.after(search.layout, C::single(root_move.cell))).ok();
            if traps > most_traps {
                (choice, most_traps) = (root_move.cell, traps);
            }
        }
        if search.nodes() >= stop_at {
            break;
        }
    }
    choice
}

/// The number of moves in a drawn position that are quickly proved to lose.
fn count_traps<C: Bitboard, const CLASSIC: bool>(
    search: &mut Negamax<C, CLASSIC>,
    position: &BitPosition<C>,
) -> Result<usize, Aborted> {
    let safe = position.safe_moves(search.layout);
    position.playable.iter().try_fold(0, |traps, cell| {
        let holds =
            RootMove::new(position, safe, cell).reaches(search, position, 0, NODES_PER_REPLY)?;
        Ok(traps + usize::from(holds == Some(false)))
    })
}
