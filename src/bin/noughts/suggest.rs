//! `noughts suggest`: one move.

use std::io::{self, Write};

use anyhow::Context;
use noughts::internal::kind::Kind;

use crate::failure::warn;
use crate::flags::{self, PositionFlags, ThinkFlags};
use crate::signals;

#[derive(clap::Args)]
pub struct Args {
    /// Whom to ask: random, nearby, heuristic, chain, expert or bot:COMMAND
    #[arg(long, value_name = "LEVEL", default_value = "expert", value_parser = flags::ai)]
    ai: Kind,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let state = args.position.unfinished()?;
    let budget = args.thinking.budget().with_stop_flag(signals::watch(signals::BRIEFLY)?);
    let label = args.ai.to_string();
    let strategy = args.ai.strategy(move |line| warn(&format!("{label}: {line}")))?;
    let mut strategy = strategy.context("a human cannot be asked")?;
    strategy.new_game(args.thinking.seed());
    let decision = strategy.choose(state.game(), &budget);
    let cell = decision.with_context(|| format!("{} has no move", args.ai))?.cell();
    if !budget.stop_flag().is_raised() {
        writeln!(io::stdout(), "{} {}", cell.row, cell.col)?;
    }
    Ok(())
}
