//! `noughts make-puzzles`: prints the file of a built-in set of puzzles.

use std::io::{Write, stdout};

use noughts::Preset;
use noughts::internal::puzzles::{Puzzle, make_set, set_text};

use crate::failure::warn;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, value_name = "NAME", value_parser = parse_game)]
    game: Preset,
    /// The most puzzles to make; tic-tac-toe gives all that it has
    #[arg(long, value_name = "N", default_value_t = 210)]
    count: u16,
    /// The same seed gives the same set
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn parse_game(text: &str) -> Result<Preset, &'static str> {
    let preset = text.parse().ok().filter(|&preset| preset != Preset::Infinite);
    preset.ok_or("choose from tic-tac-toe, four-in-a-row, gomoku and renju")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let report = |game: usize, puzzle: &Puzzle| {
        let (goal, theme) = (puzzle.goal().name(), puzzle.theme().name());
        warn(&format!("game {}: {goal}, {theme}, level {}", game + 1, puzzle.level()));
    };
    let puzzles = make_set(args.game, args.count.into(), args.seed, report);
    Ok(stdout().write_all(set_text(&puzzles).as_bytes())?)
}
