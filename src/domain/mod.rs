//! The inside of the hexagon. It uses `std` alone, and no IO, clock or randomness.
//!
//! Each module builds only on those above it here, so this is also the order to read them in:
//!
//! 1. `game` has the rules, and one game under them. `text` finds the words in a typed line.
//! 2. `clock` and `opening` have a game's clock and its opening rule, and `club` pairs them.
//! 3. `ports` has the three traits that adapters implement.
//! 4. `dispatch` has the command table, which turns an input into effects.
//! 5. `session` has the loop that joins them.
//!
//! `tree` stands apart, and needs only `game`. It has games with variations.

mod clock;
mod club;
mod dispatch;
mod game;
mod opening;
mod ports;
mod preset;
mod session;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use clock::{GameClock, TimeControl, TimeControlError};
pub(crate) use club::{Club, ClubRules};
pub use dispatch::*;
pub use game::*;
pub(crate) use opening::Turn;
pub use opening::{ColourChoice, Opening, OpeningError, OpeningRule, OpeningStep};
pub use ports::*;
pub use preset::Preset;
pub use session::*;
pub(crate) use text::{first_word, is_blank};
pub(crate) use tree::{Annotation, GameTree, MoveTree, NodeId};
