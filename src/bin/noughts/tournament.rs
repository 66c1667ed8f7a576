//! `noughts match`: the flags of a tournament, and the wiring of its adapters.

use std::io::{self, Write};
use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};
use indicatif::ProgressBar;
use noughts::internal::bot::OutputLimit;
use noughts::internal::counted;
use noughts::internal::players::AllowedKinds;
use noughts::internal::tournament::{
    Archive, Destination, EntrantLauncher, EntrantSpec, GameStore, OpeningsFormat, Plan,
    ReportFile, Runner, Runtime, csv_report_file, html_report, json_report, read_openings,
    read_roster, repeats_warning, text_report, write_csv_report,
};
use noughts::{Cell, Game};

use crate::failure::{BadFlag, warn};
use crate::flags::{RuleFlags, ThinkFlags};
use crate::{progress, signals};

/// With more entrants, the terminal shows only the first few lines that each bot prints.
const MAX_ENTRANTS_WITH_FULL_OUTPUT: usize = 4;

/// The flag that a report recommends when most games were repeats.
const OPENINGS_FLAG: &str = "--openings";

#[derive(clap::Args)]
pub struct Args {
    #[arg(
        value_name = "KIND",
        required_unless_present = "roster",
        help = format!("Two or more of {}; NAME=KIND names one", AllowedKinds::NoHuman.list())
    )]
    entrants: Vec<EntrantSpec>,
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
    let ReportFlags { times, json, html, csv, save_dir } = &args.report;
    let start = args.rules.game(2)?;
    if start.is_over() {
        return Err(BadFlag::new("--moves", "these moves finish the game").into());
    }
    let specs = load_entrants(args, &start)?;
    let mut plan = make_plan(args, &start, &specs)?;
    plan.check_size().map_err(|error| BadFlag::new("match", error))?;
    let notation = args.rules.choice().notation();

    // Every output path is checked before play, so that a bad one does not waste a long match.
    let archive = save_dir.as_deref().map(Archive::open).transpose().map_err(Error::from_boxed)?;
    if let Some(archive) = &archive {
        plan.first_game_number = archive.first_game_number();
    }
    let html_file = html.as_deref().map(ReportFile::for_page).transpose()?;
    let csv_file = csv.as_deref().map(csv_report_file).transpose()?;
    check_destinations(&args.report, archive.as_ref())?;

    let bar = progress::bar(plan.total_games(), "{wide_bar} {pos} of {len} games, {eta} to go")?;
    let launcher = EntrantLauncher::new(specs, archive.clone(), stderr_printer(&plan, bar.clone()));
    let store = archive.as_ref().map(|archive| archive as &dyn GameStore);
    let runner = Runner::new(&plan, &launcher, store).map_err(|errors| {
        anyhow!(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\nerror: "))
    })?;
    for error in runner.start_errors() {
        warn(&format!("warning: {error}. It forfeits its games."));
    }
    let played = progress::track(&bar, || runner.games_finished(), || runner.play());
    let results = runner.into_results();

    // Errors are returned only at the end, so that one failure does not lose the other reports.
    let html_written =
        html_file.map(|file| file.write(&html_report(&results, notation, OPENINGS_FLAG)));
    let csv_written = csv_file.map(|file| write_csv_report(&file, &results, *times));
    if let Some(Ok(Some(notice))) = &csv_written {
        warn(notice);
    }
    let report = if *json {
        if let Some(warning) = repeats_warning(&results, OPENINGS_FLAG) {
            warn(&format!("warning: {warning}"));
        }
        json_report(&results, *times)
    } else {
        text_report(&results, *times, OPENINGS_FLAG)
    };
    let printed = io::stdout().write_all(report.as_bytes());
    played.map_err(|error| anyhow!("{error}"))?;
    html_written.transpose()?;
    csv_written.transpose().map_err(Error::from_boxed)?;
    Ok(printed?)
}

