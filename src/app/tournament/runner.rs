//! Deals the games out to jobs, and adds up what they hand in.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::entrant::BoxError;
use super::pair_session::{PairSession, walkover};
use super::plan::Plan;
use super::pool::PlayerPool;
use super::results::Results;
use super::results::{FinishedGame, PlayerStats, Tally};
use super::sample::GameSample;

/// A tournament in play. Trials are numbered pair by pair, and each job takes the next.
pub struct Runner<'a> {
    plan: &'a Plan,
    pool: PlayerPool<'a>,
    pairs: Vec<[usize; 2]>,
    trials_per_pair: u64,
    next_trial: AtomicU64,
    is_halted: AtomicBool,
    totals: Mutex<Totals>,
}

struct Totals {
    /// By pair.
    tallies: Vec<Tally>,
    /// By entrant.
    conducts: Vec<PlayerStats>,
    sample: GameSample,
}

/// One job's share of one pair's games.
#[derive(Default)]
struct Batch {
    pair: usize,
    /// Set up at the first game that is really played.
    table: Option<PairSession>,
    tally: Tally,
    conducts: [PlayerStats; 2],
}

impl<'a> Runner<'a> {
    /// Readies the games of these entrants.
    pub fn new(pool: PlayerPool<'a>) -> Self {
        let (plan, entrants) = (pool.plan, pool.plan.entrants.len());
        let pairs: Vec<_> = plan.pairs().collect();
        let totals = Mutex::new(Totals {
            tallies: vec![Tally::default(); pairs.len()],
            conducts: vec![PlayerStats::default(); entrants],
            sample: GameSample::new(entrants),
        });
        let trials_per_pair = plan.games.div_ceil(plan.games_per_trial());
        let (next_trial, is_halted) = Default::default();
        Self { plan, pool, pairs, trials_per_pair, next_trial, is_halted, totals }
    }

    /// About how many games are finished.
    pub fn progress(&self) -> u64 {
        let trials = self.next_trial.load(Relaxed).saturating_sub(self.plan.jobs as u64);
        trials * self.plan.games_per_trial()
    }

    /// Plays until every game is done or the stop flag is raised.
    ///
    /// # Errors
    /// If an entrant cannot be started again, or a game cannot be saved. The games so far count.
    pub fn play(&self) -> Result<(), BoxError> {
        let job = || self.work().inspect_err(|_| self.is_halted.store(true, Relaxed));
        let trials = self.trials_per_pair.saturating_mul(self.pairs.len() as u64);
        thread::scope(|scope| {
            // A job for which the system has no thread leaves its games to the others.
            let threads = (1..trials.min(self.plan.jobs as u64))
                .map(|_| thread::Builder::new().spawn_scoped(scope, job));
            let threads: Vec<_> = threads.flatten().collect();
            threads.into_iter().fold(job(), |result, thread| {
                result.and(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// The results of the games that were finished.
    pub fn results(self) -> Results {
        let totals = self.totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        Results::new(self.plan, totals.tallies, totals.conducts, totals.sample)
    }

    /// One job.
    fn work(&self) -> Result<(), BoxError> {
        let mut next = self.take_trial();
        while let Some(trial) = next {
            let pair = trial.checked_div(self.trials_per_pair).map(|pair| pair as usize);
            let Some(pair) = pair.filter(|&pair| pair < self.pairs.len()) else { break };
            let mut batch = Batch { pair, ..Batch::default() };
            let result = self.play_batch(&mut batch, trial);
            self.merge(batch);
            next = result?;
        }
        Ok(())
    }

    fn take_trial(&self) -> Option<u64> {
        (!self.is_halted.load(Relaxed)).then(|| self.next_trial.fetch_add(1, Relaxed))
    }

    /// Plays for as long as the trials that it takes are this pair's, and returns the next.
    fn play_batch(&self, batch: &mut Batch, trial: u64) -> Result<Option<u64>, BoxError> {
        let (first, stride) =
            (batch.pair as u64 * self.trials_per_pair, self.plan.games_per_trial());
        let mut next = Some(trial);
        while let Some(trial) = next.filter(|trial| trial - first < self.trials_per_pair) {
            let start = (trial - first) * stride;
            for round in start..self.plan.games.min(start + stride) {
                if !self.play_game(batch, round)? {
                    return Ok(None);
                }
            }
            batch.tally.end_trial();
            next = self.take_trial();
        }
        Ok(next)
    }

    /// Returns whether the game was finished.
    fn play_game(&self, batch: &mut Batch, round: u64) -> Result<bool, BoxError> {
        let (plan, pair) = (self.plan, self.pairs[batch.pair]);
        let index = batch.pair as u64 * plan.games + round;
        let unplayed;
        let (state, table) = match self.pool.walkovers(pair) {
            [None, None] => {
                let table = match &mut batch.table {
                    Some(table) => table,
                    none => none.insert(self.table(pair)?),
                };
                if !table.play(plan, index, round)? {
                    return Ok(false);
                }
                (table.state(), Some(&*table))
            }
            _ if plan.budget.stop_flag().is_raised() => return Ok(false),
            absences => {
                unplayed = walkover(plan, pair, round, absences)?;
                (&unplayed, None)
            }
        };

        let finished = FinishedGame { round, game: state.game() };
        batch.tally.count(finished);
        if let Some((side, reason)) = finished.forfeit() {
            batch.conducts[side].first_forfeit.get_or_insert_with(|| (index, reason.into()));
        }
        if plan.is_sampled {
            let excerpts = || table.map(PairSession::excerpts).unwrap_or_default();
            self.totals().sample.offer(pair, plan.number(index), finished, excerpts);
        }
        if let Some(archive) = &plan.archive {
            archive.save(plan.number(index), state)?;
        }
        Ok(true)
    }

    #[cold]
    fn table(&self, [first, second]: [usize; 2]) -> Result<PairSession, BoxError> {
        PairSession::new(self.plan, [self.pool.seat(first)?, self.pool.seat(second)?])
    }

    fn merge(&self, Batch { pair, table, mut tally, conducts }: Batch) {
        tally.end_trial();
        self.totals().tallies[pair].add(tally, self.plan.games);
        let sides = conducts.into_iter().zip(table.map(PairSession::close).unwrap_or_default());
        for (entrant, (mut stats, watched)) in self.pairs[pair].into_iter().zip(sides) {
            if let Some(watched) = watched {
                stats.add(watched.notebook.end_pair());
                self.pool.release(entrant, watched);
            }
            self.totals().conducts[entrant].add(stats);
        }
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
