use std::ops::RangeInclusive;

use super::elo::{Elo, Spread};
use super::record::Record;
use super::tally::{COMPARED, Tally};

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
    pub(super) records: [Record; 2],
    spread: Spread,
    games_a_trial: u64,
    distinct: u64,
}

impl Pair {
    pub(super) fn new(entrants: [usize; 2], tally: &Tally, games_a_trial: u64) -> Self {
        let records = [0, 1].map(|side| tally.record(side));
        Self { entrants, records, spread: tally.spread, games_a_trial, distinct: tally.distinct }
    }

    /// The same games from the side of the second.
    pub(super) fn reversed(mut self) -> Self {
        self.entrants.reverse();
        self.records.reverse();
        self.spread.reverse();
        self
    }

    /// Their places in [`Results::standings`](crate::tournament::Results::standings).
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
