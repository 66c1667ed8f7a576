//! A round robin. Every game runs through the one session loop, with no input and no output.

mod archive;
mod elo;
mod openings;
mod report;
mod results;

pub use archive::Archive;
pub use openings::read_openings;
pub use results::Results;

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::kind::Kind;
use crate::adapters::ScriptedInput;
use crate::domain::{
    Budget, Cell, Exit, Message, OutputSink, PortError, Rules, Seat, Session, SessionBuilder,
    SessionState, derive_seed,
};

/// Why a tournament stopped: a bot could not be started, or a game could not be saved.
pub type Failure = Box<dyn Error + Send + Sync>;

/// Hears each line that a bot writes to standard error, after the entrant's place in the list.
pub type Listener = Arc<dyn Fn(usize, &str) + Send + Sync>;

/// A named strategy or bot.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What the tables call it.
    pub name: String,
    /// What plays.
    pub kind: Kind,
}

/// What to play.
pub struct Tournament {
    /// Each plays every other.
    pub entrants: Vec<Entrant>,
    /// The rules of every game.
    pub rules: Rules,
    /// What a move may cost. Its stop flag ends the tournament early.
    pub budget: Budget,
    /// With a game's number, this decides every random choice in it.
    pub seed: u64,
    /// The games for each pair, who change seats after each.
    pub games: u64,
    /// Taken in turn, each for two games running. There is at least one, which may be empty.
    pub openings: Vec<Vec<Cell>>,
    /// A game this long is a draw.
    pub move_limit: usize,
    /// How many games are played at once.
    pub jobs: usize,
    /// Where to keep the games.
    pub archive: Option<Archive>,
}

/// What the jobs share.
struct Floor<'a> {
    plan: &'a Tournament,
    pairs: Vec<[usize; 2]>,
    /// The number of the next game to play.
    next: &'a AtomicU64,
    /// A seat for each entrant, started before any game, for the first job that needs it.
    ready: Mutex<Vec<Option<Seat>>>,
    listener: Listener,
}

impl Tournament {
    /// The games in all.
    pub fn total(&self) -> u64 {
        self.games.saturating_mul(self.pairs().len() as u64)
    }

    /// The entrants' names, numbered where two share one.
    pub fn labels(&self) -> Vec<String> {
        let label = |(index, entrant): (usize, &Entrant)| {
            let shared =
                self.entrants.iter().filter(|other| other.name == entrant.name).count() > 1;
            if shared { format!("{} #{}", entrant.name, index + 1) } else { entrant.name.clone() }
        };
        self.entrants.iter().enumerate().map(label).collect()
    }

    /// Plays until every game is done or the stop flag is raised. `started` counts games as they
    /// begin. A failure stops play too, and comes back beside the results so far.
    ///
    /// # Errors
    /// If a bot cannot be started, before any game.
    pub fn play(
        &self,
        started: &AtomicU64,
        listener: Listener,
    ) -> Result<(Results, Option<Failure>), Failure> {
        let ready = (0..self.entrants.len()).map(|entrant| self.seat(entrant, &listener).map(Some));
        let ready = Mutex::new(ready.collect::<Result<_, _>>()?);
        let floor = Floor { plan: self, pairs: self.pairs(), next: started, ready, listener };

        let job = || {
            let mut results = Results::new(self);
            let failure = floor.work(&mut results).err();
            if failure.is_some() {
                self.budget.stop_flag().raise();
            }
            (results, failure)
        };
        Ok(thread::scope(|scope| {
            // A job for which the system has no thread leaves its games to the others.
            let threads = (1..self.total().min(self.jobs as u64))
                .map(|_| thread::Builder::new().spawn_scoped(scope, job));
            let threads: Vec<_> = threads.flatten().collect();
            threads.into_iter().fold(job(), |(results, failure), thread| {
                let (more, other) =
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                (results.merge(more), failure.or(other))
            })
        }))
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        let count = self.entrants.len();
        (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect()
    }

    fn seat(&self, entrant: usize, listener: &Listener) -> Result<Seat, Failure> {
        let (Entrant { name, kind }, listener) = (&self.entrants[entrant], Arc::clone(listener));
        Ok(kind.seat(move |line| listener(entrant, line))?.with_name(name))
    }
}

impl Floor<'_> {
    /// One job. Games are numbered pair by pair, and it keeps one session for as long as the
    /// numbers that it draws belong to the same pair.
    fn work(&self, results: &mut Results) -> Result<(), Failure> {
        let plan = self.plan;
        let mut number = self.next.fetch_add(1, Ordering::Relaxed);
        for (pair, &entrants) in (0u64..).zip(&self.pairs) {
            let first = pair.saturating_mul(plan.games);
            if number - first >= plan.games {
                continue;
            }
            let (mut session, mut seated) = (self.session(entrants)?, entrants);
            while number - first < plan.games {
                let round = number - first;
                if seated[0] != entrants[(round % 2) as usize] {
                    session.swap_seats();
                    seated.reverse();
                }
                let opening = &plan.openings[(round / 2 % plan.openings.len() as u64) as usize];
                session.rematch(opening, derive_seed(plan.seed, number))?;
                if session.run()? == Exit::Interrupted {
                    return Ok(());
                }
                results.record(number, seated, session.state().game());
                if let Some(archive) = &plan.archive {
                    archive.keep(number, session.state())?;
                }
                number = self.next.fetch_add(1, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    fn session(&self, entrants: [usize; 2]) -> Result<Session<ScriptedInput, Silent>, Failure> {
        let plan = self.plan;
        let mut builder = SessionBuilder::new(plan.rules)
            .with_budget(plan.budget.clone())
            .with_move_limit(plan.move_limit);
        for (symbol, entrant) in ["X", "O"].into_iter().zip(entrants) {
            let ready = self.ready.lock().unwrap_or_else(PoisonError::into_inner)[entrant].take();
            builder = builder
                .add_player(symbol, ready.map_or_else(|| plan.seat(entrant, &self.listener), Ok)?);
        }
        Ok(builder.build(ScriptedInput::default(), Silent)?)
    }
}

struct Silent;

impl OutputSink for Silent {
    fn emit(&mut self, _: &Message, _: &SessionState) -> Result<(), PortError> {
        Ok(())
    }
}
