//! Every message in words, for every adapter. Scripts match on some of these phrases, so each
//! appears for its own event only.

mod message;
mod outcome;
mod rejection;
mod terms;

pub use message::describe;
pub use terms::no_such_game;

pub(crate) use outcome::prospect;
#[cfg(feature = "tui")]
pub(crate) use outcome::{cause, result};
pub(crate) use rejection::flawed;
#[cfg(feature = "tui")]
pub(crate) use terms::label;
pub(crate) use terms::{cell_in_words, kind_of, known_as, move_in_words, rules_in_force};
