//! The search's own board: every empty cell's pattern for both players, kept up move by move.

mod board;
mod judge;
mod setup;
mod sight;
mod square;
mod update;

pub(super) use board::{BYTES_PER_POINT, Position};
