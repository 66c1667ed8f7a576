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

    /// Parts what adapters may see from what only the session may call.
    pub(super) fn split(
        self,
        symbol: String,
    ) -> Result<(Player, Option<Box<dyn MoveStrategy>>), SeatingError> {
        let player = self.name.into_iter().fold(Player::new(symbol, self.kind), Player::with_name);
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

pub(super) struct Seats {
    /// In the order of seating, with `None` where a human sits.
    pub(super) strategies: Vec<Option<Box<dyn MoveStrategy>>>,
    pub(super) offer: Option<Offer>,
    pub(super) maker: Option<SeatMaker>,
    pub(super) seed: u64,
}

/// Whoever is not in the second seat: the AI on offer or, once that is taken, the human.
pub(super) struct Offer {
    pub(super) player: Player,
    pub(super) strategy: Option<Box<dyn MoveStrategy>>,
    pub(super) taken: bool,
}

impl Seats {
    #[inline]
    pub(super) fn strategy(&mut self, seat: usize) -> Option<&mut (dyn MoveStrategy + 'static)> {
        self.strategies[seat].as_deref_mut()
    }

    pub(super) fn has_human(&self) -> bool {
        self.strategies.iter().any(Option::is_none)
    }

    /// Whether only humans play, although an AI could be had.
    pub(super) fn lacks_an_opponent(&self) -> bool {
        self.maker.is_some() && self.strategies.iter().all(Option::is_none)
    }

    pub(super) fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    /// Gives each strategy its seed for the game of this number.
    #[inline]
    pub(super) fn new_game(&mut self, number: u64) {
        (0..self.strategies.len()).for_each(|seat| self.seed_one(seat, number));
    }

    /// Puts the AI on offer in the second seat, whose player this is, or else the human.
    pub(super) fn take_offer(&mut self, take: bool, second: &mut Player) {
        if let Some(offer) = self.offer.as_mut().filter(|offer| offer.taken != take) {
            offer.taken = take;
            offer.player.swap_occupant(second);
            mem::swap(&mut offer.strategy, &mut self.strategies[1]);
        }
    }

    /// Has this kind take over a player's marks and score. Whoever chooses needs no further offer.
    pub(super) fn fill(
        &mut self,
        player: PlayerId,
        kind: &str,
        state: &mut SessionState,
    ) -> Result<(), Rejection> {
        let seat = match kind {
            Player::HUMAN => Seat::human(),
            _ => self.maker.as_mut().ok_or(Rejection::NoAi)?(kind)?,
        };
        let (seated, strategy) =
            seat.split(state.symbol(player).into()).or(Err(Rejection::NoAi))?;
        state.players[player.index()] = seated;
        self.strategies[state.seat(player)] = strategy;
        self.seed_one(state.seat(player), state.game_number());
        self.offer = None;
        Ok(())
    }

    #[inline]
    fn seed_one(&mut self, seat: usize, number: u64) {
        if let Some(strategy) = &mut self.strategies[seat] {
            strategy.new_game(derive_seed(derive_seed(self.seed, number), seat as u64));
        }
    }
}
