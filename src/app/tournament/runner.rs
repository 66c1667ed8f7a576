//! Runs a tournament on a pool of worker threads, and adds up their results.
//!
//! The unit of work is a *trial*: one game, or the two games of an opening. Trials are numbered
//! pair by pair, and each worker takes the next number from a shared counter. A worker counts its
//! results privately until it moves on to another pair, so workers seldom wait for a lock.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::BoxError;
use super::move_log::PlayerStats;
use super::pair_session::{FinishedGame, PairSession, walkover};
use super::plan::Plan;
use super::pool::{Launcher, PlayerPool, StartError};
use super::results::{Results, Tally};
use super::sample::GameSample;
use crate::domain::SessionState;

/// Keeps a tournament's finished games.
pub trait GameStore: Sync {
    /// Saves one game. Workers call this concurrently, in no particular order.
    ///
    /// # Errors
    /// If the game cannot be saved, which stops the tournament.
    fn save(&self, game_number: u64, state: &SessionState) -> Result<(), BoxError>;
}

/// A tournament in progress.
pub struct Runner<'a> {
    plan: &'a Plan,
    players: PlayerPool<'a>,
    store: Option<&'a dyn GameStore>,
    pairs: Vec<[usize; 2]>,
    trials_per_pair: u64,
    next_trial: AtomicU64,
    /// Set when a worker fails, so that the others take no more trials.
    has_failed: AtomicBool,
    totals: Mutex<Totals>,
}

/// The results of all workers together.
struct Totals {
    /// Indexed by pair.
    tallies: Vec<Tally>,
    /// Indexed by entrant.
    stats: Vec<PlayerStats>,
    sample: GameSample,
}

/// One worker's share of one pair's games.
#[derive(Default)]
struct Batch {
    /// An index into [`Runner::pairs`].
    pair: usize,
    /// Created for the first game that is not a walkover.
    session: Option<PairSession>,
    tally: Tally,
    /// Indexed by side.
    stats: [PlayerStats; 2],
}

impl<'a> Runner<'a> {
    /// Starts every entrant once, to check that the tournament can begin.
    ///
    /// # Errors
    /// If an entrant fails to start and `launcher` does not excuse it. Every failure is listed.
    pub fn new(
        plan: &'a Plan,
        launcher: &'a dyn Launcher,
        store: Option<&'a dyn GameStore>,
    ) -> Result<Self, Vec<StartError>> {
        let pairs: Vec<_> = plan.pairs().collect();
        let totals = Totals {
            tallies: vec![Tally::default(); pairs.len()],
            stats: vec![PlayerStats::default(); plan.entrants.len()],
            sample: GameSample::new(plan.entrants.len()),
        };
        Ok(Self {
            plan,
            players: PlayerPool::new(plan, launcher)?,
            store,
            pairs,
            trials_per_pair: plan.games_per_pair.div_ceil(plan.games_per_trial()),
            next_trial: AtomicU64::new(0),
            has_failed: AtomicBool::new(false),
            totals: Mutex::new(totals),
        })
    }

    /// The entrants that failed to start, and so will forfeit every game.
    pub fn start_errors(&self) -> impl Iterator<Item = &StartError> {
        self.players.start_errors()
    }

    /// Plays until every game is finished or the stop flag is raised.
    ///
    /// # Errors
    /// If an entrant cannot be started again, or a game cannot be saved. The games that were
    /// finished by then still count.
    pub fn play(&self) -> Result<(), BoxError> {
        let worker = || self.run_worker().inspect_err(|_| self.has_failed.store(true, Relaxed));
        let trials = self.trials_per_pair.saturating_mul(self.pairs.len() as u64);
        let workers = trials.min(self.plan.jobs as u64);
        thread::scope(|scope| {
            // This thread is a worker too. If the system refuses a thread, the rest do its share.
            let threads: Vec<_> = (1..workers)
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
                .collect();
            let mut result = worker();
            for thread in threads {
                let joined = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                result = result.and(joined);
            }
            result
        })
    }

    /// Roughly how many games are finished. It assumes that each worker has one trial in progress.
    pub fn games_finished(&self) -> u64 {
        let trials = self.next_trial.load(Relaxed).saturating_sub(self.plan.jobs as u64);
        trials * self.plan.games_per_trial()
    }

