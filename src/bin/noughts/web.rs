//! `noughts web`: writes the browser app, and opens it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use noughts::SessionState;
use noughts::adapters::SavedGame;
use noughts::internal::{
    Handover, data_folder, game_link, hand_over, printable, write_launcher, write_site,
};

use crate::failure::warn;
use crate::flags::PositionFlags;

#[derive(clap::Args)]
#[command(mut_args(|flag| match flag.get_id().as_str() {
    "out" => flag,
    "load" | "notation" => flag.hide(true).conflicts_with("out"),
    _ => flag.conflicts_with("out"),
}))]
pub struct Args {
    /// A game to open on the analysis board: a saved game, .psq, SGF, RenLib or another program's
    file: Option<PathBuf>,
    /// Write the site to this folder, for any static host, and open nothing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let handover = handover(args)?;
    let folder = (args.out.clone().or_else(|| Some(data_folder()?.join("web"))))
        .context("there is no home folder to write the app to; set NOUGHTS_HOME, or use --out")?;

    let mut page = write_site(&folder, handover.as_ref().and_then(|it| it.data.as_deref()))?;
    if let Some(Handover { link, .. }) = handover {
        page = write_launcher(&folder, &link)?;
    }
    writeln!(io::stdout(), "{}", printable(&page.to_string_lossy()))?;
    if args.out.is_none() && open::that_detached(&page).is_err() {
        warn("note: no browser could be started, so open that file in one yourself");
    }
    Ok(())
}

/// A file goes to the analysis board. The flags alone start a game, if there are any.
fn handover(Args { file, position, .. }: &Args) -> anyhow::Result<Option<Handover>> {
    let handover = if let Some(loaded) = position.open(file.as_deref())? {
        hand_over(&loaded.saved, position.notation(loaded.saved.game())?)
    } else {
        let game = SavedGame::of(&position.state(None)?);
        if game == SavedGame::of(&SessionState::default()) {
            return Ok(None);
        }
        game_link(&game).map(|link| Handover { link, data: None })
    };
    handover.map(Some).map_err(|why| anyhow!("{why}"))
}
