//! The results of a tournament, and the tally in which they are counted.

use std::ops::RangeInclusive;

use super::elo::{Elo, Pentanomial};
use super::pair_session::FinishedGame;
use super::plan::{Plan, Runtime};
use super::sample::GameSample;
use super::sprt::{SprtResult, SprtStatus};
use super::stats::{ForfeitGroup, PlayerStats};
use crate::domain::{OpeningRule, Rules, TimeControl};

/// Only this many of a pair's first games are checked for repeats, which bounds the memory used.
const MAX_COMPARED_GAMES: u64 = 1000;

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
    rules: Rules,
    seed: u64,
    planned_games: u64,
    is_gauntlet: bool,
    opening_count: usize,
    time_control: Option<TimeControl>,
    opening_rule: Option<OpeningRule>,
    sprt: Option<SprtStatus>,
    sample: GameSample,
    standings: Vec<Standing>,
    pairs: Vec<Pair>,
}

impl Results {
    /// `tallies` is indexed by pair, and `stats` by entrant.
    pub(super) fn new(
        plan: &Plan,
        tallies: Vec<Tally>,
        stats: Vec<PlayerStats>,
        sample: GameSample,
        sprt: Option<SprtStatus>,
    ) -> Self {
        let pairs: Vec<Pair> = plan
            .pairs()
            .zip(&tallies)
            .map(|(entrants, tally)| Pair::new(entrants, tally, plan.games_per_trial()))
            .collect();

        let mut records = vec![Record::default(); plan.entrants.len()];
        for pair in &pairs {
            for (entrant, record) in pair.entrants.into_iter().zip(pair.records) {
                records[entrant].merge(record);
            }
        }

        let mut standings = Vec::new();
        for (index, (label, stats)) in plan.labels().into_iter().zip(stats).enumerate() {
            let (entrant, record) = (&plan.entrants[index], records[index]);
            standings.push(Standing {
                name: entrant.name.clone(),
                label,
                is_bot: entrant.runtime == Runtime::Bot,
                rank: 1 + records.iter().filter(|other| other.score() > record.score()).count(),
                record,
                stats,
            });
        }

        Self {
            rules: plan.rules,
            seed: plan.seed,
            planned_games: plan.total_games(),
            is_gauntlet: plan.is_gauntlet,
            opening_count: plan.openings.iter().filter(|moves| !moves.is_empty()).count(),
            time_control: plan.time_control,
            opening_rule: plan.opening_rule,
            sprt,
            sample,
            standings,
            pairs,
        }
    }

    /// One standing for each entrant, in the order in which they were added.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Every pair of entrants that was scheduled to meet.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// Whether every game was played. It is false if the budget's stop flag ended the tournament
    /// early.
    pub fn is_complete(&self) -> bool {
        let is_decided = self.sprt.is_some_and(|sprt| sprt.result() != SprtResult::Undecided);
        is_decided || self.finished_games() == self.planned_games
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// In a gauntlet, the entrant who plays all the others.
    pub(crate) fn challenger(&self) -> Option<usize> {
        self.is_gauntlet.then_some(0)
    }

    pub(crate) fn opening_count(&self) -> usize {
        self.opening_count
    }

    pub(crate) fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    pub(crate) fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule
    }

    pub(crate) fn sprt(&self) -> Option<SprtStatus> {
        self.sprt
    }

    /// The games that were kept for a report. It is empty unless the plan asked for them.
    pub(crate) fn sample(&self) -> &GameSample {
        &self.sample
    }

    pub(crate) fn planned_games(&self) -> u64 {
        self.planned_games
    }

    pub(crate) fn finished_games(&self) -> u64 {
        self.pairs.iter().map(|pair| pair.record().games()).sum()
    }

    /// The standings from best to worst, each with its entrant's index.
    pub(crate) fn ranked(&self) -> Vec<(usize, &Standing)> {
        let mut ranked: Vec<_> = self.standings.iter().enumerate().collect();
        ranked.sort_by_key(|(_, standing)| standing.rank);
        ranked
    }

    /// The games between these two, from the point of view of `entrant`. `None` if they do not
    /// meet.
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
    label: String,
    is_bot: bool,
    rank: usize,
    record: Record,
    stats: PlayerStats,
}

impl Standing {
    /// The entrant's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rank by score, from 1. Entrants with equal scores share a rank.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Its results against all opponents together.
    pub fn record(&self) -> Record {
        self.record
    }

    /// The reason for its first forfeit, if it had any.
    pub fn first_forfeit(&self) -> Option<&str> {
        self.forfeit_groups().first().map(|group| group.first_reason.as_str())
    }

    /// Its forfeits by kind, in the order in which the kinds first occurred.
    pub(crate) fn forfeit_groups(&self) -> &[ForfeitGroup] {
        self.stats.forfeit_groups()
    }

    /// The name, followed by a number if another entrant has the same one.
    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.is_bot
    }

    pub(crate) fn stats(&self) -> &PlayerStats {
        &self.stats
    }
}

/// The games between two entrants, from the point of view of the first.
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
#[doc(alias = "head-to-head")]
pub struct Pair {
    entrants: [usize; 2],
    records: [Record; 2],
    pentanomial: Pentanomial,
    games_per_trial: u64,
    distinct: u64,
}

