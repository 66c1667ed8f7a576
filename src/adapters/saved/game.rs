use crate::domain::{Game, Player, SessionState};

/// A game and its players, as a file holds them.
///
/// ```
/// use noughts::{SessionState, adapters::SavedGame};
///
/// let text = SavedGame::of(&SessionState::default()).to_json();
/// assert_eq!(SavedGame::from_json(&text)?.players()[1].symbol(), "O");
/// # Ok::<(), noughts::adapters::SavedGameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub(super) game: Game,
    pub(super) players: Vec<Player>,
}

impl SavedGame {
    /// A session's current game.
    pub fn of(state: &SessionState) -> Self {
        Self { game: state.game().clone(), players: state.players().to_vec() }
    }

    /// Whether this is the session's current game, as it stands.
    pub(super) fn is_of(&self, state: &SessionState) -> bool {
        self.game == *state.game() && self.players == state.players()
    }

    /// Whether `later` holds all that this does, so that nothing is lost by replacing it.
    pub(super) fn leads_to(&self, later: &Self) -> bool {
        let blank = self.game.mark_count() == 0 && !self.game.is_over();
        blank
            || self == later
            || (self.players == later.players
                && self.game == later.game_after(self.game.moves().len()))
    }

    /// The game as it stood after so many moves.
    pub(crate) fn game_after(&self, moves: usize) -> Game {
        let mut game = self.game.clone();
        game.rewind(moves);
        game
    }

    /// The game alone, for [`SessionBuilder::resume`](crate::SessionBuilder::resume).
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The players, in turn order. A kind is only text from a file: never start a program from it.
    pub fn players(&self) -> &[Player] {
        &self.players
    }
}
