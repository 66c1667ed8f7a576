//! The one game loop, which every adapter drives.

mod builder;
mod history;
mod seats;

use std::fmt;

pub use builder::SessionBuilder;
pub use seats::Seat;

use crate::domain::dispatch::Table;
use crate::domain::*;
use history::History;
use seats::Seats;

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
    input: I,
    output: O,
    state: SessionState,
    seats: Seats,
    table: Table,
    history: History,
    phase: Phase,
    /// The prompt that has been emitted and not yet answered.
    open: Option<Prompt>,
    /// How many games have been started.
    games: u64,
    move_limit: usize,
    /// Whether somebody is there to be asked, even with no human in a seat.
    attended: bool,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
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

    fn start_game(&mut self) -> Result<(), PortError> {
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
    fn play(&mut self, cell: Cell) -> Result<Message, MoveError> {
        let player = self.state.game().to_move();
        self.state.round.game.play(cell)?;
        self.history.forget_undone();
        Ok(Message::Moved { player, cell })
    }

    /// Announces a change to the game, and then its end if that is what it was.
    #[inline(always)]
    fn report(&mut self, change: &Message) -> Result<(), PortError> {
        self.phase = Phase::Playing;
        self.emit(change)?;
        self.settle()
    }

    #[inline(always)]
    fn settle(&mut self) -> Result<(), PortError> {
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

    fn end(&mut self, exit: Exit) -> Result<(), PortError> {
        self.phase = Phase::Ended(exit);
        self.emit(&Message::Goodbye(exit))
    }

    fn emit(&mut self, message: &Message) -> Result<(), PortError> {
        self.output.emit(message, &self.state)
    }

    fn is_stopped(&self) -> bool {
        self.state.budget().stop_flag().is_final()
    }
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

    /// Does one thing: starts a game, reads and handles one input, or has one strategy move. Once
    /// the session has ended it does nothing, and says why.
    ///
    /// # Errors
    /// If a port fails. The game keeps every move that was made.
    pub fn step(&mut self) -> Result<Option<Exit>, PortError> {
        if self.is_ai_to_move()
            && let Some(input) = self.input.read_before_ai_move(&self.state)?
        {
            let status = self.submit(input)?;
            return Ok(if let Status::Ended(exit) = status { Some(exit) } else { None });
        }
        let mut status = self.advance()?;
        if let Status::Waiting(prompt) = status {
            let input = self.input.read(prompt, &self.state)?;
            status = self.submit(input)?;
        }
        Ok(if let Status::Ended(exit) = status { Some(exit) } else { None })
    }
}

impl<I, O: OutputSink> Session<I, O> {
    /// Handles one input, at any time. On a strategy's turn a command is obeyed, and a move or a
    /// resignation is rejected. An ended session ignores it.
    ///
    /// # Errors
    /// If the sink fails. The game keeps every move that was made.
    pub fn submit(&mut self, input: impl Into<Input>) -> Result<Status, PortError> {
        if let Phase::Starting = self.phase {
            self.start_game()?;
        }
        self.open = None;
        let prompt = match self.phase {
            Phase::Ended(_) => return Ok(self.status()),
            Phase::Asking(question) => question,
            _ => Prompt::Move(self.state.game().to_move()),
        };
        match input.into() {
            Input::End if self.is_stopped() => self.end(Exit::Interrupted)?,
            Input::End => self.end(Exit::EndOfInput)?,
            input => match self.dispatch(&input, prompt) {
                Ok(effects) => self.apply_all(effects)?,
                Err(rejection) => self.reject(&input, rejection)?,
            },
        }
        self.state.budget().stop_flag().clear_cancellation();
        Ok(self.status())
    }

    fn is_ai_to_move(&self) -> bool {
        let game = self.state.game();
        matches!(self.phase, Phase::Playing)
            && !game.is_over()
            && !self.state.players()[game.to_move().index()].is_human()
    }

    fn dispatch(&mut self, input: &Input, prompt: Prompt) -> Result<Vec<Effect>, Rejection> {
        let effects = self.table.dispatch(input, prompt, &self.state)?;
        let takes_the_turn = |effect: &Effect| matches!(effect, Effect::Play(_) | Effect::End(_));
        match prompt {
            Prompt::Move(player)
                if !self.state.players()[player.index()].is_human()
                    && effects.iter().any(takes_the_turn) =>
            {
                Err(Rejection::NotYourTurn)
            }
            _ => Ok(effects),
        }
    }

    fn reject(&mut self, input: &Input, rejection: Rejection) -> Result<(), PortError> {
        use Rejection::{Format, NotAnInteger, NotYesOrNo};

        let misread = matches!(rejection, Format(_) | NotAnInteger(_) | NotYesOrNo);
        self.emit(&Message::Rejected(rejection))?;
        match input.word().filter(|word| misread && !self.state.is_command(word)) {
            Some(word) => self.emit(&Message::Guidance(Guidance::NoCommand(word.to_owned()))),
            None => Ok(()),
        }
    }
}

impl<I, O: OutputSink> Session<I, O> {
    fn apply_all(&mut self, effects: Vec<Effect>) -> Result<(), PortError> {
        for effect in effects {
            if matches!(self.phase, Phase::Ended(_)) {
                break;
            }
            match self.apply(effect) {
                Ok(emitted) => emitted?,
                Err(rejection) => return self.emit(&Message::Rejected(rejection)),
            }
        }
        Ok(())
    }

    /// Refuses an effect and changes nothing, or else carries it out and tells the sink.
    fn apply(&mut self, effect: Effect) -> Result<Result<(), PortError>, Rejection> {
        Ok(match effect {
            Effect::Play(cell) => {
                let moved = self.play(cell).map_err(|error| self.state.rejection(error))?;
                self.report(&moved)
            }
            Effect::Undo => {
                let undone = self.history.undo(&mut self.state)?;
                self.report(&undone)
            }
            Effect::Redo => {
                let redone = self.history.redo(&mut self.state)?;
                self.report(&redone)
            }
            Effect::End(ending) => {
                self.state.round.game.end(ending).map_err(|error| self.state.rejection(error))?;
                self.history.forget_undone();
                self.settle()
            }
            Effect::Answer(yes) => match self.phase {
                Phase::Asking(question) => self.answer(question, yes),
                _ => return Err(Rejection::Format(self.state.notation())),
            },
            Effect::NewGame { rules, notation, first } => {
                first.map(|player| self.state.check_player(player)).transpose()?;
                let game = Game::with_players(rules, self.state.players.len());
                self.leave_for(game.map_err(Rejection::Rules)?, notation, first)
            }
            Effect::Alternate(alternates) => {
                self.state.alternates = alternates;
                Ok(())
            }
            Effect::Seat { player, kind } => {
                self.state.check_player(player)?;
                self.seats.fill(player, &kind, &mut self.state)?;
                self.emit(&Message::Seated(player)).and_then(|()| match self.phase {
                    // That answers the question.
                    Phase::Asking(Prompt::PlayAgainstAi) => self.play_again(),
                    _ => Ok(()),
                })
            }
            Effect::ShowBoard(around) => self.emit(&Message::Board(around)),
            Effect::ShowHelp => self.emit(&Message::Help),
            Effect::Suggest { cell, reason } => self.emit(&Message::Suggestion { cell, reason }),
            Effect::Say(text) => self.emit(&Message::Notice(text)),
            Effect::Quit => self.end(Exit::Quit),
        })
    }
}

impl<I, O: OutputSink> Session<I, O> {
    /// Takes a yes or a no to one of the questions between two games.
    fn answer(&mut self, question: Prompt, yes: bool) -> Result<(), PortError> {
        match question {
            Prompt::PlayAgain if !yes => return self.end(Exit::Declined),
            Prompt::PlayAgain if self.seats.has_offer() => {
                self.phase = Phase::Asking(Prompt::PlayAgainstAi);
                return Ok(());
            }
            _ => {
                let second = self.state.second_seat().index();
                self.seats.take_offer(yes, &mut self.state.players[second]);
            }
        }
        self.play_again()
    }

    fn play_again(&mut self) -> Result<(), PortError> {
        let mut game = self.state.game().clone();
        game.restart();
        self.state.begin(game, None, None);
        self.history = Default::default();
        self.start_game()
    }

    /// Starts this game, and keeps the one that is left for `undo`.
    fn leave_for(
        &mut self,
        game: Game,
        notation: Option<Notation>,
        first: Option<PlayerId>,
    ) -> Result<(), PortError> {
        let played = self.state.last_human_turn().is_some();
        let unfinished = played && !self.state.game().is_over();
        self.history.keep(self.state.begin(game, notation, first), played);
        self.start_game()?;
        if unfinished { self.emit(&Message::Guidance(Guidance::GameLeft)) } else { Ok(()) }
    }

    /// Readies a session for another game, from these moves and with this seed, whatever came
    /// before. It allocates nothing, so a match can call it a million times a second.
    pub(crate) fn rematch(&mut self, opening: &[Cell], seed: u64) -> Result<(), MoveError> {
        (self.seats.seed, self.games, self.phase) = (seed, 0, Phase::Starting);
        let game = &mut self.state.round.game;
        game.restart();
        opening.iter().try_for_each(|&cell| game.play(cell))
    }

    /// Has the first two players change places. The symbols stay where they are.
    pub(crate) fn swap_seats(&mut self) {
        if let [first, second, ..] = &mut self.state.players[..] {
            first.swap_occupant(second);
            let seats = [PlayerId::FIRST, PlayerId::SECOND].map(|player| self.state.seat(player));
            self.seats.strategies.swap(seats[0], seats[1]);
        }
    }
}

impl<I, O> Session<I, O> {
    /// The game, the players and the score.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    /// The input source.
    pub fn input(&self) -> &I {
        &self.input
    }

    /// The input source, to change.
    pub fn input_mut(&mut self) -> &mut I {
        &mut self.input
    }

    /// The output sink.
    pub fn output(&self) -> &O {
        &self.output
    }

    /// The output sink, to change: to empty a queue of messages, say.
    pub fn output_mut(&mut self) -> &mut O {
        &mut self.output
    }

    /// Drops the session, and gives its source and its sink back.
    pub fn into_ports(self) -> (I, O) {
        (self.input, self.output)
    }
}

impl<I, O> fmt::Debug for Session<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Session");
        fields.field("phase", &self.phase).field("state", &self.state).finish_non_exhaustive()
    }
}
