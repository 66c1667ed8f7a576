//! The results as tables for a terminal. The other reports reuse its figures and sentences.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::adapters::text::{counted, padded, printable};
use crate::adapters::view::wording::rules_in_words;
use crate::app::tournament::{
    ForfeitGroup, ForfeitKind, MAX_EXCERPT_BYTES_PER_GAME, Pair, Record, Results, SprtResult,
    SprtStatus, Standing, StderrExcerpt,
};

/// With more entrants the report is taller than a screen, so the standings are printed last.
const MAX_ENTRANTS_ON_A_SCREEN: usize = 4;

/// With more entrants the cross table is too wide, and is left out. The table of pairs has its
/// facts.
const MAX_CROSS_TABLE_ENTRANTS: usize = 8;

const NO_FIGURE: &str = "-";

pub(super) const STANDING_TITLES: [&str; 6] =
    ["Points", "Score", "Wins", "Draws", "Losses", "Forfeits"];
pub(super) const TIME_TITLES: [&str; 2] = ["Mean move", "Longest"];
pub(super) const PAIR_TITLES: [&str; 4] = ["Won-drawn-lost", "Score", "Elo", "95% interval"];

/// The standings, the cross table, each pair's score and Elo difference, warnings and forfeits. For
/// `openings_term`, see [`repeats_warning`].
pub fn text_report(results: &Results, with_times: bool, openings_term: &str) -> String {
    report(results, with_times, openings_term, forfeit_lines(results, true))
}

fn report(results: &Results, with_times: bool, openings_term: &str, forfeits: String) -> String {
    let entrants = results.standings().len();
    let mut sections = [
        headline(results) + "\n",
        standings_table(results, with_times),
        if entrants <= MAX_CROSS_TABLE_ENTRANTS { cross_table(results) } else { String::new() },
        pairs_table(results),
        sprt_summary(results).map(|summary| summary + "\n").unwrap_or_default(),
        repeats_warning(results, openings_term)
            .map(|warning| format!("warning: {warning}\n"))
            .unwrap_or_default(),
        forfeits,
    ];
    if entrants > MAX_ENTRANTS_ON_A_SCREEN {
        // Move the headline and the standings to the end.
        sections.rotate_left(2);
    }
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each worker has its own instance of a strategy. If that keeps state between games, the
        // count of each kind of forfeit depends on the jobs, and this text must not.
        f.write_str(report(self, false, "openings", forfeit_lines(self, false)).trim_end())
    }
}

fn standings_table(results: &Results, with_times: bool) -> String {
    let times = if with_times { TIME_TITLES.len() } else { 0 };
    let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES.into_iter().take(times));
    let rows = results.ranked().into_iter().map(|(entrant, standing)| {
        let times = time_figures(standing).into_iter().take(times);
        let figures = standing_figures(standing).into_iter().chain(times);
        row(format!("{}. {}", standing.rank(), label(results, entrant)), figures)
    });
    table(row("Standings", titles), rows)
}

/// Each entrant's points against each other. The columns are in the order of the rows.
fn cross_table(results: &Results) -> String {
    let ranked = results.ranked();
    let rows = ranked.iter().map(|&(entrant, standing)| {
        let pairs = ranked.iter().map(|&(other, _)| results.between(entrant, other));
        let points = pairs.map(|pair| pair.map_or("-".into(), |pair| points(pair.record())));
        row(format!("{}. {}", standing.rank(), label(results, entrant)), points)
    });
    let ranks = ranked.iter().map(|(_, standing)| format!("{}.", standing.rank()));
    table(row("Points against", ranks), rows)
}

fn pairs_table(results: &Results) -> String {
    let rows = results.pairs().iter().map(|pair| {
        let [a, b] = pair.entrants().map(|entrant| label(results, entrant));
        row(format!("{a} against {b}"), pair_figures(pair))
    });
    table(row("Pair", PAIR_TITLES), rows)
}

