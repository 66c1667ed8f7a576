//! `noughts` and `noughts play`: chooses the input and output adapters, and runs a session.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use noughts::adapters::{Autosave, ConsoleReader, ConsoleWriter, JsonWriter};
use noughts::internal::play::{FirstPlayer, GameSetup};
use noughts::internal::players::{AllowedKinds, PlayerKind};
use noughts::internal::saved::{LoadedGame, autosave_loaded_game};
use noughts::{InputSource, OutputSink, Player, SessionBuilder, StopFlag};

use crate::failure::warn;
use crate::flags::{PositionFlags, ThinkFlags};
#[cfg(feature = "tui")]
use crate::full_screen::{self, Opening};
use crate::{signals, wants_colour, wording};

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
    let loaded = game.position.open(None)?;
    let builder = game.builder(loaded.as_ref(), *io, &stop)?;
    let add_autosave = |output| game.with_autosave(loaded.as_ref(), output);
    match io {
        Io::Console => {
            let console = ConsoleWriter::stdout().with_colour(wants_colour());
            play(builder, ConsoleReader::stdin(), add_autosave(Box::new(console))?)
        }
        Io::Json => {
            let output = add_autosave(Box::new(JsonWriter::new(io::stdout())))?;
            play(builder, signals::interruptible_stdin(&stop)?, output)
        }
        #[cfg(feature = "tui")]
        Io::Tui => full_screen::run(builder, stop, Opening::Game, add_autosave),
    }
}

/// `noughts play`: opens the full screen at its menu. The opponent is `easy` by default.
#[cfg(feature = "tui")]
pub fn run_from_menu(mut game: GameFlags) -> anyhow::Result<()> {
    use noughts::internal::players::Ai;

    let stop = signals::watch(signals::LONG_GRACE)?;
    let loaded = game.position.open(None)?;
    if loaded.is_none() {
        game.seats.ai.get_or_insert(PlayerKind::Ai(Ai::EASY));
    }
    let builder = game.builder(loaded.as_ref(), Io::Tui, &stop)?;
    let add_autosave = |output| game.with_autosave(loaded.as_ref(), output);
    full_screen::run(builder, stop, Opening::Menu, add_autosave)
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
        loaded: Option<&LoadedGame>,
        io: Io,
        stop: &StopFlag,
    ) -> anyhow::Result<SessionBuilder> {
        let Self { position, seats, thinking, .. } = self;
        let game = match loaded {
            Some(loaded) => loaded.saved.game().clone(),
            None if seats.players.is_empty() => position.rules.game(2)?,
            None => position.rules.game(seats.players.len())?,
        };
        let setup = GameSetup {
            loaded: loaded.map(|loaded| &loaded.saved),
            players: &seats.players,
            ai: seats.ai.as_ref(),
            first: seats.first.as_ref(),
            notation: position.notation(&game)?,
            // With `--io json` a program sends the moves, so a file's format must not change the
            // notation.
            usual_notation: position.usual_notation(loaded.filter(|_| io != Io::Json)),
            budget: thinking.budget().with_stop_flag(stop.clone()),
            seed: thinking.seed(),
            describe_omission: wording::omission,
        };
        // A bot's standard error would garble the full screen.
        let on_stderr: fn(&str) = if matches!(io, Io::Console | Io::Json) { warn } else { |_| {} };
        setup
            .builder(game, on_stderr)
            .map_err(|error| wording::setup_error(error, position.load.as_deref()))
    }

    /// Wraps `output` in an autosave, if `--autosave` was given.
    fn with_autosave(
        &self,
        loaded: Option<&LoadedGame>,
        output: Box<dyn OutputSink>,
    ) -> anyhow::Result<Box<dyn OutputSink>> {
        let Some(path) = &self.autosave else { return Ok(output) };
        let autosave = match (loaded, &self.position.load) {
            (Some(loaded), Some(source)) => {
                autosave_loaded_game(output, path, &loaded.saved, source)
            }
            _ => Autosave::new(output, path),
        };
        Ok(Box::new(autosave.context("cannot autosave")?))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
struct SeatFlags {
    #[arg(
        long,
        value_name = "LEVEL",
        value_parser = parse_ai,
        conflicts_with = "players",
        help = format!("Make O this AI: {}", AllowedKinds::NoHuman.list())
    )]
    ai: Option<PlayerKind>,
    /// Seat a player; repeat in turn order, 2 to 100 times. KIND is human, or as for --ai
    #[arg(long = "player", value_name = "SYMBOL=KIND", value_parser = parse_player, allow_hyphen_values = true)]
    players: Vec<Player>,
    /// Who starts: a player's symbol, or alternate to take turns [default: X]
    #[arg(long, value_name = "WHO", value_parser = parse_first, allow_hyphen_values = true)]
    first: Option<FirstPlayer>,
}

fn parse_ai(text: &str) -> Result<PlayerKind, String> {
    AllowedKinds::NoHuman.parse(text)
}

fn parse_player(text: &str) -> Result<Player, String> {
    let text = text.trim();
    // The search starts after the first character, because the symbol may itself be `=`.
    let (equals, _) = (text.char_indices().skip(1).find(|&(_, c)| c == '='))
        .ok_or("write a symbol, an equals sign and a kind, as in X=human")?;
    let kind = AllowedKinds::Anyone.parse(&text[equals + 1..])?;
    Ok(Player::new(text[..equals].trim_end(), kind.to_string()))
}

fn parse_first(text: &str) -> Result<FirstPlayer, std::convert::Infallible> {
    Ok(match text.trim() {
        text if text.eq_ignore_ascii_case("alternate") => FirstPlayer::Alternate,
        symbol => FirstPlayer::Symbol(symbol.into()),
    })
}
