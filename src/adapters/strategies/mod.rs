//! The built-in [`MoveStrategy`](crate::MoveStrategy) adapters.

mod chain;
mod dice;
mod expert;
mod heuristic;
mod level;
mod lines;
mod nearby;
mod random;

pub use chain::ChainStrategy;
pub use expert::ExpertStrategy;
pub use heuristic::HeuristicStrategy;
pub use level::LevelStrategy;
pub use nearby::NearbyStrategy;
pub use random::RandomStrategy;
