//! Opens a game in any format, under the rules that its file and the flags give between them.

mod error;
mod opened;
mod recorded;
#[cfg(test)]
mod tests;

pub use error::OpenError;
pub use opened::{Opened, open};
