//! What a tournament found.

use super::pair::Pair;
use super::plan::Plan;
use super::record::Record;
use super::sample::Sample;
use super::tally::{Conduct, Tally};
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
        let pair = |(entrants, tally)| Pair::new(entrants, &tally, plan.games_a_trial());
        let pairs: Vec<Pair> = plan.pairs().zip(tallies).map(pair).collect();
        let mut totals = vec![Record::default(); plan.entrants.len()];
        for (entrant, record) in pairs.iter().flat_map(|p| p.entrants().into_iter().zip(p.records))
        {
            totals[entrant] = totals[entrant].plus(record);
        }
        let facts = plan.entrants.iter().zip(plan.labels()).zip(&totals).zip(conducts);
        let standings = facts.map(|(((entrant, label), &record), conduct)| {
            let rank = 1 + totals.iter().filter(|other| other.score() > record.score()).count();
            Standing {
                name: entrant.name.clone(),
                label,
                is_bot: entrant.is_bot(),
                rank,
                record,
                conduct,
            }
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
        let pair = self.pairs[self.pairs.binary_search_by_key(&key, Pair::entrants).ok()?].clone();
        Some(if entrant > opponent { pair.reversed() } else { pair })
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
    pub(super) is_bot: bool,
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
