//! `noughts web`: writes the browser app, and opens it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use noughts::SessionState;
use noughts::adapters::SavedGame;
use noughts::internal::{data_folder, game_link, printable, write_launcher, write_site};

use crate::failure::warn;
use crate::flags::PositionFlags;

#[derive(clap::Args)]
#[command(mut_args(|flag| match flag.get_id().as_str() {
    "out" => flag,
    "load" | "notation" => flag.hide(true).conflicts_with("out"),
    _ => flag.conflicts_with("out"),
}))]
pub struct Args {
    /// A game to open: a saved game, .psq, SGF or a letter list
    file: Option<PathBuf>,
    /// Write the site to this folder, for any static host, and open nothing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = SavedGame::of(&args.position.state(args.file.as_deref())?);
    let has_game = args.file.is_some() || game != SavedGame::of(&SessionState::default());
    let link = has_game.then(|| game_link(&game)).transpose().map_err(|why| anyhow!("{why}"))?;
    let folder = (args.out.clone().or_else(|| Some(data_folder()?.join("web"))))
        .context("there is no home folder to write the app to; set NOUGHTS_HOME, or use --out")?;

    let mut page = write_site(&folder)?;
    if let Some(link) = link {
        page = write_launcher(&folder, &link)?;
    }
    writeln!(io::stdout(), "{}", printable(&page.to_string_lossy()))?;
    if args.out.is_none() && open::that_detached(&page).is_err() {
        warn("note: no browser could be started, so open that file in one yourself");
    }
    Ok(())
}
