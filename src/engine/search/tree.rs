//! Principal-variation search, selective by the fitted promise of each move.

use super::frame::Point;
use super::moves::{MoveStack, Omitted};
use super::pattern::Threat;
use super::position::Position;
use super::table::{Bound, Entry, Table, Tables};
use super::tuning::{self, PLY};
use super::value::{self, DRAW, INFINITE, Value};
use super::weights::{self, Role, Stance};
use crate::engine::meter::{Meter, Spent};

/// No line is searched deeper, which bounds the recursion.
const MAX_PLY: i32 = 100;

/// One search of one position. After [`Spent`], the position is left somewhere in the tree.
pub(super) struct Tree<'a> {
    pub(super) position: Position<'a>,
    pub(super) moves: MoveStack,
    pub(super) table: &'a mut Table,
    /// The table of the [`Chase`](super::chase::Chase).
    pub(super) fours: &'a mut Table,
    pub(super) meter: &'a mut Meter,
}

/// A node whose moves are being tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) alpha: Value,
    pub(super) beta: Value,
    /// How many moves have been tried.
    pub(super) tried: i32,
    pub(super) value: Value,
    /// The move that last raised alpha.
    pub(super) best: Option<Point>,
}

impl Node {
    pub(super) fn new(depth: i32, alpha: Value, beta: Value) -> Self {
        Self { depth, alpha, beta, tried: 0, value: -INFINITE, best: None }
    }

    /// Takes in the value of a move.
    #[inline]
    pub(super) fn note(&mut self, point: Point, value: Value) {
        self.tried += 1;
        self.value = self.value.max(value);
        if value > self.alpha {
            (self.alpha, self.best) = (value, Some(point));
        }
    }

    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether the next move, whose promise lags the best by `lag`, is not worth trying.
    fn is_exhausted(&self, lag: i32) -> bool {
        let width = tuning::WIDTH_BASE + tuning::WIDTH_PER_FOUR_PLIES * self.depth / (4 * PLY);
        if value::is_loss(self.value) {
            return self.tried >= width + tuning::LOST_WIDTH;
        }
        self.tried >= width || lag > tuning::LAG_BASE + tuning::LAG_PER_PLY * self.depth / PLY
    }

