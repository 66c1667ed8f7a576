//! The tournament use case: a round robin or a gauntlet, played through the ordinary session loop.
//!
//! A [`Plan`] says what to play. A [`Runner`] plays it on worker threads and returns [`Results`].
//! It gets its strategies from a [`Launcher`], and can hand each game to a [`GameStore`].
//! [`Tournament`] wraps all of this for the library's users.

// Without the `cli` feature there is no HTML report, the only reader of the sampled games.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod elo;
mod move_log;
mod pair_session;
mod panic_guard;
mod plan;
mod pool;
mod results;
mod runner;
mod sample;
mod scoreboard;
mod sprt;
mod stats;

use std::error::Error;
use std::fmt;
use std::sync::Arc;

pub use self::move_log::StderrCapture;
pub(crate) use self::move_log::{MAX_EXCERPT_BYTES_PER_GAME, MoveLog, StderrExcerpt};
use self::panic_guard::PanicGuard;
pub(crate) use self::plan::MAX_ENTRANTS;
pub use self::plan::{Entrant, Plan, Runtime};
pub use self::pool::{Launched, Launcher};
pub use self::results::{Pair, Record, Results, Standing};
pub use self::runner::Runner;
pub use self::scoreboard::{GameStore, PlayedGame};
pub(crate) use self::sprt::SprtResult;
pub use self::sprt::{SprtBounds, SprtStatus};
pub(crate) use self::stats::{ForfeitGroup, MoveTimes};
pub use self::stats::{ForfeitKind, OutputSize};
#[cfg(feature = "cli")]
pub(crate) use self::{
    pair_session::SYMBOLS,
    sample::{GameResult, SampledGame},
};
use crate::domain::{Budget, Cell, Game, MoveError, MoveStrategy, Rules, Seat};

/// Any error that stops a tournament from beginning or going on.
pub type BoxError = Box<dyn Error + Send + Sync>;

/// A round robin among strategies.
///
/// The same seed gives the same results for any number of jobs, provided that no strategy depends
/// on the clock. To ensure that, give searches a node budget.
///
/// ```
/// use noughts::adapters::{ChainStrategy, RandomStrategy};
/// use noughts::{Rules, tournament::Tournament};
///
/// let results = Tournament::new(Rules::default())
///     .add_entrant("chain", ChainStrategy::default)
///     .add_entrant("random", RandomStrategy::default)
///     .with_games(50)
///     .with_jobs(2)
///     .play()?;
/// assert!(results.standings()[0].record().wins() > 25);
/// # Ok::<(), noughts::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("match", "round robin"))]
pub struct Tournament {
    plan: Plan,
    factories: Factories,
}

impl Tournament {
    /// A tournament under these rules, with no entrants yet.
    pub fn new(rules: Rules) -> Self {
        Self { plan: Plan::new(rules), factories: Factories::default() }
    }

