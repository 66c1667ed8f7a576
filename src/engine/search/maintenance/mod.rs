//! What the maintainers' subcommands need: a benchmark, and the fitting of the weights.

mod bench;
mod descent;
mod fit;
mod samples;
mod selfplay;

pub use bench::{BenchResult, bench};
pub use fit::{Fit, Round};
