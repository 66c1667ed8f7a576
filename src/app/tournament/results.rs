//! What a tournament found.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::RangeInclusive;
use std::time::Duration;

use super::elo::{Elo, Pentanomial};
use super::plan::Plan;
use super::sample::GameSample;
use crate::domain::{Ending, Game, Rules};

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
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) planned: u64,
    pub(crate) has_openings: bool,
    pub(crate) sample: GameSample,
    standings: Vec<Standing>,
    pairs: Vec<Pair>,
}

impl Results {
    pub(crate) fn new(
        plan: &Plan,
        tallies: Vec<Tally>,
        conducts: Vec<PlayerStats>,
        sample: GameSample,
    ) -> Self {
        let pair = |(entrants, tally)| Pair::new(entrants, &tally, plan.games_per_trial());
        let pairs: Vec<Pair> = plan.pairs().zip(tallies).map(pair).collect();
        let mut totals = vec![Record::default(); plan.entrants.len()];
        for (entrant, record) in pairs.iter().flat_map(|p| p.entrants().into_iter().zip(p.records))
        {
            totals[entrant] = totals[entrant].plus(record);
        }
        let facts = plan.entrants.iter().zip(plan.labels()).zip(&totals).zip(conducts);
        let standings = facts.map(|(((entrant, label), &record), stats)| {
            let rank = 1 + totals.iter().filter(|other| other.score() > record.score()).count();
            Standing {
                name: entrant.name.clone(),
                label,
                is_bot: entrant.is_bot(),
                rank,
                record,
                stats,
            }
        });
        Self {
            rules: plan.rules,
            seed: plan.seed,
            planned: plan.total(),
            has_openings: plan.games_per_trial() > 1,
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

    pub(crate) fn games(&self) -> u64 {
        self.pairs.iter().map(|pair| pair.record().games()).sum()
    }

    /// The standings by rank, each with its entrant's place in the list.
    pub(crate) fn ranked(&self) -> Vec<(usize, &Standing)> {
        let mut ranked: Vec<_> = self.standings.iter().enumerate().collect();
        ranked.sort_by_key(|(_, standing)| standing.rank);
        ranked
    }

    /// The pair of these two, if they were to meet, with `entrant` as its first.
    pub(crate) fn between(&self, entrant: usize, opponent: usize) -> Option<Pair> {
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
    pub(crate) label: String,
    pub(crate) is_bot: bool,
    rank: usize,
    record: Record,
    pub(crate) stats: PlayerStats,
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
        self.stats.first_forfeit.as_ref().map(|(_, reason)| reason.as_str())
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
    pub(crate) records: [Record; 2],
    pentanomial: Pentanomial,
    games_per_trial: u64,
    distinct: u64,
}

impl Pair {
    pub(crate) fn new(entrants: [usize; 2], tally: &Tally, games_per_trial: u64) -> Self {
        let records = [0, 1].map(|side| tally.record(side));
        Self {
            entrants,
            records,
            pentanomial: tally.pentanomial,
            games_per_trial,
            distinct: tally.distinct,
        }
    }

    /// The same games from the side of the second.
    pub(crate) fn reversed(mut self) -> Self {
        self.entrants.reverse();
        self.records.reverse();
        self.pentanomial.reverse();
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

    pub(crate) fn estimate(&self) -> Option<Elo> {
        let games = if self.is_repetitive() { self.distinct } else { self.record().games() };
        Elo::of(self.pentanomial, games as f64 / self.games_per_trial as f64)
    }

    /// The games among which [`distinct`](Self::distinct) counts.
    pub(crate) fn compared(&self) -> u64 {
        self.record().games().min(MAX_COMPARED_GAMES)
    }

    /// Whether most games were repeats. Forfeits look alike, and have a report of their own.
    pub(crate) fn is_repetitive(&self) -> bool {
        let forfeits = self.records[0].forfeits + self.records[1].forfeits;
        2 * self.distinct < self.compared() && forfeits < self.record().games()
    }
}

/// One entrant's results against one other, or against all.
///
/// ```
/// # use noughts::{Rules, adapters::*, tournament::Tournament};
/// # let results = Tournament::new(Rules::default())
/// #     .add_entrant("chain", ChainStrategy::default)
/// #     .add_entrant("random", RandomStrategy::default)
/// #     .play()?;
/// let record = results.standings()[0].record();
/// assert_eq!(record.wins() + record.draws() + record.losses(), record.games());
/// assert!(record.score() > Some(0.5));
/// # Ok::<(), noughts::tournament::TournamentError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) forfeits: u64,
}

impl Record {
    /// The games won.
    pub fn wins(self) -> u64 {
        self.wins
    }

    /// The games drawn.
    pub fn draws(self) -> u64 {
        self.draws
    }

    /// The games lost, forfeits included.
    pub fn losses(self) -> u64 {
        self.losses
    }

    /// The games lost by a failure or an illegal move.
    pub fn forfeits(self) -> u64 {
        self.forfeits
    }

    /// The games finished.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points on offer, from 0 to 1, if any game was played.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            forfeits: self.forfeits + other.forfeits,
        }
    }
}

/// Different games are counted among so many of a pair's first.
pub(crate) const MAX_COMPARED_GAMES: u64 = 1000;

/// A finished game.
#[derive(Clone, Copy)]
pub(crate) struct FinishedGame<'a> {
    /// Among the pair's games, from 0. The pair's first entrant starts the even ones.
    pub(crate) round: u64,
    pub(crate) game: &'a Game,
}

