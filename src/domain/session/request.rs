//! A move or a hint that the session's caller computes elsewhere.

use crate::domain::{Budget, Game, SessionState, StopFlag};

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
    budget: Budget,
    seed: u64,
    is_hint: bool,
}

impl MoveRequest {
    /// The position. The move is for its [`Game::to_move`].
    pub fn game(&self) -> &Game {
        &self.game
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
        let budget = state.budget().clone().with_stop_flag(self.stop.clone());
        Some(MoveRequest { game: state.game().clone(), budget, seed, is_hint: self.is_hint })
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
