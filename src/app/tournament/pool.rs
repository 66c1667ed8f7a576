//! Starts entrants for the jobs, keeps bots between pairs, and knows who is absent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::entrant::BoxError;
use super::move_log::{Instrumented, MoveLog};
use super::pair_session::Started;
use super::plan::Plan;
use crate::adapters::bot::{LineHandler, RestartPolicy};
use crate::adapters::tournament::Archive;
use crate::domain::Seat;

/// So many programs are kept waiting, since starting one can cost more than a pair's games. All of
/// a large field would run out of files or memory.
const MOST_IDLE: usize = 40;

/// Hears the lines that programs print beside their answers, after the entrant's place in the list.
pub type Audience = Arc<dyn Fn(usize, &str) + Send + Sync>;

/// An entrant that could not be started.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct StartError {
    name: String,
    #[source]
    cause: BoxError,
}

/// The entrants of a plan, each of which has been started once.
pub struct PlayerPool<'a> {
    pub(crate) plan: &'a Plan,
    audience: Audience,
    /// By entrant.
    arrivals: Vec<Result<Arc<RestartPolicy>, StartError>>,
    /// Each with its entrant's place in the list.
    idle: Mutex<Vec<(usize, Instrumented)>>,
}

impl<'a> PlayerPool<'a> {
    /// Tries every entrant, so that all who cannot be started are known before any game.
    ///
    /// # Errors
    /// With every absence, if one of them is not from a roster.
    pub fn open(plan: &'a Plan, audience: Audience) -> Result<Self, Vec<StartError>> {
        let mut pool = Self { plan, audience, arrivals: Vec::new(), idle: Mutex::default() };
        let mut can_begin = true;
        for (place, entrant) in plan.entrants.iter().enumerate() {
            let attendance = Arc::default();
            let arrival = pool.start(place, Arc::clone(&attendance)).map(|started| {
                started.watched.into_iter().for_each(|watched| pool.keep(place, watched));
                attendance
            });
            can_begin &= arrival.is_ok() || entrant.is_optional();
            pool.arrivals.push(arrival);
        }
        match can_begin {
            true => Ok(pool),
            false => Err(pool.arrivals.into_iter().filter_map(Result::err).collect()),
        }
    }

    /// Those who will forfeit every game.
    pub fn absences(&self) -> impl Iterator<Item = &StartError> {
        self.arrivals.iter().filter_map(|arrival| arrival.as_ref().err())
    }

    /// For each of a pair, why it forfeits their next game unplayed, if it does. One that never ran
    /// loses even to one that has been given up on.
    #[inline]
    pub(crate) fn walkovers(&self, pair: [usize; 2]) -> [Option<String>; 2] {
        match pair.map(|place| &self.arrivals[place]) {
            [Ok(first), Ok(second)] => [first.give_up_reason(), second.give_up_reason()],
            arrivals => {
                arrivals.map(|it| Some(format!("it never ran: {}", it.as_ref().err()?.cause)))
            }
        }
    }

    pub(crate) fn seat(&self, place: usize) -> Result<Started, StartError> {
        let idle = self.idle().extract_if(.., |(entrant, _)| *entrant == place).next();
        match idle {
            Some((_, watched)) => Ok(self.seat_watched(place, watched)),
            None => self.start(place, self.arrivals[place].as_ref().cloned().unwrap_or_default()),
        }
    }

    /// Takes back a strategy whose pair is done. An engine or an AI may hold a large table by then.
    pub(crate) fn release(&self, place: usize, watched: Instrumented) {
        if self.plan.entrants[place].is_bot() {
            self.keep(place, watched);
        }
    }

    fn keep(&self, place: usize, watched: Instrumented) {
        let mut idle = self.idle();
        if idle.len() < MOST_IDLE {
            idle.push((place, watched));
        }
    }

    fn start(&self, place: usize, attendance: Arc<RestartPolicy>) -> Result<Started, StartError> {
        let (entrant, notebook) = (&self.plan.entrants[place], MoveLog::default());
        let strategy = (entrant.start(self.listener(place, &notebook), attendance))
            .map_err(|cause| StartError { name: entrant.name.clone(), cause })?;
        if entrant.is_program() || self.plan.is_timed {
            return Ok(self.seat_watched(place, Instrumented::new(strategy, notebook)));
        }
        let seat = Seat::ai(entrant.kind(), strategy).with_name(&entrant.name);
        Ok(Started { seat, watched: None })
    }

    fn seat_watched(&self, place: usize, watched: Instrumented) -> Started {
        let entrant = &self.plan.entrants[place];
        let seat = Seat::ai(entrant.kind(), watched.clone()).with_name(&entrant.name);
        Started { seat, watched: Some(watched) }
    }

    /// The notebook hears every line, and the log and the audience a ration of them.
    fn listener(&self, place: usize, notebook: &MoveLog) -> LineHandler {
        let (name, archive) = (self.plan.entrants[place].name.clone(), self.plan.archive.clone());
        let (notebook, audience) = (notebook.clone(), Arc::clone(&self.audience));
        Arc::new(move |line| {
            let Some((when, line)) = notebook.hear(line) else { return };
            let log = |archive: &Archive| archive.log(place, &name, &format!("{when}: {line}"));
            match archive.as_ref().map(log) {
                Some(Err(error)) => audience(place, &format!("{line} (not logged: {error})")),
                _ => audience(place, &line),
            }
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(usize, Instrumented)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
