//! `noughts puzzles`: chooses puzzles from a built-in set or from mistakes, and sets or prints them.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::bail;
use noughts::adapters::{ConsoleReader, ConsoleWriter, SavedGame};
use noughts::internal::puzzles::{
    LEVELS, Priority, Prover, Puzzle, PuzzleConsole, Round, Tally, Theme, built_in, mistakes_in,
    puzzles_json, words,
};
use noughts::internal::rules::RuleChoice;
use noughts::internal::{PracticeFile, data_folder};
use noughts::{Budget, Preset, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::failure::{BadFlag, warn};
use crate::flags::{PositionFlags, ThinkFlags};
use crate::replay::Io;
use crate::{progress, signals, wants_colour};

/// The puzzles in a round, unless they come from files or `--count` is given.
const ROUND_SIZE: usize = 10;

#[derive(clap::Args)]
#[command(
    mut_arg("think", |arg| arg.help("The most that a proof may take, counted in nodes [default: 5s]")),
    mut_arg("nodes", |arg| arg.help("The same as a number of positions [default: 500000]")),
    mut_arg("threads", |arg| arg.hide(true)),
    mut_arg("moves", |arg| arg.help("Take the mistakes in these moves: \"1,1 1,2\", h8i9j10 or 445")),
    mut_arg("load", |arg| arg.hide(true)),
    mut_arg("seed", |arg| arg.help("The same seed gives the same puzzles [default: from the system]"))
)]
pub struct Args {
    /// Games whose mistakes become the puzzles [default: the built-in set for --game]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take your own mistakes in the games that `noughts play` has kept
    #[arg(long, conflicts_with_all = ["files", "moves", "load", "index"])]
    mine: bool,
    /// How many puzzles [default: 10; all with FILE or --json]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    count: Option<NonZeroUsize>,
    #[arg(
        long,
        value_name = "NAME",
        value_parser = parse_theme,
        help = format!("Only this theme: {}", Theme::ALL.map(Theme::name).join(", "))
    )]
    theme: Option<Theme>,
    /// Only this level, from 1 (the easiest) to 5
    #[arg(long, value_name = "N", value_parser = parse_level, allow_negative_numbers = true)]
    level: Option<u8>,
    /// How to show them: line by line, or full screen
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    io: Io,
    /// Print them as one JSON object, instead of setting them
    #[arg(long, conflicts_with = "io")]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

fn parse_theme(text: &str) -> Result<Theme, String> {
    text.parse().map_err(|()| words::no_such_theme(text))
}

fn parse_level(text: &str) -> Result<u8, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|level| LEVELS.contains(level))
        .ok_or("give a number from 1 to 5")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let budget = args.thinking.budget_or(Prover::DEFAULT_TIME);
    let mut practice = PracticeFile::open(data_folder());
    let prover = &mut Prover::new(&budget);
    let (found, source) = if args.mine {
        (args.own_mistakes(prover, &mut practice)?, "the games that noughts play has kept")
    } else if args.has_games() {
        (args.mistakes_in_games(prover)?, "the games given")
    } else {
        (args.built_in_set(&practice)?, "the built-in set")
    };
    let mut seen = BTreeSet::new();
    let chosen = found.iter().filter(|puzzle| args.accepts(puzzle) && seen.insert(puzzle.id()));
    let puzzles: Vec<Puzzle> = chosen.take(args.count()).cloned().collect();
    print_notes(&mut practice);

    if puzzles.is_empty() {
        let news = words::none_found(source, &found);
        if args.json { warn(&format!("note: {news}")) } else { writeln!(io::stdout(), "{news}")? }
    }
    if args.json {
        writeln!(io::stdout(), "{}", puzzles_json(&puzzles)?)?;
    } else if !puzzles.is_empty() {
        let tally = args.play(puzzles, budget, &mut practice);
        print_notes(&mut practice);
        writeln!(io::stdout(), "{}", words::tally(tally?))?;
    }
    Ok(())
}

fn print_notes(practice: &mut PracticeFile) {
    practice.take_notes().iter().for_each(|note| warn(&format!("note: {note}")));
}

impl Args {
    fn has_games(&self) -> bool {
        let position = &self.position;
        !self.files.is_empty() || position.load.is_some() || position.rules.moves.is_some()
    }

    fn count(&self) -> usize {
        let usual = if self.json || self.has_games() { usize::MAX } else { ROUND_SIZE };
        self.count.map_or(usual, NonZeroUsize::get)
    }

    fn accepts(&self, puzzle: &Puzzle) -> bool {
        self.theme.is_none_or(|theme| theme == puzzle.theme())
            && self.level.is_none_or(|level| level == puzzle.level())
    }

    /// The rules that the flags give.
    fn rules(&self) -> anyhow::Result<Rules> {
        Ok(self.position.state(None)?.game().rules())
    }

