//! `noughts convert`: rewrites a game in another format.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use noughts::internal::saved::export;

use crate::failure::warn;
use crate::flags::PositionFlags;
use crate::wording;

#[derive(clap::Args)]
#[command(mut_args(|flag| match flag.get_id().as_str() {
    "load" | "moves" | "notation" => flag.hide(true),
    "board" => flag.help("The board, if IN records none [default: 15]"),
    _ => flag,
}))]
pub struct Args {
    /// A saved game, .psq, SGF or a letter list
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .sgf, .psq, and otherwise a saved game in JSON
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    position: PositionFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.position.open(Some(&args.input))?.context("there is no file to read")?;
    let report = export(&loaded.saved, &args.output)?;
    for omission in &report.omissions {
        warn(&format!("note: {}", wording::omission(omission)));
    }
    Ok(writeln!(io::stdout(), "{}", report.summary())?)
}
