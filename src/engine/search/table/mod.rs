//! The transposition table: what earlier searches found, by position key.

use super::frame::Point;
use super::key::mix;
use super::value::{self, Value};

/// A larger table costs more in cache misses than it saves, at seconds a move.
const MAX_SLOTS: usize = 1 << 20;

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

/// A key and a packed entry. Plain integers let the system hand out zeroed pages as they are used.
type Slot = [u64; 2];

#[derive(Default)]
pub(super) struct Table {
    slots: Vec<Slot>,
    size: usize,
    /// Mixed into stored keys, so that entries from before a [`clear`](Tables::clear) match none.
    era: u64,
}

/// The tree's table, and a smaller one for wins by fours.
#[derive(Default)]
pub(super) struct Tables {
    pub(super) tree: Table,
    pub(super) fours: Table,
}

impl Tables {
    /// Settles on sizes that fit: `memory` bytes for the tree's, and a quarter more for the fours'.
    pub(super) fn limit(&mut self, memory: usize) {
        self.tree.limit(memory);
        self.fours.limit(self.tree.size * size_of::<Slot>() / 4);
    }

    /// Makes them ready for use. That can take milliseconds, so it waits until it is needed.
    pub(super) fn allocate(&mut self) {
        for table in [&mut self.tree, &mut self.fours] {
            if table.slots.is_empty() {
                table.slots = vec![[0; 2]; table.size];
            }
        }
    }

    /// Forgets every entry, without touching any.
    pub(super) fn clear(&mut self) {
        for table in [&mut self.tree, &mut self.fours] {
            table.era = mix(table.era);
        }
    }
}

impl Table {
    /// Settles on the size that fits `memory` bytes, and lets go of a table of any other size.
    fn limit(&mut self, memory: usize) {
        self.size = 1 << (memory / size_of::<Slot>()).clamp(1, MAX_SLOTS).ilog2();
        if self.size != self.slots.len() {
            self.slots = Vec::new();
        }
    }

    /// The entry for a position `ply` moves below the root.
    #[inline]
    pub(super) fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let [stored, fields] = self.slots[self.index(key)];
        let field = |n: u32| (fields >> (16 * n)) as u16;
        (stored == key ^ self.era).then(|| Entry {
            value: value::rebased((field(0) as i16).into(), -ply),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][usize::from(field(1))],
            depth: (field(2) as i16).into(),
            best: Some(Point(field(3))).filter(|&point| point != Point::default()),
        })
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, ply: i32, entry: Entry) {
        let value = value::rebased(entry.value, ply);
        let best = entry.best.unwrap_or_default();
        let fields = [value as u16, entry.bound as u16, entry.depth as u16, best.0];
        let packed = fields.iter().rev().fold(0, |packed, &field| packed << 16 | u64::from(field));
        let index = self.index(key);
        self.slots[index] = [key ^ self.era, packed];
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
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
