//! Null-window negamax for one question: does the mover's value reach a target?

use super::claimeven;
use super::position::{BitPosition, Layout, PositionKey, Value};
use super::tt::{TranspositionTable, TtEntry};
use crate::engine::bitboard::{Bitboard, CellIndex};
use crate::engine::limits::{Aborted, SearchLimits};

/// A position and its mirror image share a table entry while less than `1 / MIRROR_DIVISOR` of the
/// board is full. Later, a search seldom meets both.
const MIRROR_DIVISOR: usize = 3;

// The terms of `priority`. They are fitted to the node counts of random openings, and affect the
// speed but never a result.

/// The move makes a threat that has to be blocked at once.
const FORCING: i32 = 180;
/// For each other new threat: in a row of the mover's parity, and in any other row.
const THREAT: [i32; 2] = [128, 80];
/// The move is in a column that holds a threat of the mover's, higher up.
const OWN_THREAT_COLUMN: i32 = 30;
/// The move is just under such a threat, which lets the opponent block it.
const UNDER_OWN_THREAT: i32 = -70;
/// For each window that holds the cell.
const WINDOW: i32 = 4;
/// For each cell above it. Filling a column leaves fewer moves to search.
const HEADROOM: i32 = -3;

/// A position that needs a search: the mover has a choice, and no rule gives the answer.
#[derive(Clone, Copy)]
struct Node<C> {
    position: BitPosition<C>,
    target: Value,
    key: PositionKey<C>,
}

/// Where a move leads, once the forced moves after it have been made.
enum Resolution<C> {
    /// A bound on the value, for the player who moved.
    Solved(Value),
    /// A node to search, and the sign that turns its value into that of the player who moved.
    Unsolved(Node<C>, Value),
}

/// A move of a node that is being searched.
#[derive(Clone, Copy)]
struct Child<C> {
    node: Node<C>,
    sign: Value,
    entry: TtEntry,
    /// Its place in the move ordering. It is `None` once the move has been answered.
    priority: Option<i32>,
}

/// One run of the search.
pub(super) struct Negamax<'a, C, const CLASSIC: bool> {
    pub(super) layout: &'a Layout<C, CLASSIC>,
    table: &'a mut TranspositionTable<C>,
    limits: &'a mut SearchLimits,
    /// A stack that holds the children of every node from the root down.
    moves: Vec<Child<C>>,
    /// The node count at which the current call of `test_move` gives up.
    pause_at: u64,
}

impl<'a, C: Bitboard, const CLASSIC: bool> Negamax<'a, C, CLASSIC> {
    pub(super) fn new(
        layout: &'a Layout<C, CLASSIC>,
        table: &'a mut TranspositionTable<C>,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { layout, table, limits, moves: Vec::new(), pause_at: 0 }
    }

    /// The most memory that a search takes beside its table.
    pub(super) fn bytes(layout: &Layout<C, CLASSIC>) -> usize {
        layout.cell_count() * layout.bottom.count() as usize * size_of::<Child<C>>()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.limits.nodes()
    }

    /// Tests the move on `cell` against `target`, and returns a bound as `search_node` does, for
    /// the player who makes the move. It must be a safe move that does not end the game.
    ///
    /// The result is `None` if `nodes` do not suffice. Calling it again resumes the work, as far as
    /// the table has kept it.
    pub(super) fn test_move(
        &mut self,
        position: &BitPosition<C>,
        cell: CellIndex,
        target: Value,
        nodes: u64,
    ) -> Result<Option<Value>, Aborted> {
        self.limits.tick()?;
        self.pause_at = self.nodes().saturating_add(nodes);
        self.moves.clear();
        match self.resolve(position.after(self.layout, C::single(cell)), target) {
            Resolution::Solved(value) => Ok(Some(value)),
            Resolution::Unsolved(node, sign) => match self.search_node(&node) {
                Ok(value) => Ok(Some(sign * value)),
                Err(Aborted) => self.limits.check().map(|()| None),
            },
        }
    }

    /// Decides whether the mover's value reaches the node's target. The answer is a fail-soft
    /// bound:
    ///
    /// - if `answer >= target`, then `value >= answer`;
    /// - if `answer < target`, then `value <= answer`.
    ///
    /// The mover must have no immediate win, which holds because only safe moves are made. The
    /// search fails at the limits or at `pause_at`, and then stores nothing unfinished.
    fn search_node(&mut self, node: &Node<C>) -> Result<Value, Aborted> {
        if let Some(value) = self.table.probe(node.key).cutoff(node.target) {
            return Ok(value);
        }
        let (started, base) = (self.nodes(), self.moves.len());
        if started >= self.pause_at {
            return Err(Aborted);
        }
        self.limits.tick()?;
        let value = self.search_children(&node.position, node.target)?;
        self.moves.truncate(base);
        self.table.store(node.key, node.target, value, self.nodes() - started);
        Ok(value)
    }

