//! Who plays each symbol: a human or a strategy.

use std::{fmt, mem};

use crate::domain::{
    ForfeitCause, MoveStrategy, Player, PlayerId, Rejection, SeatingError, SessionState,
    derive_seed,
};

/// Who is to play a symbol: a human, or an AI.
pub struct Seat {
    controller: Controller,
    kind: String,
    name: Option<String>,
}

/// Where a seat's moves come from.
pub(super) enum Controller {
    Human,
    Strategy(Box<dyn MoveStrategy>),
    /// The session's caller computes them.
    Deferred,
}

impl Seat {
    /// A seat whose moves come from the session's input.
    pub fn human() -> Self {
        Self { controller: Controller::Human, kind: Player::HUMAN.to_owned(), name: None }
    }

    /// A seat played by a strategy. `kind` is what screens and saved games call it.
    pub fn ai(kind: impl Into<String>, strategy: impl MoveStrategy + 'static) -> Self {
        Self { controller: Controller::Strategy(Box::new(strategy)), kind: kind.into(), name: None }
    }

    /// A seat for an AI whose moves you compute elsewhere, so that the session never blocks. On its
    /// turn the session has a [`MoveRequest`](crate::MoveRequest) for you to answer.
    ///
    /// For undo, saved games and the score it is an AI like any other. It needs an event loop:
    /// [`Session::run`](crate::Session::run) has no way to answer a request.
    pub fn deferred(kind: impl Into<String>) -> Self {
        Self { controller: Controller::Deferred, kind: kind.into(), name: None }
    }

    /// Takes the strategy out of the seat, if it has one: for example, to run a built-in AI on
    /// another thread.
    pub fn into_strategy(self) -> Option<Box<dyn MoveStrategy>> {
        match self.controller {
            Controller::Strategy(strategy) => Some(strategy),
            Controller::Human | Controller::Deferred => None,
        }
    }

    /// Gives the player a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn split(self, symbol: String) -> Result<(Player, Controller), SeatingError> {
        let mut player = Player::new(symbol, self.kind);
        player.set_name(self.name);
        if player.is_human() && !self.controller.is_human() {
            return Err(SeatingError::StrategyCalledHuman);
        }
        Ok((player, self.controller))
    }
}

impl Controller {
    fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seat").field("kind", &self.kind).finish_non_exhaustive()
    }
}

/// Makes the seat for a kind of AI that a player names.
pub(super) type SeatMaker = Box<dyn FnMut(&str) -> Result<Seat, Rejection>>;

/// The controllers of a session. A seat's number is its place in the order in which the players were
/// added, and stays the same whoever starts a game.
pub(super) struct Seats {
    /// By seat number.
    controllers: Vec<Controller>,
    offer: Option<Offer>,
    maker: Option<SeatMaker>,
    seed: u64,
}

/// The state of the question "Play against the AI?". It holds whoever is not in the second seat:
/// the AI or, while the offer is accepted, the human.
struct Offer {
    player: Player,
    controller: Controller,
    accepted: bool,
}

impl Seats {
    /// Splits the seats into the players, which adapters may see, and the controllers, which only
    /// the session may call.
    pub(super) fn new(
        seats: Vec<(String, Seat)>,
        offer: Option<Seat>,
        maker: Option<SeatMaker>,
        seed: u64,
    ) -> Result<(Vec<Player>, Self), SeatingError> {
        let seats = seats.into_iter().map(|(symbol, seat)| seat.split(symbol));
        let (players, controllers) = seats.collect::<Result<_, _>>()?;
        let offer = offer.map(|seat| seat.split(String::new())).transpose()?;
        let offer = offer.map(|(player, controller)| Offer { player, controller, accepted: false });
        Ok((players, Self { controllers, offer, maker, seed }))
    }

    #[inline]
    pub(super) fn controller(&mut self, seat: usize) -> &mut Controller {
        &mut self.controllers[seat]
    }

    pub(super) fn failure_cause(&self, seat: usize) -> ForfeitCause {
        match &self.controllers[seat] {
            Controller::Strategy(strategy) => strategy.failure_cause(),
            Controller::Human | Controller::Deferred => ForfeitCause::Other,
        }
    }

    pub(super) fn has_human(&self) -> bool {
        self.controllers.iter().any(Controller::is_human)
    }

    /// Whether only humans play, although the `ai` command could seat an AI.
    pub(super) fn could_add_an_ai(&self) -> bool {
        self.maker.is_some() && self.controllers.iter().all(Controller::is_human)
    }

    pub(super) fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    /// Puts the offered AI in the second seat if `accept` is true, and the human if it is false.
    pub(super) fn answer_offer(&mut self, accept: bool, state: &mut SessionState) {
        if let Some(offer) = self.offer.as_mut().filter(|offer| offer.accepted != accept) {
            offer.accepted = accept;
            let second = state.second_seat().index();
            offer.player.swap_occupant(&mut state.players_mut()[second]);
            mem::swap(&mut offer.controller, &mut self.controllers[1]);
        }
    }

    /// Hands the marks and score of `player` to a new occupant of this kind. That withdraws the
    /// offer of an AI, since the players have now chosen for themselves.
    pub(super) fn replace(
        &mut self,
        player: PlayerId,
        kind: &str,
        state: &mut SessionState,
    ) -> Result<(), Rejection> {
        let seat = match kind {
            Player::HUMAN => Seat::human(),
            _ => self.maker.as_mut().ok_or(Rejection::NoAi)?(kind)?,
        };
        let (occupant, controller) =
            seat.split(state.symbol(player).into()).or(Err(Rejection::NoAi))?;
        state.players_mut()[player.index()] = occupant;
        self.controllers[state.seat(player)] = controller;
        self.seed_strategy(state.seat(player), state.game_number());
        self.offer = None;
        Ok(())
    }

    pub(super) fn swap_first_two(&mut self, state: &mut SessionState) {
        self.controllers.swap(state.seat(PlayerId::FIRST), state.seat(PlayerId::SECOND));
        if let [first, second, ..] = state.players_mut() {
            first.swap_occupant(second);
        }
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Tells every strategy that a game begins, and gives it its seed for that game.
    #[inline]
    pub(super) fn new_game(&mut self, game_number: u64) {
        for seat in 0..self.controllers.len() {
            self.seed_strategy(seat, game_number);
        }
    }

    /// Tells every strategy how the game has ended.
    #[inline]
    pub(super) fn game_over(&mut self, state: &SessionState) {
        for player in (0..self.controllers.len()).map(|place| PlayerId::new(place as u8)) {
            if let Controller::Strategy(strategy) = &mut self.controllers[state.seat(player)] {
                strategy.game_over(state.game(), player);
            }
        }
    }

    #[inline]
    fn seed_strategy(&mut self, seat: usize, game_number: u64) {
        let seed = self.seed_of(seat, game_number);
        if let Controller::Strategy(strategy) = &mut self.controllers[seat] {
            strategy.new_game(seed);
        }
    }

    #[inline]
    pub(super) fn seed_of(&self, seat: usize, game_number: u64) -> u64 {
        derive_seed(derive_seed(self.seed, game_number), seat as u64)
    }
}
