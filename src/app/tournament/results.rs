//! Counts results. Their size depends on the entrants, not on the games.

use super::Tournament;
use crate::domain::{Ending, Game};

/// One entrant's results against one other, or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) wins: u64,
    pub(super) draws: u64,
    /// Forfeits included.
    pub(super) losses: u64,
    pub(super) forfeits: u64,
}

impl Record {
    pub(super) fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    pub(super) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points on offer, if any game was played.
    pub(super) fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            forfeits: self.forfeits + other.forfeits,
        }
    }
}

/// The results of a tournament, or of one job in it.
#[derive(Clone, Debug)]
pub struct Results {
    /// By entrant, then by opponent.
    pub(super) records: Vec<Vec<Record>>,
    /// Each entrant's lowest-numbered forfeit and its reason, the same however jobs share the games.
    pub(super) first_forfeits: Vec<Option<(u64, String)>>,
}

impl Results {
    pub(super) fn new(plan: &Tournament) -> Self {
        let count = plan.entrants.len();
        Self {
            records: vec![vec![Record::default(); count]; count],
            first_forfeits: vec![None; count],
        }
    }

    /// Counts a finished game between these entrants, in turn order. A job's numbers only rise.
    pub(super) fn record(&mut self, number: u64, seated: [usize; 2], game: &Game) {
        let Some(winner) = game.winner() else {
            self.records[seated[0]][seated[1]].draws += 1;
            self.records[seated[1]][seated[0]].draws += 1;
            return;
        };
        let (winner, loser) = (seated[winner.index()], seated[1 - winner.index()]);
        self.records[winner][loser].wins += 1;
        self.records[loser][winner].losses += 1;
        if let Some(Ending::Forfeit { reason, .. }) = game.ending() {
            self.records[loser][winner].forfeits += 1;
            self.first_forfeits[loser].get_or_insert_with(|| (number, reason.clone()));
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (own, theirs) in self.records.iter_mut().flatten().zip(other.records.iter().flatten()) {
            *own = own.plus(theirs);
        }
        for (own, theirs) in self.first_forfeits.iter_mut().zip(other.first_forfeits) {
            *own = own.take().into_iter().chain(theirs).min();
        }
        self
    }

    pub(super) fn total(&self, entrant: usize) -> Record {
        self.records[entrant].iter().fold(Record::default(), Record::plus)
    }

    /// The games that were finished.
    pub(super) fn games(&self) -> u64 {
        self.records.iter().flatten().map(|record| record.games()).sum::<u64>() / 2
    }
}
