//! The threat-aware search, for two players on any board. `docs/search.md` gives the overview.
//!
//! `urgent` takes a win or notes a forced block. Otherwise the `survey` ranks the open lines, and
//! the `frame` picks the part of the board to search, which `position` keeps as patterns. Then
//! `root` deepens the search of `tree` until the meter is spent.

mod black;
mod chase;
mod evaluate;
mod found;
mod fours;
mod frame;
mod history;
mod key;
mod line;
mod lines;
mod lookup;
pub mod maintenance;
mod model;
mod moves;
mod network;
mod node;
mod pattern;
mod player;
mod position;
mod prove;
mod prune;
mod renju;
mod root;
mod screen;
mod shape;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod tree;
mod tuning;
mod urgent;
mod value;
mod weights;

pub(crate) use found::{Found, Score};
pub(crate) use player::Search;
