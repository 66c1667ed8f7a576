//! The transposition table: what earlier searches found, by position key.

mod claims;
mod slots;

pub(super) use self::claims::Claims;
pub(super) use self::slots::Slots;
use super::frame::Point;
use super::value::{self, Value};

/// How an entry's value stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Point>,
}

/// Clones share their entries, so each thread holds one.
#[derive(Clone, Default)]
pub(super) struct Table(Slots);

#[derive(Clone, Default)]
pub(super) struct Tables {
    pub(super) tree: Table,
    /// Where fours fail, and each step of the wins that were proved by fours or by threats.
    pub(super) fours: Table,
    /// The prover's work in progress.
    pub(super) standings: Slots,
}

impl Tables {
    /// Settles on sizes that fit `memory` bytes together.
    pub(super) fn limit(&mut self, memory: usize) {
        let tree = self.tree.0.limit(memory / 2);
        let fours = self.fours.0.limit(tree / 4);
        self.standings.limit(memory.saturating_sub(tree + fours));
    }

    /// Makes them ready for use. It waits until a search needs them.
    pub(super) fn allocate(&mut self) {
        self.all().into_iter().for_each(Slots::allocate);
    }

    /// Forgets every entry, without touching any.
    pub(super) fn clear(&mut self) {
        self.all().into_iter().for_each(Slots::clear);
    }

    fn all(&mut self) -> [&mut Slots; 3] {
        [&mut self.tree.0, &mut self.fours.0, &mut self.standings]
    }
}

impl Table {
    /// The entry for a position `ply` moves below the root.
    #[inline]
    pub(super) fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let fields = self.0.get(key)?;
        let field = |n: u32| (fields >> (16 * n)) as u16;
        Some(Entry {
            value: value::rebased((field(0) as i16).into(), -ply),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][usize::from(field(1))],
            depth: (field(2) as i16).into(),
            best: Some(Point(field(3))).filter(|&point| point != Point::default()),
        })
    }

    /// The move and the value of the mover's win, if the entry holds one.
    pub(super) fn win(&self, key: u64, ply: i32) -> Option<(Point, Value)> {
        let entry = self.get(key, ply).filter(|entry| entry.value > 0 && entry.is_final())?;
        Some((entry.best?, entry.value))
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, ply: i32, entry: Entry) {
        let value = value::rebased(entry.value, ply);
        let best = entry.best.unwrap_or_default();
        let fields = [value as u16, entry.bound as u16, entry.depth as u16, best.0];
        let packed = fields.iter().rev().fold(0, |packed, &field| packed << 16 | u64::from(field));
        self.0.put(key, packed);
    }
}

impl Entry {
    /// Whether the value answers a search between `alpha` and `beta`, given enough depth.
    #[inline]
    pub(super) fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::AtMost => self.value <= alpha,
            Bound::AtLeast => self.value >= beta,
            Bound::Exact => true,
        }
    }

    /// Whether it records a win or a loss, which holds at any depth.
    #[inline]
    pub(super) fn is_final(&self) -> bool {
        let against = if self.value > 0 { Bound::AtMost } else { Bound::AtLeast };
        value::is_decisive(self.value) && self.bound != against
    }
}
