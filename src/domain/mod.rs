//! The inside of the hexagon. It uses `std` alone, and no IO, clock or randomness.
//!
//! Each module builds only on those above it here, so this is also the order to read them in:
//!
//! 1. `game` has the rules, and one game under them.
//! 2. `ports` has the three traits that adapters implement.
//! 3. `dispatch` has the command table, which turns an input into effects.
//! 4. `session` has the loop that joins them.
//!
//! `tree` stands apart, and needs only `game`. It has games with variations.

mod dispatch;
mod game;
mod ports;
mod preset;
mod session;
#[cfg(test)]
mod tests;
mod tree;

pub use dispatch::*;
pub use game::*;
pub use ports::*;
pub use preset::Preset;
pub use session::*;
pub(crate) use tree::{Annotation, GameTree, MoveTree, NodeId};
