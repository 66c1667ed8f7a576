//! Tic-tac-toe and every k-in-a-row game.

pub mod adapters;
mod domain;
mod engine;

pub use domain::*;
#[doc(hidden)]
pub use engine::search::maintenance;
pub use engine::{Analysis, AnalysisError};
