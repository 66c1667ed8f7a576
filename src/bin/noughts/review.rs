//! `noughts review`: how a game went, and where it turned.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Context;
use noughts::internal::{ReportFile, review_json, review_page, review_text};
use noughts::review::Review;

use crate::flags::{PositionFlags, ThinkFlags};
use crate::progress;
use crate::solve::stdout_paint;

#[derive(clap::Args)]
pub struct Args {
    /// A saved game, .psq, SGF or a letter list
    #[arg(required_unless_present_any = ["moves", "load"])]
    file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a page on which the game can be stepped through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let state = args.position.state(args.file.as_deref())?;
    let page = args.html.as_ref().map(ReportFile::for_page).transpose()?;
    let move_count = state.game().moves().len() as u64;
    let bar = progress::bar(move_count, "Reviewing {wide_bar} {pos} of {len} moves")?;
    let done = AtomicU64::new(0);
    let on_progress = |count| done.store(count as u64, Ordering::Relaxed);
    let work =
        || Review::of(state.game(), &args.thinking.budget(), args.thinking.seed(), on_progress);
    let review = progress::track(&bar, || done.load(Ordering::Relaxed), work);
    let review = review.context("the review was interrupted")?.with_opening(&state);

    // Try both outputs before reporting an error. A closed pipe must not lose the page, and a full
    // disk must not lose the printed review.
    let written = page.map(|page| page.write(&review_page(&review, &state))).transpose();
    let text = if args.json {
        review_json(&review, &state)? + "\n"
    } else {
        review_text(&review, &state, stdout_paint())
    };
    let printed = io::stdout().write_all(text.as_bytes());
    written?;
    Ok(printed?)
}
