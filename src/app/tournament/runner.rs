//! Deals the games out to jobs, and adds up what they hand in.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::entrant::Failure;
use super::pair_session::{Table, walkover};
use super::plan::Plan;
use super::pool::Lobby;
use super::results::Results;
use super::results::{Conduct, Played, Tally};
use super::sample::Sample;

/// A tournament in play. Trials are numbered pair by pair, and each job takes the next.
pub struct Floor<'a> {
    plan: &'a Plan,
    lobby: Lobby<'a>,
    pairs: Vec<[usize; 2]>,
    trials_a_pair: u64,
    next_trial: AtomicU64,
    is_halted: AtomicBool,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    /// By pair.
    tallies: Vec<Tally>,
    /// By entrant.
    conducts: Vec<Conduct>,
    sample: Sample,
}

/// One job's share of one pair's games.
#[derive(Default)]
struct Bout {
    pair: usize,
    /// Set up at the first game that is really played.
    table: Option<Table>,
    tally: Tally,
    conducts: [Conduct; 2],
}

impl<'a> Floor<'a> {
    /// Readies the games of these entrants.
    pub fn new(lobby: Lobby<'a>) -> Self {
        let (plan, entrants) = (lobby.plan, lobby.plan.entrants.len());
        let pairs: Vec<_> = plan.pairs().collect();
        let ledger = Mutex::new(Ledger {
            tallies: vec![Tally::default(); pairs.len()],
            conducts: vec![Conduct::default(); entrants],
            sample: Sample::new(entrants),
        });
        let trials_a_pair = plan.games.div_ceil(plan.games_a_trial());
        let (next_trial, is_halted) = Default::default();
        Self { plan, lobby, pairs, trials_a_pair, next_trial, is_halted, ledger }
    }

    /// About how many games are finished.
    pub fn progress(&self) -> u64 {
        let trials = self.next_trial.load(Relaxed).saturating_sub(self.plan.jobs as u64);
        trials * self.plan.games_a_trial()
    }

    /// Plays until every game is done or the stop flag is raised.
    ///
    /// # Errors
    /// If an entrant cannot be started again, or a game cannot be saved. The games so far count.
    pub fn play(&self) -> Result<(), Failure> {
        let job = || self.work().inspect_err(|_| self.is_halted.store(true, Relaxed));
        let trials = self.trials_a_pair.saturating_mul(self.pairs.len() as u64);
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
        let ledger = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        Results::new(self.plan, ledger.tallies, ledger.conducts, ledger.sample)
    }

    /// One job.
    fn work(&self) -> Result<(), Failure> {
        let mut next = self.take_trial();
        while let Some(trial) = next {
            let pair = trial.checked_div(self.trials_a_pair).map(|pair| pair as usize);
            let Some(pair) = pair.filter(|&pair| pair < self.pairs.len()) else { break };
            let mut bout = Bout { pair, ..Bout::default() };
            let result = self.play_bout(&mut bout, trial);
            self.hand_in(bout);
            next = result?;
        }
        Ok(())
    }

    fn take_trial(&self) -> Option<u64> {
        (!self.is_halted.load(Relaxed)).then(|| self.next_trial.fetch_add(1, Relaxed))
    }

    /// Plays for as long as the trials that it takes are this pair's, and returns the next.
    fn play_bout(&self, bout: &mut Bout, trial: u64) -> Result<Option<u64>, Failure> {
        let (first, stride) = (bout.pair as u64 * self.trials_a_pair, self.plan.games_a_trial());
        let mut next = Some(trial);
        while let Some(trial) = next.filter(|trial| trial - first < self.trials_a_pair) {
            let start = (trial - first) * stride;
            for round in start..self.plan.games.min(start + stride) {
                if !self.play_game(bout, round)? {
                    return Ok(None);
                }
            }
            bout.tally.end_trial();
            next = self.take_trial();
        }
        Ok(next)
    }

    /// Returns whether the game was finished.
    fn play_game(&self, bout: &mut Bout, round: u64) -> Result<bool, Failure> {
        let (plan, pair) = (self.plan, self.pairs[bout.pair]);
        let index = bout.pair as u64 * plan.games + round;
        let unplayed;
        let (state, table) = match self.lobby.walkovers(pair) {
            [None, None] => {
                let table = match &mut bout.table {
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

        let played = Played { round, game: state.game() };
        bout.tally.count(played);
        if let Some((side, reason)) = played.forfeit() {
            bout.conducts[side].first_forfeit.get_or_insert_with(|| (index, reason.into()));
        }
        if plan.is_sampled {
            let remarks = || table.map(Table::remarks).unwrap_or_default();
            self.ledger().sample.offer(pair, plan.number(index), played, remarks);
        }
        if let Some(archive) = &plan.archive {
            archive.keep(plan.number(index), state)?;
        }
        Ok(true)
    }

    #[cold]
    fn table(&self, [first, second]: [usize; 2]) -> Result<Table, Failure> {
        Table::new(self.plan, [self.lobby.seat(first)?, self.lobby.seat(second)?])
    }

    fn hand_in(&self, Bout { pair, table, mut tally, conducts }: Bout) {
        tally.end_trial();
        self.ledger().tallies[pair].add(tally, self.plan.games);
        let sides = conducts.into_iter().zip(table.map(Table::close).unwrap_or_default());
        for (entrant, (mut conduct, watched)) in self.pairs[pair].into_iter().zip(sides) {
            if let Some(watched) = watched {
                conduct.add(watched.notebook.end_pair());
                self.lobby.release(entrant, watched);
            }
            self.ledger().conducts[entrant].add(conduct);
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
