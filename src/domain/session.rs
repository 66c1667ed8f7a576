//! The one game loop, which every adapter drives.
//!
//! [`Session`] reads from the top down: the loop, one input and its effects, one turn, and the
//! start and end of a game.

mod builder;
mod history;
mod request;
mod seats;

use std::fmt;
use std::time::Duration;

pub use builder::SessionBuilder;
pub use request::MoveRequest;
pub use seats::Seat;

use crate::domain::dispatch::CommandTable;
use crate::domain::{
    Action, Cell, Club, ClubRules, ColourChoice, Decision, Effect, Ending, Exit, ForfeitCause,
    Game, Guidance, Input, InputSource, Message, MoveError, Notation, Outcome, OutputSink,
    PlayerId, PortError, Prompt, Rejection, RulesError, SessionState, StrategyError, ask_strategy,
};
use history::History;
use request::PendingRequest;
use seats::{Controller, Seats};

/// A series of games between the same seats, built by a [`SessionBuilder`].
///
/// [`run`](Self::run) reads from an [`InputSource`] until the session ends. A program with an event
/// loop of its own calls [`advance`](Self::advance) and [`submit`](Self::submit) instead. With
/// [deferred](Seat::deferred) seats, neither of them ever waits for an AI.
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
    commands: CommandTable,
    history: History,
    phase: Phase,
    /// The prompt that has been emitted and not yet answered.
    open_prompt: Option<Prompt>,
    /// The move or hint that the caller is to compute. It is always for the current position.
    request: Option<PendingRequest>,
    /// [`InputSource::elapsed`], for the methods that do not ask for `I` to be a source.
    elapsed: fn(&mut I) -> Duration,
    /// Whether the actor has been asked. The time between two turns is nobody's.
    clock_runs: bool,
    games_started: u64,
    move_limit: usize,
    /// Whether somebody is there to be asked, even with no human in a seat.
    attended: bool,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// The first game has not been announced yet.
    Starting,
    Playing,
    /// A game is over, and this question comes before the next.
    Asking(Prompt),
    Ended(Exit),
}

/// What a [`Session`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nothing: [`Session::advance`] has work to do.
    Ready,
    /// An answer to this prompt. [`Session::submit`] takes it or, for [`Prompt::Decision`],
    /// [`Session::submit_decision`].
    Waiting(Prompt),
    /// Nothing more.
    Ended(Exit),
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

    /// Does one thing: starts a game, reads and handles one input, or has one strategy move.
    /// Once the session has ended it does nothing, and returns the reason.
    ///
    /// # Errors
    /// If a port fails. The game keeps every move that was made.
    pub fn step(&mut self) -> Result<Option<Exit>, PortError> {
        if let Some(command) = self.read_before_ai_move()? {
            self.submit(command)?;
        } else if let Status::Waiting(prompt) = self.advance()? {
            let input = self.input.read(prompt, &self.state)?;
            self.submit(input)?;
        }
        Ok(if let Phase::Ended(exit) = self.phase { Some(exit) } else { None })
    }

    #[inline(always)]
    fn read_before_ai_move(&mut self) -> Result<Option<Input>, PortError> {
        if matches!(self.phase, Phase::Playing) && self.state.is_ai_to_move() {
            self.input.read_before_ai_move(&self.state)
        } else {
            Ok(None)
        }
    }
}

impl<I, O: OutputSink> Session<I, O> {
    /// What the session waits for.
    pub fn status(&self) -> Status {
        match (self.phase, self.open_prompt) {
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
            _ if self.is_interrupted() => self.end(Exit::Interrupted)?,
            _ if self.open_prompt.is_some() => {}
            Phase::Starting => self.start_game()?,
            // The sink failed before it was told that the game is over, so tell it now.
            Phase::Playing if self.state.game().is_over() => self.check_game_over()?,
            Phase::Playing if self.state.club().is_plain() => self.take_turn()?,
            Phase::Playing => self.take_club_turn()?,
            Phase::Asking(question) => self.ask(question)?,
        }
        Ok(self.status())
    }

