//! `noughts match`: a round robin.

use std::io::{self, Write};
use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Error;
use noughts::internal::kind::Kind;
use noughts::internal::tournament::{Archive, Entrant, Tournament, read_openings};
use noughts::internal::{counted, printable};

use crate::failure::{BadFlag, warn};
use crate::flags::{self, RuleFlags, ThinkFlags};
use crate::{progress, signals};

/// Two careful players could go on for ever on an unbounded board.
const UNBOUNDED_MOVE_LIMIT: usize = 400;

#[derive(clap::Args)]
pub struct Args {
    /// Two or more of random, nearby, heuristic, chain, expert and bot:COMMAND; NAME=KIND names one
    #[arg(value_name = "KIND", required = true, num_args = 1.., value_parser = entrant)]
    entrants: Vec<Entrant>,
    /// Games for each pair, who swap seats after each
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroU64,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroU16,
    /// One list of moves a line, each played from both sides
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    openings: Option<PathBuf>,
    /// Call a game this long a draw [default: 400 if unbounded]
    #[arg(long, value_name = "N")]
    max_moves: Option<NonZeroUsize>,
    /// Keep every game, and each bot's standard error, in this folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let plan = plan(args)?;
    let bar = progress::bar(plan.total(), "{wide_bar} {pos} of {len} games, {eta} to go")?;
    let (labels, archive, screen) = (plan.labels(), plan.archive.clone(), bar.clone());
    let listener = Arc::new(move |entrant: usize, line: &str| {
        let name = &labels[entrant];
        let unlogged = archive.as_ref().and_then(|archive| archive.log(entrant, name, line).err());
        let note = unlogged.map_or(String::new(), |error| format!(" (not logged: {error})"));
        screen.suspend(|| warn(&format!("{name}: {line}{note}")));
    });

    let started = AtomicU64::new(0);
    let finished = || started.load(Ordering::Relaxed).saturating_sub(plan.jobs as u64);
    let played = progress::track(&bar, finished, || plan.play(&started, listener));
    let (results, failure) = played.map_err(Error::from_boxed)?;
    let text =
        if args.json { format!("{}\n", results.to_json(&plan)) } else { results.to_text(&plan) };
    io::stdout().write_all(text.as_bytes())?;
    failure.map_or(Ok(()), |failure| Err(Error::from_boxed(failure)))
}

fn plan(args: &Args) -> anyhow::Result<Tournament> {
    if args.entrants.len() < 2 {
        return Err(BadFlag::new(
            "match",
            "it takes two or more entrants, as in: match chain random",
        )
        .into());
    }
    let start = args.rules.game(2)?;
    if start.is_over() {
        return Err(BadFlag::new("--moves", "these moves finish the game").into());
    }
    let (rules, games) = (start.rules(), args.games.get());
    let openings = match &args.openings {
        Some(path) => read_openings(path, rules).map_err(Error::from_boxed)?,
        None => vec![start.moves().to_vec()],
    };
    let needed = 2 * openings.len() as u64;
    if args.openings.is_some() && games < needed {
        let openings = counted(openings.len(), "opening");
        warn(&format!(
            "note: to play {openings} from both sides takes --games {needed}, not {games}"
        ));
    }
    let usual_limit = if rules.size().is_unbounded() { UNBOUNDED_MOVE_LIMIT } else { usize::MAX };
    Ok(Tournament {
        entrants: args.entrants.clone(),
        rules,
        budget: args.thinking.budget().with_stop_flag(signals::watch(signals::PATIENTLY)?),
        seed: args.thinking.seed(),
        games,
        openings,
        move_limit: args.max_moves.map_or(usual_limit, NonZeroUsize::get),
        jobs: args.jobs.get().into(),
        archive: args
            .save_dir
            .as_deref()
            .map(Archive::open)
            .transpose()
            .map_err(Error::from_boxed)?,
    })
}

fn entrant(text: &str) -> Result<Entrant, String> {
    // An equals sign inside a bot's command names nothing.
    let named = text.split_once('=').filter(|(name, _)| !name.to_lowercase().contains(Kind::BOT));
    let kind = flags::ai(named.map_or(text, |(_, kind)| kind))?;
    let name = printable(&named.map_or_else(|| kind.to_string(), |(name, _)| name.to_owned()));
    match name.trim() {
        "" => Err("the name before the equals sign is empty".into()),
        name => Ok(Entrant { name: name.to_owned(), kind }),
    }
}
