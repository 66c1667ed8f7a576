//! The inside of the hexagon. It uses `std` alone, and no IO, clock or randomness.

mod area;
mod board;
mod budget;
mod cell;
mod commands;
mod decision;
mod dispatch;
mod game;
mod input;
mod line;
mod message;
mod notation;
mod outcome;
mod player;
mod ports;
mod rules;
mod score;
mod seed;
mod session;
mod size;
mod state;
#[cfg(test)]
mod tests;

pub use area::Area;
pub use budget::{Budget, StopFlag};
pub use cell::Cell;
pub use commands::{Keyword, KeywordWithText};
pub use decision::{Decision, Distance, Outlook};
pub use dispatch::{CommandRow, Effect, Executor, HelpLine, Validator, Verdict};
pub use game::{Game, MoveError};
pub use input::{Flaw, Input, Prompt};
pub use line::Line;
pub use message::{Exit, Message, Rejection};
pub use notation::{Axis, Notation};
pub use outcome::{Ending, Outcome};
pub use player::{Player, PlayerId};
pub use ports::{InputSource, MoveStrategy, OutputSink, PortError, StrategyError};
pub use rules::{Rules, RulesError};
pub use score::Score;
pub use session::{Seat, Session, SessionBuilder};
pub use size::BoardSize;
pub use state::{SeatingError, SessionState};

pub(crate) use cell::DIRECTIONS;
pub(crate) use game::UNBOUNDED_MOVE_LIMIT;
pub(crate) use input::{first_word, is_blank};
pub(crate) use seed::derive_seed;
