//! Principal-variation search, selective by the fitted promise of each move.

use super::frame::Point;
use super::history::History;
use super::movepick::{MovePicker, Omitted};
use super::nnue::weights::POLICY_SCALE;
use super::params::{self, PLY};
use super::patterns::{Side, Stance, Threat};
use super::position::Position;
use super::smp::BusyTable;
use super::tt::{Bound, HashTables, TranspositionTable, TtEntry};
use super::value::{self, DRAW, INFINITE, Value};
use crate::engine::limits::{Aborted, SearchLimits};

/// No line is searched deeper, which bounds the recursion.
const MAX_PLY: i32 = 100;
/// Leaves go to the slots with this bit, so that their numbers crowd no deeper entry out.
const LEAF: u64 = 1;

/// One search of one position. After [`Aborted`], the position is left somewhere in the tree.
pub(crate) struct Searcher<'a> {
    pub(crate) position: Position<'a>,
    pub(crate) moves: MovePicker,
    history: History,
    pub(crate) table: &'a mut TranspositionTable,
    /// The table of the [`VcfSolver`](super::chase::VcfSolver).
    pub(crate) fours: &'a mut TranspositionTable,
    pub(crate) limits: &'a mut SearchLimits,
    /// Where other threads search the same position.
    pub(crate) claims: Option<&'a BusyTable>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(
        position: Position<'a>,
        tables: &'a mut HashTables,
        limits: &'a mut SearchLimits,
    ) -> Self {
        let HashTables { tt: table, vcf_tt: fours, .. } = tables;
        let (moves, history) = (MovePicker::default(), History::default());
        Self { position, moves, history, table, fours, limits, claims: None }
    }

    /// Plays a move, which counts as a node.
    #[inline]
    pub(crate) fn play(&mut self, point: Point) -> Result<(), Aborted> {
        self.position.play_counted(point, self.limits)
    }

    /// The mover's value: an upper bound if at most `alpha`, a lower bound if at least `beta`.
    ///
    /// Pruning makes all of that approximate, with two exceptions. A proved win above `alpha`
    /// can be forced within its plies, and a proved loss below `beta` cannot be put off longer.
    pub(crate) fn search(
        &mut self,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Aborted> {
        if let Some(value) = self.position.static_win_check() {
            return Ok(value);
        }
        let ply = self.position.ply();
        if ply >= MAX_PLY || self.position.empty_count_is(0) {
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
        if depth <= 0 || !node.is_pv() {
            let usable = |entry: &TtEntry| entry.depth >= depth || entry.is_decisive_bound();
            if let Some(entry) =
                known.filter(|entry| usable(entry) && entry.allows_cutoff(alpha, beta))
            {
                return Ok(entry.value);
            }
            if let Some(value) = self.prune(&node, known)? {
                return Ok(value);
            }
        }

        self.expand(&mut node, known)?;
        let bound = match node.value {
            value if value >= beta => Bound::Lower,
            value if value <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let best = node.best.or(known.and_then(|entry| entry.best_move));
        self.remember(TtEntry { value: node.value, bound, depth, best_move: best });
        Ok(node.value)
    }

    /// What the table holds of this position.
    #[inline]
    pub(crate) fn known(&self) -> Option<TtEntry> {
        let (key, ply) = (self.position.key(), self.position.ply());
        self.table.get(key & !LEAF, ply).or_else(|| self.table.get(key | LEAF, ply))
    }

    #[inline]
    pub(crate) fn remember(&mut self, entry: TtEntry) {
        let key = self.position.key() & !LEAF | if entry.depth > 0 { 0 } else { LEAF };
        self.table.put(key, self.position.ply(), entry);
    }

    /// Tries the node's moves, the table's first, and leaves its value as [`search`](Self::search)
    /// promises it.
    fn expand(&mut self, node: &mut Node, known: Option<TtEntry>) -> Result<(), Aborted> {
        let hint =
            known.and_then(|entry| entry.best_move).filter(|&hint| self.position.is_empty(hint));
        let fours_failed = known.is_some_and(|entry| entry.bound != Bound::Lower);
        if hint.is_none() && node.depth > 2 * PLY {
            node.depth -= params::UNHINTED_COST;
        }
        if let Some(hint) = hint {
            self.try_move(node, hint, 0)?;
        } else if !fours_failed && let Some((four, value)) = self.quick_vcf()? {
            (node.value, node.best) = (value, Some(four));
            return Ok(());
        }
        if node.value >= node.beta {
            return Ok(());
        }
        let start = self.moves.len();
        let mut omitted = self.moves.generate(&self.position);
        let ply = self.position.ply();
        self.moves
            .score_with_policy(start, &mut self.position, |point| self.history.bonus(ply, point));
        node.value = node.value.max(omitted.initial_value());
        let (mut top_promise, mut put_off) = (None, Vec::new());
        while node.value < node.beta
            && let Some(next) = self.moves.next(start)
        {
            let policy_gap = *top_promise.get_or_insert(next.policy()) - next.policy();
            if node.should_prune_late_move(policy_gap) {
                omitted = Omitted::Unknown;
                break;
            }
            if Some(next.point()) == hint {
                continue;
            }
            if node.tried > 0 && self.is_claimed(next.point()) {
                put_off.push((next.point(), node.reduction(policy_gap)));
                node.tried += 1;
            } else {
                self.try_move(node, next.point(), node.reduction(policy_gap))?;
                self.history.note(ply, next.point(), node.depth, node.value >= node.beta);
            }
        }
        self.moves.truncate(start);
        // By now the thread that claimed them has mostly left their values in the table.
        for (point, reduction) in put_off {
            if node.value < node.beta {
                self.try_move(node, point, reduction)?;
            }
        }
        node.value = if node.value == -INFINITE { DRAW } else { omitted.final_value(node.value) };
        Ok(())
    }

    /// Searches one move and updates the node. Any but the first must beat alpha in a narrow
    /// window, `reduction` less deep, before it gets a full search.
    pub(crate) fn try_move(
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
        if value > alpha && node.tried > 0 && node.is_pv() {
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
        self.claims.is_some_and(|claims| claims.holds(self.position.key_after_move(point)))
    }

    /// The depth that a move uses up.
    fn cost(&self, point: Point) -> i32 {
        let pattern = self.position.pattern(point, Side::Us);
        if pattern.at_least(Threat::Four) {
            params::FOUR_COST
        } else if self.position.stance() == Stance::Defending {
            params::DEFENCE_COST
        } else if pattern.at_least(Threat::OpenThree) {
            params::THREE_COST
        } else {
            PLY
        }
    }

    /// The value of such a node, which a leaf always is: its estimate, unless that is short of
    /// beta and fours win. There must be no verdict and no forced block.
    #[inline]
    pub(crate) fn prune(
        &mut self,
        node: &Node,
        known: Option<TtEntry>,
    ) -> Result<Option<Value>, Aborted> {
        let is_leaf = node.depth <= 0;
        if !is_leaf && (value::is_decisive(node.alpha) || value::is_decisive(node.beta)) {
            return Ok(None);
        }
        let estimate = self.estimate(known);
        let margin = |base, per_ply| if is_leaf { 0 } else { base + per_ply * node.depth / PLY };
        let surplus = margin(params::SURPLUS_BASE, params::SURPLUS_PER_PLY);
        let deficit = margin(params::DEFICIT_BASE, params::DEFICIT_PER_PLY);
        let mut entry = TtEntry { value: estimate, bound: Bound::Lower, depth: 0, best_move: None };
        if estimate - surplus < node.beta {
            if !is_leaf && estimate + deficit > node.alpha {
                return Ok(None);
            }
            match self.quick_vcf()? {
                Some((four, value)) => (entry.value, entry.best_move) = (value, Some(four)),
                None => entry.bound = Bound::Exact,
            }
        }
        self.remember(entry);
        Ok(Some(entry.value))
    }

    /// The network's value, unless the table has it, or knows better.
    #[inline]
    fn estimate(&mut self, known: Option<TtEntry>) -> Value {
        let Some(known) = known.filter(|entry| !value::is_decisive(entry.value)) else {
            return self.position.evaluate();
        };
        match known.bound {
            Bound::Upper if known.depth > 0 => known.value.min(self.position.evaluate()),
            Bound::Lower if known.depth > 0 => known.value.max(self.position.evaluate()),
            _ => known.value,
        }
    }
}

/// A node whose moves are being tried.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) depth: i32,
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
    /// How many moves have been tried.
    pub(crate) tried: i32,
    pub(crate) value: Value,
    /// The move that last raised alpha.
    pub(crate) best: Option<Point>,
}

impl Node {
    pub(crate) fn new(depth: i32, alpha: Value, beta: Value) -> Self {
        Self { depth, alpha, beta, tried: 0, value: -INFINITE, best: None }
    }

    /// Takes in the value of a move.
    #[inline]
    pub(crate) fn note(&mut self, point: Point, value: Value) {
        self.tried += 1;
        self.value = self.value.max(value);
        if value > self.alpha {
            (self.alpha, self.best) = (value, Some(point));
        }
    }

    pub(crate) fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether the next move, whose promise lags the best by `policy_gap`, is not worth trying.
    pub(crate) fn should_prune_late_move(&self, policy_gap: i32) -> bool {
        let width = params::WIDTH_BASE + params::WIDTH_PER_FOUR_PLIES * self.depth / (4 * PLY);
        if value::is_loss(self.value) {
            return self.tried >= width + params::LOST_WIDTH;
        }
        self.tried >= width
            || policy_gap > params::LAG_BASE + params::LAG_PER_PLY * self.depth / PLY
    }

    /// How much less deeply the next move is searched at first.
    pub(crate) fn reduction(&self, policy_gap: i32) -> i32 {
        let by_rank = params::REDUCTION_PER_DOUBLING * ((self.tried + 1).pow(2).ilog2() as i32) / 2;
        let by_lag = params::REDUCTION_PER_LAG * policy_gap / POLICY_SCALE;
        let percent = 100 + params::REDUCTION_GROWTH * self.depth / PLY;
        let relief = if self.is_pv() { params::PRINCIPAL_RELIEF } else { 0 };
        ((by_rank + by_lag) * percent / 100 - relief).max(0)
    }
}
