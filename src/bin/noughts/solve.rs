//! `noughts solve`: a position's proved value.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use noughts::internal::{Paint, draw_values};
use noughts::{Analysis, AnalysisError, Budget, Decision, Distance, Game, Outlook, SessionState};
use serde_json::{Value, json};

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
    let (best, moves) = progress::track(&bar, elapsed, || solve(state.game(), budget, args.all))?;

    let text = match (args.json, moves) {
        (true, moves) => format!("{}\n", to_json(best, moves)),
        (false, None) => verdict(&state, best),
        (false, Some(moves)) => {
            let paint = if wants_colour() { Paint::Colour } else { Paint::Plain };
            format!("{}\n{}", verdict(&state, best), draw_values(&state, &moves, paint))
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The position itself comes first, so that `--all` never costs it its value.
fn solve(
    game: &Game,
    budget: Budget,
    all: bool,
) -> Result<(Option<Decision>, Option<Vec<Decision>>), AnalysisError> {
    let (mut analysis, started) = (Analysis::new(), Instant::now());
    let best = analysis.solve(game, &budget)?;
    let left = budget.time().saturating_sub(started.elapsed());
    let moves = all.then(|| analysis.solve_all(game, &budget.with_time(left)));
    Ok((best, moves.transpose()?))
}

fn value(decision: Option<Decision>) -> (&'static str, Option<u32>) {
    let plies = |distance| match distance {
        Distance::Exactly(plies) => Some(plies),
        _ => None,
    };
    match decision.and_then(Decision::outlook) {
        Some(Outlook::Win(distance)) => ("win", plies(distance)),
        Some(Outlook::Loss(distance)) => ("loss", plies(distance)),
        Some(Outlook::Draw) => ("draw", None),
        _ => ("unknown", None),
    }
}

fn to_json(best: Option<Decision>, moves: Option<Vec<Decision>>) -> Value {
    let cell = |decision: Decision| [decision.cell().row, decision.cell().col];
    let (name, plies) = value(best);
    let mut object = json!({"value": name, "plies": plies, "best": best.map(cell)});
    if let Some(moves) = moves {
        let entry = |candidate| {
            let (name, plies) = value(Some(candidate));
            json!({"move": cell(candidate), "value": name, "plies": plies})
        };
        object["moves"] = moves.into_iter().map(entry).collect();
    }
    object
}

fn verdict(state: &SessionState, best: Option<Decision>) -> String {
    let mover = state.symbol(state.game().to_move());
    let Some(cell) = best.map(Decision::cell) else {
        let why = match Analysis::can_solve(state.game()) {
            true => "the budget ran out before a proof; --think gives it longer",
            false => "the solver takes bounded boards of up to 128 cells",
        };
        return format!("{mover} to move: unknown ({why})\n");
    };
    let result = match value(best) {
        (name, Some(1)) => format!("{name} in 1 ply"),
        (name, Some(plies)) => format!("{name} in {plies} plies"),
        ("draw", None) => "draw".to_owned(),
        (name, None) => format!("{name} (the budget ran out before the distance was proved)"),
    };
    format!("{mover} to move: {result}\nBest move: {} {}\n", cell.row, cell.col)
}
