//! Bare `noughts`: chooses the input and output adapters, and runs a session. `noughts play` takes
//! the same flags.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use noughts::adapters::{Autosave, ConsoleReader, ConsoleWriter, JsonWriter};
use noughts::internal::play::{FirstPlayer, GameSetup, check_name};
use noughts::internal::players::{AllowedKinds, PlayerKind};
use noughts::internal::saved::{LoadedGame, autosave_loaded_game};
use noughts::{Game, InputSource, OutputSink, Player, SessionBuilder, StopFlag};

use crate::failure::warn;
use crate::flags::{ClubFlags, PositionFlags, ThinkFlags};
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
    pub position: PositionFlags,
    #[command(flatten)]
    seats: SeatFlags,
    #[command(flatten)]
    club: ClubFlags,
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
    let start = game.starting_game(loaded.as_ref())?;
    let mut setup = game.setup(loaded.as_ref(), &start, &stop)?;
    let add_autosave = |output| game.with_autosave(loaded.as_ref(), output);
    match io {
        Io::Console => {
            let has_clock = setup.has_clock();
            let builder = game.builder(setup, start, warn)?;
            let console = ConsoleWriter::stdout().with_colour(wants_colour());
            let output = add_autosave(Box::new(console))?;
            match has_clock {
                true => play(builder, signals::interruptible_stdin(&stop)?, output),
                false => play(builder, ConsoleReader::stdin(), output),
            }
        }
        Io::Json => {
            // A program sends the moves, so neither a file nor `--moves` may change the notation.
            setup.usual_notation = game.position.rules.choice().notation();
            let builder = game.builder(setup, start, warn)?;
            let output = add_autosave(Box::new(JsonWriter::new(io::stdout())))?;
            play(builder, signals::interruptible_stdin(&stop)?, output)
        }
        #[cfg(feature = "tui")]
        Io::Tui => crate::full_screen::run(game, loaded.as_ref(), setup, start, &stop),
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
    /// The loaded game, or else the one that the rule flags give.
    pub fn starting_game(&self, loaded: Option<&LoadedGame>) -> anyhow::Result<Game> {
        match loaded {
            Some(loaded) => Ok(loaded.saved.game().clone()),
            None if self.seats.players.is_empty() => self.position.rules.game(2),
            None => self.position.rules.game(self.seats.players.len()),
        }
    }

    /// What the flags ask for.
    pub fn setup<'a>(
        &'a self,
        loaded: Option<&'a LoadedGame>,
        game: &Game,
        stop: &StopFlag,
    ) -> anyhow::Result<GameSetup<'a>> {
        let Self { position, seats, club, thinking, .. } = self;
        Ok(GameSetup {
            loaded: loaded.map(|loaded| &loaded.saved),
            players: &seats.players,
            ai: seats.ai.as_ref(),
            names: &seats.names,
            first: seats.first.as_ref(),
            notation: position.notation(game)?,
            usual_notation: position.usual_notation(loaded),
            clock: club.clock,
            opening_rule: club.opening_rule,
            budget: thinking.budget().with_stop_flag(stop.clone()),
            seed: thinking.seed(),
            describe_omission: wording::omission,
        })
    }

    /// Seats the players. `on_stderr` gets each line of a bot's standard error.
    pub fn builder(
        &self,
        setup: GameSetup,
        game: Game,
        on_stderr: fn(&str),
    ) -> anyhow::Result<SessionBuilder> {
        let builder = setup.builder(game, on_stderr);
        builder.map_err(|error| wording::setup_error(error, self.position.load.as_deref()))
    }

    /// Wraps `output` in an autosave, if `--autosave` was given.
    pub fn with_autosave(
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
    /// Name a player, as in X=Mia; repeat for each
    #[arg(long = "name", value_name = "SYMBOL=NAME", value_parser = parse_name, allow_hyphen_values = true)]
    names: Vec<(String, String)>,
    /// Who starts: a player's symbol, or alternate to take turns [default: X]
    #[arg(long, value_name = "WHO", value_parser = parse_first, allow_hyphen_values = true)]
    first: Option<FirstPlayer>,
}

fn parse_ai(text: &str) -> Result<PlayerKind, String> {
    AllowedKinds::NoHuman.parse(text)
}

fn parse_player(text: &str) -> Result<Player, String> {
    let (symbol, kind) =
        split_symbol(text).ok_or("write a symbol, an equals sign and a kind, as in X=human")?;
    Ok(Player::new(symbol, AllowedKinds::Anyone.parse(kind)?.to_string()))
}

fn parse_name(text: &str) -> Result<(String, String), String> {
    let (symbol, name) =
        split_symbol(text).ok_or("write a symbol, an equals sign and a name, as in X=Mia")?;
    Ok((symbol.into(), check_name(name)?))
}

/// Splits `SYMBOL=VALUE`.
fn split_symbol(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    // The search starts after the first character, because the symbol may itself be `=`.
    let (equals, _) = text.char_indices().skip(1).find(|&(_, c)| c == '=')?;
    Some((text[..equals].trim_end(), &text[equals + 1..]))
}

fn parse_first(text: &str) -> Result<FirstPlayer, std::convert::Infallible> {
    Ok(match text.trim() {
        text if text.eq_ignore_ascii_case("alternate") => FirstPlayer::Alternate,
        symbol => FirstPlayer::Symbol(symbol.into()),
    })
}
