//! `noughts fit`: trains the search's NNUE on its own games, and prints the weights.

use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal, Write, stderr, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use noughts::internal::{RoundStats, Trainer};

#[derive(clap::Args)]
pub struct Args {
    /// Play the first round by zeros instead of the built-in weights
    #[arg(long)]
    fresh: bool,
    /// The games of each round; every round plays with the weights of the one before
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "10000")]
    games: Vec<usize>,
    /// The nodes after which the search for a move stops deepening
    #[arg(long, value_name = "N", default_value_t = 600)]
    nodes: u64,
    /// How often a round goes over all the games so far
    #[arg(long, value_name = "N", default_value_t = 6)]
    passes: usize,
    /// Learn from the games in this file too, and add the new ones to it
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
    /// The same seed gives the same weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(!stdout().is_terminal(), "the weights are not text: send them to a file with >");
    let mut trainer = Trainer::new(args.seed, args.fresh);
    let open =
        |path| open_archive(path, &mut trainer).with_context(|| format!("cannot use {path:?}"));
    let mut archive = args.archive.as_deref().map(open).transpose()?;
    for &games in &args.games {
        for game in trainer.games(args.nodes).take(games) {
            ensure!(trainer.add(&game), "self-play broke the rules: {game}");
            if let Some(archive) = &mut archive {
                archive.write_all(format!("{game}\n").as_bytes())?;
            }
        }
        let RoundStats { positions, value_error, policy_loss } = trainer.round(args.passes);
        writeln!(
            stderr(),
            "{games} games, {positions} positions: \
             value error {value_error:.5}, order error {policy_loss:.4}"
        )?;
    }
    Ok(stdout().write_all(trainer.weights())?)
}

/// Adds the archive's games to the trainer, and leaves the file ready for more.
fn open_archive(path: &Path, trainer: &mut Trainer) -> anyhow::Result<File> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let (mut reader, mut line, mut ends_with_newline) =
        (BufReader::new(&file), String::new(), true);
    for number in 1.. {
        line.clear();
        if reader.read_line(&mut line)? == 0 {
            break;
        }
        let game = line.trim_start_matches('\u{feff}').trim();
        ensure!(
            game.is_empty() || trainer.add(game),
            "line {number} is not a game of `noughts fit`"
        );
        ends_with_newline = line.ends_with('\n');
    }
    if !ends_with_newline {
        writeln!(file)?;
    }
    Ok(file)
}
