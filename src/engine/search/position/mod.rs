//! The search's own board: every empty cell's pattern for both players, kept up move by move.

mod board;
mod setup;
mod update;

pub(super) use board::{BYTES_PER_POINT, Position};
