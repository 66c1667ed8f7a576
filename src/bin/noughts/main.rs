//! The `noughts` program. It parses the flags, chooses the adapters and plugs them into the library.
//! Most subcommands have a module of their own.

mod analyse;
mod bench;
#[cfg(feature = "train")]
mod book;
mod convert;
mod failure;
#[cfg(feature = "train")]
mod fit;
mod flags;
#[cfg(feature = "tui")]
mod full_screen;
mod make_puzzles;
mod play;
mod progress;
mod puzzles;
mod replay;
mod review;
mod signals;
mod solve;
mod suggest;
mod tournament;
mod web;
mod wording;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  noughts play                             pick a game and an opponent from a menu
  noughts web                              the same in a browser, with a mouse or a finger
  noughts                                  two humans, tic-tac-toe, line by line
  noughts --game connect4 --ai medium      four in a row against the computer
  noughts --board infinite --win 3 --player X=human --player O=human --player '#=nearby'
  noughts --autosave game.json             and later: noughts --load game.json
  noughts review game.sgf --html game.html where it was lost, as a page
  noughts puzzles --game gomoku            practise; --mine retries your own mistakes
  noughts solve --all --moves 1,1          the value of every reply to a corner
  noughts match chain 'mine=bot:python3 my_bot.py'";

/// Tic-tac-toe, four in a row, gomoku and renju: any board, any number of players.
#[derive(Parser)]
#[command(name = "noughts", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play full screen, from a menu; your set-up and your games are kept
    #[cfg(feature = "tui")]
    Play(play::GameFlags),
    /// Play in a browser, or write the site for a static host
    Web(web::Args),
    /// Print one move as ROW COL
    Suggest(suggest::Args),
    /// Prove a position's value, and name a best move
    Solve(solve::Args),
    /// Show the best few moves, each with its line of play
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Show a saved game move by move
    Replay(replay::Args),
    /// Score each move of a game, and find where it turned
    Review(review::Args),
    /// Practise with puzzles: built-in ones, or your own mistakes
    Puzzles(puzzles::Args),
    /// Write a game as SGF, .psq or a saved game
    Convert(convert::Args),
    /// Play a round robin among AIs and bots
    Match(tournament::Args),
    /// Print a script that completes these flags in a shell
    Completions(CompletionsArgs),
    /// Time the search on fixed positions
    #[command(hide = true)]
    Bench(bench::Args),
    /// Make a built-in set of puzzles again
    #[command(hide = true)]
    MakePuzzles(make_puzzles::Args),
    /// Fit the search's weights to its own games
    #[cfg(feature = "train")]
    #[command(hide = true)]
    Fit(fit::Args),
    /// Compute the opening book of Connect Four
    #[cfg(feature = "train")]
    #[command(hide = true)]
    Book,
}

fn main() -> ExitCode {
    let result = Cli::try_parse().map_err(Into::into).and_then(run);
    // After a signal, an error is only a consequence of stopping, and is not reported.
    match (signals::exit_code(), result) {
        (Some(code), _) => code,
        (None, Ok(())) => ExitCode::SUCCESS,
        (None, Err(error)) => failure::report(error),
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => play::run(&cli.play),
        #[cfg(feature = "tui")]
        Some(Command::Play(game)) => full_screen::run_from_menu(&game),
        Some(Command::Web(args)) => web::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Suggest(args)) => suggest::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Analyse(args)) => analyse::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Review(args)) => review::run(&args),
        Some(Command::Puzzles(args)) => puzzles::run(&args),
        Some(Command::Match(args)) => tournament::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::MakePuzzles(args)) => make_puzzles::run(&args),
        #[cfg(feature = "train")]
        Some(Command::Fit(args)) => fit::run(&args),
        #[cfg(feature = "train")]
        Some(Command::Book) => book::run(),
        Some(Command::Completions(args)) => print_completions(&args),
    }
}

#[derive(clap::Args)]
struct CompletionsArgs {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

/// `noughts completions`: prints a script that completes the flags in a shell.
fn print_completions(args: &CompletionsArgs) -> anyhow::Result<()> {
    let whole = Cli::command();
    // The generator does not skip hidden subcommands, so it gets a copy without them.
    let mut offered = clap::Command::new("noughts")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments())
        .subcommands(whole.get_subcommands().filter(|command| !command.is_hide_set()));
    // The generator panics if a write fails, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut offered, "noughts", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Whether standard output is a terminal whose user wants colour.
fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        && io::stdout().is_terminal()
}