    /// Handles one input, at any time. On a strategy's turn a command is obeyed, and a move or a
    /// resignation is rejected. A move or a choice that comes after the flag has fallen is dropped.
    /// An ended session ignores every input.
    ///
    /// # Errors
    /// If the sink fails. The game keeps every move that was made.
    pub fn submit(&mut self, input: impl Into<Input>) -> Result<Status, PortError> {
        if let Phase::Starting = self.phase {
            self.start_game()?;
        }
        let input = input.into();
        if let Input::Elapsed(time) = input {
            return self.read_clock(time).map(|_| self.status());
        }
        if self.read_clock(Duration::ZERO)? && !self.state.is_command_or_end(&input) {
            return Ok(self.status());
        }
        self.open_prompt = None;
        let prompt = match self.phase {
            Phase::Ended(_) => return Ok(self.status()),
            Phase::Asking(question) => question,
            _ => self.state.prompt(),
        };
        match input {
            Input::End if self.is_interrupted() => self.end(Exit::Interrupted)?,
            Input::End => self.end(Exit::EndOfInput)?,
            input => match self.commands.dispatch(&input, prompt, &self.state) {
                Ok(effects) => self.apply_all(effects)?,
                Err(rejection) => self.reject(&input, rejection)?,
            },
        }
        // A hint that was cancelled must not cancel the next move too.
        self.state.budget().stop_flag().clear_cancellation();
        Ok(self.status())
    }

    /// Hands out the work for a [deferred](Seat::deferred) AI's move or for a hint, if there is any.
    /// Each request is handed out once.
    pub fn take_request(&mut self) -> Option<MoveRequest> {
        let seat = self.state.seat(self.state.actor());
        let seed = self.seats.seed_of(seat, self.state.game_number());
        self.request.as_mut()?.take(&self.state, seed)
    }

    /// Takes the answer to `request`, as [`MoveStrategy::choose`](crate::MoveStrategy::choose)
    /// returned it. A failure or an illegal move forfeits the game. [`StrategyError::Interrupted`]
    /// cancels the request. Where an opening rule asks for a choice, any move declines the swap.
    ///
    /// A stale answer is dropped. An answer is stale once its request has been answered or
    /// cancelled, or the game or a seat has changed.
    ///
    /// # Errors
    /// If the sink fails. The game keeps every move that was made.
    pub fn submit_decision(
        &mut self,
        request: &MoveRequest,
        answer: Result<Decision, StrategyError>,
    ) -> Result<Status, PortError> {
        self.submit_action(request, answer.map(|decision| request.action_of(decision)))
    }

    /// As [`submit_decision`](Self::submit_decision), for an answer of [`MoveRequest::ask`], which
    /// may be a choice of colour.
    ///
    /// # Errors
    /// If the sink fails. The game keeps every move that was made.
    pub fn submit_action(
        &mut self,
        request: &MoveRequest,
        answer: Result<Action, StrategyError>,
    ) -> Result<Status, PortError> {
        let is_current = self.request.as_ref().is_some_and(|pending| pending.matches(request));
        if is_current && !self.read_clock(Duration::ZERO)? {
            self.cancel_request();
            self.clock_runs = request.is_hint();
            match answer {
                Err(StrategyError::Interrupted) => {}
                Ok(Action::Choice(choice)) if request.is_hint() => {
                    self.emit(&Message::ChoiceSuggested(choice))?;
                    self.open_prompt = None;
                }
                Ok(Action::Move(decision)) if request.is_hint() => {
                    return self.submit(Input::Hint(Ok(decision)));
                }
                Err(error) if request.is_hint() => return self.submit(Input::Hint(Err(error))),
                Ok(action) => self.act_for_ai(action)?,
                Err(StrategyError::Failed(reason)) => self.forfeit(ForfeitCause::Other, reason)?,
            }
        }
        Ok(self.status())
    }

    /// Cancels the current request, if there is one, and stops the strategy that is working on it.
    /// Play goes on: if it is still the AI's turn, the next [`advance`](Self::advance) asks again.
    pub fn cancel_request(&mut self) {
        self.request = None;
        self.open_prompt.take_if(|prompt| matches!(prompt, Prompt::Decision(_)));
    }

