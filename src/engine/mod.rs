//! Exact solving and search, each on a fast position type of its own. No IO.

mod analysis;
mod bitboard;
pub(crate) mod clock;
pub(crate) mod gravity;
pub(crate) mod limits;
pub(crate) mod multiplayer;
mod multipv;
mod portfolio;
mod request;
mod score;
pub(crate) mod search;
mod solver;
pub(crate) mod swap2;
pub(crate) mod tactics;
pub(crate) mod time_manager;
#[cfg(feature = "train")]
pub(crate) mod train;
pub(crate) mod wins;

pub use analysis::{Analysis, AnalysisError};
pub use multipv::Variation;
pub use tactics::{Attack, Defence, Tactic};
