//! The results as tables for a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::words::{self, PAIR_TITLES, STANDING_TITLES, TIME_TITLES, label};
use crate::adapters::text::padded;
use crate::app::tournament::results::Results;

/// With more entrants the report outgrows a screen, and so ends with the standings.
const FEW: usize = 4;

/// With more entrants the cross table outgrows a line. The table of pairs has the same facts.
const MOST_COLUMNS: usize = 8;

/// The standings, the cross table, each pair's score and Elo difference, and what went wrong.
pub fn text(results: &Results, with_times: bool) -> String {
    let entrants = results.standings().len();
    let mut sections = [
        words::headline(results) + "\n",
        standings(results, with_times),
        if entrants <= MOST_COLUMNS { cross_table(results) } else { String::new() },
        pairs(results),
        words::repeats_warning(results)
            .map(|words| format!("warning: {words}\n"))
            .unwrap_or_default(),
        forfeits(results),
    ];
    if entrants > FEW {
        sections.rotate_left(2);
    }
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(text(self, false).trim_end())
    }
}

fn standings(results: &Results, with_times: bool) -> String {
    let times = if with_times { TIME_TITLES.len() } else { 0 };
    let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES.into_iter().take(times));
    let rows = results.ranked().into_iter().map(|(entrant, standing)| {
        let times = words::time_figures(standing).into_iter().take(times);
        let figures = words::standing_figures(standing).into_iter().chain(times);
        row(format!("{}. {}", standing.rank(), label(results, entrant)), figures)
    });
    table(row("Standings", titles), rows)
}

/// Rows and columns are numbered in order, since ranks may be shared.
fn cross_table(results: &Results) -> String {
    let order: Vec<usize> = results.ranked().into_iter().map(|(entrant, _)| entrant).collect();
    let rows = (1..).zip(&order).map(|(place, &entrant)| {
        let pairs = order.iter().map(|&other| results.between(entrant, other));
        let points = pairs.map(|pair| pair.map_or("-".into(), |pair| words::points(pair.record())));
        row(format!("{place}. {}", label(results, entrant)), points)
    });
    table(row("Points against", (1..=order.len()).map(|place| format!("{place}."))), rows)
}

fn pairs(results: &Results) -> String {
    let rows = results.pairs().iter().map(|pair| {
        let [a, b] = pair.entrants().map(|entrant| label(results, entrant));
        row(format!("{a} against {b}"), words::pair_figures(pair))
    });
    table(row("Pair", PAIR_TITLES), rows)
}

fn forfeits(results: &Results) -> String {
    let lines = results.standings().iter().enumerate().filter_map(|(entrant, standing)| {
        Some(format!("{} {}\n", label(results, entrant), words::forfeits(standing)?))
    });
    lines.collect()
}

fn row(lead: impl Into<String>, rest: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    [lead.into()].into_iter().chain(rest.into_iter().map(Into::into)).collect()
}

/// Rows of equal length, the first column aligned to the left and the others to the right.
fn table(titles: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = [titles].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let rest = row.iter().zip(&widths).skip(1).map(|(text, width)| format!("  {text:>width$}"));
        rest.fold(padded(&row[0], widths[0]), |line, text| line + &text) + "\n"
    };
    rows.iter().map(line).collect()
}
