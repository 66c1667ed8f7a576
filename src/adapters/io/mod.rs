//! Streams, files and timers, for the adapters that need them.

mod error;
pub(crate) mod files;
pub(crate) mod lines;
pub(crate) mod ticker;
