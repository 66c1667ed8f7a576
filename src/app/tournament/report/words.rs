//! The figures and sentences that the tables and the page share.

use std::time::Duration;

use crate::adapters::text::{counted, printable};
use crate::adapters::view::wording::rules_in_force;
use crate::app::tournament::pair::Pair;
use crate::app::tournament::record::Record;
use crate::app::tournament::results::{Results, Standing};

const NOTHING: &str = "-";

pub(super) const STANDING_TITLES: [&str; 6] =
    ["Points", "Score", "Wins", "Draws", "Losses", "Forfeits"];
pub(super) const TIME_TITLES: [&str; 2] = ["Mean move", "Longest"];
pub(super) const PAIR_TITLES: [&str; 4] = ["Won-drawn-lost", "Score", "Elo", "95% interval"];

/// `3x3 board, 3 in a row; 300 games; seed 1`.
pub(super) fn headline(results: &Results) -> String {
    let planned = counted(results.planned, "game");
    let played = match results.is_complete() {
        true => planned,
        false => format!("stopped after {} of {planned}", results.games()),
    };
    format!("{}; {played}; seed {}", rules_in_force(results.rules), results.seed)
}

pub(super) fn label(results: &Results, entrant: usize) -> String {
    printable(&results.standings()[entrant].label)
}

pub(super) fn standing_figures(standing: &Standing) -> [String; 6] {
    let record = standing.record();
    let counts = [record.wins, record.draws, record.losses, record.forfeits];
    let [wins, draws, losses, forfeits] = counts.map(|count| count.to_string());
    [points(record), percent(record), wins, draws, losses, forfeits]
}

pub(super) fn time_figures(standing: &Standing) -> [String; 2] {
    let shown = |time| match milliseconds(time) {
        millis @ ..10.0 => format!("{millis:.3} ms"),
        millis => format!("{millis:.0} ms"),
    };
    standing.conduct.times().map_or([NOTHING; 2].map(Into::into), |times| times.map(shown))
}

pub(super) fn pair_figures(pair: &Pair) -> [String; 4] {
    // Adding zero turns -0 into 0.
    let signed = |value: f64| format!("{:+}", value.round() + 0.0);
    let (record, elo) = (pair.record(), pair.estimate());
    [
        format!("{}-{}-{}", record.wins, record.draws, record.losses),
        percent(record),
        elo.map_or(NOTHING.into(), |elo| signed(elo.difference)),
        elo.map_or(NOTHING.into(), |elo| format!("{} to {}", signed(elo.low), signed(elo.high))),
    ]
}

pub(super) fn points(record: Record) -> String {
    format!("{:.1}", record.points())
}

fn percent(record: Record) -> String {
    record.score().map_or(NOTHING.into(), |score| format!("{:.1}%", 100.0 * score))
}

pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// `forfeited 2 games, the first because it …`.
pub(super) fn forfeits(standing: &Standing) -> Option<String> {
    let (games, reason) = (counted(standing.record().forfeits, "game"), standing.first_forfeit()?);
    Some(format!("forfeited {games}, the first because {}", printable(reason)))
}

/// What to do about it, if any pair's games were mostly repeats.
pub fn repeats_warning(results: &Results) -> Option<String> {
    let repetitive = || results.pairs().iter().filter(|pair| pair.is_repetitive());
    let worst = repetitive().min_by_key(|pair| pair.distinct())?;
    let [a, b] = worst.entrants().map(|entrant| label(results, entrant));
    let (different, compared) = (counted(worst.distinct(), "different game"), worst.compared());
    let others = match repetitive().count() - 1 {
        0 => String::new(),
        count => {
            format!("\nThe games of {} were mostly repeats too.", counted(count, "other pair"))
        }
    };
    let more = if results.has_openings { "more " } else { "" };
    Some(format!(
        "{a} against {b} played only {different} in {compared}.{others}\n\
         Repeats do not narrow the interval. For variety, give {more}--openings."
    ))
}
