//! `noughts replay`: a saved game, move by move.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use noughts::adapters::{ConsoleReader, ConsoleWriter};
use noughts::internal::replay::{Step, replay};
use noughts::{Input, InputSource, PortError, Prompt, SessionState};

use crate::colour::wants_colour;
use crate::flags::PositionFlags;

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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Io {
    #[default]
    Console,
    #[cfg(feature = "tui")]
    Tui,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let record = args.position.state(args.file.as_deref())?;
    match args.io {
        Io::Console => Ok(at_the_console(&record)?),
        #[cfg(feature = "tui")]
        Io::Tui => on_the_full_screen(record),
    }
}

#[cfg(feature = "tui")]
fn on_the_full_screen(record: SessionState) -> anyhow::Result<()> {
    let stop = crate::signals::watch(crate::signals::PATIENTLY)?;
    noughts::internal::replay::replay_full_screen(record, stop)
        .map_err(|error| anyhow::anyhow!("{error}; the console works anywhere: --io console"))
}

fn at_the_console(record: &SessionState) -> Result<(), PortError> {
    let stepped = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut keyboard = ConsoleReader::stdin();
    let step = |shown| if stepped { ask(&mut keyboard, shown, record) } else { Ok(Step::Next) };
    replay(record, step, ConsoleWriter::stdout().with_colour(wants_colour()))
}

fn ask(
    keyboard: &mut ConsoleReader<impl BufRead>,
    shown: usize,
    record: &SessionState,
) -> Result<Step, PortError> {
    let (mut screen, moves) = (io::stdout(), record.game().moves().len());
    let enter = match shown < moves {
        true => format!("shows move {} of {moves}", shown + 1),
        false => "leaves".into(),
    };
    loop {
        write!(screen, "Enter {enter}, b goes back, a number jumps, q stops: ")?;
        screen.flush()?;
        let answer = keyboard.read(Prompt::PlayAgain, record)?;
        if answer == Input::End {
            writeln!(screen)?;
            return Ok(Step::Stop);
        }
        match answer.text().map(str::parse) {
            Some(Ok(step)) => return Ok(step),
            _ => writeln!(screen, "Press Enter, or type b, a number from 0 to {moves}, end or q")?,
        }
    }
}
