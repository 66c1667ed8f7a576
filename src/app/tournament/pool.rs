//! Starts the entrants' strategies for the workers, and reuses running bots between pairs.

use std::error::Error;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::BoxError;
use super::move_log::{Instrumented, StderrCapture};
use super::plan::{Plan, Runtime};
use super::stats::ForfeitKind;
use crate::domain::{InputSource, MoveStrategy, Seat};

/// The most programs that are kept running while they have no game. Starting one can take longer
/// than all of a pair's games, but keeping every one could use up the file descriptors or memory.
const MAX_IDLE_PROGRAMS: usize = 40;

/// Supplies a tournament with strategies. `entrant` is always an index into [`Plan::entrants`].
pub trait Launcher: Sync {
    /// Starts a new instance of an entrant. Each worker needs its own.
    ///
    /// # Errors
    /// If it cannot be started.
    fn launch(&self, entrant: usize) -> Result<Launched, BoxError>;

    /// Called if an entrant's first launch fails with `cause`. `Some` lets the tournament go ahead,
    /// and is the reason recorded for each of the entrant's forfeits. `None` cancels it.
    fn absence_reason(&self, _entrant: usize, _cause: &dyn Error) -> Option<String> {
        None
    }

    /// Told how each game went for a program, in the order of the games' numbers: whether it made a
    /// move, and how it forfeited if it did.
    fn record_game(&self, _entrant: usize, _has_moved: bool, _forfeit: Option<ForfeitKind>) {}

    /// Called before each game of a program. `Some` is why it forfeits the game without playing,
    /// and must stay so for the rest of the tournament.
    fn give_up_reason(&self, _entrant: usize) -> Option<String> {
        None
    }

    /// A source whose [`elapsed`](InputSource::elapsed) runs the clocks of one worker's games.
    fn timer(&self) -> Box<dyn InputSource> {
        Box::new(())
    }
}

/// A newly started instance of an entrant.
pub struct Launched {
    /// What chooses its moves.
    pub strategy: Box<dyn MoveStrategy>,
    /// What collects its standard error, if it is a program.
    pub stderr: Option<Box<dyn StderrCapture>>,
}

/// An entrant could not be started.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct StartError {
    name: String,
    #[source]
    cause: BoxError,
}

/// An entrant that is ready to join a session.
pub(super) struct ReadyPlayer {
    pub(super) seat: Seat,
    /// A second handle on the seat's strategy. It is `None` for an untimed strategy in this
    /// process, which then plays without the cost of a lock and a clock for each move.
    pub(super) instrumented: Option<Instrumented>,
}

/// An entrant that could not be started, and that the tournament goes ahead without.
struct Absence {
    error: StartError,
    forfeit_reason: String,
}

/// Lends the entrants' strategies to the workers.
pub(super) struct PlayerPool<'a> {
    plan: &'a Plan,
    launcher: &'a dyn Launcher,
    /// Indexed by entrant.
    absences: Vec<Option<Absence>>,
    /// The running instances that no worker is using, each with its entrant's index.
    idle: Mutex<Vec<(usize, Instrumented)>>,
}

impl<'a> PlayerPool<'a> {
    /// Starts every entrant once, so that every failure is known before the first game.
    pub(super) fn new(plan: &'a Plan, launcher: &'a dyn Launcher) -> Result<Self, Vec<StartError>> {
        let mut pool = Self { plan, launcher, absences: Vec::new(), idle: Mutex::default() };
        let mut errors = Vec::new();
        for entrant in 0..plan.entrants.len() {
            match pool.start(entrant) {
                Ok(ReadyPlayer { instrumented: Some(player), .. }) => pool.keep(entrant, player),
                Ok(_) => {}
                Err(error) => errors.push((entrant, error)),
            }
        }

        let reasons: Option<Vec<String>> = errors
            .iter()
            .map(|(entrant, error)| launcher.absence_reason(*entrant, &*error.cause))
            .collect();
        let Some(reasons) = reasons else {
            return Err(errors.into_iter().map(|(_, error)| error).collect());
        };
        pool.absences.resize_with(plan.entrants.len(), || None);
        for ((entrant, error), forfeit_reason) in errors.into_iter().zip(reasons) {
            pool.absences[entrant] = Some(Absence { error, forfeit_reason });
        }
        Ok(pool)
    }

    pub(super) fn start_errors(&self) -> impl Iterator<Item = &StartError> {
        self.absences.iter().flatten().map(|absence| &absence.error)
    }

    /// For each entrant of `pair`, why it must forfeit their next game without playing, if it must.
    /// An entrant that never started loses even to one that is no longer restarted.
    pub(super) fn walkovers(&self, pair: [usize; 2]) -> [Option<(ForfeitKind, String)>; 2] {
        match pair.map(|entrant| self.absences[entrant].as_ref()) {
            [None, None] => pair.map(|entrant| {
                let reason =
                    self.is_program(entrant).then(|| self.launcher.give_up_reason(entrant));
                Some((ForfeitKind::Dropped, reason??))
            }),
            absences => absences
                .map(|absence| Some((ForfeitKind::NeverRan, absence?.forfeit_reason.clone()))),
        }
    }

    pub(super) fn record_game(
        &self,
        entrant: usize,
        has_moved: bool,
        forfeit: Option<ForfeitKind>,
    ) {
        if self.is_program(entrant) {
            self.launcher.record_game(entrant, has_moved, forfeit);
        }
    }

    /// The source of time for a worker's session, if the games have a clock.
    pub(super) fn timer(&self) -> Option<Box<dyn InputSource>> {
        self.plan.time_control.map(|_| self.launcher.timer())
    }

    fn is_program(&self, entrant: usize) -> bool {
        self.plan.entrants[entrant].runtime != Runtime::InProcess
    }

    /// Takes an idle instance of the entrant, or starts a new one.
    pub(super) fn acquire(&self, entrant: usize) -> Result<ReadyPlayer, StartError> {
        let idle = self.idle().extract_if(.., |(owner, _)| *owner == entrant).next();
        match idle {
            Some((_, player)) => Ok(self.ready(entrant, player)),
            None => self.start(entrant),
        }
    }

    /// Takes back an instance that has finished a pair's games. Only bots are kept for reuse,
    /// because an engine or a built-in AI may hold a large transposition table by now.
    pub(super) fn release(&self, entrant: usize, player: Instrumented) {
        if self.plan.entrants[entrant].runtime == Runtime::Bot {
            self.keep(entrant, player);
        }
    }

    fn keep(&self, entrant: usize, player: Instrumented) {
        let mut idle = self.idle();
        if idle.len() < MAX_IDLE_PROGRAMS {
            idle.push((entrant, player));
        }
    }

    fn start(&self, entrant: usize) -> Result<ReadyPlayer, StartError> {
        let Launched { strategy, stderr } = self.launcher.launch(entrant).map_err(|cause| {
            StartError { name: self.plan.entrants[entrant].name.clone(), cause }
        })?;
        if stderr.is_some() || self.plan.is_timed {
            return Ok(self.ready(entrant, Instrumented::new(strategy, stderr)));
        }
        Ok(ReadyPlayer { seat: self.seat(entrant, strategy), instrumented: None })
    }

    fn ready(&self, entrant: usize, player: Instrumented) -> ReadyPlayer {
        ReadyPlayer { seat: self.seat(entrant, player.clone()), instrumented: Some(player) }
    }

    fn seat(&self, entrant: usize, strategy: impl MoveStrategy + 'static) -> Seat {
        let entrant = &self.plan.entrants[entrant];
        Seat::ai(&entrant.kind, strategy).with_name(&entrant.name)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(usize, Instrumented)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