impl Pair {
    fn new(entrants: [usize; 2], tally: &Tally, games_per_trial: u64) -> Self {
        let records = [0, 1].map(|side| tally.record(side));
        Self {
            entrants,
            records,
            pentanomial: tally.pentanomial,
            games_per_trial,
            distinct: tally.distinct,
        }
    }

    /// The same games from the point of view of the second entrant.
    fn reversed(mut self) -> Self {
        self.entrants.reverse();
        self.records.reverse();
        self.pentanomial.reverse();
        self
    }

    /// The two entrants, as indices into
    /// [`Results::standings`](crate::tournament::Results::standings).
    pub fn entrants(&self) -> [usize; 2] {
        self.entrants
    }

    /// The first entrant's results against the second.
    pub fn record(&self) -> Record {
        self.records[0]
    }

    /// How many different games there were among the first 1,000.
    pub fn distinct(&self) -> u64 {
        self.distinct
    }

    /// The Elo difference: how much stronger the first entrant is. It is infinite if one entrant
    /// won every game, and `None` if no game was played.
    pub fn elo(&self) -> Option<f64> {
        self.elo_estimate().map(|elo| elo.difference)
    }

    /// The 95% confidence interval of [`elo`](Self::elo).
    ///
    /// With several openings, the two games of each count as one trial. If most games were repeats,
    /// only the different ones count.
    pub fn elo_interval(&self) -> Option<RangeInclusive<f64>> {
        self.elo_estimate().map(|elo| elo.low..=elo.high)
    }

    pub(crate) fn elo_estimate(&self) -> Option<Elo> {
        let games = if self.is_repetitive() { self.distinct } else { self.record().games() };
        Elo::estimate(self.pentanomial, games as f64 / self.games_per_trial as f64)
    }

    /// The number of games that were checked for repeats.
    pub(crate) fn compared_games(&self) -> u64 {
        self.record().games().min(MAX_COMPARED_GAMES)
    }

    /// Whether most games were repeats. It is false if every game was a forfeit: those look alike,
    /// and are reported separately.
    pub(crate) fn is_repetitive(&self) -> bool {
        let forfeits = self.records[0].forfeits + self.records[1].forfeits;
        2 * self.distinct < self.compared_games() && forfeits < self.record().games()
    }
}

/// One entrant's wins, draws and losses, against one opponent or against all.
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
#[doc(alias = "WDL")]
pub struct Record {
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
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

    /// The games lost by a failure, by an illegal move or on time.
    pub fn forfeits(self) -> u64 {
        self.forfeits
    }

    /// The games finished.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points scored: 1 for a win, and ½ for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// `points / games`, from 0 to 1. It is `None` if no game was played.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    fn merge(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.forfeits += other.forfeits;
    }
}

/// The running count of some or all of one pair's games. Tallies can be merged in any order, and
/// their size is bounded however many games are played.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Indexed by side, as `forfeits` is.
    wins: [u64; 2],
    forfeits: [u64; 2],
    draws: u64,
    /// The finished trials, scored for side 0.
    pentanomial: Pentanomial,
    /// The games so far in the current trial, and the half points that side 0 has from them.
    trial_games: u8,
    trial_half_points: u8,
    /// The fingerprints of the games that are checked for repeats.
    fingerprints: Vec<u64>,
    /// The number of different fingerprints.
    distinct: u64,
}

impl Tally {
    pub(super) fn count(&mut self, finished: FinishedGame) {
        let winner = finished.winner();
        match winner {
            Some(side) => self.wins[side] += 1,
            None => self.draws += 1,
        }
        if let Some((side, _)) = finished.forfeit() {
            self.forfeits[side] += 1;
        }
        self.trial_games += 1;
        self.trial_half_points += match winner {
            Some(0) => 2,
            None => 1,
            Some(_) => 0,
        };
        if finished.round < MAX_COMPARED_GAMES {
            self.fingerprints.push(finished.fingerprint());
        }
    }

    /// Records the games counted since the previous call, if any, as one trial.
    pub(super) fn end_trial(&mut self) {
        let games = std::mem::take(&mut self.trial_games);
        let half_points = std::mem::take(&mut self.trial_half_points);
        let quarters = if games == 1 { 2 * half_points } else { half_points };
        self.pentanomial[usize::from(quarters)] += u64::from(games);
    }

    pub(super) fn pentanomial(&self) -> Pentanomial {
        self.pentanomial
    }

    /// Adds another worker's tally for the same pair.
    pub(super) fn merge(&mut self, other: Self, games_per_pair: u64) {
        for side in 0..2 {
            self.wins[side] += other.wins[side];
            self.forfeits[side] += other.forfeits[side];
        }
        self.draws += other.draws;
        for (games, more) in self.pentanomial.iter_mut().zip(other.pentanomial) {
            *games += more;
        }

        self.fingerprints.extend(other.fingerprints);
        self.fingerprints.sort_unstable();
        self.fingerprints.dedup();
        self.distinct = self.distinct.max(self.fingerprints.len() as u64);
        // Once the pair has finished, only the count is needed.
        if self.record(0).games() == games_per_pair {
            self.fingerprints = Vec::new();
        }
    }

    fn record(&self, side: usize) -> Record {
        let (wins, losses) = (self.wins[side], self.wins[1 - side]);
        Record { wins, draws: self.draws, losses, forfeits: self.forfeits[side] }
    }
}
