//! Tic-tac-toe and every k-in-a-row game.

mod domain;
mod engine;

pub use domain::*;
