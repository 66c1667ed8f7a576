//! The gravity solver's transposition table: a lower and an upper bound for each position.
//!
//! An entry holds the whole key of its position, so a hash collision cannot give a wrong result.

use super::position::{PositionKey, Value};
use crate::engine::bitboard::{Bitboard, mix};

/// The entries in a bucket. With `u64` bitboards, a bucket fills one cache line.
const WAYS: usize = 3;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct TtEntry {
    lower: i8,
    upper: i8,
    /// `floor(log2(nodes)) + 1` for the nodes spent here. The entry with the least work is replaced
    /// first. Zero marks a vacant slot.
    work: u8,
}

impl TtEntry {
    pub(super) const UNKNOWN: Self = Self { lower: i8::MIN, upper: i8::MAX, work: 0 };

    /// The stored bound, if it decides whether the value reaches `target`.
    #[inline]
    pub(super) fn cutoff(self, target: Value) -> Option<Value> {
        let (lower, upper) = (self.lower.into(), self.upper.into());
        if lower >= target { Some(lower) } else { (upper < target).then_some(upper) }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<C> {
    keys: [PositionKey<C>; WAYS],
    entries: [TtEntry; WAYS],
}

impl<C: Bitboard> Bucket<C> {
    /// No position has this key, since each has an empty cell.
    const VACANT: Self = Self { keys: [[C::EMPTY; 2]; WAYS], entries: [TtEntry::UNKNOWN; WAYS] };
}

/// The table grows by linear hashing, one bucket for each new position. So an easy position touches
/// little memory, and growing never causes a long pause.
pub(super) struct TranspositionTable<C> {
    buckets: Vec<Bucket<C>>,
    max_buckets: usize,
    /// The least `2^n - 1` that is at least the highest bucket index.
    mask: usize,
}

impl<C: Bitboard> TranspositionTable<C> {
    pub(super) fn new() -> Self {
        Self { buckets: vec![Bucket::VACANT], max_buckets: 1, mask: 0 }
    }

    /// Keeps the table under `bytes` from now on. Any change of the limit empties it.
    pub(super) fn set_memory(&mut self, bytes: usize) {
        let max_buckets = (bytes / size_of::<Bucket<C>>()).max(1);
        if max_buckets != self.max_buckets {
            *self = Self { max_buckets, ..Self::new() };
            // The memory is reserved, but not touched. If the system refuses, the table makes do
            // with less.
            let mut more = max_buckets - 1;
            while self.buckets.try_reserve_exact(more).is_err() {
                more /= 2;
            }
        }
    }

    /// Looks a position up. No branch depends on the bucket's contents, so consecutive probes can
    /// wait for memory at the same time.
    #[inline]
    pub(super) fn probe(&self, key: PositionKey<C>) -> TtEntry {
        let Bucket { keys, entries } = &self.buckets[self.home(key)];
        (0..WAYS).fold(TtEntry::UNKNOWN, |found, way| {
            let differs = keys[way][0] ^ key[0] | keys[way][1] ^ key[1];
            std::hint::select_unpredictable(differs.is_empty(), entries[way], found)
        })
    }

    /// Stores the `bound` that a search of `nodes` found for `target`. A new position replaces the
    /// entry with the least work in its bucket.
    #[inline]
    pub(super) fn store(&mut self, key: PositionKey<C>, target: Value, bound: Value, nodes: u64) {
        let home = self.home(key);
        let Bucket { keys, entries } = &mut self.buckets[home];
        let known = keys.iter().position(|&other| other == key);
        let way = known.or_else(|| (0..WAYS).min_by_key(|&way| entries[way].work)).unwrap_or(0);
        let entry = &mut entries[way];
        if known.is_none() {
            (keys[way], *entry) = (key, TtEntry::UNKNOWN);
        }
        if bound >= target {
            entry.lower = bound as i8;
        } else {
            entry.upper = bound as i8;
        }
        entry.work = entry.work.max(nodes.max(1).ilog2() as u8 + 1);
        if known.is_none() {
            self.grow();
        }
    }

    /// Adds a bucket, and moves into it the entries that now hash to it.
    fn grow(&mut self) {
        let new = self.buckets.len();
        if new == self.buckets.capacity() {
            return;
        }
        self.mask |= new;
        let (old, mut bucket) = (new & self.mask >> 1, Bucket::VACANT);
        let Bucket { keys, entries } = &mut self.buckets[old];
        for way in 0..WAYS {
            if hash(keys[way]) & self.mask == new {
                std::mem::swap(&mut keys[way], &mut bucket.keys[way]);
                std::mem::swap(&mut entries[way], &mut bucket.entries[way]);
            }
        }
        self.buckets.push(bucket);
    }

    #[inline]
    fn home(&self, key: PositionKey<C>) -> usize {
        let home = hash(key) & self.mask;
        std::hint::select_unpredictable(home < self.buckets.len(), home, home & self.mask >> 1)
    }
}

#[inline]
fn hash<C: Bitboard>([mover, opponent]: PositionKey<C>) -> usize {
    mix(mix(mover.folded()) ^ opponent.folded()) as usize
}
