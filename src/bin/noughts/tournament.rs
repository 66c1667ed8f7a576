//! `noughts match`: the flags of a tournament, and the wiring of its adapters.

use std::io::{self, Write};
use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};
use indicatif::ProgressBar;
use noughts::internal::bot::OutputLimit;
use noughts::internal::counted;
use noughts::internal::players::{AllowedKinds, PlayerKind};
use noughts::internal::tournament::{
    Archive, Destination, Difference, EntrantLauncher, EntrantSpec, Journal, OpeningsFormat, Plan,
    ReportFile, ResumeError, Runner, Runtime, SprtBounds, csv_report_file, html_report,
    json_report, read_openings, read_roster, repeats_warning, sprt_progress, text_report,
    write_csv_report,
};
use noughts::{Cell, Game};

use crate::failure::{BadFlag, warn};
use crate::flags::{ClubFlags, RuleFlags, ThinkFlags};
use crate::{progress, signals, wording};

/// With more entrants, the terminal shows only the first few lines that each bot prints.
const MAX_ENTRANTS_WITH_FULL_OUTPUT: usize = 4;

const DEFAULT_GAMES: u64 = 100;
/// A test of 0 against 20 Elo often needs a few thousand games.
const DEFAULT_SPRT_GAMES: u64 = 20_000;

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
    /// Games for each pair, who swap seats after each [default: 100; with --sprt, at most 20000]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// Stop once the first of two entrants is shown to be ELO1 better, or only ELO0: as in 0,20
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<SprtBounds>,
    /// Play only the games that a stopped match left in --save-dir, and report on all
    #[arg(long, requires = "save_dir")]
    resume: bool,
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
    club: ClubFlags,
    #[command(flatten)]
    thinking: ThinkFlags,
}

impl Args {
    fn games(&self) -> u64 {
        let default = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        self.games.map_or(default, NonZeroU64::get)
    }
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
    if let Some(rule) = args.club.opening_rule {
        rule.check(&start).map_err(|cause| wording::opening_error(rule, cause))?;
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

    let resumed = match &archive {
        Some(archive) if args.resume => find_journal(args, archive, &mut plan)?,
        _ => None,
    };

    let template = match plan.sprt {
        Some(_) => "{pos} of at most {len} games, {msg}",
        None => "{wide_bar} {pos} of {len} games, {eta} to go",
    };
    let bar = progress::bar(plan.total_games(), template)?;
    let on_stderr = stderr_printer(&plan, bar.clone());
    let launcher = EntrantLauncher::new(specs, &plan, archive.clone(), on_stderr);
    let mut journal = resumed;
    let mut runner = Runner::new(&plan, &launcher).map_err(|errors| {
        anyhow!(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\nerror: "))
    })?;
    for error in runner.start_errors() {
        warn(&format!("warning: {error}. It forfeits its games."));
    }
    if let Some(journal) = &mut journal {
        journal.restore(&plan, &mut runner).map_err(Error::from_boxed)?;
        warn(&format!("note: resuming after {}", counted(runner.games_finished(), "game")));
        bar.update(|state| state.set_pos(runner.games_finished()));
        bar.reset_eta();
    } else if let Some(archive) = archive {
        journal = Some(Journal::create(archive, &plan).map_err(Error::from_boxed)?);
    }
    if let Some(journal) = &mut journal {
        runner.save_to(journal);
    }
    let position = || {
        if let Some(status) = runner.sprt() {
            bar.set_message(sprt_progress(status));
        }
        runner.games_finished()
    };
    let played = progress::track(&bar, position, || runner.play());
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
    if save_dir.is_some() && !results.is_complete() {
        warn("note: to play the rest, run the same command with --resume");
    }
    played.map_err(|error| anyhow!("{error}"))?;
    html_written.transpose()?;
    csv_written.transpose().map_err(Error::from_boxed)?;
    Ok(printed?)
}

/// The journal of the match that `--resume` goes on with, or `None` if that had not begun.
fn find_journal(
    args: &Args,
    archive: &Archive,
    plan: &mut Plan,
) -> anyhow::Result<Option<Journal>> {
    match Journal::find(archive.clone(), plan, !args.thinking.has_seed()) {
        Ok(Some(journal)) => Ok(Some(journal)),
        Ok(None) => {
            warn(
                "note: --save-dir holds no match to resume, so this one starts from its first game",
            );
            Ok(None)
        }
        Err(ResumeError::Failed(error)) => Err(Error::from_boxed(error)),
        Err(ResumeError::OtherSettings(path, differences)) => {
            let lines = differences.into_iter().map(|difference| {
                let (setting, [was, now]) = match difference {
                    Difference::Entrant(place, values) => (format!("entrant {place}"), values),
                    Difference::Setting(name, values) if name == "openings" => {
                        ("--openings or --moves".into(), values)
                    }
                    Difference::Setting(name, values) => (format!("--{name}"), values),
                };
                format!("\n  {setting} was {was}, and is now {now}")
            });
            let lines: String = lines.collect();
            let cause = format!("the match in {} has other settings:{lines}", path.display());
            Err(BadFlag::new("--resume", cause).into())
        }
    }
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
    // A match that is saved may be resumed with --html.
    let may_need_a_page = args.report.html.is_some() || args.report.save_dir.is_some();
    Ok(Plan {
        entrants: specs.iter().map(EntrantSpec::to_entrant).collect(),
        is_gauntlet: args.gauntlet,
        budget: args.thinking.budget().with_stop_flag(signals::watch(signals::LONG_GRACE)?),
        seed: args.thinking.seed(),
        games_per_pair: args.games(),
        sprt: args.sprt,
        time_control: args.club.clock,
        opening_rule: args.club.opening_rule,
        openings: load_openings(args, start)?,
        move_limit: args.max_moves.map(NonZeroUsize::get),
        jobs: args.jobs.get().into(),
        is_timed: args.report.times || may_need_a_page,
        is_sampled: may_need_a_page,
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
    if args.sprt.is_some() && specs.len() > 2 {
        let message = format!("it compares two entrants, and there are {}", specs.len());
        return Err(BadFlag::new("--sprt", message).into());
    }
    for spec in &specs {
        if let Err(limit) = spec.kind().check(start) {
            let games = match spec.kind() {
                PlayerKind::ConnectX(_) => "--game connect4",
                _ => "--game gomoku or --game renju",
            };
            let message = format!("{}: {limit}, as with {games}", spec.name());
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
    let (needed, games) = (2 * openings.len() as u64, args.games());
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
