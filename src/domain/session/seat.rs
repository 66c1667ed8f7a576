use std::fmt;

use crate::domain::{MoveStrategy, Player, SeatingError};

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
