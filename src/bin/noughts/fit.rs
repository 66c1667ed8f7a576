//! `noughts fit`: fits the search's weights to its own play, and prints their table.

use std::io::{Write, stderr, stdout};

use noughts::internal::maintenance::{Fit, Round};

#[derive(clap::Args)]
pub struct Args {
    /// Start from zeros instead of the built-in weights
    #[arg(long)]
    fresh: bool,
    /// The games of each round; every round plays with the weights of the one before
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "10000")]
    games: Vec<usize>,
    /// The budget for each move
    #[arg(long, value_name = "N", default_value_t = 2000)]
    nodes: u64,
    /// The same seed gives the same weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut fit = Fit::new(args.seed, args.fresh);
    for &games in &args.games {
        let Round { positions, value_error, order_error } = fit.round(games, args.nodes);
        writeln!(
            stderr(),
            "{games} games, {positions} positions: \
             value error {value_error:.5}, order error {order_error:.4}"
        )?;
    }
    write!(stdout(), "{}", fit.table())?;
    Ok(())
}
