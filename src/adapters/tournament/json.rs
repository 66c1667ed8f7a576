//! The results as one JSON object. `docs/tournaments.md` is the contract.

use serde::Serialize;

use super::text::milliseconds;
use crate::app::tournament::Pair;
use crate::app::tournament::{Results, Standing};

#[derive(Serialize)]
struct Report<'a> {
    standings: Vec<StandingEntry<'a>>,
    pairs: Vec<PairEntry>,
    complete: bool,
}

#[derive(Serialize)]
struct StandingEntry<'a> {
    name: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    first_forfeit: Option<&'a str>,
    rank: usize,
    #[serde(flatten)]
    times: Option<Times>,
}

#[derive(Serialize)]
struct Times {
    mean_ms: Option<f64>,
    longest_ms: Option<f64>,
}

/// An infinity is written as null.
#[derive(Serialize)]
struct PairEntry {
    entrants: [usize; 2],
    wins: u64,
    draws: u64,
    losses: u64,
    score: Option<f64>,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    distinct: u64,
}

/// The report on one line, with the entrants in the order given.
pub fn json(results: &Results, with_times: bool) -> String {
    let report = Report {
        standings: results.standings().iter().map(|entry| standing(entry, with_times)).collect(),
        pairs: results.pairs().iter().map(pair).collect(),
        complete: results.is_complete(),
    };
    // Numbers and text cannot fail to be written.
    serde_json::to_string(&report).unwrap_or_default() + "\n"
}

fn standing(standing: &Standing, with_times: bool) -> StandingEntry<'_> {
    let (record, times) = (standing.record(), standing.stats.times());
    let [mean_ms, longest_ms] = [0, 1].map(|which| times.map(|times| milliseconds(times[which])));
    StandingEntry {
        name: standing.name(),
        wins: record.wins,
        draws: record.draws,
        losses: record.losses,
        forfeits: record.forfeits,
        first_forfeit: standing.first_forfeit(),
        rank: standing.rank(),
        times: with_times.then_some(Times { mean_ms, longest_ms }),
    }
}

fn pair(pair: &Pair) -> PairEntry {
    let (record, elo) = (pair.record(), pair.estimate());
    PairEntry {
        entrants: pair.entrants(),
        wins: record.wins,
        draws: record.draws,
        losses: record.losses,
        score: record.score(),
        elo: elo.map(|elo| elo.difference),
        elo_low: elo.map(|elo| elo.low),
        elo_high: elo.map(|elo| elo.high),
        distinct: pair.distinct(),
    }
}
