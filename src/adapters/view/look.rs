//! How a board is drawn in a browser.

use crate::domain::Game;

/// Each game is drawn as its players know it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// Symbols between the lines.
    Marks,
    /// Black and white stones on the lines.
    Stones,
    /// Coloured discs in a frame.
    Discs,
}

impl Look {
    pub(crate) fn of(game: &Game) -> Self {
        const SMALLEST_SIDE_FOR_STONES: usize = 9;
        let sides = game.rules().size().sides();
        let is_large = sides.is_none_or(|(rows, cols)| rows.min(cols) >= SMALLEST_SIDE_FOR_STONES);
        if game.rules().has_gravity() {
            Self::Discs
        } else if game.rules().is_renju() || (is_large && game.player_count() == 2) {
            Self::Stones
        } else {
            Self::Marks
        }
    }

    /// What the board component calls it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Marks => "marks",
            Self::Stones => "stones",
            Self::Discs => "discs",
        }
    }
}
