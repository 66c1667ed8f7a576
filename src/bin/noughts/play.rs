//! The game itself: chooses the adapters, and plugs them into a session.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use noughts::adapters::{
    Autosave, ConsoleReader, ConsoleWriter, ExpertStrategy, JsonWriter, RandomStrategy, SavedGame,
    hint_command, save_command,
};
use noughts::{
    InputSource, MoveStrategy, Notation, OutputSink, Seat, Session, SessionBuilder, StopFlag,
};

use crate::failure::warn;
use crate::flags::{PositionFlags, ThinkFlags};
use crate::seating::SeatFlags;
use crate::{signals, wants_colour};

#[derive(clap::Args)]
pub struct Args {
    /// How to play: line by line, full screen, or as JSON lines
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    io: Io,
    /// How moves are typed: the row first, or x,y with the column first
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    notation: NotationFlag,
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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Io {
    #[default]
    Console,
    #[cfg(feature = "tui")]
    Tui,
    Json,
}

impl Io {
    fn reads_lines(self) -> bool {
        matches!(self, Self::Console | Self::Json)
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum NotationFlag {
    #[default]
    RowColumn,
    Xy,
    Letters,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let stop =
        signals::watch(if args.io.reads_lines() { signals::BRIEFLY } else { signals::PATIENTLY })?;
    let builder = builder(args, &stop)?;
    let console = || ConsoleWriter::stdout().with_colour(wants_colour());
    match args.io {
        Io::Console => play(session(args, builder, ConsoleReader::stdin(), console())?),
        Io::Json => {
            play(session(args, builder, ConsoleReader::stdin(), JsonWriter::new(io::stdout()))?)
        }
        #[cfg(feature = "tui")]
        Io::Tui => play_full_screen(args, builder, stop, console()),
    }
}

fn play(mut session: Session<impl InputSource, impl OutputSink>) -> anyhow::Result<()> {
    session.run()?;
    Ok(())
}

fn builder(args: &Args, stop: &StopFlag) -> anyhow::Result<SessionBuilder> {
    let (chairs, game) = match &args.position.load {
        Some(path) => {
            let saved = SavedGame::load(path)?;
            let chairs =
                args.seats.chairs(Some(&saved)).with_context(|| path.display().to_string())?;
            (chairs, saved.into_game())
        }
        None => {
            let chairs = args.seats.chairs(None)?;
            let game = args.position.rules.game(chairs.len())?;
            (chairs, game)
        }
    };
    let seed = args.thinking.seed();
    let mut adviser = ExpertStrategy::default();
    adviser.new_game(seed);
    let mut builder = SessionBuilder::resume(game)
        .with_seed(seed)
        .with_budget(args.thinking.budget().with_stop_flag(stop.clone()))
        .with_notation(match args.notation {
            NotationFlag::RowColumn => Notation::RowColumn,
            NotationFlag::Xy => Notation::Xy,
            NotationFlag::Letters => Notation::Letters,
        })
        .add_command(hint_command(adviser))
        .add_command(save_command());
    if args.seats.are_absent() && args.position.load.is_none() {
        builder = builder.offer_ai(Seat::ai("random", RandomStrategy::default()));
    }

    // A bot's standard error would scribble over the full screen.
    let relayed = args.io.reads_lines();
    for chair in chairs {
        let label = format!("{} ({})", chair.symbol, chair.kind);
        let seat = chair.kind.seat(move |line| {
            if relayed {
                warn(&format!("{label}: {line}"));
            }
        })?;
        builder =
            builder.add_player(chair.symbol, chair.name.into_iter().fold(seat, Seat::with_name));
    }
    Ok(builder)
}

fn session<I: InputSource>(
    args: &Args,
    builder: SessionBuilder,
    input: I,
    output: impl OutputSink + 'static,
) -> anyhow::Result<Session<I, Box<dyn OutputSink>>> {
    let output: Box<dyn OutputSink> = match (&args.autosave, &args.position.load) {
        (None, _) => Box::new(output),
        (Some(path), Some(loaded)) if same_file(path, loaded) => {
            Box::new(Autosave::replacing(output, path))
        }
        (Some(path), _) => Box::new(Autosave::new(output, path).context("cannot autosave")?),
    };
    Ok(builder.build(input, output)?)
}

fn same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// Plays on the alternate screen, and then leaves the last position on the ordinary one.
#[cfg(feature = "tui")]
fn play_full_screen(
    args: &Args,
    builder: SessionBuilder,
    stop: StopFlag,
    mut console: impl OutputSink,
) -> anyhow::Result<()> {
    use noughts::{Exit, Message};

    let (input, output) = noughts::adapters::open_tui(stop)?;
    let mut session = session(args, builder, input, output)?;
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