    /// The results of the games that were finished.
    pub fn into_results(self) -> Results {
        let totals = self.totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        Results::new(self.plan, totals.tallies, totals.stats, totals.sample)
    }

    fn run_worker(&self) -> Result<(), BoxError> {
        let mut next = self.take_trial();
        while let Some(trial) = next
            && let Some(pair) = self.pair_of(trial)
        {
            let mut batch = Batch { pair, ..Batch::default() };
            let result = self.play_batch(&mut batch, trial);
            // The games before an error count too.
            self.merge(batch);
            next = result?;
        }
        Ok(())
    }

    fn take_trial(&self) -> Option<u64> {
        (!self.has_failed.load(Relaxed)).then(|| self.next_trial.fetch_add(1, Relaxed))
    }

    /// The index of the pair that plays `trial`, or `None` if it is beyond the last trial.
    fn pair_of(&self, trial: u64) -> Option<usize> {
        let pair = trial.checked_div(self.trials_per_pair)? as usize;
        (pair < self.pairs.len()).then_some(pair)
    }

    /// Plays `trial`, and goes on taking trials while they belong to the same pair. Returns the
    /// first that does not, or `None` if the tournament has been stopped.
    fn play_batch(&self, batch: &mut Batch, trial: u64) -> Result<Option<u64>, BoxError> {
        let first_trial = batch.pair as u64 * self.trials_per_pair;
        let games_per_trial = self.plan.games_per_trial();
        let mut next = Some(trial);
        while let Some(trial) = next
            && trial - first_trial < self.trials_per_pair
        {
            let first_round = (trial - first_trial) * games_per_trial;
            for round in first_round..self.plan.games_per_pair.min(first_round + games_per_trial) {
                if !self.play_game(batch, round)? {
                    return Ok(None);
                }
            }
            batch.tally.end_trial();
            next = self.take_trial();
        }
        Ok(next)
    }

    /// Plays and records one game. Returns false if the stop flag interrupted it.
    fn play_game(&self, batch: &mut Batch, round: u64) -> Result<bool, BoxError> {
        let (plan, pair) = (self.plan, self.pairs[batch.pair]);
        let index = batch.pair as u64 * plan.games_per_pair + round;
        let walkover_state;
        let (state, session) = match self.players.walkover_reasons(pair) {
            [None, None] => {
                let session = match &mut batch.session {
                    Some(session) => session,
                    empty => empty.insert(self.new_session(pair)?),
                };
                if !session.play(plan, index, round)? {
                    return Ok(false);
                }
                (session.state(), Some(&*session))
            }
            _ if plan.budget.stop_flag().is_raised() => return Ok(false),
            reasons => {
                walkover_state = walkover(plan, pair, round, reasons)?;
                (&walkover_state, None)
            }
        };

        let finished = FinishedGame { round, game: state.game() };
        batch.tally.count(finished);
        if let Some((side, reason)) = finished.forfeit() {
            batch.stats[side].record_forfeit(index, reason);
        }
        if plan.is_sampled {
            let excerpts = || session.map(PairSession::excerpts).unwrap_or_default();
            self.totals().sample.offer(pair, plan.game_number(index), finished, excerpts);
        }
        if let Some(store) = self.store {
            store.save(plan.game_number(index), state)?;
        }
        Ok(true)
    }

    #[cold]
    fn new_session(&self, [first, second]: [usize; 2]) -> Result<PairSession, BoxError> {
        PairSession::new(self.plan, [self.players.acquire(first)?, self.players.acquire(second)?])
    }

    /// Adds a batch's results to the totals, and returns its players to the pool.
    fn merge(&self, Batch { pair, session, mut tally, stats }: Batch) {
        // The batch may have been stopped between the two games of a trial.
        tally.end_trial();
        self.totals().tallies[pair].merge(tally, self.plan.games_per_pair);

        let players = session.map(PairSession::into_players).unwrap_or_default();
        for ((entrant, mut stats), player) in self.pairs[pair].into_iter().zip(stats).zip(players) {
            if let Some(player) = player {
                stats.merge(player.end_pair());
                self.players.release(entrant, player);
            }
            self.totals().stats[entrant].merge(stats);
        }
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
