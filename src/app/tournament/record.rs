/// One entrant's results against one other, or against all.
///
/// ```
/// # use noughts::{Rules, adapters::*, tournament::Tournament};
/// # let results = Tournament::new(Rules::default())
/// #     .add_entrant("chain", ChainStrategy::default)
/// #     .add_entrant("random", RandomStrategy::default)
/// #     .play()?;
/// let record = results.standings()[0].record();
/// assert_eq!(record.wins() + record.draws() + record.losses(), record.games());
/// assert!(record.score() > Some(0.5));
/// # Ok::<(), noughts::tournament::TournamentError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(super) wins: u64,
    pub(super) draws: u64,
    pub(super) losses: u64,
    pub(super) forfeits: u64,
}

impl Record {
    /// The games won.
    pub fn wins(self) -> u64 {
        self.wins
    }

    /// The games drawn.
    pub fn draws(self) -> u64 {
        self.draws
    }

    /// The games lost, forfeits included.
    pub fn losses(self) -> u64 {
        self.losses
    }

    /// The games lost by a failure or an illegal move.
    pub fn forfeits(self) -> u64 {
        self.forfeits
    }

    /// The games finished.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points on offer, from 0 to 1, if any game was played.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            forfeits: self.forfeits + other.forfeits,
        }
    }
}