    /// The set for the chosen game in a random order, but those that are due first.
    fn built_in_set(&self, practice: &PracticeFile) -> anyhow::Result<Vec<Puzzle>> {
        let rules = self.rules()?;
        let preset = Preset::ALL.iter().find(|preset| preset.rules() == rules);
        let mut puzzles = preset.map(|&preset| built_in(preset)).unwrap_or_default();
        if puzzles.is_empty() {
            let cause = "there are built-in puzzles for tic-tac-toe, connect4, gomoku and renju; \
                         for other rules, give a FILE or --mine";
            bail!(BadFlag::new("--game", cause));
        }
        puzzles.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.thinking.seed()));
        // With a seed, solving a puzzle must not change which ones are set.
        let last = if self.thinking.has_seed() { Priority::New } else { Priority::Learnt };
        puzzles.sort_by_cached_key(|puzzle| practice.priority(puzzle).min(last));
        Ok(puzzles)
    }

    /// Both players' mistakes in the files, or in `--moves`, in the order of play.
    fn mistakes_in_games(&self, prover: &mut Prover) -> anyhow::Result<Vec<Puzzle>> {
        let mut files: Vec<Option<&Path>> = self.files.iter().map(|file| Some(&**file)).collect();
        if files.is_empty() {
            files.push(None);
        }
        // Open them all first, so that a bad name is reported before a long search.
        let states = files.iter().map(|&file| self.position.state(file));
        let states: Vec<_> = states.collect::<Result<_, _>>()?;
        let mut puzzles = Vec::new();
        for (state, file) in states.iter().zip(files) {
            if state.game().player_count() != 2 {
                let name =
                    file.or(self.position.load.as_deref()).unwrap_or(Path::new("")).display();
                warn(&format!("note: {name}: only a game of two players gives puzzles"));
            } else if puzzles.iter().filter(|puzzle| self.accepts(puzzle)).count() < self.count() {
                puzzles.extend(search(prover, &SavedGame::of(state), false)?);
            }
        }
        Ok(puzzles)
    }

    /// The failed puzzles that are due, and then the humans' mistakes in the kept games, the latest
    /// game first and its easiest puzzle first. It searches no more games than a round needs.
    fn own_mistakes(
        &self,
        prover: &mut Prover,
        practice: &mut PracticeFile,
    ) -> anyhow::Result<Vec<Puzzle>> {
        let has_rule_flags = self.position.rules.choice() != RuleChoice::default();
        let rules = has_rule_flags.then(|| self.rules()).transpose()?;
        let fits = |other: Rules| rules.is_none_or(|rules| rules == other);
        let failed = practice.failed_mistakes().filter(|puzzle| fits(puzzle.game().rules()));
        let mut puzzles: Vec<Puzzle> = failed.cloned().collect();

        for (key, saved) in kept_games().filter(|(_, saved)| fits(saved.game().rules())) {
            let is_ready = |puzzle: &&Puzzle| {
                self.accepts(puzzle) && practice.priority(puzzle) <= Priority::New
            };
            let ready: BTreeSet<_> = puzzles.iter().filter(is_ready).map(Puzzle::id).collect();
            if ready.len() >= self.count() {
                break;
            }
            if let Some(known) = practice.mistakes_in(&key) {
                puzzles.extend(known);
                continue;
            }
            let mut found = search(prover, &saved, true)?;
            found.sort_by_key(Puzzle::level);
            if prover.is_thorough() {
                practice.add_game(&key, &found);
            }
            puzzles.extend(found);
        }
        puzzles.sort_by_cached_key(|puzzle| practice.priority(puzzle));
        Ok(puzzles)
    }

    fn play(
        &self,
        puzzles: Vec<Puzzle>,
        budget: Budget,
        practice: &mut PracticeFile,
    ) -> anyhow::Result<Tally> {
        let notation = self.position.notation(puzzles[0].game())?;
        let on_result = |puzzle: &Puzzle, solved| practice.add_result(puzzle, solved);
        match self.io {
            Io::Console => {
                let budget = budget.with_stop_flag(signals::watch(signals::SHORT_GRACE)?);
                let pauses = io::stdin().is_terminal() && io::stdout().is_terminal();
                let sink = PuzzleConsole(ConsoleWriter::stdout().with_colour(wants_colour()));
                let round = Round { puzzles, budget, notation, pauses };
                Ok(round.play(ConsoleReader::stdin(), sink, on_result)?)
            }
            #[cfg(feature = "tui")]
            Io::Tui => {
                let stop = signals::watch(signals::LONG_GRACE)?;
                let (input, sink) = noughts::internal::full_screen::open_for_puzzles(stop.clone())
                    .map_err(|error| {
                        anyhow::anyhow!("{error}; the console works anywhere: --io console")
                    })?;
                let budget = budget.with_stop_flag(stop);
                Ok(Round { puzzles, budget, notation, pauses: true }
                    .play(input, sink, on_result)?)
            }
        }
    }
}

/// The puzzles from the mistakes in a game, with a progress bar.
fn search(
    prover: &mut Prover,
    saved: &SavedGame,
    humans_only: bool,
) -> anyhow::Result<Vec<Puzzle>> {
    let move_count = saved.game().moves().len() as u64;
    let bar = progress::bar(move_count, "Looking for mistakes {wide_bar} {pos} of {len} moves")?;
    let done = AtomicU64::new(0);
    let on_progress = |count| done.store(count as u64, Ordering::Relaxed);
    let work = || mistakes_in(prover, saved, humans_only, on_progress);
    Ok(progress::track(&bar, || done.load(Ordering::Relaxed), work))
}

/// The kept games with their keys, the latest first.
#[cfg(feature = "tui")]
fn kept_games() -> impl Iterator<Item = (String, SavedGame)> {
    let folder = data_folder().into_iter();
    let games = folder.flat_map(|folder| noughts::internal::full_screen::kept_games(&folder));
    games.filter_map(|game| game.map_err(|cause| warn(&format!("note: skipped {cause}"))).ok())
}

/// Only the full screen keeps games.
#[cfg(not(feature = "tui"))]
fn kept_games() -> impl Iterator<Item = (String, SavedGame)> {
    std::iter::empty()
}
