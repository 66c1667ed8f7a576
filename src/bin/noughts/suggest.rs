//! `noughts suggest`: asks an AI or a bot for one move, and prints it as `ROW COL`.

use std::io::{self, Write};

use anyhow::Context;
use noughts::internal::players::{Ai, AllowedKinds, PlayerKind};

use crate::failure::warn;
use crate::flags::{PositionFlags, ThinkFlags};
use crate::signals;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "LEVEL", default_value = Ai::EXPERT.name())]
    #[arg(help = format!("Whom to ask: {}", AllowedKinds::NoHuman.list()))]
    #[arg(value_parser = |text: &str| AllowedKinds::NoHuman.parse(text))]
    ai: PlayerKind,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let state = args.position.unfinished()?;
    let budget = args.thinking.budget().with_stop_flag(signals::watch(signals::SHORT_GRACE)?);
    let label = args.ai.to_string();
    let strategy = args.ai.strategy(move |line| warn(&format!("{label}: {line}")))?;
    let mut strategy = strategy.context("a human cannot be asked")?;
    strategy.new_game(args.thinking.seed());
    let decision = strategy.choose(state.game(), &budget);
    let cell = decision.with_context(|| format!("{} has no move", args.ai))?.cell();
    if !budget.stop_flag().is_raised() {
        state.game().check(cell).with_context(|| format!("{} chose an illegal move", args.ai))?;
        writeln!(io::stdout(), "{} {}", cell.row, cell.col)?;
    }
    Ok(())
}
