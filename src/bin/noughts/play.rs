//! The game itself: chooses the adapters, and plugs them into a session.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use noughts::adapters::{Autosave, ConsoleReader, ConsoleWriter, JsonWriter};
use noughts::internal::open::LoadedGame;
use noughts::internal::play::{FirstPlayer, GameSetup, SetupError};
use noughts::internal::players::{AllowedKinds, PlayerKind};
use noughts::{InputSource, OutputSink, Player, SessionBuilder, StopFlag};

use crate::failure::warn;
use crate::flags::{self, PositionFlags, ThinkFlags};
#[cfg(feature = "tui")]
use crate::full_screen::{self, Opening};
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
    let grace = if *io == Io::Console { signals::SHORT_GRACE } else { signals::LONG_GRACE };
    let stop = signals::watch(grace)?;
    let opened = game.position.opened(None)?;
    let builder = game.builder(opened.as_ref(), *io, &stop)?;
    let autosaved = |output| game.autosaved(opened.as_ref(), output);
    match io {
        Io::Console => {
            let console = ConsoleWriter::stdout().with_colour(wants_colour());
            play(builder, ConsoleReader::stdin(), autosaved(Box::new(console))?)
        }
        Io::Json => {
            let output = autosaved(Box::new(JsonWriter::new(io::stdout())))?;
            play(builder, signals::stdin(&stop)?, output)
        }
        #[cfg(feature = "tui")]
        Io::Tui => full_screen::run(builder, stop, Opening::Game, autosaved),
    }
}

/// `noughts play`: the full screen from its menu, where the opponent is `easy` until another is chosen.
#[cfg(feature = "tui")]
pub fn from_the_menu(mut game: GameFlags) -> anyhow::Result<()> {
    use noughts::internal::players::Ai;

    let stop = signals::watch(signals::LONG_GRACE)?;
    let opened = game.position.opened(None)?;
    if opened.is_none() {
        game.seats.ai.get_or_insert(PlayerKind::Ai(Ai::EASY));
    }
    let builder = game.builder(opened.as_ref(), Io::Tui, &stop)?;
    let autosaved = |output| game.autosaved(opened.as_ref(), output);
    full_screen::run(builder, stop, Opening::Menu, autosaved)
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
        opened: Option<&LoadedGame>,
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
        let setup = GameSetup {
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
        setup.builder(game, on_stderr).map_err(|error| match (&error, &position.load) {
            (SetupError::PlayerKind(..) | SetupError::Program(_), Some(path)) => {
                anyhow::Error::new(error).context(path.display().to_string())
            }
            _ => error.into(),
        })
    }

    fn autosaved(
        &self,
        opened: Option<&LoadedGame>,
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

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
pub struct SeatFlags {
    #[arg(
        long,
        value_name = "LEVEL",
        value_parser = flags::ai,
        conflicts_with = "players",
        help = format!("Make O this AI: {}", AllowedKinds::NoHuman.list())
    )]
    pub ai: Option<PlayerKind>,
    /// Seat a player; repeat in turn order, 2 to 100 times. KIND is human, or as for --ai
    #[arg(long = "player", value_name = "SYMBOL=KIND", value_parser = player, allow_hyphen_values = true)]
    pub players: Vec<Player>,
    /// Who starts: a player's symbol, or alternate to take turns [default: X]
    #[arg(long, value_name = "WHO", value_parser = first, allow_hyphen_values = true)]
    pub first: Option<FirstPlayer>,
}

fn player(text: &str) -> Result<Player, String> {
    // The first character is the symbol even if it is an equals sign.
    let text = text.trim();
    let (at, _) = (text.char_indices().skip(1).find(|&(_, c)| c == '='))
        .ok_or("write a symbol, an equals sign and a kind, as in X=human")?;
    Ok(Player::new(text[..at].trim_end(), AllowedKinds::Anyone.parse(&text[at + 1..])?.to_string()))
}

fn first(text: &str) -> Result<FirstPlayer, std::convert::Infallible> {
    Ok(match text.trim() {
        text if text.eq_ignore_ascii_case("alternate") => FirstPlayer::Alternate,
        symbol => FirstPlayer::Player(symbol.into()),
    })
}