    /// How much less deeply the next move is searched at first.
    pub(super) fn reduction(&self, lag: i32) -> i32 {
        let by_rank = tuning::REDUCTION_PER_DOUBLING * ((self.tried + 1).pow(2).ilog2() as i32) / 2;
        let by_lag = tuning::REDUCTION_PER_LAG * lag / weights::UNIT;
        let percent = 100 + tuning::REDUCTION_GROWTH * self.depth / PLY;
        let relief = if self.is_principal() { tuning::PRINCIPAL_RELIEF } else { 0 };
        ((by_rank + by_lag) * percent / 100 - relief).max(0)
    }
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        position: Position<'a>,
        tables: &'a mut Tables,
        meter: &'a mut Meter,
    ) -> Self {
        let Tables { tree: table, fours, .. } = tables;
        Self { position, moves: MoveStack::default(), table, fours, meter }
    }

    /// Plays a move, which counts as a node.
    #[inline]
    pub(super) fn play(&mut self, point: Point) -> Result<(), Spent> {
        self.position.visit(point, self.meter)
    }

    /// The mover's value: an upper bound if at most `alpha`, a lower bound if at least `beta`.
    ///
    /// Pruning makes all of that approximate, with two exceptions. A proved win above `alpha`
    /// can be forced within its plies, and a proved loss below `beta` cannot be put off longer.
    pub(super) fn search(&mut self, depth: i32, alpha: Value, beta: Value) -> Result<Value, Spent> {
        if let Some(value) = self.position.verdict() {
            return Ok(value);
        }
        let ply = self.position.ply();
        if ply >= MAX_PLY || self.position.has_empty_cells(0) {
            return Ok(DRAW);
        }
        // Without a verdict, nobody wins in fewer than three plies.
        let soonest = value::proved_win(ply + 3);
        if soonest <= alpha || -soonest >= beta {
            return Ok(if soonest <= alpha { alpha } else { beta });
        }
        if let Some(block) = self.position.forced_block() {
            self.play(block)?;
            let value = -self.search(depth, -beta, -alpha)?;
            self.position.undo();
            return Ok(value);
        }

        let (key, mut node) = (self.position.key(), Node::new(depth, alpha, beta));
        let known = self.table.get(key, ply);
        if depth <= 0 || !node.is_principal() {
            let usable = |entry: &Entry| entry.depth >= depth || entry.is_final();
            if let Some(entry) = known.filter(|entry| usable(entry) && entry.settles(alpha, beta)) {
                return Ok(entry.value);
            }
            if let Some(value) = self.prune(&node, known)? {
                return Ok(value);
            }
        }

        let hint = known.and_then(|entry| entry.best).filter(|&hint| self.position.is_empty(hint));
        self.expand(&mut node, hint)?;
        let bound = match node.value {
            value if value >= beta => Bound::AtLeast,
            value if value <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let entry = Entry { value: node.value, bound, depth, best: node.best.or(hint) };
        self.table.put(key, ply, entry);
        Ok(node.value)
    }

    /// A value for a node that is worth no move: a leaf, or one whose estimate is too far outside
    /// its window. Short of beta, it looks for a win by fours first.
    fn prune(&mut self, node: &Node, known: Option<Entry>) -> Result<Option<Value>, Spent> {
        let is_leaf = node.depth <= 0;
        if !is_leaf && (value::is_decisive(node.alpha) || value::is_decisive(node.beta)) {
            return Ok(None);
        }
        let estimate = self.estimate(known);
        let margin = |base: i32, per_ply: i32| base + per_ply * node.depth / PLY;
        let surplus = margin(tuning::SURPLUS_BASE, tuning::SURPLUS_PER_PLY);
        let deficit = margin(tuning::DEFICIT_BASE, tuning::DEFICIT_PER_PLY);
        let mut entry = Entry { value: estimate, bound: Bound::AtLeast, depth: 0, best: None };
        if estimate < node.beta + if is_leaf { 0 } else { surplus } {
            if !is_leaf && estimate + deficit > node.alpha {
                return Ok(None);
            }
            entry.bound = Bound::Exact;
            if let Some((four, value)) = self.win_by_fours()? {
                entry = Entry { value, bound: Bound::AtLeast, depth: 0, best: Some(four) };
            }
        }
        if known.is_none_or(|known| known.depth == 0) {
            self.table.put(self.position.key(), self.position.ply(), entry);
        }
        Ok(Some(entry.value))
    }

    /// The network's value, unless the table has it, or knows better.
    fn estimate(&mut self, known: Option<Entry>) -> Value {
        let Some(known) = known.filter(|entry| !value::is_decisive(entry.value)) else {
            return self.position.evaluate();
        };
        match known.bound {
            Bound::AtMost if known.depth > 0 => known.value.min(self.position.evaluate()),
            Bound::AtLeast if known.depth > 0 => known.value.max(self.position.evaluate()),
            _ => known.value,
        }
    }

    /// Tries the node's moves, `hint` first, and leaves its value as [`search`](Self::search)
    /// promises it.
    fn expand(&mut self, node: &mut Node, hint: Option<Point>) -> Result<(), Spent> {
        if let Some(hint) = hint {
            self.try_move(node, hint, 0)?;
        } else if let Some((four, value)) = self.win_by_fours()? {
            (node.value, node.best) = (value, Some(four));
            return Ok(());
        }
        if node.value >= node.beta {
            return Ok(());
        }
        let start = self.moves.top();
        let mut omitted = self.moves.generate(&self.position);
        self.moves.refine(start, &mut self.position);
        node.value = node.value.max(omitted.floor());
        let mut top_promise = None;
        while node.value < node.beta
            && let Some(next) = self.moves.pop_best(start)
        {
            let lag = *top_promise.get_or_insert(next.promise()) - next.promise();
            if node.is_exhausted(lag) {
                omitted = Omitted::Unknown;
                break;
            }
            if Some(next.point()) != hint {
                self.try_move(node, next.point(), node.reduction(lag))?;
            }
        }
        self.moves.discard(start);
        node.value = if node.value == -INFINITE { DRAW } else { omitted.settle(node.value) };
        Ok(())
    }

    /// Searches one move and updates the node. Any but the first must beat alpha in a narrow
    /// window, `reduction` less deep, before it gets a full search.
    pub(super) fn try_move(
        &mut self,
        node: &mut Node,
        point: Point,
        reduction: i32,
    ) -> Result<(), Spent> {
        let (depth, alpha) = (node.depth - self.cost(point), node.alpha);
        self.play(point)?;
        let mut value = INFINITE;
        if node.tried > 0 && reduction > 0 && depth > 0 {
            value = -self.search(depth - reduction, -alpha - 1, -alpha)?;
        }
        if value > alpha && node.tried > 0 && node.is_principal() {
            value = -self.search(depth, -alpha - 1, -alpha)?;
        }
        if value > alpha {
            value = -self.search(depth, -node.beta, -alpha)?;
        }
        self.position.undo();
        node.note(point, value);
        Ok(())
    }

    /// The depth that a move uses up.
    fn cost(&self, point: Point) -> i32 {
        let pattern = self.position.pattern(point, Role::Mover);
        if pattern.at_least(Threat::Four) {
            tuning::FOUR_COST
        } else if self.position.stance() == Stance::Defending {
            tuning::DEFENCE_COST
        } else if pattern.at_least(Threat::OpenThree) {
            tuning::THREE_COST
        } else {
            PLY
        }
    }
}
