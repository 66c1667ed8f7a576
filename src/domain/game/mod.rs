//! The rules, and one game under them. A game is its `record.rs`, kept by the `referee.rs`.

mod area;
mod board;
mod cell;
mod error;
mod foul;
pub(super) mod hasher;
mod key;
mod line;
mod outcome;
mod player_id;
mod record;
mod referee;
mod renju;
mod rules;
mod size;

pub use area::Area;
pub use cell::Cell;
pub use error::{MoveError, RulesError};
pub use foul::Foul;
pub use line::Line;
pub use outcome::{Ending, Outcome};
pub use player_id::PlayerId;
pub use record::Game;
pub use rules::Rules;
pub use size::BoardSize;

pub(crate) use cell::DIRECTIONS;
pub(crate) use referee::UNBOUNDED_MOVE_LIMIT;
pub(crate) use rules::{GomokuRule, Variant};
