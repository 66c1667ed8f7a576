//! The positions that threads are searching right now, so that another can try other moves first.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Far more than the paths of a few threads hold. A claim that is overwritten costs only time.
const PLACES: usize = 1024;
pub(crate) struct BusyTable(Box<[AtomicU64]>);

impl BusyTable {
    pub(crate) fn new() -> Self {
        Self((0..PLACES).map(|_| AtomicU64::new(0)).collect())
    }

    pub(crate) fn claim(&self, key: u64) {
        self.place(key).store(key, Relaxed);
    }

    pub(crate) fn release(&self, key: u64) {
        self.place(key).store(0, Relaxed);
    }

    pub(crate) fn holds(&self, key: u64) -> bool {
        self.place(key).load(Relaxed) == key
    }

    fn place(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % PLACES]
    }
}
