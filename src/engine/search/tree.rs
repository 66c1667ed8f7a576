//! Principal-variation search, selective by the fitted promise of each move.

use super::frame::Point;
use super::history::History;
use super::moves::{MoveStack, Omitted};
use super::node::Node;
use super::pattern::Threat;
use super::position::Position;
use super::table::{Bound, Claims, Entry, Table, Tables};
use super::tuning::{self, PLY};
use super::value::{self, DRAW, INFINITE, Value};
use super::weights::{Role, Stance};
use crate::engine::limits::{Aborted, SearchLimits};

/// No line is searched deeper, which bounds the recursion.
const MAX_PLY: i32 = 100;
/// Leaves go to the slots with this bit, so that their numbers crowd no deeper entry out.
const LEAF: u64 = 1;

/// One search of one position. After [`Aborted`], the position is left somewhere in the tree.
pub(super) struct Tree<'a> {
    pub(super) position: Position<'a>,
    pub(super) moves: MoveStack,
    history: History,
    pub(super) table: &'a mut Table,
    /// The table of the [`Chase`](super::chase::Chase).
    pub(super) fours: &'a mut Table,
    pub(super) limits: &'a mut SearchLimits,
    /// Where other threads search the same position.
    pub(super) claims: Option<&'a Claims>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        position: Position<'a>,
        tables: &'a mut Tables,
        limits: &'a mut SearchLimits,
    ) -> Self {
        let Tables { tree: table, fours, .. } = tables;
        let (moves, history) = (MoveStack::default(), History::default());
        Self { position, moves, history, table, fours, limits, claims: None }
    }

    /// Plays a move, which counts as a node.
    #[inline]
    pub(super) fn play(&mut self, point: Point) -> Result<(), Aborted> {
        self.position.visit(point, self.limits)
    }

    /// The mover's value: an upper bound if at most `alpha`, a lower bound if at least `beta`.
    ///
    /// Pruning makes all of that approximate, with two exceptions. A proved win above `alpha`
    /// can be forced within its plies, and a proved loss below `beta` cannot be put off longer.
    pub(super) fn search(
        &mut self,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Aborted> {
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

        let (mut node, known) = (Node::new(depth, alpha, beta), self.known());
        if depth <= 0 || !node.is_principal() {
            let usable = |entry: &Entry| entry.depth >= depth || entry.is_final();
            if let Some(entry) = known.filter(|entry| usable(entry) && entry.settles(alpha, beta)) {
                return Ok(entry.value);
            }
            if let Some(value) = self.prune(&node, known)? {
                return Ok(value);
            }
        }

        self.expand(&mut node, known)?;
        let bound = match node.value {
            value if value >= beta => Bound::AtLeast,
            value if value <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let best = node.best.or(known.and_then(|entry| entry.best));
        self.remember(Entry { value: node.value, bound, depth, best });
        Ok(node.value)
    }

    /// What the table holds of this position.
    #[inline]
    pub(super) fn known(&self) -> Option<Entry> {
        let (key, ply) = (self.position.key(), self.position.ply());
        self.table.get(key & !LEAF, ply).or_else(|| self.table.get(key | LEAF, ply))
    }

    #[inline]
    pub(super) fn remember(&mut self, entry: Entry) {
        let key = self.position.key() & !LEAF | if entry.depth > 0 { 0 } else { LEAF };
        self.table.put(key, self.position.ply(), entry);
    }

    /// Tries the node's moves, the table's first, and leaves its value as [`search`](Self::search)
    /// promises it.
    fn expand(&mut self, node: &mut Node, known: Option<Entry>) -> Result<(), Aborted> {
        let hint = known.and_then(|entry| entry.best).filter(|&hint| self.position.is_empty(hint));
        let fours_failed = known.is_some_and(|entry| entry.bound != Bound::AtLeast);
        if hint.is_none() && node.depth > 2 * PLY {
            node.depth -= tuning::UNHINTED_COST;
        }
        if let Some(hint) = hint {
            self.try_move(node, hint, 0)?;
        } else if !fours_failed && let Some((four, value)) = self.win_by_fours()? {
            (node.value, node.best) = (value, Some(four));
            return Ok(());
        }
        if node.value >= node.beta {
            return Ok(());
        }
        let start = self.moves.top();
        let mut omitted = self.moves.generate(&self.position);
        let ply = self.position.ply();
        self.moves.refine(start, &mut self.position, |point| self.history.bonus(ply, point));
        node.value = node.value.max(omitted.floor());
        let (mut top_promise, mut put_off) = (None, Vec::new());
        while node.value < node.beta
            && let Some(next) = self.moves.pop_best(start)
        {
            let lag = *top_promise.get_or_insert(next.promise()) - next.promise();
            if node.is_exhausted(lag) {
                omitted = Omitted::Unknown;
                break;
            }
            if Some(next.point()) == hint {
                continue;
            }
            if node.tried > 0 && self.is_claimed(next.point()) {
                put_off.push((next.point(), node.reduction(lag)));
                node.tried += 1;
            } else {
                self.try_move(node, next.point(), node.reduction(lag))?;
                self.history.note(ply, next.point(), node.depth, node.value >= node.beta);
            }
        }
        self.moves.discard(start);
        // By now the thread that claimed them has mostly left their values in the table.
        for (point, reduction) in put_off {
            if node.value < node.beta {
                self.try_move(node, point, reduction)?;
            }
        }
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
    ) -> Result<(), Aborted> {
        let (depth, alpha) = (node.depth - self.cost(point), node.alpha);
        self.play(point)?;
        let (key, mut value) = (self.position.key(), INFINITE);
        let claims = self.claims.filter(|_| depth > 0).inspect(|claims| claims.claim(key));
        if node.tried > 0 && reduction > 0 && depth > 0 {
            value = -self.search(depth - reduction, -alpha - 1, -alpha)?;
        }
        if value > alpha && node.tried > 0 && node.is_principal() {
            value = -self.search(depth, -alpha - 1, -alpha)?;
        }
        if value > alpha {
            value = -self.search(depth, -node.beta, -alpha)?;
        }
        claims.inspect(|claims| claims.release(key));
        self.position.undo();
        node.note(point, value);
        Ok(())
    }

    /// Whether another thread is searching this move.
    fn is_claimed(&self, point: Point) -> bool {
        self.claims.is_some_and(|claims| claims.holds(self.position.key_with(point)))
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
