//! A move or a hint that the session's caller computes elsewhere.

use crate::domain::{
    Action, Budget, Decision, Game, MoveStrategy, OpeningStep, SessionState, StopFlag,
    StrategyError, ask_strategy,
};

/// A position for which a session wants a move, with all that a strategy needs to choose one.
///
/// [`Session::take_request`](crate::Session::take_request) hands it out. It can be sent to another
/// thread, and it goes back with the answer to [`Session::submit_decision`](crate::Session::submit_decision).
///
/// ```
/// use noughts::adapters::ExpertStrategy;
/// use noughts::{MoveStrategy, Rules, Seat, SessionBuilder, Status};
///
/// let mut session = SessionBuilder::new(Rules::default())
///     .add_player("X", Seat::human())
///     .add_player("O", Seat::deferred("expert"))
///     .build((), ())?;
/// session.submit("1 1")?;
/// while session.advance()? == Status::Ready {}
///
/// let request = session.take_request().ok_or("it is O's turn")?;
/// let worker = std::thread::spawn(move || {
///     let answer = ExpertStrategy::default().choose(request.game(), request.budget());
///     (request, answer)
/// });
/// let (request, answer) = worker.join().unwrap();
/// session.submit_decision(&request, answer)?;
/// assert_eq!(session.state().game().last_move(), Some((2, 2).into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveRequest {
    game: Game,
    opening_step: Option<OpeningStep>,
    budget: Budget,
    seed: u64,
    is_hint: bool,
}

impl MoveRequest {
    /// The position. The move is for its [`Game::to_move`].
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the opening rule asks for, if the game is inside its opening.
    pub fn opening_step(&self) -> Option<OpeningStep> {
        self.opening_step
    }

    /// Puts the request to `strategy`, by the method that suits it. The answer is for
    /// [`Session::submit_action`](crate::Session::submit_action).
    ///
    /// # Errors
    /// If the strategy fails.
    pub fn ask(
        &self,
        strategy: &mut (impl MoveStrategy + ?Sized),
    ) -> Result<Action, StrategyError> {
        ask_strategy(strategy, &self.game, self.opening_step, &self.budget)
    }

    /// What a move means as the answer. Where a choice is due, it declines the swap.
    pub(super) fn action_of(&self, decision: Decision) -> Action {
        match self.opening_step {
            Some(OpeningStep::Choose { held, .. }) => Action::Choice(held),
            _ => Action::Move(decision),
        }
    }

    /// The session's budget, with a stop flag that belongs to this request alone.
    ///
    /// The session raises that flag once it no longer wants the answer. You may raise it too, to
    /// have the strategy move at once: the session still takes that answer.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The seed of this player in this game. Whenever it differs from the last one, pass it to
    /// [`MoveStrategy::new_game`](crate::MoveStrategy::new_game). The strategy then plays as it
    /// would inside the session.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the answer is a hint for a human, and not the move of an AI.
    pub fn is_hint(&self) -> bool {
        self.is_hint
    }
}

/// The session's side of a request. Dropping it stops the strategy that is working on the request,
/// and makes any answer stale.
pub(super) struct PendingRequest {
    /// It also identifies the request, since no other request shares it.
    stop: StopFlag,
    is_hint: bool,
    taken: bool,
}

impl PendingRequest {
    pub(super) fn for_move() -> Self {
        Self { stop: StopFlag::default(), is_hint: false, taken: false }
    }

    pub(super) fn for_hint() -> Self {
        Self { stop: StopFlag::default(), is_hint: true, taken: false }
    }

    /// The request for the current position, the first time that it is asked for.
    pub(super) fn take(&mut self, state: &SessionState, seed: u64) -> Option<MoveRequest> {
        if std::mem::replace(&mut self.taken, true) {
            return None;
        }
        let budget = if self.is_hint { state.hint_budget() } else { state.turn_budget() };
        let budget = budget.with_stop_flag(self.stop.clone());
        Some(MoveRequest {
            game: state.game().clone(),
            opening_step: state.opening_step(),
            budget,
            seed,
            is_hint: self.is_hint,
        })
    }

    pub(super) fn matches(&self, request: &MoveRequest) -> bool {
        self.stop.is_shared_with(request.budget.stop_flag())
    }
}

impl Drop for PendingRequest {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
