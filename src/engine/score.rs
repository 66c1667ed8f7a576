//! [`Score`], the one type in which every solver and search gives a position's value.

use crate::domain::{Cell, Distance, Game, Outlook};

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

    /// The expected result, from 0 for a loss to 1 for a win.
    pub(crate) fn expected(self) -> f32 {
        match self {
            Self::Win(_) => 1.0,
            Self::Draw => 0.5,
            Self::Loss(_) => 0.0,
            Self::Estimate(result) => result,
        }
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

    /// A sort key that is higher for the better score. Estimates compare in whole percent.
    pub(super) fn rank(self) -> (u8, i64) {
        let plies = self.plies().map_or(i64::MAX, i64::from);
        match Outlook::from(self) {
            Outlook::Win(_) => (100, -plies),
            Outlook::Draw => (50, 0),
            Outlook::Loss(_) => (0, plies),
            Outlook::Estimate(percent) => (percent, 0),
        }
    }

    /// The score of playing `cell`. Unless that ends the game, `solve` is asked for the score of
    /// the position after it. The game is left as it was.
    pub(super) fn of_move(
        game: &mut Game,
        cell: Cell,
        solve: impl FnOnce(&Game) -> Option<Self>,
    ) -> Option<Self> {
        game.play(cell).ok()?;
        let reply = Outlook::at_the_end(game).or_else(|| solve(game).map(Outlook::from));
        game.undo();
        Some(reply?.one_ply_earlier().into())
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

impl From<Outlook> for Score {
    fn from(outlook: Outlook) -> Self {
        match outlook {
            Outlook::Win(distance) => Self::Win(distance),
            Outlook::Draw => Self::Draw,
            Outlook::Loss(distance) => Self::Loss(distance),
            Outlook::Estimate(percent) => Self::Estimate(f32::from(percent) / 100.0),
        }
    }
}

/// How much a score proves, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ProofLevel {
    Unproved,
    /// A win or a loss, at an unknown distance.
    Value,
    /// A win or a loss, with an upper bound on its distance.
    DistanceBound,
    /// A draw, or a win or a loss with its exact distance.
    Exact,
}

impl ProofLevel {
    pub(super) fn of(score: Option<Score>) -> Self {
        match score {
            None | Some(Score::Estimate(_)) => Self::Unproved,
            Some(Score::Draw) => Self::Exact,
            Some(Score::Win(distance) | Score::Loss(distance)) => match distance {
                Distance::Unknown => Self::Value,
                Distance::AtMost(_) => Self::DistanceBound,
                Distance::Exactly(_) => Self::Exact,
            },
        }
    }
}