    /// Adds an entrant. `make` creates its strategy. It is called once before play, and then once
    /// for each pair by each job that plays that pair's games.
    pub fn add_entrant<S: MoveStrategy + 'static>(
        self,
        name: impl Into<String>,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.add_fallible_entrant(name, move || Ok::<S, BoxError>(make()))
    }

    /// Adds an entrant whose `make` can fail, as starting a program can.
    pub fn add_fallible_entrant<S, E>(
        mut self,
        name: impl Into<String>,
        make: impl Fn() -> Result<S, E> + Send + Sync + 'static,
    ) -> Self
    where
        S: MoveStrategy + 'static,
        E: Into<Box<dyn Error + Send + Sync>>,
    {
        let (name, kind) = (name.into(), "strategy".into());
        self.plan.entrants.push(Entrant { name, kind, runtime: Runtime::InProcess });
        let make = Arc::new(move || make().map_err(Into::into));
        self.factories.0.push(Arc::new(move || Ok(Box::new(PanicGuard::new(Arc::clone(&make))?))));
        self
    }

    /// Adds an entrant that plays as the seat that `make` returns, such as a built-in AI. A seat
    /// with no strategy, such as a human's, cannot be started.
    ///
    /// ```
    /// use noughts::{Rules, built_in_ai, tournament::Tournament};
    ///
    /// let results = Tournament::new(Rules::default())
    ///     .add_seat("easy", || built_in_ai("easy"))
    ///     .add_seat("hard", || built_in_ai("hard"))
    ///     .play()?;
    /// assert_eq!(results.standings()[1].rank(), 1);
    /// # Ok::<(), noughts::tournament::TournamentError>(())
    /// ```
    pub fn add_seat<E: Into<Box<dyn Error + Send + Sync>>>(
        self,
        name: impl Into<String>,
        make: impl Fn() -> Result<Seat, E> + Send + Sync + 'static,
    ) -> Self {
        self.add_fallible_entrant(name, move || {
            let strategy = make().map_err(Into::into)?.into_strategy();
            strategy.ok_or_else(|| BoxError::from("its seat has no strategy"))
        })
    }

    /// Adds an opening: the first moves of a game. Openings are used in order. Each is played
    /// twice, so that both entrants get both sides.
    pub fn add_opening(mut self, moves: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.plan.openings.push(moves.into_iter().map(Into::into).collect());
        self
    }

    /// Sets how many games each pair plays. The two swap seats after each game. The default is 100.
    pub fn with_games(self, games: u64) -> Self {
        Self { plan: Plan { games_per_pair: games, ..self.plan }, ..self }
    }

    /// Sets how many games are played at once, each on its own thread. The default is 1, and 0
    /// counts as 1.
    #[doc(alias = "concurrency")]
    pub fn with_jobs(self, jobs: usize) -> Self {
        Self { plan: Plan { jobs, ..self.plan }, ..self }
    }

    /// Sets the seed. Each strategy's seed for each game is derived from it. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { plan: Plan { seed, ..self.plan }, ..self }
    }

    /// Sets the limits on each move. Raising its stop flag ends the tournament with the results so
    /// far.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { plan: Plan { budget, ..self.plan }, ..self }
    }

    /// Draws a game that reaches this many moves. On an unbounded board the default is 400.
    pub fn with_move_limit(self, moves: usize) -> Self {
        Self { plan: Plan { move_limit: Some(moves), ..self.plan }, ..self }
    }

    /// Plays every game. A strategy that fails or plays illegally forfeits only that game.
    ///
    /// So does an entrant that panics, in its strategy or in its `make`. Its `make` is then called
    /// again for the next game.
    ///
    /// # Errors
    /// If there are fewer than two entrants or more than 2,000, if one cannot be started, or if an
    /// opening cannot be played.
    pub fn play(&self) -> Result<Results, TournamentError> {
        self.run().map_err(TournamentError)
    }

    fn run(&self) -> Result<Results, BoxError> {
        let plan = &self.plan;
        if plan.entrants.len() < 2 {
            return Err("a tournament takes two or more entrants".into());
        }
        plan.check_size()?;
        for (number, moves) in (1..).zip(&plan.openings) {
            check_opening(plan.rules, moves)
                .map_err(|error| format!("opening {number}: {error}"))?;
        }
        let runner =
            Runner::new(plan, &self.factories).map_err(|mut errors| errors.swap_remove(0))?;
        runner.play()?;
        Ok(runner.into_results())
    }
}

fn check_opening(rules: Rules, moves: &[Cell]) -> Result<(), MoveError> {
    let mut game = Game::new(rules);
    moves.iter().try_for_each(|&cell| game.play(cell))?;
    if game.is_over() { Err(MoveError::GameOver) } else { Ok(()) }
}

type Factory = Arc<dyn Fn() -> Result<Box<dyn MoveStrategy>, BoxError> + Send + Sync>;

/// The closures that make the strategies of a [`Tournament`], indexed by entrant.
#[derive(Clone, Default)]
struct Factories(Vec<Factory>);

impl Launcher for Factories {
    fn launch(&self, entrant: usize) -> Result<Launched, BoxError> {
        Ok(Launched { strategy: self.0[entrant]()?, stderr: None })
    }
}

impl fmt::Debug for Factories {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Factories").finish_non_exhaustive()
    }
}

/// Why a [`Tournament`] could not be played. If an entrant could not be started, the
/// [`source`](Error::source) is the error that its `make` returned.
///
/// ```
/// use noughts::{Rules, tournament::Tournament};
///
/// let error = Tournament::new(Rules::default()).play().unwrap_err();
/// assert_eq!(error.to_string(), "a tournament takes two or more entrants");
/// ```
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct TournamentError(BoxError);
