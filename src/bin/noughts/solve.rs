//! `noughts solve`: a position's proved value.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use noughts::internal::{Paint, solve::solve};

use crate::flags::{PositionFlags, ThinkFlags};
use crate::{progress, wants_colour};

const USUAL_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// Draw every move's value on the board
    #[arg(long)]
    all: bool,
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
    let budget = args.thinking.budget_or(USUAL_TIME);
    let bar = match budget.nodes() {
        Some(_) => progress::bar(u64::MAX, "Solving {spinner} {elapsed}")?,
        None => {
            let millis = budget.time().as_millis().try_into().unwrap_or(u64::MAX);
            progress::bar(millis, "Solving {wide_bar} {elapsed} of at most {msg}")?
        }
    };
    let started = Instant::now();
    let bar = bar.with_message(humantime::format_duration(budget.time()).to_string());
    let elapsed = || started.elapsed().as_millis() as u64;
    let solution = progress::track(&bar, elapsed, || solve(&state, budget, args.all))?;
    let text = match args.json {
        true => serde_json::to_string(&solution.json())? + "\n",
        false => solution.text(if wants_colour() { Paint::Colour } else { Paint::Plain }),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