/// Checks that the page and the sheet can be written, and that no other output goes to their files.
/// An input file needs no check here, because a report replaces only an earlier report.
fn check_destinations(report: &ReportFlags, archive: Option<&Archive>) -> anyhow::Result<()> {
    let clash = |flags: &str| Err(BadFlag::new(flags, "each needs a file of its own").into());
    let outputs = [("--html", &report.html, &report.csv), ("--csv", &report.csv, &report.html)];
    for (flag, path, other_path) in outputs {
        let Some(path) = path else { continue };
        let destination = Destination::probe(path).map_err(Error::from_boxed)?;
        if other_path.as_ref().is_some_and(|other| destination.is_at(other)) {
            return clash("--html and --csv");
        }
        if archive.is_some_and(|archive| archive.may_write(destination.path())) {
            return clash(&format!("{flag} and --save-dir"));
        }
        if destination.is_at(Path::new("/dev/stdout")) {
            return clash(&format!("{flag} and standard output"));
        }
    }
    Ok(())
}

fn make_plan(args: &Args, start: &Game, specs: &[EntrantSpec]) -> anyhow::Result<Plan> {
    let has_html = args.report.html.is_some();
    Ok(Plan {
        entrants: specs.iter().map(EntrantSpec::to_entrant).collect(),
        is_gauntlet: args.gauntlet,
        budget: args.thinking.budget().with_stop_flag(signals::watch(signals::LONG_GRACE)?),
        seed: args.thinking.seed(),
        games_per_pair: args.games.get(),
        openings: load_openings(args, start)?,
        move_limit: args.max_moves.map(NonZeroUsize::get),
        jobs: args.jobs.get().into(),
        is_timed: args.report.times || has_html,
        is_sampled: has_html,
        ..Plan::new(start.rules())
    })
}

/// The entrants on the command line, followed by those on the roster.
fn load_entrants(args: &Args, start: &Game) -> anyhow::Result<Vec<EntrantSpec>> {
    let mut specs = args.entrants.clone();
    if let Some(path) = &args.roster {
        specs.extend(read_roster(path).map_err(Error::from_boxed)?);
    }
    if specs.len() < 2 {
        let message = "it takes two or more entrants, as in: match chain random";
        return Err(BadFlag::new("match", message).into());
    }
    for spec in &specs {
        // Only a Gomocup engine is limited to certain rules.
        if let Err(limit) = spec.kind().check(start) {
            let message =
                format!("{}: {limit}, as with --game gomoku or --game renju", spec.name());
            return Err(BadFlag::new("match", message).into());
        }
    }
    Ok(specs)
}

/// The openings from `--openings`, or else the one given by `--moves`, which may be empty.
fn load_openings(args: &Args, start: &Game) -> anyhow::Result<Vec<Vec<Cell>>> {
    let Some(path) = &args.openings else { return Ok(vec![start.moves().to_vec()]) };
    let format = match args.openings_format {
        None | Some(Format::Moves) => OpeningsFormat::Moves,
        Some(Format::Offset) => OpeningsFormat::Offset,
    };
    let offsets_advice = "for offsets, add --openings-format offset";
    let openings =
        read_openings(path, start.rules(), format, offsets_advice).map_err(Error::from_boxed)?;
    let (needed, games) = (2 * openings.len() as u64, args.games.get());
    if games < needed {
        let all = counted(openings.len(), "opening");
        warn(&format!("note: to play {all} from both sides takes --games {needed}, not {games}"));
    }
    Ok(openings)
}

/// Prints the programs' standard error above the progress bar, each line under its entrant's label.
fn stderr_printer(plan: &Plan, bar: ProgressBar) -> impl Fn(usize, &str) + use<> {
    let labels = plan.labels();
    let is_small_field = plan.entrants.len() <= MAX_ENTRANTS_WITH_FULL_OUTPUT;
    let limits: Vec<Option<OutputLimit>> = plan
        .entrants
        .iter()
        .map(|entrant| match entrant.runtime {
            Runtime::Bot if is_small_field => None,
            _ => Some(OutputLimit::brief()),
        })
        .collect();
    move |entrant, line| {
        let line = match &limits[entrant] {
            Some(limit) => limit.filter(line),
            None => Some(line.to_owned()),
        };
        if let Some(line) = line {
            bar.suspend(|| warn(&format!("{}: {line}", labels[entrant])));
        }
    }
}
