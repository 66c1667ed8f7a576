//! `noughts match`: a round robin, or a gauntlet.

use std::io::{self, Write};
use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, anyhow};
use indicatif::ProgressBar;
use noughts::internal::bot::OutputLimit;
use noughts::internal::counted;
use noughts::internal::players::Allowed;
use noughts::internal::tournament::{self as report, ReportFile};
use noughts::internal::tournament::{
    Archive, Entrant, OpeningsFormat, Plan, PlayerPool, Runner, read_openings, read_roster,
};
use noughts::{Cell, Game};

use crate::failure::{BadFlag, warn};
use crate::flags::{RuleFlags, ThinkFlags};
use crate::{progress, signals};

/// With more entrants than this, the terminal shows only a few lines from each bot.
const MAX_ENTRANTS_WITH_FULL_OUTPUT: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[arg(
        value_name = "KIND",
        required_unless_present = "roster",
        help = format!("Two or more of {}; NAME=KIND names one", Allowed::NoHuman.list())
    )]
    entrants: Vec<Entrant>,
    /// More entrants, one NAME=KIND a line; commands run from the file's folder
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The first entrant plays each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Games for each pair, who swap seats after each
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroU64,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroU16,
    /// One list of moves a line, each played from both sides
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    openings: Option<PathBuf>,
    /// Whether the openings' numbers are cells, or x,y offsets from the centre [default: moves]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true, requires = "openings")]
    openings_format: Option<Format>,
    /// Call a game this long a draw [default: 400 if unbounded]
    #[arg(long, value_name = "N")]
    max_moves: Option<NonZeroUsize>,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
struct ReportFlags {
    /// Add each entrant's mean and longest move
    #[arg(long)]
    times: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write the report as a page, with games to replay
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the standings as a sheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Keep every game, and each bot's standard error, in this folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Moves,
    Offset,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let ReportFlags { times, json, html, csv, .. } = &args.report;
    if html.is_some() && html == csv {
        return Err(BadFlag::new("--html and --csv", "each needs a file of its own").into());
    }
    let plan = plan(args)?;
    let notation = args.rules.choice().notation();
    let page = html.as_deref().map(ReportFile::claim).transpose()?;
    let sheet = csv.as_deref().map(report::claim_sheet).transpose()?;

    let bar = progress::bar(plan.total(), "{wide_bar} {pos} of {len} games, {eta} to go")?;
    let pool =
        PlayerPool::open(&plan, Arc::new(audience(&plan, bar.clone()))).map_err(|absences| {
            anyhow!(absences.iter().map(ToString::to_string).collect::<Vec<_>>().join("\nerror: "))
        })?;
    for absence in pool.absences() {
        warn(&format!("warning: {absence}. It forfeits its games."));
    }
    let runner = Runner::new(pool);
    let finished = progress::track(&bar, || runner.progress(), || runner.play());
    let results = runner.results();

    // A report that cannot be written does not cost the others.
    let page = page.map(|file| file.write(&report::html(&results, notation)));
    let sheet = sheet.map(|file| anyhow::Ok(file.write(&report::csv(&results, *times)?)?));
    let text = if *json {
        report::repeats_warning(&results)
            .iter()
            .for_each(|words| warn(&format!("warning: {words}")));
        report::json(&results, *times)
    } else {
        report::text(&results, *times)
    };
    let printed = io::stdout().write_all(text.as_bytes());
    finished.map_err(|failure| anyhow!("{failure}"))?;
    page.transpose()?;
    sheet.transpose()?;
    Ok(printed?)
}

fn plan(args: &Args) -> anyhow::Result<Plan> {
    let start = args.rules.game(2)?;
    if start.is_over() {
        return Err(BadFlag::new("--moves", "these moves finish the game").into());
    }
    let ReportFlags { times, html, save_dir, .. } = &args.report;
    Ok(Plan {
        entrants: entrants(args, &start)?,
        is_gauntlet: args.gauntlet,
        rules: start.rules(),
        budget: args.thinking.budget().with_stop_flag(signals::watch(signals::PATIENTLY)?),
        seed: args.thinking.seed(),
        games: args.games.get(),
        openings: openings(args, &start)?,
        move_limit: args.max_moves.map(NonZeroUsize::get),
        jobs: args.jobs.get().into(),
        archive: save_dir.as_deref().map(Archive::open).transpose().map_err(Error::from_boxed)?,
        is_timed: *times || html.is_some(),
        is_sampled: html.is_some(),
    })
}

fn entrants(args: &Args, start: &Game) -> anyhow::Result<Vec<Entrant>> {
    let listed = args.roster.as_deref().map(read_roster).transpose().map_err(Error::from_boxed)?;
    let entrants = [args.entrants.clone(), listed.unwrap_or_default()].concat();
    let fault = match entrants.len() {
        ..2 => Err("it takes two or more entrants, as in: match chain random".into()),
        _ => entrants.iter().try_for_each(|entrant| entrant.check(start)),
    };
    fault.map_err(|fault| BadFlag::new("match", fault))?;
    Ok(entrants)
}

fn openings(args: &Args, start: &Game) -> anyhow::Result<Vec<Vec<Cell>>> {
    let Some(path) = &args.openings else { return Ok(vec![start.moves().to_vec()]) };
    let format = match args.openings_format {
        None | Some(Format::Moves) => OpeningsFormat::Moves,
        Some(Format::Offset) => OpeningsFormat::Offset,
    };
    let openings = read_openings(path, start.rules(), format).map_err(Error::from_boxed)?;
    let (needed, games) = (2 * openings.len() as u64, args.games.get());
    if games < needed {
        let all = counted(openings.len(), "opening");
        warn(&format!("note: to play {all} from both sides takes --games {needed}, not {games}"));
    }
    Ok(openings)
}

/// Shows what programs print, above the progress bar.
fn audience(plan: &Plan, bar: ProgressBar) -> impl Fn(usize, &str) + use<> {
    let is_crowded = plan.entrants.len() > MAX_ENTRANTS_WITH_FULL_OUTPUT;
    let ration = |entrant: &Entrant| (is_crowded || !entrant.is_bot()).then(OutputLimit::brief);
    let speakers: Vec<_> =
        plan.labels().into_iter().zip(plan.entrants.iter().map(ration)).collect();
    move |entrant, line| {
        let (name, ration) = &speakers[entrant];
        if let Some(line) = ration.as_ref().map_or(Some(line.into()), |ration| ration.filter(line))
        {
            bar.suspend(|| warn(&format!("{name}: {line}")));
        }
    }
}
