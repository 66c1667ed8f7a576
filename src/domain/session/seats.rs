//! Who plays each symbol: a human or a strategy.

use std::{fmt, mem};

use crate::domain::{
    MoveStrategy, Player, PlayerId, Rejection, SeatingError, SessionState, derive_seed,
};

/// Who is to play a symbol: a human, or any strategy.
pub struct Seat {
    /// `None` for a human.
    strategy: Option<Box<dyn MoveStrategy>>,
    kind: String,
    name: Option<String>,
}

impl Seat {
    /// A seat whose moves come from the session's input.
    pub fn human() -> Self {
        Self { strategy: None, kind: Player::HUMAN.to_owned(), name: None }
    }

    /// A seat played by a strategy. `kind` is what screens and saved games call it.
    pub fn ai(kind: impl Into<String>, strategy: impl MoveStrategy + 'static) -> Self {
        Self { strategy: Some(Box::new(strategy)), kind: kind.into(), name: None }
    }

    /// Gives the player a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn split(
        self,
        symbol: String,
    ) -> Result<(Player, Option<Box<dyn MoveStrategy>>), SeatingError> {
        let mut player = Player::new(symbol, self.kind);
        player.set_name(self.name);
        if player.is_human() && self.strategy.is_some() {
            return Err(SeatingError::StrategyCalledHuman);
        }
        Ok((player, self.strategy))
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seat").field("kind", &self.kind).finish_non_exhaustive()
    }
}

/// Makes the seat for a kind of AI that a player names.
pub(super) type SeatMaker = Box<dyn FnMut(&str) -> Result<Seat, Rejection>>;

/// The strategies of a session. A seat's number is its place in the order in which the players were
/// added, and stays the same whoever starts a game.
pub(super) struct Seats {
    /// By seat number, with `None` where a human sits.
    strategies: Vec<Option<Box<dyn MoveStrategy>>>,
    offer: Option<Offer>,
    maker: Option<SeatMaker>,
    seed: u64,
}

/// The state of the question "Play against the AI?". It holds whoever is not in the second seat:
/// the AI or, while the offer is accepted, the human.
struct Offer {
    player: Player,
    strategy: Option<Box<dyn MoveStrategy>>,
    accepted: bool,
}

impl Seats {
    /// Splits the seats into the players, which adapters may see, and the strategies, which only
    /// the session may call.
    pub(super) fn new(
        seats: Vec<(String, Seat)>,
        offer: Option<Seat>,
        maker: Option<SeatMaker>,
        seed: u64,
    ) -> Result<(Vec<Player>, Self), SeatingError> {
        let seats = seats.into_iter().map(|(symbol, seat)| seat.split(symbol));
        let (players, strategies) = seats.collect::<Result<_, _>>()?;
        let offer = offer.map(|seat| seat.split(String::new())).transpose()?;
        let offer = offer.map(|(player, strategy)| Offer { player, strategy, accepted: false });
        Ok((players, Self { strategies, offer, maker, seed }))
    }

    #[inline]
    pub(super) fn strategy(&mut self, seat: usize) -> Option<&mut (dyn MoveStrategy + 'static)> {
        self.strategies[seat].as_deref_mut()
    }

    pub(super) fn has_human(&self) -> bool {
        self.strategies.iter().any(Option::is_none)
    }

    /// Whether only humans play, although the `ai` command could seat an AI.
    pub(super) fn could_add_an_ai(&self) -> bool {
        self.maker.is_some() && self.strategies.iter().all(Option::is_none)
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
            mem::swap(&mut offer.strategy, &mut self.strategies[1]);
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
        let (occupant, strategy) =
            seat.split(state.symbol(player).into()).or(Err(Rejection::NoAi))?;
        state.players_mut()[player.index()] = occupant;
        self.strategies[state.seat(player)] = strategy;
        self.seed_strategy(state.seat(player), state.game_number());
        self.offer = None;
        Ok(())
    }

    pub(super) fn swap_first_two(&mut self, state: &mut SessionState) {
        self.strategies.swap(state.seat(PlayerId::FIRST), state.seat(PlayerId::SECOND));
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
        for seat in 0..self.strategies.len() {
            self.seed_strategy(seat, game_number);
        }
    }

    #[inline]
    fn seed_strategy(&mut self, seat: usize, game_number: u64) {
        if let Some(strategy) = &mut self.strategies[seat] {
            strategy.new_game(derive_seed(derive_seed(self.seed, game_number), seat as u64));
        }
    }
}