    // One input: the command table turns it into effects, or rejects it.

    fn reject(&mut self, input: &Input, rejection: Rejection) -> Result<(), PortError> {
        use Rejection::{ChooseColour, Format, NotAnInteger, NotYesOrNo};

        let may_be_a_typo =
            matches!(rejection, Format(_) | NotAnInteger(_) | NotYesOrNo | ChooseColour);
        self.emit(&Message::Rejected(rejection))?;
        match input.command_word().filter(|word| may_be_a_typo && !self.state.is_command(word)) {
            Some(word) => self.emit(&Message::Guidance(Guidance::NoCommand(word.to_owned()))),
            None => Ok(()),
        }
    }

    /// Applies the effects in order, up to the first that is rejected.
    fn apply_all(&mut self, effects: Vec<Effect>) -> Result<(), PortError> {
        for effect in effects {
            if matches!(self.phase, Phase::Ended(_)) {
                break;
            }
            let makes_request_stale = effect.changes_game_or_seat();
            match self.apply(effect) {
                Ok(emitted) => {
                    if makes_request_stale {
                        self.cancel_request();
                        self.clock_runs = false;
                    }
                    emitted?;
                }
                Err(rejection) => return self.emit(&Message::Rejected(rejection)),
            }
        }
        Ok(())
    }

    /// Carries out one effect and tells the sink. The outer error is a rejection, after which
    /// nothing has changed. The inner result is the sink's.
    fn apply(&mut self, effect: Effect) -> Result<Result<(), PortError>, Rejection> {
        if self.would_move_for_an_ai(&effect) {
            return Err(Rejection::NotYourTurn);
        }
        Ok(match effect {
            Effect::Play(_) if matches!(self.state.prompt(), Prompt::Colour(_)) => {
                return Err(Rejection::ChooseColour);
            }
            Effect::Choose(choice) => {
                let chose = self.choose(choice)?;
                self.announce_change(&chose)
            }
            Effect::Play(cell) => {
                let player = self.play(cell).map_err(|error| self.state.rejection(error))?;
                self.announce_change(&Message::Moved { player, cell })
            }
            Effect::Undo => {
                let undone = self.history.undo(&mut self.state)?;
                self.announce_change(&undone)
            }
            Effect::Redo => {
                let redone = self.history.redo(&mut self.state)?;
                self.announce_change(&redone)
            }
            Effect::End(ending) => {
                let ended = self.state.end_game(ending, ForfeitCause::Other);
                ended.map_err(|error| self.state.rejection(error))?;
                self.history.clear_redo();
                self.check_game_over()
            }
            Effect::Answer(yes) => match self.phase {
                Phase::Asking(question) => self.answer(question, yes),
                _ => return Err(Rejection::Format(self.state.notation())),
            },
            Effect::NewGame { rules, notation, first } => {
                if let Some(player) = first {
                    self.state.check_player(player)?;
                }
                let game = Game::with_players(rules, self.state.players().len());
                let game = game.map_err(Rejection::Rules)?;
                let club = self.state.next_club(&game).map_err(Rejection::Opening)?;
                self.switch_game(game, club, notation, first)
            }
            Effect::Resume(game) if game.player_count() != self.state.players().len() => {
                return Err(Rejection::Rules(RulesError::PlayerCount));
            }
            Effect::Resume(game) => {
                let club = self.state.next_club(&game).map_err(Rejection::Opening)?;
                let undoes_swap = club.is_swapped() != self.state.club().is_swapped();
                self.switch_game(*game, club, None, Some(PlayerId::new(undoes_swap.into())))
            }
            Effect::NextGame { time_control, opening_rule } => {
                self.state.set_next_club_rules(ClubRules { time_control, opening_rule });
                Ok(())
            }
            Effect::Name { player, name } => {
                self.state.check_player(player)?;
                self.state.players_mut()[player.index()].set_name(name);
                Ok(())
            }
            Effect::Alternate(alternates) => {
                self.state.set_alternates(alternates);
                Ok(())
            }
            Effect::Seat { player, kind } => {
                self.state.check_player(player)?;
                self.seats.replace(player, &kind, &mut self.state)?;
                self.emit(&Message::Seated(player)).and_then(|()| match self.phase {
                    // Choosing an opponent answers "Play against the AI?".
                    Phase::Asking(Prompt::PlayAgainstAi) => self.play_again(),
                    _ => Ok(()),
                })
            }
            Effect::ShowBoard(around) => self.emit(&Message::Board(around)),
            Effect::ShowHelp => self.emit(&Message::Help),
            Effect::Suggest { cell, reason } => {
                self.state.set_hint(None);
                self.emit(&Message::Suggestion { cell, reason })
            }
            Effect::Hint { hint, reason } => {
                self.state.set_hint(Some(hint));
                self.emit(&Message::Suggestion { cell: hint.decision().cell(), reason })
            }
            Effect::SuggestChoice(choice) => self.emit(&Message::ChoiceSuggested(choice)),
            Effect::RequestHint if self.state.game().is_over() => return Err(Rejection::GameOver),
            Effect::RequestHint => {
                self.request.get_or_insert_with(PendingRequest::for_hint);
                Ok(())
            }
            Effect::Say(text) => self.emit(&Message::Notice(text)),
            Effect::Quit => self.end(Exit::Quit),
        })
    }

