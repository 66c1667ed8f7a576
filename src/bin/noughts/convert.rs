//! `noughts convert`: rewrites a game in another format.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use noughts::adapters::GameFormat;
use noughts::internal::saved::{encode, export};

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
    /// A saved game, .psq, SGF, RenLib or another program's file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .sgf, .psq, and otherwise a saved game in JSON. With --to and no OUT, the
    /// game is printed
    #[arg(value_name = "OUT", required_unless_present = "to")]
    output: Option<PathBuf>,
    /// The format to write, whatever OUT is called
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    to: Option<FormatFlag>,
    #[command(flatten)]
    position: PositionFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatFlag {
    Json,
    Sgf,
    Psq,
    Letters,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.position.open(Some(&args.input))?.context("there is no file to read")?;
    let format = args.to.map(|flag| match flag {
        FormatFlag::Json => GameFormat::Json,
        FormatFlag::Sgf => GameFormat::Sgf,
        FormatFlag::Psq => GameFormat::Psq,
        FormatFlag::Letters => GameFormat::Letters,
    });
    let (printed, omissions) = match &args.output {
        Some(path) => {
            let report = export(&loaded.saved, path, format)?;
            (report.summary() + "\n", report.omissions)
        }
        None => encode(&loaded.saved, format.context("there is no file to write")?)?,
    };
    for omission in &omissions {
        warn(&format!("note: {}", wording::omission(omission)));
    }
    Ok(io::stdout().write_all(printed.as_bytes())?)
}