fn forfeit_lines(results: &Results, by_kind: bool) -> String {
    let mut lines = String::new();
    for (entrant, standing) in results.standings().iter().enumerate() {
        let label = label(results, entrant);
        if by_kind && let groups @ [_, _, ..] = standing.forfeit_groups() {
            lines +=
                &format!("{label} forfeited {}:\n", counted(standing.record().forfeits(), "game"));
            for group in groups {
                let (count, reason) = (forfeit_count(group), printable(&group.first_reason));
                lines += &format!("  {count}, the first because {reason}\n");
            }
        } else if let Some(summary) = forfeit_summary(standing) {
            lines += &format!("{label} {summary}\n");
        }
    }
    lines
}

fn row(
    heading: impl Into<String>,
    rest: impl IntoIterator<Item = impl Into<String>>,
) -> Vec<String> {
    [heading.into()].into_iter().chain(rest.into_iter().map(Into::into)).collect()
}

/// Lays out rows of equal length. The first column is aligned left, and the others right.
fn table(titles: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = [titles].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let rest = row.iter().zip(&widths).skip(1).map(|(text, width)| format!("  {text:>width$}"));
        padded(&row[0], widths[0]) + &rest.collect::<String>() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The report's first line, such as `3x3 board, 3 in a row; 300 games; seed 1`.
pub(super) fn headline(results: &Results) -> String {
    let planned = counted(results.planned_games(), "game");
    let games = match results.finished_games() {
        finished if finished == results.planned_games() => planned,
        finished if results.is_complete() => counted(finished, "game"),
        finished => format!("stopped after {finished} of {planned}"),
    };
    let openings = results.opening_count();
    let parts = [
        Some(rules_in_words(results.rules())),
        results.opening_rule().map(|rule| rule.to_string()),
        results.time_control().map(|control| format!("clock {control}")),
        (results.challenger()).map(|entrant| {
            format!("gauntlet: {} against each of the others", label(results, entrant))
        }),
        (openings > 0).then(|| counted(openings, "opening")),
        Some(games),
        Some(format!("seed {}", results.seed())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Where an SPRT stands: `LLR 1.20 (ends at ±2.94)`, and how many games were repeats.
pub fn sprt_progress(status: SprtStatus) -> String {
    let repeats = match status.repeats {
        0 => String::new(),
        count => format!(", {}", counted(count, "repeat")),
    };
    format!("LLR {:.2} (ends at ±{:.2}){repeats}", status.llr, SprtStatus::threshold())
}

/// What the SPRT has shown, if there was one.
pub(super) fn sprt_summary(results: &Results) -> Option<String> {
    let status = results.sprt()?;
    let ([first, second], [elo0, elo1]) =
        ([0, 1].map(|at| label(results, at)), status.bounds.elo());
    let verdict = match status.result() {
        SprtResult::Better => {
            format!(
                "{first} is better than {second}: the results favour {elo1:+} Elo over {elo0:+}"
            )
        }
        SprtResult::NotBetter => {
            format!(
                "{first} is not better than {second}: the results favour {elo0:+} Elo over {elo1:+}"
            )
        }
        SprtResult::Undecided => {
            format!("undecided whether {first} is {elo0:+} or {elo1:+} Elo against {second}")
        }
    };
    Some(format!("SPRT: {verdict}.\n{}.", sprt_progress(status)))
}

pub(super) fn label(results: &Results, entrant: usize) -> String {
    printable(results.standings()[entrant].label())
}

/// The cells under [`STANDING_TITLES`].
pub(super) fn standing_figures(standing: &Standing) -> [String; 6] {
    let record = standing.record();
    let counts = [record.wins(), record.draws(), record.losses(), record.forfeits()];
    let [wins, draws, losses, forfeits] = counts.map(|count| count.to_string());
    [points(record), percent(record), wins, draws, losses, forfeits]
}

/// The cells under [`TIME_TITLES`].
pub(super) fn time_figures(standing: &Standing) -> [String; 2] {
    let format_time = |time| match milliseconds(time) {
        millis @ ..10.0 => format!("{millis:.3} ms"),
        millis => format!("{millis:.0} ms"),
    };
    standing
        .stats()
        .move_times()
        .map_or([NO_FIGURE; 2].map(Into::into), |times| times.map(format_time))
}

/// The cells under [`PAIR_TITLES`].
pub(super) fn pair_figures(pair: &Pair) -> [String; 4] {
    // Adding zero turns -0 into 0.
    let signed = |value: f64| format!("{:+}", value.round() + 0.0);
    let (record, elo) = (pair.record(), pair.elo_estimate());
    [
        format!("{}-{}-{}", record.wins(), record.draws(), record.losses()),
        percent(record),
        elo.map_or(NO_FIGURE.into(), |elo| signed(elo.difference)),
        elo.map_or(NO_FIGURE.into(), |elo| format!("{} to {}", signed(elo.low), signed(elo.high))),
    ]
}

pub(super) fn points(record: Record) -> String {
    format!("{:.1}", record.points())
}

fn percent(record: Record) -> String {
    record.score().map_or(NO_FIGURE.into(), |score| format!("{:.1}%", 100.0 * score))
}

pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// `forfeited 2 games, the first because it …`, or `None` if it forfeited none.
pub(super) fn forfeit_summary(standing: &Standing) -> Option<String> {
    let (games, reason) =
        (counted(standing.record().forfeits(), "game"), standing.first_forfeit()?);
    Some(format!("forfeited {games}, the first because {}", printable(reason)))
}

/// An entrant's forfeits of one kind: `29 illegal moves`, `1 crash`.
pub(super) fn forfeit_count(group: &ForfeitGroup) -> String {
    let (singular, plural) = match group.kind {
        ForfeitKind::NeverRan => ("game that it could not start", "games that it could not start"),
        ForfeitKind::Crash => ("crash", "crashes"),
        ForfeitKind::Timeout => ("time-out", "time-outs"),
        ForfeitKind::IllegalMove => ("illegal move", "illegal moves"),
        ForfeitKind::BadReply => ("unreadable answer", "unreadable answers"),
        ForfeitKind::Dropped => ("game after it was dropped", "games after it was dropped"),
        ForfeitKind::Other => ("other failure", "other failures"),
    };
    format!("{} {}", group.count, if group.count == 1 { singular } else { plural })
}

/// What a program printed at a move, or else the limit for which it was left out.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(super) fn excerpt(excerpt: &StderrExcerpt) -> Cow<'_, str> {
    let kib = MAX_EXCERPT_BYTES_PER_GAME / 1024;
    excerpt.text.as_deref().map_or_else(
        || {
            format!("(left out: the limit is {kib} KiB of output for each entrant in a game)")
                .into()
        },
        Cow::Borrowed,
    )
}

/// A warning, if any pair's games were mostly repeats. It ends "For variety, give" and then
/// `openings_term`, which is the caller's name for its way to supply openings.
pub fn repeats_warning(results: &Results, openings_term: &str) -> Option<String> {
    let repetitive = || results.pairs().iter().filter(|pair| pair.is_repetitive());
    let worst = repetitive().min_by_key(|pair| pair.distinct())?;
    let [a, b] = worst.entrants().map(|entrant| label(results, entrant));
    let (different, compared) =
        (counted(worst.distinct(), "different game"), worst.compared_games());
    let others = match repetitive().count() - 1 {
        0 => String::new(),
        count => {
            format!("\nThe games of {} were mostly repeats too.", counted(count, "other pair"))
        }
    };
    let more = if results.opening_count() > 1 { "more " } else { "" };
    Some(format!(
        "{a} against {b} played only {different} in {compared}.{others}\n\
         Repeats do not narrow the interval. For variety, give {more}{openings_term}."
    ))
}
