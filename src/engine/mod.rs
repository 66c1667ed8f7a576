//! Exact solving and search for two players, each on a fast position type of its own. No IO.

mod analysis;
mod bitboard;
mod gravity;
mod limits;
mod multipv;
mod proof;
pub(crate) mod search;
mod solver;
pub(crate) mod wins;

pub use analysis::{Analysis, AnalysisError};
pub use multipv::Variation;
