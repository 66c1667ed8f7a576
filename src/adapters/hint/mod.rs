//! What a move does, in the game's own terms: for the `hint` command, `analyse` and `review`.

mod command;
mod ray;
mod tactic;
#[cfg(test)]
mod tests;
mod words;

pub use command::hint_command;
pub(crate) use words::{reason, what_it_does};
