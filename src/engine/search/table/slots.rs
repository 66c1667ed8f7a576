//! A word for each key, in memory that threads share without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::engine::search::key::mix;

/// A larger table costs more in cache misses than it saves, at seconds a move.
const MAX_PAGES: usize = 1 << 12;
const PAGE_SLOTS: usize = 1 << 8;
/// With its place in the list, and the allocator's header.
const PAGE_BYTES: usize = PAGE_SLOTS * size_of::<Slot>() + 2 * size_of::<Page>();

/// A check and a word. The check is the exclusive or of the key and the word, so a slot that two
/// threads wrote half each matches no key.
type Slot = [AtomicU64; 2];
/// It is allocated at its first word, so a short search pays for no more than it uses.
type Page = OnceLock<Box<[Slot; PAGE_SLOTS]>>;

/// A new word replaces whatever its slot held. Clones share the slots.
#[derive(Clone, Default)]
pub(in crate::engine::search) struct Slots {
    pages: Arc<[Page]>,
    size: usize,
    /// Mixed into stored keys, so that words from before a [`clear`](Self::clear) match none.
    era: u64,
}

impl Slots {
    /// Settles on the size that fits `memory` bytes, lets go of slots of any other size, and
    /// returns the bytes that the new ones may take.
    pub(super) fn limit(&mut self, memory: usize) -> usize {
        self.size = 1 << (memory / PAGE_BYTES).clamp(1, MAX_PAGES).ilog2();
        if self.size != self.pages.len() {
            self.pages = Arc::default();
        }
        self.size * PAGE_BYTES
    }

    pub(super) fn allocate(&mut self) {
        if self.pages.is_empty() {
            self.pages = (0..self.size).map(|_| Page::new()).collect();
        }
    }

    pub(super) fn clear(&mut self) {
        self.era = mix(self.era);
    }

    #[inline]
    pub(in crate::engine::search) fn get(&self, key: u64) -> Option<u64> {
        let [check, word] = &self.page(key).get()?[key as usize % PAGE_SLOTS];
        let word = word.load(Relaxed);
        (check.load(Relaxed) ^ word == key ^ self.era).then_some(word)
    }

    #[inline]
    pub(in crate::engine::search) fn put(&self, key: u64, word: u64) {
        let blank = || Box::new([const { [AtomicU64::new(0), AtomicU64::new(0)] }; PAGE_SLOTS]);
        let slot = &self.page(key).get_or_init(blank)[key as usize % PAGE_SLOTS];
        slot[0].store(key ^ self.era ^ word, Relaxed);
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
    fn threads_that_fight_over_a_slot_never_read_another_keys_word() {
        let mut slots = Slots::default();
        slots.limit(0);
        slots.allocate();
        std::thread::scope(|scope| {
            for key in [1, 2, 3].map(|n| n << 32) {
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
