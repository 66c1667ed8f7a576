//! The results as one JSON object. `docs/tournaments.md` defines its keys.

use std::collections::BTreeMap;

use serde::Serialize;

use super::text::milliseconds;
use crate::app::tournament::{ForfeitKind, Pair, Results, SprtResult, SprtStatus, Standing};

/// The name of each kind of forfeit, in the report and in a journal.
pub(super) const FORFEIT_KEYS: [(ForfeitKind, &str); 7] = [
    (ForfeitKind::NeverRan, "never_ran"),
    (ForfeitKind::Crash, "crash"),
    (ForfeitKind::Timeout, "timeout"),
    (ForfeitKind::IllegalMove, "illegal_move"),
    (ForfeitKind::BadReply, "bad_reply"),
    (ForfeitKind::Dropped, "dropped"),
    (ForfeitKind::Other, "other"),
];

pub(super) fn forfeit_key(kind: ForfeitKind) -> &'static str {
    FORFEIT_KEYS.into_iter().find(|&(known, _)| known == kind).map_or("other", |(_, key)| key)
}

#[derive(Serialize)]
struct ReportJson<'a> {
    standings: Vec<StandingJson<'a>>,
    pairs: Vec<PairJson>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtJson>,
}

#[derive(Serialize)]
struct SprtJson {
    result: &'static str,
    llr: f64,
    elo0: f64,
    elo1: f64,
    repeats: u64,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    name: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    first_forfeit: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    forfeits_by_kind: BTreeMap<&'static str, u64>,
    rank: usize,
    #[serde(flatten)]
    times: Option<TimesJson>,
}

#[derive(Serialize)]
struct TimesJson {
    mean_ms: Option<f64>,
    longest_ms: Option<f64>,
}

/// `serde_json` writes an infinite Elo figure as null.
#[derive(Serialize)]
struct PairJson {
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
pub fn json_report(results: &Results, with_times: bool) -> String {
    let report = ReportJson {
        standings: results
            .standings()
            .iter()
            .map(|standing| standing_json(standing, with_times))
            .collect(),
        pairs: results.pairs().iter().map(pair_json).collect(),
        complete: results.is_complete(),
        sprt: results.sprt().map(sprt_json),
    };
    // Serialising numbers and text cannot fail.
    serde_json::to_string(&report).unwrap_or_default() + "\n"
}

fn standing_json(standing: &Standing, with_times: bool) -> StandingJson<'_> {
    let (record, times) = (standing.record(), standing.stats().move_times());
    let mean_ms = times.map(|[mean, _]| milliseconds(mean));
    let longest_ms = times.map(|[_, longest]| milliseconds(longest));
    StandingJson {
        name: standing.name(),
        wins: record.wins(),
        draws: record.draws(),
        losses: record.losses(),
        forfeits: record.forfeits(),
        first_forfeit: standing.first_forfeit(),
        forfeits_by_kind: (standing.forfeit_groups().iter())
            .map(|group| (forfeit_key(group.kind), group.count))
            .collect(),
        rank: standing.rank(),
        times: with_times.then_some(TimesJson { mean_ms, longest_ms }),
    }
}

fn sprt_json(status: SprtStatus) -> SprtJson {
    let result = match status.result() {
        SprtResult::Better => "better",
        SprtResult::NotBetter => "not_better",
        SprtResult::Undecided => "undecided",
    };
    let [elo0, elo1] = status.bounds.elo();
    SprtJson { result, llr: status.llr, elo0, elo1, repeats: status.repeats }
}

fn pair_json(pair: &Pair) -> PairJson {
    let (record, elo) = (pair.record(), pair.elo_estimate());
    PairJson {
        entrants: pair.entrants(),
        wins: record.wins(),
        draws: record.draws(),
        losses: record.losses(),
        score: record.score(),
        elo: elo.map(|elo| elo.difference),
        elo_low: elo.map(|elo| elo.low),
        elo_high: elo.map(|elo| elo.high),
        distinct: pair.distinct(),
    }
}