impl<'a> FinishedGame<'a> {
    /// Which of the pair moved first.
    pub(crate) fn starter(self) -> usize {
        (self.round % 2) as usize
    }

    /// Which of the pair won.
    pub(crate) fn winner(self) -> Option<usize> {
        self.game.winner().map(|player| player.index() ^ self.starter())
    }

    /// Which of the pair forfeited, and why.
    pub(crate) fn forfeit(self) -> Option<(usize, &'a str)> {
        let Ending::Forfeit { player, reason } = self.game.ending()? else { return None };
        Some((player.index() ^ self.starter(), reason))
    }

    /// The same for two of a pair's games only if each side made the same moves in both.
    pub(crate) fn fingerprint(self) -> u64 {
        fingerprint((self.starter(), self.game.moves()))
    }
}

pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// One pair's games, or those that one job played of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    wins: [u64; 2],
    forfeits: [u64; 2],
    draws: u64,
    /// From the side of the pair's first entrant.
    pub(crate) pentanomial: Pentanomial,
    /// The half points and the games of the trial that is under way.
    trial: (u8, u8),
    fingerprints: Vec<u64>,
    pub(crate) distinct: u64,
}

impl Tally {
    pub(crate) fn count(&mut self, finished: FinishedGame) {
        let winner = finished.winner();
        *winner.map_or(&mut self.draws, |winner| &mut self.wins[winner]) += 1;
        if let Some((loser, _)) = finished.forfeit() {
            self.forfeits[loser] += 1;
        }
        let half_points = winner.map_or(1, |winner| if winner == 0 { 2 } else { 0 });
        self.trial = (self.trial.0 + half_points, self.trial.1 + 1);
        if finished.round < MAX_COMPARED_GAMES {
            self.fingerprints.push(finished.fingerprint());
        }
    }

    /// Takes the one or two games since the last call as a trial.
    pub(crate) fn end_trial(&mut self) {
        let (half_points, games) = std::mem::take(&mut self.trial);
        let quarters = if games == 1 { 2 * half_points } else { half_points };
        self.pentanomial[usize::from(quarters)] += u64::from(games);
    }

    /// Adds another job's part of the pair's `games`.
    pub(crate) fn add(&mut self, part: Self, games: u64) {
        let own = self.wins.iter_mut().chain(&mut self.forfeits).chain(&mut self.pentanomial);
        let more = part.wins.into_iter().chain(part.forfeits).chain(part.pentanomial);
        own.zip(more).for_each(|(own, more)| *own += more);
        self.draws += part.draws;

        self.fingerprints.extend(part.fingerprints);
        self.fingerprints.sort_unstable();
        self.fingerprints.dedup();
        self.distinct = self.distinct.max(self.fingerprints.len() as u64);
        if self.record(0).games() == games {
            self.fingerprints = Vec::new();
        }
    }

    /// The record of the pair's first entrant, 0, or of its second, 1.
    pub(crate) fn record(&self, side: usize) -> Record {
        let (wins, losses) = (self.wins[side], self.wins[1 - side]);
        Record { wins, draws: self.draws, losses, forfeits: self.forfeits[side] }
    }
}

/// What there is to say of an entrant beside its results.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerStats {
    /// The number of its first forfeit, and the reason.
    pub(crate) first_forfeit: Option<(u64, String)>,
    /// What it printed beside its answers.
    pub(crate) lines: u64,
    pub(crate) bytes: u64,
    pub(crate) timed_moves: u64,
    time: Duration,
    longest: Duration,
}

impl PlayerStats {
    pub(crate) fn time_move(&mut self, time: Duration) {
        self.add(Self { timed_moves: 1, time, longest: time, ..Self::default() });
    }

    pub(crate) fn add(&mut self, part: Self) {
        self.first_forfeit = self.first_forfeit.take().into_iter().chain(part.first_forfeit).min();
        self.lines += part.lines;
        self.bytes += part.bytes;
        self.timed_moves += part.timed_moves;
        self.time += part.time;
        self.longest = self.longest.max(part.longest);
    }

    /// The mean and the longest move, if any was timed.
    pub(crate) fn times(&self) -> Option<[Duration; 2]> {
        (self.timed_moves > 0).then(|| [self.time.div_f64(self.timed_moves as f64), self.longest])
    }
}
