//! The built-in [`MoveStrategy`](crate::MoveStrategy) adapters.

mod chain;
mod dice;
mod expert;
mod heuristic;
mod lines;
mod nearby;
mod random;

pub use chain::ChainStrategy;
pub use expert::ExpertStrategy;
pub use heuristic::HeuristicStrategy;
pub use nearby::NearbyStrategy;
pub use random::RandomStrategy;
