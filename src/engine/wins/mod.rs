//! Wins in one move, under any rules and for any number of players.
//!
//! [`winning_cells`] answers once, in time that grows with the marks. [`Wins`] answers at every
//! move of a game, in time that does not.

mod bookmark;
mod scan;
#[cfg(test)]
mod tests;
mod tracker;

pub(crate) use bookmark::Bookmark;
pub(crate) use scan::winning_cells;
pub(crate) use tracker::{Wins, turns_until};
