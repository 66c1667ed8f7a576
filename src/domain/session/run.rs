//! The one game loop, which every adapter drives.

use super::history::History;
use super::seats::Seats;
use crate::domain::dispatch::Table;
use crate::domain::{
    Cell, Ending, Exit, Guidance, Message, MoveError, Outcome, OutputSink, PortError, Prompt,
    SessionState, StrategyError,
};

/// A run of games between the same seats, built by a [`SessionBuilder`](crate::SessionBuilder).
/// [`run`](Self::run) reads from an [`InputSource`](crate::InputSource) to the end. An event loop
/// calls [`advance`](Self::advance) and [`submit`](Self::submit) instead.
///
/// ```
/// use noughts::adapters::{CapturedOutput, ScriptedInput, ScriptedStrategy};
/// use noughts::{Exit, PlayerId, Rules, Seat, SessionBuilder};
///
/// let mut session = SessionBuilder::new(Rules::default())
///     .add_player("X", Seat::human())
///     .add_player("O", Seat::ai("scripted", ScriptedStrategy::new([(3, 1), (3, 2)])))
///     .build(ScriptedInput::new(["1 1", "oops", "1 2", "1 3", "n"]), CapturedOutput::new())?;
///
/// assert_eq!(session.run()?, Exit::Declined);
/// assert_eq!(session.state().game().winner(), Some(PlayerId::FIRST));
/// assert_eq!(session.output().rejection_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session<I, O> {
    pub(super) input: I,
    pub(super) output: O,
    pub(super) state: SessionState,
    pub(super) seats: Seats,
    pub(super) table: Table,
    pub(super) history: History,
    pub(super) phase: Phase,
    /// The prompt that has been emitted and not yet answered.
    pub(super) open: Option<Prompt>,
    /// How many games have been started.
    pub(super) games: u64,
    pub(super) move_limit: usize,
    /// Whether somebody is there to be asked, even with no human in a seat.
    pub(super) attended: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    Starting,
    Playing,
    Asking(Prompt),
    Ended(Exit),
}

/// What a [`Session`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nothing: [`Session::advance`] has work to do.
    Ready,
    /// An answer to this prompt, which has been emitted: [`Session::submit`] takes it.
    Waiting(Prompt),
    /// Nothing more.
    Ended(Exit),
}

impl<I, O: OutputSink> Session<I, O> {
    /// What the session waits for.
    pub fn status(&self) -> Status {
        match (self.phase, self.open) {
            (Phase::Ended(exit), _) => Status::Ended(exit),
            (_, Some(prompt)) => Status::Waiting(prompt),
            (_, None) => Status::Ready,
        }
    }

    /// Does one thing that needs no input: starts a game, has one strategy move, or emits a
    /// prompt. While the session waits it emits nothing, however often it is called.
    ///
    /// # Errors
    /// If the sink fails. The game keeps every move that was made.
    pub fn advance(&mut self) -> Result<Status, PortError> {
        match self.phase {
            Phase::Ended(_) => {}
            _ if self.is_stopped() => self.end(Exit::Interrupted)?,
            _ if self.open.is_some() => {}
            Phase::Starting => self.start_game()?,
            // Only a port that failed can have left the end of a game unannounced.
            Phase::Playing if self.state.game().is_over() => self.settle()?,
            Phase::Playing => self.take_turn()?,
            Phase::Asking(question) => self.ask(question)?,
        }
        Ok(self.status())
    }

    pub(super) fn start_game(&mut self) -> Result<(), PortError> {
        self.state.round.number = self.games;
        self.games += 1;
        self.seats.new_game(self.state.round.number);
        self.phase = Phase::Playing;
        self.emit(&Message::GameStarted)?;
        if self.games == 1 && self.seats.has_human() {
            self.emit(&Message::Instructions)?;
            if self.seats.lacks_an_opponent() {
                self.emit(&Message::Guidance(Guidance::AiAvailable))?;
            }
        }
        self.settle()
    }

    fn take_turn(&mut self) -> Result<(), PortError> {
        let player = self.state.game().to_move();
        let Some(strategy) = self.seats.strategy(self.state.seat(player)) else {
            return self.ask(Prompt::Move(player));
        };
        self.output.emit(&Message::Thinking(player), &self.state)?;
        let reason = match strategy.choose(self.state.game(), self.state.budget()) {
            // A move that was cut short is not the strategy's choice.
            _ if self.is_stopped() => return self.end(Exit::Interrupted),
            _ if self.state.budget().stop_flag().clear_cancellation() => return Ok(()),
            Err(StrategyError::Interrupted) => return self.end(Exit::Interrupted),
            Err(failure) => failure,
            Ok(decision) => match self.play(decision.cell()) {
                Ok(moved) => return self.report(&moved),
                Err(error) => StrategyError::illegal(error),
            },
        };
        // The game is in progress and the player is in it, so it cannot refuse.
        let _ = self.state.round.game.end(Ending::Forfeit { player, reason: reason.to_string() });
        self.settle()
    }

    fn ask(&mut self, prompt: Prompt) -> Result<(), PortError> {
        self.emit(&Message::Prompt(prompt))?;
        self.open = Some(prompt);
        Ok(())
    }

    /// The one way to a new move, for humans and strategies alike.
    #[inline(always)]
    pub(super) fn play(&mut self, cell: Cell) -> Result<Message, MoveError> {
        let player = self.state.game().to_move();
        self.state.round.game.play(cell)?;
        self.history.forget_undone();
        Ok(Message::Moved { player, cell })
    }

    /// Announces a change to the game, and then its end if that is what it was.
    #[inline(always)]
    pub(super) fn report(&mut self, change: &Message) -> Result<(), PortError> {
        self.phase = Phase::Playing;
        self.emit(change)?;
        self.settle()
    }

    #[inline(always)]
    pub(super) fn settle(&mut self) -> Result<(), PortError> {
        if self.state.game().moves().len() >= self.move_limit {
            // A last move that decides the game stands: then there is nothing to end.
            let _ = self.state.round.game.end(Ending::MoveLimit);
        }
        self.phase = Phase::Playing;
        match self.state.game().outcome() {
            Some(outcome) => self.announce(outcome.clone()),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn announce(&mut self, outcome: Outcome) -> Result<(), PortError> {
        self.phase = Phase::Asking(Prompt::PlayAgain);
        self.emit(&Message::GameOver(outcome))?;
        self.emit(&Message::Score)?;
        if self.attended || self.seats.has_human() { Ok(()) } else { self.end(Exit::Completed) }
    }

    pub(super) fn end(&mut self, exit: Exit) -> Result<(), PortError> {
        self.phase = Phase::Ended(exit);
        self.emit(&Message::Goodbye(exit))
    }

    pub(super) fn emit(&mut self, message: &Message) -> Result<(), PortError> {
        self.output.emit(message, &self.state)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.state.budget().stop_flag().is_final()
    }
}
