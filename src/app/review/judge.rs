//! Marks a move by how it compares with the best.

use super::line::Line;

/// The fall in the expected score, in percent, from which a move is a slip.
pub(super) const SLIP: u8 = 15;
/// The fall from which it is a blunder.
const BLUNDER: u8 = 35;
/// The expected score from which a position seems playable.
const PLAYABLE: u8 = 15;
/// The expected score below which there seems to be nothing left to lose.
pub(super) const HOPELESS: u8 = 5;
/// The expected score from which a player is still in the game.
pub(super) const IN_THE_GAME: u8 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Slip,
    Blunder,
}

impl Mark {
    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Slip => "?",
            Self::Blunder => "??",
        }
    }
}

/// A move beside the best that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Appraisal {
    /// Absent among three or more players, where there is no one best play.
    pub(super) played: Option<Line>,
    /// Another move, if one beats it.
    pub(super) better: Option<Line>,
}

impl Appraisal {
    /// What the move gave away of the expected score, in percent.
    pub(super) fn fall(&self) -> u8 {
        let both = self.better.as_ref().zip(self.played.as_ref());
        both.map_or(0, |(better, played)| better.percent().saturating_sub(played.percent()))
    }

    /// The expected score that was to be had, in percent.
    pub(super) fn on_offer(&self) -> Option<u8> {
        self.better.as_ref().or(self.played.as_ref()).map(Line::percent)
    }

    /// Whether the move and the better one both have proved values.
    pub(super) fn is_proved(&self) -> bool {
        [&self.played, &self.better].into_iter().flatten().all(Line::is_proved)
    }

    pub(super) fn mark(&self) -> Option<Mark> {
        let better = self.better.as_ref()?;
        let Some(played) = &self.played else { return Some(Mark::Blunder) };
        match self.fall() {
            0 => None,
            _ if better.wins() => Some(Mark::Blunder),
            PLAYABLE.. if played.loses() => Some(Mark::Blunder),
            HOPELESS.. if played.loses() => Some(Mark::Slip),
            BLUNDER.. => Some(Mark::Blunder),
            SLIP.. => Some(Mark::Slip),
            _ => None,
        }
    }
}
