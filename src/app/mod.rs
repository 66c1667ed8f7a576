//! The use cases. Each wires a session or the engine to adapters, and knows no flags.

pub mod analyse;
pub mod convert;
#[cfg(feature = "tui")]
pub mod full_screen;
pub mod kind;
pub mod open;
pub mod play;
pub mod replay;
pub mod review;
pub mod rules;
pub mod solve;
pub mod tournament;
