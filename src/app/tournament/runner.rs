//! Runs a tournament on a pool of worker threads.
//!
//! The unit of work is a *trial*: one game, or the two games of an opening. Trials are numbered
//! pair by pair, and each worker takes the next number from a shared counter.
//!
//! Each game goes to the [`Scoreboard`], unless only the score is wanted. A worker then counts its
//! games privately until it moves on to another pair, so that it seldom waits for a lock.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::BoxError;
use super::pair_session::{FinishedGame, PairSession};
use super::plan::Plan;
use super::pool::{Launcher, PlayerPool, StartError};
use super::results::{Results, Tally};
use super::scoreboard::{GameStore, PlayedGame, Scoreboard};
use super::sprt::SprtStatus;
use super::stats::{ForfeitKind, PlayerStats};

/// How many games may wait in memory behind a slow one, for each worker.
const MAX_WAITING_GAMES_PER_JOB: u64 = 256;

/// How often a worker that is that far ahead looks whether it may go on.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// A tournament in progress.
pub struct Runner<'a> {
    plan: &'a Plan,
    players: PlayerPool<'a>,
    pairs: Vec<[usize; 2]>,
    trials_per_pair: u64,
    next_trial: AtomicU64,
    /// Whether workers count their games privately.
    is_score_only: bool,
    /// Set when a worker fails, so that the others take no more trials.
    has_failed: AtomicBool,
    scoreboard: Mutex<Scoreboard<'a>>,
}

/// One worker's share of one pair's games.
#[derive(Default)]
struct Batch {
    /// An index into [`Runner::pairs`].
    pair: usize,
    /// Created for the first game that is not a walkover.
    session: Option<PairSession>,
    /// The games that were counted privately.
    tally: Tally,
    /// Indexed by side.
    stats: [PlayerStats; 2],
}

impl<'a> Runner<'a> {
    /// Starts every entrant once, to check that the tournament can begin.
    ///
    /// # Errors
    /// If an entrant fails to start and `launcher` does not excuse it. Every failure is listed.
    pub fn new(plan: &'a Plan, launcher: &'a dyn Launcher) -> Result<Self, Vec<StartError>> {
        Ok(Self {
            plan,
            players: PlayerPool::new(plan, launcher)?,
            pairs: plan.pairs().collect(),
            trials_per_pair: plan.games_per_pair.div_ceil(plan.games_per_trial()),
            next_trial: AtomicU64::new(0),
            is_score_only: plan.needs_only_the_score(),
            has_failed: AtomicBool::new(false),
            scoreboard: Mutex::new(Scoreboard::new(plan)),
        })
    }

    /// Counts the next of the games that an earlier run of this plan stored. It is not played again.
    ///
    /// # Errors
    /// If the plan has no more games.
    pub fn restore(&mut self, game: PlayedGame) -> Result<(), BoxError> {
        self.is_score_only = false;
        let mut scoreboard = self.scoreboard();
        let (pair, round) = self.plan.locate(scoreboard.next_index());
        let entrants = self.pairs.get(pair).filter(|_| !scoreboard.is_decided());
        let entrants = *entrants.ok_or("the match has no such game")?;
        let trial = pair as u64 * self.trials_per_pair + round / self.plan.games_per_trial();
        self.next_trial.store(trial, Relaxed);
        scoreboard.count(game, entrants, &self.players)
    }

    /// Has each game from now on saved in `store`.
    pub fn save_to(&mut self, store: &'a mut dyn GameStore) {
        self.is_score_only = false;
        self.scoreboard().set_store(store);
    }

    /// The entrants that failed to start, and so will forfeit every game.
    pub fn start_errors(&self) -> impl Iterator<Item = &StartError> {
        self.players.start_errors()
    }

