//! What the solver and the searches answer, and the same in the domain's terms.

use super::search::{self, Found};
use crate::domain::{Cell, Decision, Distance, Outlook};

/// What a position is worth to the player to move. A distance counts the plies of both players
/// until the win, with the winner hurrying and the loser delaying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Score {
    /// A proved win.
    Win(Distance),
    /// A proved draw. Only a solver gives it.
    Draw,
    /// A proved loss.
    Loss(Distance),
    /// The expected result, from 0 for a loss to 1 for a win.
    Estimate(f32),
}

impl Score {
    pub(crate) const EVEN: Self = Self::Estimate(0.5);

    /// A win that a search has proved in `plies`. It may have missed a shorter one.
    pub(crate) fn win_within(plies: u32) -> Self {
        Self::Win(upper_bound(plies))
    }

    /// A loss that a search has proved in `plies`. It may have missed a shorter one.
    pub(crate) fn loss_within(plies: u32) -> Self {
        Self::Loss(upper_bound(plies))
    }

    pub(crate) fn is_proved(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// The plies until a proved win or loss, exact or at most, if they are known.
    pub(crate) fn plies(self) -> Option<u32> {
        match self {
            Self::Win(distance) | Self::Loss(distance) => match distance {
                Distance::Exactly(plies) | Distance::AtMost(plies) => Some(plies),
                Distance::Unknown => None,
            },
            Self::Draw | Self::Estimate(_) => None,
        }
    }
}

/// A search always takes a win in one, so a distance of up to three plies cannot be shortened.
fn upper_bound(plies: u32) -> Distance {
    if plies <= 3 { Distance::Exactly(plies) } else { Distance::AtMost(plies) }
}

impl From<Score> for Outlook {
    fn from(score: Score) -> Self {
        match score {
            Score::Win(distance) => Self::Win(distance),
            Score::Draw => Self::Draw,
            Score::Loss(distance) => Self::Loss(distance),
            // 0% and 100% would read as proofs.
            Score::Estimate(result) => {
                Self::Estimate(((result * 100.0).round() as u8).clamp(1, 99))
            }
        }
    }
}

/// A position's value, with a move that keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) value: Proved,
    /// It keeps the distance too where that is known. Otherwise it is a winning move, or the most
    /// stubborn defence found.
    pub(crate) best: Cell,
}

/// The value for the player to move. `plies` counts both players' moves until the win, the winner
/// hurrying and the loser delaying. It is `None` where only the value was proved in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    Win { plies: Option<u32> },
    Draw,
    Loss { plies: Option<u32> },
}

impl From<Proof> for Decision {
    fn from(proof: Proof) -> Self {
        let distance = |plies: Option<u32>| plies.map_or(Distance::Unknown, Distance::Exactly);
        Self::new(proof.best).with_outlook(match proof.value {
            Proved::Win { plies } => Outlook::Win(distance(plies)),
            Proved::Draw => Outlook::Draw,
            Proved::Loss { plies } => Outlook::Loss(distance(plies)),
        })
    }
}

impl From<Found> for Decision {
    fn from(found: Found) -> Self {
        // A search takes an immediate win, so it can have missed nothing shorter than three plies.
        let distance =
            |plies| if plies <= 3 { Distance::Exactly(plies) } else { Distance::AtMost(plies) };
        Self::new(found.cell).with_outlook(match found.score {
            search::Score::Win { plies } => Outlook::Win(distance(plies)),
            search::Score::Loss { plies } => Outlook::Loss(distance(plies)),
            // Certainty is for proofs.
            search::Score::Estimate(chance) => {
                Outlook::Estimate(((chance * 100.0).round() as u8).clamp(1, 99))
            }
        })
    }
}

/// What a search found, unless it is only an estimate.
pub(super) fn proved(found: Found) -> Option<Decision> {
    (!matches!(found.score, search::Score::Estimate(_))).then(|| found.into())
}

/// How much a decision proves, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    Nothing,
    Value,
    BoundedDistance,
    Everything,
}

impl Extent {
    pub(super) fn of(decision: Option<Decision>) -> Self {
        match decision.and_then(Decision::outlook) {
            None | Some(Outlook::Estimate(_)) => Self::Nothing,
            Some(Outlook::Draw) => Self::Everything,
            Some(Outlook::Win(distance) | Outlook::Loss(distance)) => match distance {
                Distance::Unknown => Self::Value,
                Distance::AtMost(_) => Self::BoundedDistance,
                Distance::Exactly(_) => Self::Everything,
            },
        }
    }
}

/// Whichever of the two proves more, or else the first.
pub(super) fn fuller(first: Option<Decision>, second: Option<Decision>) -> Option<Decision> {
    if Extent::of(second) > Extent::of(first) { second } else { first }
}

/// Higher for the better outlook.
pub(super) fn rank(outlook: Outlook) -> (u8, i64) {
    let plies = |distance| match distance {
        Distance::Exactly(plies) | Distance::AtMost(plies) => i64::from(plies),
        Distance::Unknown => i64::MAX,
    };
    match outlook {
        Outlook::Win(distance) => (100, -plies(distance)),
        Outlook::Draw => (50, 0),
        Outlook::Loss(distance) => (0, plies(distance)),
        Outlook::Estimate(percent) => (percent, 0),
    }
}
