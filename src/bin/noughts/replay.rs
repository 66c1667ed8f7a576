//! `noughts replay`: a saved game, move by move.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use noughts::adapters::{ConsoleReader, ConsoleWriter, SavedGame};
use noughts::internal::replay::replay;
use noughts::{Input, InputSource, Prompt, SessionState};

use crate::wants_colour;

#[derive(clap::Args)]
pub struct Args {
    /// The saved game. On a terminal Enter steps through it; a pipe gets it whole
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let saved = SavedGame::load(&args.file)?;
    let stepped = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (mut keyboard, mut shown) = (ConsoleReader::stdin(), 0);
    let step = || {
        if !stepped {
            return Ok(true);
        }
        shown += 1;
        write!(
            io::stdout(),
            "Enter shows move {shown} of {}, q stops: ",
            saved.game().moves().len()
        )?;
        io::stdout().flush()?;
        let answer = keyboard.read(Prompt::PlayAgain, &SessionState::default())?;
        if answer == Input::End {
            writeln!(io::stdout())?;
        }
        let quits = |text: &str| ["q", "quit"].contains(&text.to_lowercase().as_str());
        Ok(answer != Input::End && !answer.text().is_some_and(quits))
    };
    Ok(replay(&saved, step, ConsoleWriter::stdout().with_colour(wants_colour()))?)
}