    /// Whether `effect` would use the turn of an AI, which only its strategy may do.
    fn would_move_for_an_ai(&self, effect: &Effect) -> bool {
        let uses_the_turn = match effect {
            Effect::Play(_) | Effect::Choose(_) | Effect::RequestHint => true,
            Effect::End(Ending::Resignation(player)) => *player == self.state.actor(),
            _ => false,
        };
        uses_the_turn && self.state.is_ai_to_move()
    }

    // One turn.

    /// Prompts a human, requests the move of a deferred AI, or has a strategy choose its move.
    fn take_turn(&mut self) -> Result<(), PortError> {
        let player = self.state.game().to_move();
        let Controller::Strategy(strategy) = self.seats.controller(self.state.seat(player)) else {
            return self.wait_for(player);
        };
        self.output.emit(&Message::Thinking(player), &self.state)?;
        let answer = strategy.choose(self.state.game(), self.state.budget());
        self.take_answer(answer, Self::play_for_ai)
    }

    /// As [`take_turn`](Self::take_turn), under a clock or an opening rule. It is apart so that a
    /// plain game does not pay for them.
    #[inline(never)]
    fn take_club_turn(&mut self) -> Result<(), PortError> {
        if self.read_clock(Duration::ZERO)? {
            return Ok(());
        }
        self.clock_runs = true;
        let (state, player) = (&self.state, self.state.actor());
        let Controller::Strategy(strategy) = self.seats.controller(state.seat(player)) else {
            return self.wait_for(player);
        };
        self.output.emit(&Message::Thinking(player), state)?;
        let answer =
            ask_strategy(strategy, state.game(), state.opening_step(), &state.turn_budget());
        if self.read_clock(Duration::ZERO)? {
            return Ok(());
        }
        self.clock_runs = false;
        self.take_answer(answer, Self::act_for_ai)
    }

    /// Carries out a strategy's answer with `act`, unless the strategy has failed or was stopped.
    #[inline(always)]
    fn take_answer<T>(
        &mut self,
        answer: Result<T, StrategyError>,
        act: impl FnOnce(&mut Self, T) -> Result<(), PortError>,
    ) -> Result<(), PortError> {
        let stop = self.state.budget().stop_flag();
        match answer {
            // A move that was cut short is not the strategy's real choice, so it is not played.
            _ if stop.ends_session() => self.end(Exit::Interrupted),
            _ if stop.clear_cancellation() => Ok(()),
            Ok(answer) => act(self, answer),
            Err(StrategyError::Interrupted) => self.end(Exit::Interrupted),
            Err(StrategyError::Failed(reason)) => {
                self.forfeit(self.seats.failure_cause(self.state.seat(self.state.actor())), reason)
            }
        }
    }

