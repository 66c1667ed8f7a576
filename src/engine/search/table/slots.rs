//! A word for each key, in memory that threads share without a lock.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::search::key::mix;

/// A larger table costs more in cache misses than it saves, at seconds a move.
const MAX_SLOTS: usize = 1 << 20;

/// A check and a word. The check is the exclusive or of the key and the word, so a slot that two
/// threads wrote half each matches no key.
type Slot = [AtomicU64; 2];

/// A new word replaces whatever its slot held. Clones share the slots.
#[derive(Clone, Default)]
pub(in crate::engine::search) struct Slots {
    words: Arc<Vec<AtomicU64>>,
    size: usize,
    /// Mixed into stored keys, so that words from before a [`clear`](Self::clear) match none.
    era: u64,
}

impl Slots {
    /// Settles on the size that fits `memory` bytes, lets go of slots of any other size, and
    /// returns the bytes that the new ones take.
    pub(super) fn limit(&mut self, memory: usize) -> usize {
        self.size = 1 << (memory / size_of::<Slot>()).clamp(1, MAX_SLOTS).ilog2();
        if 2 * self.size != self.words.len() {
            self.words = Arc::default();
        }
        self.size * size_of::<Slot>()
    }

    pub(super) fn allocate(&mut self) {
        if self.words.is_empty() {
            // Converted in place, plain zeros let the system hand out pages as they are used.
            self.words = Arc::new(vec![0; 2 * self.size].into_iter().map(AtomicU64::new).collect());
        }
    }

    pub(super) fn clear(&mut self) {
        self.era = mix(self.era);
    }

    #[inline]
    pub(in crate::engine::search) fn get(&self, key: u64) -> Option<u64> {
        let [check, word] = self.slot(key);
        let word = word.load(Relaxed);
        (check.load(Relaxed) ^ word == key ^ self.era).then_some(word)
    }

    #[inline]
    pub(in crate::engine::search) fn put(&self, key: u64, word: u64) {
        let slot = self.slot(key);
        slot[0].store(key ^ self.era ^ word, Relaxed);
        slot[1].store(word, Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> &Slot {
        let (slots, _) = self.words.as_chunks();
        &slots[key as usize & (slots.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_that_fight_over_a_slot_never_read_another_keys_word() {
        let mut slots = Slots::default();
        slots.limit(0);
        slots.allocate();
        std::thread::scope(|scope| {
            for key in [1, 2, 3] {
                let slots = slots.clone();
                scope.spawn(move || {
                    for _ in 0..50_000 {
                        slots.put(key, mix(key));
                        assert!(slots.get(key).is_none_or(|word| word == mix(key)));
                    }
                });
            }
        });
        slots.clone().put(4, 5);
        assert_eq!(slots.get(4), Some(5));
    }
}
