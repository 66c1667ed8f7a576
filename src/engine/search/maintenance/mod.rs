//! What the maintainers' subcommands need: a benchmark, and the fitting of the weights.
//!
//! `selfplay` writes each game as a `record`, from which each `example` is drawn. A `pass` takes an
//! example through the network in floating point and back. `descent` moves the parameters, of which
//! `factors` says how they add up to the weights.

mod bench;
mod descent;
mod example;
mod factors;
mod fit;
mod floats;
mod loss;
mod pass;
mod record;
mod selfplay;
#[cfg(test)]
mod tests;

pub use bench::{BenchResult, bench};
pub use fit::{Fit, Round};