    fn wait_for(&mut self, player: PlayerId) -> Result<(), PortError> {
        if !self.state.is_ai_to_move() {
            return self.ask(self.state.prompt());
        }
        // After a command that changed nothing, such as `help`, the old request still stands.
        if self.request.is_none() {
            self.emit(&Message::Thinking(player))?;
            self.request = Some(PendingRequest::for_move());
        }
        self.open_prompt = Some(Prompt::Decision(player));
        Ok(())
    }

    fn act_for_ai(&mut self, action: Action) -> Result<(), PortError> {
        let fault = match action {
            Action::Move(_) if matches!(self.state.prompt(), Prompt::Colour(_)) => "moved".into(),
            Action::Move(decision) => return self.play_for_ai(decision),
            Action::Choice(choice) => match self.choose(choice) {
                Ok(chose) => return self.announce_change(&chose),
                Err(_) => format!("chose {}", choice.name()),
            },
        };
        self.forfeit(ForfeitCause::BadReply, format!("it {fault} against the opening rule"))
    }

    #[inline(always)]
    fn play_for_ai(&mut self, decision: Decision) -> Result<(), PortError> {
        match self.play(decision.cell()) {
            Ok(player) => self.announce_change(&Message::Moved { player, cell: decision.cell() }),
            Err(error) => {
                let reason = format!("it played an illegal move: {error}");
                self.forfeit(ForfeitCause::IllegalMove(error), reason)
            }
        }
    }

    /// Ends the game against the AI whose turn it is.
    #[cold]
    fn forfeit(&mut self, cause: ForfeitCause, reason: String) -> Result<(), PortError> {
        let player = self.state.actor();
        // This cannot fail: the game is in progress, and the player is in it.
        let _ = self.state.end_game(Ending::Forfeit { player, reason }, cause);
        self.check_game_over()
    }

    fn ask(&mut self, prompt: Prompt) -> Result<(), PortError> {
        self.emit(&Message::Prompt(prompt))?;
        self.open_prompt = Some(prompt);
        Ok(())
    }

    /// Makes a new move, for a human or a strategy, and returns whose mark it is.
    #[inline(always)]
    fn play(&mut self, cell: Cell) -> Result<PlayerId, MoveError> {
        let player = self.state.game().to_move();
        self.state.play(cell)?;
        self.history.clear_redo();
        Ok(player)
    }

    /// Makes a new choice, for a human or a strategy, and returns the message that reports it.
    fn choose(&mut self, choice: ColourChoice) -> Result<Message, Rejection> {
        let player = self.state.choose(choice)?;
        self.history.clear_redo();
        Ok(Message::Chose { player, choice })
    }

    /// Charges the actor for the time that has passed, and for `extra`. Returns whether their flag
    /// has fallen, which ends the game.
    fn read_clock(&mut self, extra: Duration) -> Result<bool, PortError> {
        if self.state.clock().is_none() || !matches!(self.phase, Phase::Playing) {
            return Ok(false);
        }
        let elapsed = (self.elapsed)(&mut self.input);
        let time = if self.clock_runs { elapsed.saturating_add(extra) } else { extra };
        if !self.state.spend(time) {
            return Ok(false);
        }
        (self.request, self.open_prompt, self.clock_runs) = (None, None, false);
        self.history.clear_redo();
        self.check_game_over().map(|()| true)
    }

    /// Announces a change to the game, and then the result if the change ended the game.
    #[inline(always)]
    fn announce_change(&mut self, change: &Message) -> Result<(), PortError> {
        self.phase = Phase::Playing;
        self.emit(change)?;
        self.check_game_over()
    }

    // The start and the end of a game.

    fn start_game(&mut self) -> Result<(), PortError> {
        self.state.set_game_number(self.games_started);
        self.seats.new_game(self.games_started);
        self.games_started += 1;
        self.phase = Phase::Playing;
        self.emit(&Message::GameStarted)?;
        if self.games_started == 1 && self.seats.has_human() {
            self.emit(&Message::Instructions)?;
            if self.seats.could_add_an_ai() {
                self.emit(&Message::Guidance(Guidance::AiAvailable))?;
            }
        }
        self.check_game_over()
    }

