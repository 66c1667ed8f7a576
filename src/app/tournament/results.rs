//! What a tournament found.

use std::ops::RangeInclusive;

use super::elo::{Elo, Spread};
use super::plan::Plan;
use super::record::Record;
use super::sample::Sample;
use super::tally::{COMPARED, Conduct, Tally};
use crate::domain::Rules;

/// The results of a [`Tournament`](crate::tournament::Tournament). They display as the tables of
/// `noughts match`.
///
/// ```
/// # use noughts::{Rules, adapters::*, tournament::Tournament};
/// # let results = Tournament::new(Rules::default())
/// #     .add_entrant("chain", ChainStrategy::default)
/// #     .add_entrant("random", RandomStrategy::default)
/// #     .play()?;
/// assert_eq!((results.standings().len(), results.pairs().len()), (2, 1));
/// assert!(results.to_string().contains("chain against random"));
/// # Ok::<(), noughts::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) planned: u64,
    pub(super) has_openings: bool,
    pub(super) sample: Sample,
    standings: Vec<Standing>,
    pairs: Vec<Pair>,
}

impl Results {
    pub(super) fn new(
        plan: &Plan,
        tallies: Vec<Tally>,
        conducts: Vec<Conduct>,
        sample: Sample,
    ) -> Self {
        let pairs = plan.pairs().zip(tallies).map(|(entrants, tally)| Pair {
            entrants,
            records: [0, 1].map(|side| tally.record(side)),
            spread: tally.spread,
            games_a_trial: plan.games_a_trial(),
            distinct: tally.distinct,
        });
        let pairs: Vec<Pair> = pairs.collect();
        let mut totals = vec![Record::default(); plan.entrants.len()];
        for (entrant, record) in pairs.iter().flat_map(|p| p.entrants.into_iter().zip(p.records)) {
            totals[entrant] = totals[entrant].plus(record);
        }
        let facts = plan.entrants.iter().zip(plan.labels()).zip(&totals).zip(conducts);
        let standings = facts.map(|(((entrant, label), &record), conduct)| {
            let rank = 1 + totals.iter().filter(|other| other.score() > record.score()).count();
            Standing { name: entrant.name.clone(), label, rank, record, conduct }
        });
        Self {
            rules: plan.rules,
            seed: plan.seed,
            planned: plan.total(),
            has_openings: plan.games_a_trial() > 1,
            sample,
            standings: standings.collect(),
            pairs,
        }
    }

    /// One for each entrant, in the order in which they were added.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// One for each two entrants who were to meet.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// Whether every game was played. It is false if the budget's stop flag was raised in time.
    pub fn is_complete(&self) -> bool {
        self.games() == self.planned
    }

    pub(super) fn games(&self) -> u64 {
        self.pairs.iter().map(|pair| pair.record().games()).sum()
    }

    /// The standings by rank, each with its entrant's place in the list.
    pub(super) fn ranked(&self) -> Vec<(usize, &Standing)> {
        let mut ranked: Vec<_> = self.standings.iter().enumerate().collect();
        ranked.sort_by_key(|(_, standing)| standing.rank);
        ranked
    }

    /// The pair of these two, if they were to meet, with `entrant` as its first.
    pub(super) fn between(&self, entrant: usize, opponent: usize) -> Option<Pair> {
        let key = [entrant.min(opponent), entrant.max(opponent)];
        let mut pair =
            self.pairs[self.pairs.binary_search_by_key(&key, Pair::entrants).ok()?].clone();
        if entrant > opponent {
            pair.entrants.reverse();
            pair.records.reverse();
            pair.spread.reverse();
        }
        Some(pair)
    }
}

/// How one entrant did against all the others.
///
/// ```
/// # use noughts::{Rules, adapters::*, tournament::Tournament};
/// # let results = Tournament::new(Rules::default())
/// #     .add_entrant("chain", ChainStrategy::default)
/// #     .add_entrant("random", RandomStrategy::default)
/// #     .play()?;
/// let best = results.standings().iter().find(|standing| standing.rank() == 1);
/// assert_eq!(best.map(|standing| standing.name()), Some("chain"));
/// # Ok::<(), noughts::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Standing {
    name: String,
    /// The name, numbered if another has it too.
    pub(super) label: String,
    rank: usize,
    record: Record,
    pub(super) conduct: Conduct,
}

impl Standing {
    /// The entrant's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place by score, from 1. Equal scores share one.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Its results.
    pub fn record(&self) -> Record {
        self.record
    }

    /// Why it first forfeited a game, if it did.
    pub fn first_forfeit(&self) -> Option<&str> {
        self.conduct.first_forfeit.as_ref().map(|(_, reason)| reason.as_str())
    }
}

/// The games between two entrants, from the side of the first.
///
/// ```
/// # use noughts::{Rules, adapters::*, tournament::Tournament};
/// # let results = Tournament::new(Rules::default())
/// #     .add_entrant("chain", ChainStrategy::default)
/// #     .add_entrant("random", RandomStrategy::default)
/// #     .play()?;
/// let interval = results.pairs()[0].elo_interval();
/// assert!(interval.is_some_and(|elo| *elo.start() > 0.0), "chain is the stronger");
/// # Ok::<(), noughts::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pair {
    entrants: [usize; 2],
    records: [Record; 2],
    spread: Spread,
    games_a_trial: u64,
    distinct: u64,
}

impl Pair {
    /// Their places in [`Results::standings`].
    pub fn entrants(&self) -> [usize; 2] {
        self.entrants
    }

    /// The first's results against the second.
    pub fn record(&self) -> Record {
        self.records[0]
    }

    /// How many different games there were among the first 1,000.
    pub fn distinct(&self) -> u64 {
        self.distinct
    }

    /// How much stronger the first is, if a game was played. It is infinite after a whitewash.
    pub fn elo(&self) -> Option<f64> {
        self.estimate().map(|elo| elo.difference)
    }

    /// The 95% interval of [`elo`](Self::elo). The two games of an opening count as one trial, and
    /// where most games are repeats, only the different ones count.
    pub fn elo_interval(&self) -> Option<RangeInclusive<f64>> {
        self.estimate().map(|elo| elo.low..=elo.high)
    }

    pub(super) fn estimate(&self) -> Option<Elo> {
        let games = if self.is_repetitive() { self.distinct } else { self.record().games() };
        Elo::of(self.spread, games as f64 / self.games_a_trial as f64)
    }

    /// The games among which [`distinct`](Self::distinct) counts.
    pub(super) fn compared(&self) -> u64 {
        self.record().games().min(COMPARED)
    }

    /// Whether most games were repeats. Forfeits look alike, and have a report of their own.
    pub(super) fn is_repetitive(&self) -> bool {
        let forfeits = self.records[0].forfeits + self.records[1].forfeits;
        2 * self.distinct < self.compared() && forfeits < self.record().games()
    }
}
