//! The use cases. Each wires a session or the engine to adapters, and knows no flags.

pub mod analyse;
pub mod replay;
pub mod review;
pub mod rules;
pub mod tournament;
