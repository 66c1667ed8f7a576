//! The best few moves of a position, each with its line of play.

mod analyse;
#[cfg(test)]
mod tests;
mod variation;

pub use variation::Variation;
