use crate::domain::{Ending, Game, Outcome, PlayerId};

/// The results of a session's finished games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    wins: Vec<u64>,
    draws: u64,
    abandoned: u64,
}

impl Score {
    pub(super) fn new(players: usize) -> Self {
        Self { wins: vec![0; players], draws: 0, abandoned: 0 }
    }

    /// Counts the game, if it is over.
    pub(super) fn add(&mut self, game: &Game) {
        match (game.winner(), game.outcome()) {
            (Some(winner), _) => self.wins[winner.index()] += 1,
            (
                _,
                Some(Outcome::BoardFull | Outcome::Stalemate | Outcome::Ended(Ending::MoveLimit)),
            ) => self.draws += 1,
            (_, Some(_)) => self.abandoned += 1,
            (_, None) => {}
        }
    }

    /// The same results in the turn order that starts with this player.
    pub(super) fn starting_with(mut self, first: PlayerId) -> Self {
        self.wins.rotate_left(first.index());
        self
    }

    /// The games that this player won.
    pub fn wins(&self, player: PlayerId) -> u64 {
        self.wins.get(player.index()).copied().unwrap_or(0)
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games that nobody won, because one of three or more players resigned or forfeited.
    pub fn abandoned(&self) -> u64 {
        self.abandoned
    }
}