    /// Plays until every game is finished or the stop flag is raised. An SPRT raises that flag once
    /// it has its answer.
    ///
    /// # Errors
    /// If an entrant cannot be started again, or a game cannot be saved. The games before that one
    /// still count.
    pub fn play(&self) -> Result<(), BoxError> {
        let worker = || {
            let _guard = FailOnPanic(&self.has_failed);
            self.run_worker().inspect_err(|_| self.has_failed.store(true, Relaxed))
        };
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

    /// How many games are finished. If workers count privately, it is an estimate, which assumes
    /// that each has one trial in progress.
    pub fn games_finished(&self) -> u64 {
        if !self.is_score_only {
            return self.scoreboard().next_index();
        }
        let trials = self.next_trial.load(Relaxed).saturating_sub(self.plan.jobs as u64);
        trials * self.plan.games_per_trial()
    }

    /// Where the plan's SPRT stands, if it has one.
    pub fn sprt(&self) -> Option<SprtStatus> {
        self.scoreboard().sprt()
    }

    /// The results of the games that were finished.
    pub fn into_results(self) -> Results {
        self.scoreboard.into_inner().unwrap_or_else(PoisonError::into_inner).into_results()
    }

    fn run_worker(&self) -> Result<(), BoxError> {
        let mut next = self.take_trial();
        while let Some(trial) = next
            && let Some(pair) = self.pair_of(trial)
        {
            let mut batch = Batch { pair, ..Batch::default() };
            let result = self.play_batch(&mut batch, trial);
            // The games before an error count too.
            self.end_batch(batch);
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
                let index = batch.pair as u64 * self.plan.games_per_pair + round;
                let goes_on = match self.is_score_only {
                    true => self.play_privately(batch, index, round)?,
                    false => self.play_and_submit(batch, index, round)?,
                };
                if !goes_on {
                    return Ok(None);
                }
            }
            batch.tally.end_trial();
            next = self.take_trial();
        }
        Ok(next)
    }

    /// Plays one game, and counts it in `batch`. Returns false if the stop flag interrupted it.
    fn play_privately(&self, batch: &mut Batch, index: u64, round: u64) -> Result<bool, BoxError> {
        let session = self.session(&mut batch.session, batch.pair)?;
        if !session.play(self.plan, index, round)? {
            return Ok(false);
        }
        let finished = FinishedGame { round, state: session.state() };
        batch.tally.count(finished);
        if let Some((side, reason)) = finished.forfeit() {
            let kind = ForfeitKind::of(finished.state).unwrap_or(ForfeitKind::Other);
            batch.stats[side].record_forfeit(self.plan.game_number(index), kind, reason);
        }
        Ok(true)
    }

    /// Plays one game for the scoreboard. Returns false if the tournament has been stopped.
    #[inline(never)]
    fn play_and_submit(&self, batch: &mut Batch, index: u64, round: u64) -> Result<bool, BoxError> {
        let stop = self.plan.budget.stop_flag();
        let max_waiting = MAX_WAITING_GAMES_PER_JOB.saturating_mul(self.plan.jobs.max(1) as u64);
        loop {
            let scoreboard = self.scoreboard();
            if stop.is_raised() || scoreboard.is_decided() || self.has_failed.load(Relaxed) {
                return Ok(false);
            }
            match index.checked_sub(scoreboard.next_index()) {
                // An earlier run has played it.
                None => return Ok(true),
                Some(ahead) if ahead < max_waiting => break,
                Some(_) => drop(scoreboard),
            }
            thread::sleep(POLL_INTERVAL);
        }

        let mut game = None;
        if let [None, None] = self.players.walkovers(self.pairs[batch.pair]) {
            let session = self.session(&mut batch.session, batch.pair)?;
            if !session.play(self.plan, index, round)? {
                return Ok(false);
            }
            game = Some(session.played_game());
        }
        let mut scoreboard = self.scoreboard();
        scoreboard.submit(index, game, &self.pairs, &self.players)?;
        if scoreboard.is_decided() {
            stop.raise();
        }
        Ok(true)
    }

    #[inline]
    fn session<'s>(
        &self,
        session: &'s mut Option<PairSession>,
        pair: usize,
    ) -> Result<&'s mut PairSession, BoxError> {
        match session {
            Some(session) => Ok(session),
            empty => Ok(empty.insert(self.new_session(self.pairs[pair])?)),
        }
    }

    #[cold]
    fn new_session(&self, [first, second]: [usize; 2]) -> Result<PairSession, BoxError> {
        let players = [self.players.acquire(first)?, self.players.acquire(second)?];
        PairSession::new(self.plan, players, self.players.timer())
    }

    /// Hands in what a batch has counted, and returns its players to the pool.
    fn end_batch(&self, Batch { pair, session, tally, stats }: Batch) {
        let entrants = self.pairs[pair];
        self.scoreboard().merge(pair, tally, entrants.into_iter().zip(stats));
        let players = session.map(PairSession::into_players).unwrap_or_default();
        for (entrant, player) in entrants.into_iter().zip(players) {
            if let Some(player) = player {
                player.end_pair();
                self.players.release(entrant, player);
            }
        }
    }

    fn scoreboard(&self) -> MutexGuard<'_, Scoreboard<'a>> {
        self.scoreboard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sets its flag if the worker panics. The others would otherwise wait for its game for ever.
struct FailOnPanic<'a>(&'a AtomicBool);

impl Drop for FailOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Relaxed);
    }
}
