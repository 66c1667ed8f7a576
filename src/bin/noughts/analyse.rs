//! `noughts analyse`: the best few moves, with their lines of play.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use noughts::adapters::{describe, draw_board};
use noughts::internal::{analyse, analysis_json, analysis_text, counted};
use noughts::{Message, SessionState};

use crate::failure::{BadFlag, warn};
use crate::flags::{PositionFlags, ThinkFlags};
use crate::solve::{stdout_paint, with_progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// A saved game, .psq, SGF, RenLib or another program's file
    file: Option<PathBuf>,
    /// Take the position after N moves [default: the last in which there is a move to find]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    at: Option<usize>,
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
    let state = chosen_position(&args.position.state(args.file.as_deref())?, args.at)?;
    if let Some(outcome) = state.game().outcome() {
        let result = describe(&Message::GameOver(outcome.clone()), &state);
        let text = if args.json { analysis_json(&[])? } else { draw_board(&state, None) + &result };
        return Ok(writeln!(io::stdout(), "{text}")?);
    }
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

/// The position after `at` moves, or else the last one that is not decided on the board.
fn chosen_position(state: &SessionState, at: Option<usize>) -> anyhow::Result<SessionState> {
    let (whole, played) = (state.game(), state.game().moves().len());
    let is_decided = whole.is_over() && whole.ending().is_none();
    let count = at.unwrap_or(played.saturating_sub(is_decided.into()));
    let Some(moves) = whole.moves().get(..count) else {
        let cause = format!("the game has only {}", counted(played, "move"));
        return Err(BadFlag::new(&format!("--at {count}"), cause).into());
    };
    if at.is_none() && count < played {
        let moves = counted(count, "move");
        warn(&format!(
            "note: the game is over, so this is after {moves}; --at N picks another position"
        ));
    }
    // Playing the moves again leaves out a resignation, which says nothing about the position.
    let mut game = whole.clone().with_first_mover(whole.first_mover())?;
    moves.iter().try_for_each(|&cell| game.play(cell))?;
    Ok(SessionState::new(game, state.players().to_vec())?.with_notation(state.notation()))
}
