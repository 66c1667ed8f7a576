//! The transposition table (TT), which holds what earlier searches found by Zobrist key, and the
//! hash tables of the VCF and VCT solvers. All threads share them without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::frame::Point;
use super::value::{self, Value};
use super::zobrist::hash64;

/// The three tables of the search. Clones share their entries, so each thread holds one.
#[derive(Clone, Default)]
pub(crate) struct HashTables {
    /// The table of the alpha-beta search.
    pub(crate) tt: TranspositionTable,
    /// The positions that have no VCF, and each step of every VCF and VCT that has been proved.
    pub(crate) vcf_tt: TranspositionTable,
    /// The proof numbers of the VCT solver.
    pub(crate) vct_table: LocklessTable,
}

impl HashTables {
    /// Chooses sizes that fit in `memory` bytes together.
    pub(crate) fn set_memory_limit(&mut self, memory: usize) {
        let tt_bytes = self.tt.0.set_memory_limit(memory / 2);
        let vcf_bytes = self.vcf_tt.0.set_memory_limit(tt_bytes / 4);
        self.vct_table.set_memory_limit(memory.saturating_sub(tt_bytes + vcf_bytes));
    }

    /// Makes the tables ready for use. It is not called until a search needs them.
    pub(crate) fn allocate(&mut self) {
        self.all().into_iter().for_each(LocklessTable::allocate);
    }

    /// Forgets every entry, in constant time.
    pub(crate) fn clear(&mut self) {
        self.all().into_iter().for_each(LocklessTable::clear);
    }

    fn all(&mut self) -> [&mut LocklessTable; 3] {
        [&mut self.tt.0, &mut self.vcf_tt.0, &mut self.vct_table]
    }
}

/// A [`TtEntry`] for each key, packed into one word of four 16-bit fields.
///
/// A stored win or loss counts its plies from its own position, so that it holds at any ply.
#[derive(Clone, Default)]
pub(crate) struct TranspositionTable(LocklessTable);

impl TranspositionTable {
    /// The entry for a position that is `ply` moves from the root.
    #[inline]
    pub(crate) fn probe(&self, key: u64, ply: i32) -> Option<TtEntry> {
        let fields = self.0.get(key)?;
        let field = |n: u32| (fields >> (16 * n)) as u16;
        let best_move = Point(field(3));
        Some(TtEntry {
            value: value::shift_plies((field(0) as i16).into(), -ply),
            bound: [Bound::Upper, Bound::Lower, Bound::Exact][usize::from(field(1))],
            depth: (field(2) as i16).into(),
            best_move: (best_move != Point::default()).then_some(best_move),
        })
    }

    /// The move and the value of a win for the side to move, if the entry holds one.
    pub(crate) fn probe_win(&self, key: u64, ply: i32) -> Option<(Point, Value)> {
        let entry =
            self.probe(key, ply).filter(|entry| entry.value > 0 && entry.is_decisive_bound())?;
        Some((entry.best_move?, entry.value))
    }

    #[inline]
    pub(crate) fn store(&mut self, key: u64, ply: i32, entry: TtEntry) {
        let value = value::shift_plies(entry.value, ply);
        let best_move = entry.best_move.unwrap_or_default();
        let fields = [value as u16, entry.bound as u16, entry.depth as u16, best_move.0];
        let packed = fields.iter().rev().fold(0, |packed, &field| packed << 16 | u64::from(field));
        self.0.put(key, packed);
    }
}

/// What a search to `depth` found in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TtEntry {
    pub(crate) value: Value,
    pub(crate) bound: Bound,
    pub(crate) depth: i32,
    pub(crate) best_move: Option<Point>,
}

impl TtEntry {
    /// Whether the value answers a search between `alpha` and `beta`, if the depth is enough.
    #[inline]
    pub(crate) fn allows_cutoff(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }

    /// Whether the entry shows a win or a loss. That holds at any depth.
    #[inline]
    pub(crate) fn is_decisive_bound(&self) -> bool {
        let useless_bound = if self.value > 0 { Bound::Upper } else { Bound::Lower };
        value::is_decisive(self.value) && self.bound != useless_bound
    }
}

/// Whether an entry's value is an upper bound on the true value, a lower bound, or exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Upper,
    Lower,
    Exact,
}

/// At a few seconds a move, a larger table costs more in cache misses than it saves.
const MAX_PAGES: usize = 1 << 12;
const PAGE_SLOTS: usize = 1 << 8;
/// The bytes of a page, with its pointer and the allocator's header.
const PAGE_BYTES: usize = PAGE_SLOTS * size_of::<Slot>() + 2 * size_of::<Page>();

/// `[key ^ word, word]`. If two threads have each written one half, the slot matches no key.
type Slot = [AtomicU64; 2];

/// A page is allocated at its first write, so a short search pays only for what it uses.
type Page = OnceLock<Box<[Slot; PAGE_SLOTS]>>;

/// A hash table of 64-bit words. A new word always replaces the old one in its slot. Clones share
/// the slots.
#[derive(Clone, Default)]
pub(crate) struct LocklessTable {
    pages: Arc<[Page]>,
    page_count: usize,
    /// XORed into every key, so that words from before a [`clear`](Self::clear) match none.
    generation: u64,
}

impl LocklessTable {
    /// Chooses the size that fits in `memory` bytes, and returns the bytes that it may take. If the
    /// size changes, the entries are dropped.
    fn set_memory_limit(&mut self, memory: usize) -> usize {
        self.page_count = 1 << (memory / PAGE_BYTES).clamp(1, MAX_PAGES).ilog2();
        if self.page_count != self.pages.len() {
            self.pages = Arc::default();
        }
        self.page_count * PAGE_BYTES
    }

    fn allocate(&mut self) {
        if self.pages.is_empty() {
            self.pages = (0..self.page_count).map(|_| Page::new()).collect();
        }
    }

    fn clear(&mut self) {
        self.generation = hash64(self.generation);
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<u64> {
        let [check, word] = &self.page(key).get()?[key as usize % PAGE_SLOTS];
        let word = word.load(Relaxed);
        (check.load(Relaxed) ^ word == key ^ self.generation).then_some(word)
    }

    #[inline]
    pub(crate) fn put(&self, key: u64, word: u64) {
        let empty_page =
            || Box::new([const { [AtomicU64::new(0), AtomicU64::new(0)] }; PAGE_SLOTS]);
        let slot = &self.page(key).get_or_init(empty_page)[key as usize % PAGE_SLOTS];
        slot[0].store(key ^ self.generation ^ word, Relaxed);
        slot[1].store(word, Relaxed);
    }

    #[inline]
    fn page(&self, key: u64) -> &Page {
        &self.pages[(key as usize / PAGE_SLOTS) & (self.pages.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_that_share_a_slot_never_read_another_keys_word() {
        let mut table = LocklessTable::default();
        table.set_memory_limit(0);
        table.allocate();
        std::thread::scope(|scope| {
            for key in [1, 2, 3].map(|n| n << 32) {
                let table = table.clone();
                scope.spawn(move || {
                    for _ in 0..50_000 {
                        table.put(key, hash64(key));
                        assert!(table.get(key).is_none_or(|word| word == hash64(key)));
                    }
                });
            }
        });
        table.clone().put(4, 5);
        assert_eq!(table.get(4), Some(5));
    }
}
