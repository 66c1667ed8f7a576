//! Remembers bounds on the score of each position, under its whole key.

use super::position::{Key, Score};
use crate::engine::bitboard::{Cells, mix};

/// With 64-bit sets, so many entries fill one line of the processor's cache.
const WAYS: usize = 3;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    lower: i8,
    upper: i8,
    /// The bit length of the nodes spent here. Zero marks a vacant slot.
    worth: u8,
}

impl Entry {
    pub(super) const UNKNOWN: Self = Self { lower: i8::MIN, upper: i8::MAX, worth: 0 };

    /// A bound that says whether the score reaches `goal`.
    #[inline]
    pub(super) fn answer(self, goal: Score) -> Option<Score> {
        let (lower, upper) = (self.lower.into(), self.upper.into());
        if lower >= goal { Some(lower) } else { (upper < goal).then_some(upper) }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<C> {
    keys: [Key<C>; WAYS],
    entries: [Entry; WAYS],
}

impl<C: Cells> Bucket<C> {
    /// No position has this key, since each has an empty cell.
    const VACANT: Self = Self { keys: [[C::NONE; 2]; WAYS], entries: [Entry::UNKNOWN; WAYS] };
}

/// It grows by a bucket for each new position, by linear hashing. So an easy position touches little
/// memory, and no step of growth keeps a search from its clock.
pub(super) struct Table<C> {
    buckets: Vec<Bucket<C>>,
    most_buckets: usize,
    /// Covers the number of each bucket.
    mask: usize,
}

impl<C: Cells> Table<C> {
    pub(super) fn new() -> Self {
        Self { buckets: vec![Bucket::VACANT], most_buckets: 1, mask: 0 }
    }

    /// Keeps the table under `bytes` from now on. Any change of the limit empties it.
    pub(super) fn limit_to(&mut self, bytes: usize) {
        let most_buckets = (bytes / size_of::<Bucket<C>>()).max(1);
        if most_buckets != self.most_buckets {
            *self = Self { most_buckets, ..Self::new() };
            // The room is only reserved. Where the system has less, the search makes do with that.
            let mut more = most_buckets - 1;
            while self.buckets.try_reserve_exact(more).is_err() {
                more /= 2;
            }
        }
    }

    /// Has no branch that depends on the bucket, so that one look-up need not wait for the last.
    #[inline]
    pub(super) fn get(&self, key: Key<C>) -> Entry {
        let Bucket { keys, entries } = &self.buckets[self.home(key)];
        (0..WAYS).fold(Entry::UNKNOWN, |found, way| {
            let differs = keys[way][0] ^ key[0] | keys[way][1] ^ key[1];
            std::hint::select_unpredictable(differs.is_empty(), entries[way], found)
        })
    }

    /// Records the answer that `nodes` gave for this goal. It may displace a cheaper position.
    #[inline]
    pub(super) fn put(&mut self, key: Key<C>, goal: Score, answer: Score, nodes: u64) {
        let home = self.home(key);
        let Bucket { keys, entries } = &mut self.buckets[home];
        let known = keys.iter().position(|&other| other == key);
        let way = known.or_else(|| (0..WAYS).min_by_key(|&way| entries[way].worth)).unwrap_or(0);
        let entry = &mut entries[way];
        if known.is_none() {
            (keys[way], *entry) = (key, Entry::UNKNOWN);
        }
        *(if answer >= goal { &mut entry.lower } else { &mut entry.upper }) = answer as i8;
        entry.worth = entry.worth.max(nodes.max(1).ilog2() as u8 + 1);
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
    fn home(&self, key: Key<C>) -> usize {
        let home = hash(key) & self.mask;
        std::hint::select_unpredictable(home < self.buckets.len(), home, home & self.mask >> 1)
    }
}

#[inline]
fn hash<C: Cells>([mover, waiter]: Key<C>) -> usize {
    mix(mix(mover.folded()) ^ waiter.folded()) as usize
}
