//! The three ports: all that the domain knows of the world. The modules below hold the data that
//! crosses them.

mod budget;
mod decision;
mod help;
mod input;
mod message;
mod notation;
mod player;
mod state;

use std::time::Duration;
use std::{error::Error, fmt};

pub use budget::{Budget, StopFlag};
pub use decision::{Action, Decision, Distance, Hint, Outlook, Progress};
pub use help::HelpLine;
pub use input::{Flaw, Input, Prompt};
pub use message::{Exit, Guidance, Message, Rejection};
pub use notation::{Axis, Notation};
pub use player::{Player, Score, SeatingError};
pub use state::SessionState;

pub(super) use state::Round;

use crate::domain::{Game, MoveError, OpeningStep, PlayerId};

/// Where the humans' moves and commands come from.
pub trait InputSource {
    /// Waits for one input and hands it over unchecked. The sink has already been sent the prompt.
    /// A source that has run out returns [`Input::End`], which is no error.
    ///
    /// # Errors
    /// If the source is broken. That ends the session.
    fn read(&mut self, prompt: Prompt, state: &SessionState) -> Result<Input, PortError>;

    /// Called before each move of an AI. A source may wait here to pace the game, or return a
    /// command for the session to handle first. The default lets the AI move at once.
    ///
    /// # Errors
    /// If the source is broken. That ends the session.
    fn read_before_ai_move(&mut self, state: &SessionState) -> Result<Option<Input>, PortError> {
        let _ = state;
        Ok(None)
    }

    /// How much time has passed since the previous call. A session with a clock asks as each turn
    /// begins and ends. The default is none, which leaves the clock to [`Input::Elapsed`].
    fn elapsed(&mut self) -> Duration {
        Duration::ZERO
    }
}

/// Where everything that the session says goes.
pub trait OutputSink {
    /// Delivers one message. `state` already holds the change that the message reports.
    ///
    /// A sink must flush its output before it returns from a prompt or a goodbye. It must ignore
    /// messages that it does not know, since later releases may add some.
    ///
    /// # Errors
    /// If the sink is broken or closed. That ends the session.
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError>;
}

/// Chooses the moves of a player who is not human.
#[doc(alias = "agent", alias = "engine")]
pub trait MoveStrategy: Send {
    /// Picks a legal move for [`Game::to_move`]. It must keep to `budget`, and return soon after
    /// the budget's stop flag is raised.
    ///
    /// The session never asks about a finished game. Moves may have been undone or loaded since the
    /// last call, so `game` is the only record to trust.
    ///
    /// # Errors
    /// [`StrategyError::Failed`] forfeits the game, as an illegal move does.
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError>;

    /// Called in place of [`choose`](Self::choose) for each stone and each choice of an
    /// [opening rule](crate::OpeningRule). The default places the stones that `choose` would play,
    /// and declines every swap. A strategy that wraps another must forward this call.
    ///
    /// # Errors
    /// As `choose`. A choice that `step` does not offer forfeits the game too.
    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        match step {
            OpeningStep::Place { .. } => self.choose(game, budget).map(Action::Move),
            OpeningStep::Choose { held, .. } => Ok(Action::Choice(held)),
        }
    }

    /// Called before each game. From here on, the same seed and positions give the same moves.
    fn new_game(&mut self, seed: u64) {
        let _ = seed;
    }

    /// Called when a game ends, with the place that this strategy had in it. An undo may still take
    /// the ending back. A strategy that wraps another must forward this call.
    fn game_over(&mut self, game: &Game, player: PlayerId) {
        let _ = (game, player);
    }

    /// The kind of the latest [`StrategyError::Failed`]. The session asks for it after a failure,
    /// so that a sink can word the forfeit in any language.
    fn failure_cause(&self) -> ForfeitCause {
        ForfeitCause::Other
    }
}

/// Has `strategy` take a turn: the opening's `step` if there is one, and otherwise a move.
#[inline(always)]
pub(crate) fn ask_strategy(
    strategy: &mut (impl MoveStrategy + ?Sized),
    game: &Game,
    step: Option<OpeningStep>,
    budget: &Budget,
) -> Result<Action, StrategyError> {
    match step {
        Some(step) => strategy.play_opening(game, step, budget),
        None => strategy.choose(game, budget).map(Action::Move),
    }
}

/// A source with no input, for a session that is driven by `submit` or has no human in it.
impl InputSource for () {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(Input::End)
    }
}

/// A sink that discards every message.
impl OutputSink for () {
    fn emit(&mut self, _: &Message, _: &SessionState) -> Result<(), PortError> {
        Ok(())
    }
}

/// Lets a borrowed or boxed adapter stand in for the adapter itself.
macro_rules! forward_ports {
    ($pointer:ty) => {
        impl<T: InputSource + ?Sized> InputSource for $pointer {
            fn read(&mut self, prompt: Prompt, state: &SessionState) -> Result<Input, PortError> {
                (**self).read(prompt, state)
            }

            fn read_before_ai_move(
                &mut self,
                state: &SessionState,
            ) -> Result<Option<Input>, PortError> {
                (**self).read_before_ai_move(state)
            }

            fn elapsed(&mut self) -> Duration {
                (**self).elapsed()
            }
        }

        impl<T: OutputSink + ?Sized> OutputSink for $pointer {
            fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
                (**self).emit(message, state)
            }
        }

        impl<T: MoveStrategy + ?Sized> MoveStrategy for $pointer {
            fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
                (**self).choose(game, budget)
            }

            fn play_opening(
                &mut self,
                game: &Game,
                step: OpeningStep,
                budget: &Budget,
            ) -> Result<Action, StrategyError> {
                (**self).play_opening(game, step, budget)
            }

            fn new_game(&mut self, seed: u64) {
                (**self).new_game(seed);
            }

            fn game_over(&mut self, game: &Game, player: PlayerId) {
                (**self).game_over(game, player);
            }

            fn failure_cause(&self) -> ForfeitCause {
                (**self).failure_cause()
            }
        }
    };
}

forward_ports!(&mut T);
forward_ports!(Box<T>);

/// Why an input source or an output sink cannot go on. It converts from an IO error.
#[derive(Debug)]
#[non_exhaustive]
pub enum PortError {
    /// The other end has gone away, as a closed pipe has.
    Closed,
    /// Anything else.
    Failed(Box<dyn Error + Send + Sync>),
}

impl fmt::Display for PortError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Closed => f.write_str("the other end has closed"),
            Self::Failed(cause) => cause.fmt(f),
        }
    }
}

impl Error for PortError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Closed => None,
            Self::Failed(cause) => Some(cause.as_ref()),
        }
    }
}

/// Why a strategy has no move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrategyError {
    /// It was asked to stop. The session ends, and nobody forfeits.
    Interrupted,
    /// It went wrong, for this reason.
    Failed(String),
}

impl fmt::Display for StrategyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => f.write_str("interrupted"),
            Self::Failed(reason) => f.write_str(reason),
        }
    }
}

impl Error for StrategyError {}

/// Why a strategy forfeited, as data. See [`SessionState::forfeit_cause`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForfeitCause {
    /// The game refused its move.
    IllegalMove(MoveError),
    /// It did not answer in time.
    Timeout,
    /// Its program stopped, or could not be started.
    Crash,
    /// Its answer was not a move.
    BadReply,
    /// Anything else. A forfeit that was read from a saved game has this cause too.
    Other,
}