    /// Tries the moves until one reaches `target`, with the cheapest means first.
    #[inline]
    fn search_children(
        &mut self,
        position: &BitPosition<C>,
        target: Value,
    ) -> Result<Value, Aborted> {
        let (base, mut best) = (self.moves.len(), -position.empty_count);
        // 1. Apply the rules that need no search to every move.
        for cell in position.safe_moves(self.layout).iter() {
            let next = position.after(self.layout, C::single(cell));
            match self.resolve(next, target) {
                Resolution::Solved(value) if value >= target => return Ok(value),
                Resolution::Solved(value) => best = best.max(value),
                Resolution::Unsolved(node, sign) => {
                    let priority = Some(priority(self.layout, position, cell, &next));
                    self.moves.push(Child { node, sign, entry: TtEntry::UNKNOWN, priority });
                }
            }
        }
        // 2. Enhanced transposition cutoff: probe the table for every child. The probes have a loop
        //    of their own, so that their cache misses overlap.
        for next in &mut self.moves[base..] {
            next.entry = self.table.probe(next.node.key);
        }
        for next in &mut self.moves[base..] {
            if let Some(value) = next.entry.cutoff(next.node.target) {
                (best, next.priority) = (best.max(next.sign * value), None);
            }
        }
        // 3. Search the remaining children, the highest priority first.
        while best < target
            && let Some(next) = self.moves[base..].iter_mut().max_by_key(|next| next.priority)
            && next.priority.take().is_some()
        {
            let Child { node, sign, .. } = *next;
            best = best.max(sign * self.search_node(&node)?);
        }
        Ok(best)
    }

    /// Makes any forced moves, and applies the rules that need no search. `position` follows a safe
    /// move, and `target` is that of the player who made it.
    #[inline(always)]
    fn resolve(&self, mut position: BitPosition<C>, target: Value) -> Resolution<C> {
        let (layout, mut target, mut sign) = (self.layout, 1 - target, -1);
        loop {
            let moves = position.safe_moves(layout);
            if moves.is_empty() {
                return Resolution::Solved(sign * (1 - position.empty_count));
            }
            let (lower, upper) = position.quiet_bounds();
            if lower >= target || upper < target {
                return Resolution::Solved(sign * if lower >= target { lower } else { upper });
            }
            if moves.has_several() {
                break;
            }
            (position, target, sign) = (position.after(layout, moves), 1 - target, -sign);
        }
        if let Some(upper_bound) = claimeven::upper_bound(layout, &position, target) {
            return Resolution::Solved(sign * upper_bound);
        }
        let mut key = position.key(layout);
        if (layout.cell_count() - position.empty_count as usize) * MIRROR_DIVISOR
            < layout.cell_count()
        {
            key = key.min(key.map(|cells| layout.mirrored(cells)));
        }
        Resolution::Unsolved(Node { position, target, key }, sign)
    }
}

/// Move ordering: a move with a higher priority is searched sooner. The move on `cell` leads from
/// `position` to `next`.
#[inline]
pub(super) fn priority<C: Bitboard, const CLASSIC: bool>(
    layout: &Layout<C, CLASSIC>,
    position: &BitPosition<C>,
    cell: CellIndex,
    next: &BitPosition<C>,
) -> i32 {
    let info = layout.cell_info(cell);
    let mut priority = WINDOW * i32::from(info.windows) + HEADROOM * i32::from(info.headroom);
    let own = position.mover_threats & info.column;
    if !own.is_empty() {
        priority +=
            if own.intersects(next.playable) { UNDER_OWN_THREAT } else { OWN_THREAT_COLUMN };
    }
    let new = next.opponent_threats & !position.mover_threats;
    if !new.is_empty() {
        let rows = if position.empty_count % 2 == 1 { layout.even_rows } else { !layout.even_rows };
        let among = |rows: C| (new & !next.playable & rows).count().cast_signed();
        priority += THREAT[0] * among(rows) + THREAT[1] * among(!rows);
        priority += FORCING * i32::from(new.intersects(next.playable));
    }
    priority
}
