//! Exact solving and search for two players, each on a fast position type of its own. No IO.

mod analysis;
mod cells;
mod gravity;
mod meter;
mod proof;
pub(crate) mod search;
mod solver;
mod variations;
pub(crate) mod wins;

pub use analysis::{Analysis, AnalysisError};
pub use variations::Variation;
