//! Remembers bounds on the score of each position, under its whole key.

use super::position::{PositionKey, Value};
use crate::engine::bitboard::{Bitboard, mix};

/// With 64-bit sets, so many entries fill one line of the processor's cache.
const WAYS: usize = 3;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct TtEntry {
    lower: i8,
    upper: i8,
    /// The bit length of the nodes spent here. Zero marks a vacant slot.
    work: u8,
}

impl TtEntry {
    pub(super) const UNKNOWN: Self = Self { lower: i8::MIN, upper: i8::MAX, work: 0 };

    /// A bound that says whether the score reaches `target`.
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

/// It grows by a bucket for each new position, by linear hashing. So an easy position touches little
/// memory, and no step of growth keeps a search from its clock.
pub(super) struct TranspositionTable<C> {
    buckets: Vec<Bucket<C>>,
    max_buckets: usize,
    /// Covers the number of each bucket.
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
            // The room is only reserved. Where the system has less, the search makes do with that.
            let mut more = max_buckets - 1;
            while self.buckets.try_reserve_exact(more).is_err() {
                more /= 2;
            }
        }
    }

    /// Has no branch that depends on the bucket, so that one look-up need not wait for the last.
    #[inline]
    pub(super) fn probe(&self, key: PositionKey<C>) -> TtEntry {
        let Bucket { keys, entries } = &self.buckets[self.home(key)];
        (0..WAYS).fold(TtEntry::UNKNOWN, |found, way| {
            let differs = keys[way][0] ^ key[0] | keys[way][1] ^ key[1];
            std::hint::select_unpredictable(differs.is_empty(), entries[way], found)
        })
    }

    /// Records the answer that `nodes` gave for this goal. It may displace a cheaper position.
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

    /// Adds a bucket, which takes over its share of the one that stood in for it.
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
