//! The game itself: chooses the adapters, and plugs them into a session.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use noughts::adapters::{Autosave, ConsoleReader, ConsoleWriter, JsonWriter};
use noughts::internal::open::Opened;
use noughts::internal::play::{Play, PlayError};
use noughts::{InputSource, OutputSink, SessionBuilder, StopFlag};

use crate::failure::warn;
use crate::flags::{PositionFlags, ThinkFlags};
use crate::seating::SeatFlags;
use crate::{signals, wants_colour};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How to play: line by line, full screen, or as JSON lines
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    io: Io,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(clap::Args)]
pub struct GameFlags {
    /// Write the game to this file after every change
    #[arg(long, value_name = "FILE")]
    autosave: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    seats: SeatFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Io {
    #[default]
    Console,
    #[cfg(feature = "tui")]
    Tui,
    Json,
}

pub fn run(Args { io, game }: &Args) -> anyhow::Result<()> {
    let stop =
        signals::watch(if *io == Io::Console { signals::BRIEFLY } else { signals::PATIENTLY })?;
    let opened = game.position.opened(None)?;
    let builder = game.builder(opened.as_ref(), *io, &stop)?;
    let autosaved = |output| game.autosaved(opened.as_ref(), output);
    let console = || ConsoleWriter::stdout().with_colour(wants_colour());
    match io {
        Io::Console => play(builder, ConsoleReader::stdin(), autosaved(Box::new(console()))?),
        Io::Json => {
            let output = autosaved(Box::new(JsonWriter::new(io::stdout())))?;
            play(builder, signals::stdin(&stop)?, output)
        }
        #[cfg(feature = "tui")]
        Io::Tui => play_full_screen(builder, stop, autosaved, console()),
    }
}

fn play(
    builder: SessionBuilder,
    input: impl InputSource,
    output: impl OutputSink,
) -> anyhow::Result<()> {
    builder.build(input, output)?.run()?;
    Ok(())
}

impl GameFlags {
    fn builder(
        &self,
        opened: Option<&Opened>,
        io: Io,
        stop: &StopFlag,
    ) -> anyhow::Result<SessionBuilder> {
        let Self { position, seats, thinking, .. } = self;
        let game = match opened {
            Some(opened) => opened.saved.game().clone(),
            None => position.rules.game(if seats.players.is_empty() {
                2
            } else {
                seats.players.len()
            })?,
        };
        let play = Play {
            opened,
            players: &seats.players,
            ai: seats.ai.as_ref(),
            first: seats.first.as_ref(),
            notation: position.notation(&game)?,
            // What a program has to send does not depend on the kind of file.
            usual_notation: position.usual_notation(opened.filter(|_| io != Io::Json)),
            budget: thinking.budget().with_stop_flag(stop.clone()),
            seed: thinking.seed(),
        };
        // A bot's standard error would scribble over the full screen.
        let on_stderr: fn(&str) = if matches!(io, Io::Console | Io::Json) { warn } else { |_| {} };
        play.builder(game, on_stderr).map_err(|error| match (&error, &position.load) {
            (PlayError::Kind(..) | PlayError::Program(_), Some(path)) => {
                anyhow::Error::new(error).context(path.display().to_string())
            }
            _ => error.into(),
        })
    }

    fn autosaved(
        &self,
        opened: Option<&Opened>,
        output: Box<dyn OutputSink>,
    ) -> anyhow::Result<Box<dyn OutputSink>> {
        let Some(path) = &self.autosave else { return Ok(output) };
        let autosave = match opened {
            Some(opened) => opened.autosave(output, path),
            None => Autosave::new(output, path),
        };
        Ok(Box::new(autosave.context("cannot autosave")?))
    }
}

/// Plays on the alternate screen, and then leaves the last position on the ordinary one.
#[cfg(feature = "tui")]
fn play_full_screen(
    builder: SessionBuilder,
    stop: StopFlag,
    autosaved: impl FnOnce(Box<dyn OutputSink>) -> anyhow::Result<Box<dyn OutputSink>>,
    mut console: impl OutputSink,
) -> anyhow::Result<()> {
    use noughts::{Exit, Message};

    let (input, output) = noughts::adapters::open_tui(stop)?;
    let mut session = builder.build(input, autosaved(Box::new(output))?)?;
    let (exit, state) = (session.run()?, session.state().clone());
    // This gives the terminal back.
    drop(session);
    if signals::exit_code().is_some() {
        return Ok(());
    }
    console.emit(&Message::Board(None), &state)?;
    if let Some(outcome) = state.game().outcome() {
        console.emit(&Message::GameOver(outcome.clone()), &state)?;
    }
    console.emit(&Message::Score, &state)?;
    // With no signal, an interruption is a quit that did not wait for an AI.
    if matches!(exit, Exit::Quit | Exit::Interrupted) {
        console.emit(&Message::Goodbye(Exit::Quit), &state)?;
    }
    Ok(())
}
