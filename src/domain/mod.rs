//! The inside of the hexagon. It uses `std` alone, and no IO, clock or randomness.

mod dispatch;
mod game;
mod ports;
mod seed;
mod session;
#[cfg(test)]
mod tests;

pub use dispatch::*;
pub use game::*;
pub use ports::*;
pub use session::*;

pub(crate) use seed::derive_seed;
