//! `noughts analyse`: the best few moves, with their lines of play.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use noughts::internal::{analyse, analysis_json, analysis_text};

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
    let work = || analyse(state.game(), args.lines.get(), &budget, seed);
    let variations = with_progress_bar("Analysing", &budget, work)??;
    let text = if args.json {
        analysis_json(&variations)? + "\n"
    } else {
        analysis_text(&variations, &state, stdout_paint())
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
