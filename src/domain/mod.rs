//! The inside of the hexagon. It uses `std` alone, and no IO, clock or randomness.

mod area;
mod board;
mod budget;
mod cell;
mod game;
mod outcome;
mod player;
mod rules;
mod size;

pub use area::Area;
pub use budget::{Budget, StopFlag};
pub use cell::Cell;
pub(crate) use cell::DIRECTIONS;
pub use game::{Game, MoveError};
pub use outcome::{Ending, Line, Outcome};
pub use player::PlayerId;
pub use rules::{Rules, RulesError};
pub use size::BoardSize;
