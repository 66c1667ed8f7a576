//! `noughts replay`: a saved game, move by move.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use noughts::adapters::{ConsoleReader, ConsoleWriter};
use noughts::internal::replay::{Step, ask_step, replay};
use noughts::{PortError, SessionState};

use crate::flags::PositionFlags;
use crate::wants_colour;

#[derive(clap::Args)]
pub struct Args {
    /// The game. On a terminal you step through it, back and forth; a pipe gets it whole
    #[arg(required_unless_present_any = ["load", "moves"])]
    file: Option<PathBuf>,
    /// How to show it: line by line, or full screen
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    io: Io,
    #[command(flatten)]
    position: PositionFlags,
}

/// The ways to show a game to a person.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Io {
    #[default]
    Console,
    #[cfg(feature = "tui")]
    Tui,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let record = args.position.state(args.file.as_deref())?;
    match args.io {
        Io::Console => Ok(replay_at_console(&record)?),
        #[cfg(feature = "tui")]
        Io::Tui => replay_on_full_screen(record),
    }
}

#[cfg(feature = "tui")]
fn replay_on_full_screen(record: SessionState) -> anyhow::Result<()> {
    let stop = crate::signals::watch(crate::signals::LONG_GRACE)?;
    noughts::internal::full_screen::replay(record, stop)
        .map_err(|error| anyhow::anyhow!("{error}; the console works anywhere: --io console"))
}

/// On a terminal the viewer steps through the game. A pipe gets it whole.
fn replay_at_console(record: &SessionState) -> Result<(), PortError> {
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut keyboard = ConsoleReader::stdin();
    let next_step = |shown| match is_interactive {
        true => ask_step(record, shown, &mut keyboard, io::stdout()),
        false => Ok(Step::Next),
    };
    replay(record, next_step, ConsoleWriter::stdout().with_colour(wants_colour()))
}
