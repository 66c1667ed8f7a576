//! The one game loop, which every adapter drives.

use super::history::History;
use super::seat::Mind;
use crate::domain::dispatch::Table;
use crate::domain::{
    Cell, Ending, Exit, Input, InputSource, Message, MoveError, OutputSink, Player, PortError,
    Prompt, SessionState, StrategyError, derive_seed,
};

/// A run of games between the same seats, built by a [`SessionBuilder`](crate::SessionBuilder).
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
    pub(super) minds: Vec<Mind>,
    pub(super) offer: Option<Offer>,
    pub(super) table: Table,
    pub(super) history: History,
    pub(super) phase: Phase,
    pub(super) seed: u64,
    /// How many games have been started.
    pub(super) games: u64,
    pub(super) move_limit: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Starting,
    Playing,
    Asking(Prompt),
    Ended(Exit),
}

/// Whoever is not in the second seat: the AI on offer or, once that is taken, the human.
pub(super) struct Offer {
    pub(super) player: Player,
    pub(super) mind: Mind,
    pub(super) taken: bool,
}

impl<I: InputSource, O: OutputSink> Session<I, O> {
    /// Repeats [`step`](Self::step) until the session ends.
    ///
    /// # Errors
    /// As soon as a port fails.
    pub fn run(&mut self) -> Result<Exit, PortError> {
        loop {
            if let Some(exit) = self.step()? {
                return Ok(exit);
            }
        }
    }

    /// Does one thing: starts a game, handles one input, or has one strategy move. Once the
    /// session has ended it does nothing, and says why.
    ///
    /// # Errors
    /// If a port fails. The game keeps every move that was made.
    pub fn step(&mut self) -> Result<Option<Exit>, PortError> {
        match self.phase {
            Phase::Ended(_) => {}
            _ if self.is_stopped() => self.end(Exit::Interrupted)?,
            Phase::Starting => self.start_game()?,
            // Only a port that failed can have left the end of a game unannounced.
            Phase::Playing if self.state.game.is_over() => self.settle()?,
            Phase::Playing => self.take_turn()?,
            Phase::Asking(question) => self.ask(question)?,
        }
        Ok(match self.phase {
            Phase::Ended(exit) => Some(exit),
            _ => None,
        })
    }

    /// The game, the players and the score.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    /// The input source.
    pub fn input(&self) -> &I {
        &self.input
    }

    /// The output sink.
    pub fn output(&self) -> &O {
        &self.output
    }

    /// Readies a session for another game, from these moves and with this seed, whatever came
    /// before. It allocates nothing, so a match can call it a million times a second.
    pub(crate) fn rematch(&mut self, opening: &[Cell], seed: u64) -> Result<(), MoveError> {
        (self.seed, self.games) = (seed, 0);
        self.next_game();
        opening.iter().try_for_each(|&cell| self.state.game.play(cell))
    }

    /// Has the first two players change places.
    pub(crate) fn swap_seats(&mut self) {
        if let [first, second, ..] = &mut self.state.players[..] {
            first.swap_occupant(second);
            self.minds.swap(0, 1);
        }
    }

    pub(super) fn next_game(&mut self) {
        self.state.past.add(&self.state.game);
        self.state.game.restart();
        self.history.clear();
        self.phase = Phase::Starting;
    }

    pub(super) fn start_game(&mut self) -> Result<(), PortError> {
        let seed = derive_seed(self.seed, self.games);
        for (seat, mind) in (0..).zip(&mut self.minds) {
            if let Some(strategy) = mind {
                strategy.new_game(derive_seed(seed, seat));
            }
        }
        self.games += 1;
        self.phase = Phase::Playing;
        self.emit(&Message::GameStarted)?;
        if self.games == 1 && self.has_human() {
            self.emit(&Message::Instructions)?;
        }
        self.settle()
    }

    fn take_turn(&mut self) -> Result<(), PortError> {
        let player = self.state.game.to_move();
        let Some(strategy) = &mut self.minds[player.index()] else {
            return self.ask(Prompt::Move(player));
        };
        self.output.emit(&Message::Thinking(player), &self.state)?;
        let reason = match strategy.choose(&self.state.game, &self.state.budget) {
            // A move that was cut short is not the strategy's choice.
            _ if self.is_stopped() => return self.end(Exit::Interrupted),
            Err(StrategyError::Interrupted) => return self.end(Exit::Interrupted),
            Err(StrategyError::Failed(reason)) => reason,
            Ok(decision) => match self.play(decision.cell()) {
                Ok(moved) => return self.report(&moved),
                Err(error) => format!("it played an illegal move: {error}"),
            },
        };
        // The game is in progress and the player is in it, so it cannot refuse.
        let _ = self.state.game.end(Ending::Forfeit { player, reason });
        self.settle()
    }

    fn ask(&mut self, prompt: Prompt) -> Result<(), PortError> {
        self.emit(&Message::Prompt(prompt))?;
        match self.input.read(prompt, &self.state)? {
            Input::End if self.is_stopped() => self.end(Exit::Interrupted),
            Input::End => self.end(Exit::EndOfInput),
            input => match self.table.dispatch(&input, prompt, &self.state) {
                Ok(effects) => self.apply_all(effects),
                Err(rejection) => self.emit(&Message::Rejected(rejection)),
            },
        }
    }

    /// The one way to a new move, for humans and strategies alike.
    pub(super) fn play(&mut self, cell: Cell) -> Result<Message, MoveError> {
        let player = self.state.game.to_move();
        self.state.game.play(cell)?;
        self.history.clear();
        Ok(Message::Moved { player, cell })
    }

    /// Announces a change to the game, and then its end if that is what it was.
    pub(super) fn report(&mut self, change: &Message) -> Result<(), PortError> {
        self.phase = Phase::Playing;
        self.emit(change)?;
        self.settle()
    }

    pub(super) fn settle(&mut self) -> Result<(), PortError> {
        if self.state.game.moves().len() >= self.move_limit {
            // A last move that decides the game stands: then there is nothing to end.
            let _ = self.state.game.end(Ending::MoveLimit);
        }
        let Some(outcome) = self.state.game.outcome().cloned() else {
            self.phase = Phase::Playing;
            return Ok(());
        };
        self.phase = Phase::Asking(Prompt::PlayAgain);
        self.emit(&Message::GameOver(outcome))?;
        self.emit(&Message::Score)?;
        if self.has_human() { Ok(()) } else { self.end(Exit::Completed) }
    }

    pub(super) fn end(&mut self, exit: Exit) -> Result<(), PortError> {
        self.phase = Phase::Ended(exit);
        self.emit(&Message::Goodbye(exit))
    }

    pub(super) fn emit(&mut self, message: &Message) -> Result<(), PortError> {
        self.output.emit(message, &self.state)
    }

    fn has_human(&self) -> bool {
        self.minds.iter().any(Option::is_none)
    }

    fn is_stopped(&self) -> bool {
        self.state.budget.stop_flag().is_raised()
    }
}
