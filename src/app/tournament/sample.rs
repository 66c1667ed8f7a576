//! Chooses a few of each entrant's games for a report. The choice does not depend on the order in
//! which games finish, so it is the same for any number of workers.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::move_log::StderrExcerpt;
use super::pair_session::{FinishedGame, fingerprint};
use crate::domain::{Cell, Ending};

/// The chosen games: for each entrant and each [`GameResult`], a list sorted by priority.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameSample(Vec<[Vec<Pick>; 4]>);

/// A game in one of the sample's lists.
#[derive(Clone, Debug)]
struct Pick {
    /// `(round / 2, game number)`, where lower is better. Preferring every pair's early rounds
    /// spreads an entrant's games over its opponents.
    priority: (u64, u64),
    /// A hash of the reason for a forfeit, or else of the pair and the moves. A list has no two
    /// picks with the same key.
    duplicate_key: u64,
    game: Arc<SampledGame>,
}

impl GameSample {
    pub(super) fn new(entrants: usize) -> Self {
        Self(vec![Default::default(); entrants])
    }

    /// Adds a game to each of its two entrants' lists, if its priority is good enough and it is no
    /// duplicate. `excerpts` is called only if the game is kept.
    pub(super) fn offer(
        &mut self,
        pair: [usize; 2],
        number: u64,
        finished: FinishedGame,
        excerpts: impl Fn() -> Vec<StderrExcerpt>,
    ) {
        let priority = (finished.round / 2, number);
        let sides = [finished.first_mover(), 1 - finished.first_mover()];
        let copy_game = || SampledGame {
            number,
            entrants: sides.map(|side| pair[side]),
            moves: finished.game.moves().to_vec(),
            ending: finished.game.ending().cloned(),
            excerpts: excerpts(),
            results: sides.map(|side| GameResult::of(finished, side)),
        };
        let mut shared_copy = None;
        for side in sides {
            let result = GameResult::of(finished, side);
            let picks = &mut self.0[pair[side]][result as usize];
            let place = picks.partition_point(|pick| pick.priority < priority);
            // A win by forfeit shows nothing of how the winner plays.
            let won_by_forfeit = result == GameResult::Won && finished.forfeit().is_some();
            if place == result.quota() || won_by_forfeit {
                continue;
            }
            let duplicate_key = match finished.forfeit() {
                Some((_, reason)) => fingerprint(reason),
                None => fingerprint((pair, finished.fingerprint())),
            };
            if picks[..place].iter().all(|pick| pick.duplicate_key != duplicate_key) {
                let game = Arc::clone(shared_copy.get_or_insert_with(|| Arc::new(copy_game())));
                picks.retain(|pick| pick.duplicate_key != duplicate_key);
                picks.insert(place, Pick { priority, duplicate_key, game });
                picks.truncate(result.quota());
            }
        }
    }

    /// Every chosen game once: each entrant's first game, then each entrant's second, and so on.
    /// A report that has room for only some of them is thus fair to all entrants.
    pub(crate) fn games(&self) -> Vec<&SampledGame> {
        let mut picks: Vec<_> =
            self.0.iter().flat_map(|lists| lists.iter().flatten().enumerate()).collect();
        picks.sort_by_key(|&(place, _)| place);
        let mut seen = BTreeSet::new();
        let games = picks.into_iter().map(|(_, pick)| &*pick.game);
        games.filter(|game| seen.insert(game.number)).collect()
    }
}

/// How a game ended for one entrant. The results that teach its author most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GameResult {
    Forfeited,
    Lost,
    Drew,
    Won,
}

impl GameResult {
    fn of(finished: FinishedGame, side: usize) -> Self {
        match finished.winner() {
            None => Self::Drew,
            Some(winner) if winner == side => Self::Won,
            Some(_) if finished.forfeit().is_some() => Self::Forfeited,
            Some(_) => Self::Lost,
        }
    }

    /// How many games with this result are kept for each entrant.
    fn quota(self) -> usize {
        match self {
            Self::Forfeited => 5,
            Self::Lost => 20,
            Self::Drew | Self::Won => 3,
        }
    }
}

/// What is needed to replay a game. It has no board, and so is much smaller than a `Game`.
#[derive(Debug)]
pub(crate) struct SampledGame {
    pub(crate) number: u64,
    /// In turn order.
    pub(crate) entrants: [usize; 2],
    pub(crate) moves: Vec<Cell>,
    pub(crate) ending: Option<Ending>,
    pub(crate) excerpts: Vec<StderrExcerpt>,
    /// In turn order.
    results: [GameResult; 2],
}

impl SampledGame {
    pub(crate) fn result_for(&self, entrant: usize) -> GameResult {
        self.results[self.seat_of(entrant)]
    }

    pub(crate) fn opponent_of(&self, entrant: usize) -> usize {
        self.entrants[1 - self.seat_of(entrant)]
    }

    pub(crate) fn forfeit_reason(&self) -> Option<&str> {
        let Ending::Forfeit { reason, .. } = self.ending.as_ref()? else { return None };
        Some(reason)
    }

    /// What the loser of a forfeit printed when it was asked for the move that it failed to make.
    pub(crate) fn forfeit_output(&self) -> Option<&str> {
        let excerpt =
            self.excerpts.iter().find(|excerpt| excerpt.move_number > self.moves.len())?;
        excerpt.text.as_deref()
    }

    fn seat_of(&self, entrant: usize) -> usize {
        usize::from(self.entrants[0] != entrant)
    }
}
