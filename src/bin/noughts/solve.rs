//! `noughts solve`: a position's proved value.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use noughts::internal::{Paint, solution_json, solution_text, solve};
use noughts::{Analysis, Budget, Game};

use crate::flags::{PositionFlags, ThinkFlags};
use crate::{progress, wants_colour};

/// The time for a proof when `--think` is not given.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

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
    let budget = args.thinking.budget_or(DEFAULT_TIME);
    let work = || solve(state.game(), &budget, args.all);
    let solution = with_progress_bar("Solving", &budget, work)??;
    let text = if args.json {
        solution_json(&solution)? + "\n"
    } else {
        solution_text(&solution, why_unknown(state.game()), &state, stdout_paint())
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Why `game` may be left unsolved, and what the user can do about it.
fn why_unknown(game: &Game) -> &'static str {
    if Analysis::can_solve(game) {
        "the budget ran out before a proof; --think gives it longer"
    } else {
        "the search found no forced win or loss; noughts analyse gives an estimate"
    }
}

/// Runs `work` under a progress bar, labelled `verb`, that shows how much of the time has gone.
/// Under a node budget it shows a spinner instead.
pub fn with_progress_bar<T>(
    verb: &str,
    budget: &Budget,
    work: impl FnOnce() -> T,
) -> anyhow::Result<T> {
    let bar = match budget.nodes() {
        Some(_) => progress::bar(u64::MAX, "{prefix} {spinner} {elapsed}")?,
        None => {
            let millis = budget.time().as_millis().try_into().unwrap_or(u64::MAX);
            progress::bar(millis, "{prefix} {wide_bar} {elapsed} of at most {msg}")?
        }
    };
    let limit = humantime::format_duration(budget.time()).to_string();
    let bar = bar.with_prefix(verb.to_owned()).with_message(limit);
    let started = Instant::now();
    Ok(progress::track(&bar, || started.elapsed().as_millis() as u64, work))
}

/// Whether standard output gets colour.
pub fn stdout_paint() -> Paint {
    if wants_colour() { Paint::Colour } else { Paint::Plain }
}
