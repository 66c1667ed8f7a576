//! `noughts analyse`: the best few moves, with their lines of play.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use noughts::internal::analyse;

use crate::flags::{PositionFlags, ThinkFlags};
use crate::solve::{stdout_paint, with_progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// How many moves to show
    #[arg(long, value_name = "N", default_value = "3")]
    lines: NonZeroUsize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let state = args.position.unfinished()?;
    let (budget, seed) = (args.thinking.budget(), args.thinking.seed());
    let lines = with_progress_bar("Analysing", &budget, || {
        analyse(&state, args.lines.get(), &budget, seed)
    })??;
    let text = if args.json { lines.json()? + "\n" } else { lines.text(stdout_paint()) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
