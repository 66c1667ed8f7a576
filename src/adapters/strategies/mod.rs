//! The built-in [`MoveStrategy`](crate::MoveStrategy) adapters.

mod chain;
mod expert;
mod level;
pub(crate) mod opening;
mod rng;
mod simple;

pub use chain::ChainStrategy;
pub use expert::ExpertStrategy;
pub use level::LevelStrategy;
pub use simple::{HeuristicStrategy, NearbyStrategy, RandomStrategy};
