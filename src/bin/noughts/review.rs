//! `noughts review`: where a saved game was lost.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use noughts::adapters::SavedGame;
use noughts::internal::review::review;

use crate::flags::ThinkFlags;
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// The saved game
    file: PathBuf,
    #[command(flatten)]
    thinking: ThinkFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let saved = SavedGame::load(&args.file)?;
    let bar = progress::bar(
        saved.game().moves().len() as u64,
        "Reviewing {wide_bar} {pos} of {len} moves",
    )?;
    let done = AtomicU64::new(0);
    let count = || _ = done.fetch_add(1, Ordering::Relaxed);
    let work = || review(&saved, &args.thinking.budget(), args.thinking.seed(), count);
    let text = progress::track(&bar, || done.load(Ordering::Relaxed), work);
    Ok(io::stdout().write_all(text.as_bytes())?)
}
