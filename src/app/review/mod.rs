//! Tells a player how a game went, where it turned, and what would have been better.
//!
//! `appraise` asks the engine about each move, `judge` marks it, and `turn` finds the move to
//! learn from. `report` holds the result, which `text`, `json` and `page` write out.

mod appraise;
mod command;
mod comment;
mod graph;
mod json;
mod judge;
mod line;
#[cfg(feature = "cli")]
mod page;
mod report;
#[cfg(test)]
mod tests;
mod text;
mod turn;

#[cfg(feature = "cli")]
pub use crate::adapters::page::{ReportFile, ReportFileError};
pub use command::review_command;
pub use report::{Review, review};
