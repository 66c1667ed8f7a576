//! The inside of the hexagon. It uses `std` alone, and no IO, clock or randomness.

mod dispatch;
mod game;
mod ports;
mod session;
#[cfg(test)]
mod tests;

pub use dispatch::*;
pub use game::*;
pub use ports::*;
pub use session::*;