    #[inline(always)]
    fn check_game_over(&mut self) -> Result<(), PortError> {
        if self.state.game().moves().len() >= self.move_limit {
            // This fails if the last move decided the game, and then that result stands.
            let _ = self.state.game_mut().end(Ending::MoveLimit);
        }
        self.phase = Phase::Playing;
        match self.state.game().outcome() {
            Some(outcome) => self.announce_result(outcome.clone()),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn announce_result(&mut self, outcome: Outcome) -> Result<(), PortError> {
        self.phase = Phase::Asking(Prompt::PlayAgain);
        self.seats.game_over(&self.state);
        self.emit(&Message::GameOver(outcome))?;
        self.emit(&Message::Score)?;
        if self.attended || self.seats.has_human() { Ok(()) } else { self.end(Exit::Completed) }
    }

    /// Takes a yes or a no to one of the questions between two games.
    fn answer(&mut self, question: Prompt, yes: bool) -> Result<(), PortError> {
        match question {
            Prompt::PlayAgain if !yes => self.end(Exit::Declined),
            Prompt::PlayAgain if self.seats.has_offer() => {
                self.phase = Phase::Asking(Prompt::PlayAgainstAi);
                Ok(())
            }
            _ => {
                self.seats.answer_offer(yes, &mut self.state);
                self.play_again()
            }
        }
    }

    fn play_again(&mut self) -> Result<(), PortError> {
        let mut game = self.state.game().clone();
        game.restart();
        let club = self.state.club().restarted(&game);
        self.state.begin_round(game, club, None, None);
        self.history = History::default();
        self.start_game()
    }

    /// Leaves the current game for `game`. `undo` can go back to the one that was left.
    fn switch_game(
        &mut self,
        game: Game,
        club: Club,
        notation: Option<Notation>,
        first: Option<PlayerId>,
    ) -> Result<(), PortError> {
        let human_played = self.state.last_human_turn().is_some();
        let unfinished = human_played && !self.state.game().is_over();
        // Going back past a loss on time would take it off the score.
        let is_timeout = matches!(self.state.game().ending(), Some(Ending::Timeout(_)));
        let left = self.state.begin_round(game, club, notation, first);
        self.history.keep_left_game(left, human_played || is_timeout);
        self.start_game()?;
        if unfinished { self.emit(&Message::Guidance(Guidance::GameLeft)) } else { Ok(()) }
    }

    /// Resets the session for another game, which starts with the moves of `opening`. It allocates
    /// nothing for a plain game, so a tournament can call it a million times a second.
    pub(crate) fn rematch(&mut self, opening: &[Cell], seed: u64) -> Result<(), MoveError> {
        self.seats.set_seed(seed);
        self.games_started = 0;
        self.phase = Phase::Starting;
        let game = self.state.game_mut();
        game.restart();
        opening.iter().try_for_each(|&cell| game.play(cell))?;
        self.state.restart_club();
        Ok(())
    }

    /// Has the first two players change places. The symbols stay where they are.
    pub(crate) fn swap_seats(&mut self) {
        self.seats.swap_first_two(&mut self.state);
    }

    fn end(&mut self, exit: Exit) -> Result<(), PortError> {
        self.phase = Phase::Ended(exit);
        self.request = None;
        self.emit(&Message::Goodbye(exit))
    }

    fn emit(&mut self, message: &Message) -> Result<(), PortError> {
        self.output.emit(message, &self.state)
    }

    fn is_interrupted(&self) -> bool {
        self.state.budget().stop_flag().ends_session()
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

    /// The input source, mutably.
    pub fn input_mut(&mut self) -> &mut I {
        &mut self.input
    }

    /// The output sink.
    pub fn output(&self) -> &O {
        &self.output
    }

    /// The output sink, mutably: for example, to drain a queue of messages.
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
