//! What a move does, in the game's own terms: for the `hint` command, `analyse` and `review`.

mod ray;
mod tactic;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use words::{reason, what_it_does};
