//! The Gomocup protocol for five-in-a-row engines, from both ends: any strategy as an engine, and
//! any engine as a strategy.

mod brain;
mod clock;
mod inbox;
mod point;
mod position;
mod rule;
mod serve;
mod settings;
mod strategy;

pub use serve::serve_gomocup;
pub use strategy::GomocupStrategy;
