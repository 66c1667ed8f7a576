//! `noughts bench`: prints the search's node total on fixed positions, and its speed.

use std::io::{Write, stdout};
use std::time::Instant;

use noughts::internal::bench;

#[derive(clap::Args)]
pub struct Args {
    /// The budget for each position
    #[arg(long, value_name = "N", default_value_t = 500_000)]
    nodes: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let started = Instant::now();
    let (mut total, mut visited) = (0, 0);
    writeln!(stdout(), "{:<16}{:>8}{:>7}{:>12}", "Position", "Move", "Depth", "Nodes")?;
    for result in bench::bench(args.nodes) {
        let (name, cell) = (result.name, result.cell.to_string());
        writeln!(stdout(), "{name:<16}{cell:>8}{:>7}{:>12}", result.depth, result.nodes)?;
        total += result.nodes;
        visited += result.visited;
    }
    let speed = visited as f64 / started.elapsed().as_secs_f64();
    writeln!(stdout(), "\nNode total: {total}\nNodes a second: {speed:.0}")?;
    Ok(())
}
