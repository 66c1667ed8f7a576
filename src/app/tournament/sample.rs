//! A few of each entrant's games, the same however jobs share the work.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::move_log::StderrExcerpt;
use super::results::{FinishedGame, fingerprint};
use crate::domain::{Cell, Ending};

/// How a game went for one entrant, from the most worth a look to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GameResult {
    Forfeited,
    Lost,
    Drew,
    Won,
}

impl GameResult {
    /// For this one of the pair.
    fn of(finished: FinishedGame, side: usize) -> Self {
        match finished.winner() {
            None => Self::Drew,
            Some(winner) if winner == side => Self::Won,
            Some(_) if finished.forfeit().is_some() => Self::Forfeited,
            Some(_) => Self::Lost,
        }
    }

    /// How many such games are kept for each entrant.
    fn quota(self) -> usize {
        match self {
            Self::Forfeited => 5,
            Self::Lost => 20,
            Self::Drew | Self::Won => 3,
        }
    }
}

/// A game, in little space.
#[derive(Debug)]
pub(crate) struct SampledGame {
    pub(crate) number: u64,
    /// The entrants, in turn order.
    pub(crate) seated: [usize; 2],
    pub(crate) moves: Vec<Cell>,
    pub(crate) ending: Option<Ending>,
    pub(crate) excerpts: Vec<StderrExcerpt>,
    /// In turn order.
    fates: [GameResult; 2],
}

impl SampledGame {
    /// How it went for one of its entrants, and against whom.
    pub(crate) fn seen_by(&self, entrant: usize) -> (GameResult, usize) {
        let seat = usize::from(self.seated[0] != entrant);
        (self.fates[seat], self.seated[1 - seat])
    }

    /// The reason, if it was forfeited.
    pub(crate) fn forfeit(&self) -> Option<&str> {
        let Ending::Forfeit { reason, .. } = self.ending.as_ref()? else { return None };
        Some(reason)
    }

    /// What was printed for the move that was never made.
    pub(crate) fn forfeit_output(&self) -> Option<&str> {
        let excerpt = self.excerpts.iter().find(|excerpt| excerpt.turn > self.moves.len())?;
        Some(&excerpt.text)
    }
}

#[derive(Clone, Debug)]
struct Pick {
    /// The lower the better. Early rounds come first, which spreads the picks over the opponents.
    order: (u64, u64),
    /// No two picks on a shelf are alike.
    likeness: u64,
    game: Arc<SampledGame>,
}

/// For each entrant and fate, a shelf of picks in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameSample(Vec<[Vec<Pick>; 4]>);

impl GameSample {
    pub(crate) fn new(entrants: usize) -> Self {
        Self(vec![Default::default(); entrants])
    }

    pub(crate) fn offer(
        &mut self,
        pair: [usize; 2],
        number: u64,
        finished: FinishedGame,
        excerpts: impl Fn() -> Vec<StderrExcerpt>,
    ) {
        let (order, mut kept) = ((finished.round / 2, number), None);
        let sides = [finished.starter(), 1 - finished.starter()];
        let keep = || SampledGame {
            number,
            seated: sides.map(|side| pair[side]),
            moves: finished.game.moves().to_vec(),
            ending: finished.game.ending().cloned(),
            excerpts: excerpts(),
            fates: sides.map(|side| GameResult::of(finished, side)),
        };
        for side in sides {
            let fate = GameResult::of(finished, side);
            let embedded = &mut self.0[pair[side]][fate as usize];
            let place = embedded.partition_point(|pick| pick.order < order);
            // A win by forfeit shows nothing of the winner.
            if place == fate.quota() || fate == GameResult::Won && finished.forfeit().is_some() {
                continue;
            }
            let likeness = match finished.forfeit() {
                Some((_, reason)) => fingerprint(reason),
                None => fingerprint((pair, finished.fingerprint())),
            };
            if embedded[..place].iter().all(|pick| pick.likeness != likeness) {
                let game = Arc::clone(kept.get_or_insert_with(|| Arc::new(keep())));
                embedded.retain(|pick| pick.likeness != likeness);
                embedded.insert(place, Pick { order, likeness, game });
                embedded.truncate(fate.quota());
            }
        }
    }

    /// Every game once, the most wanted first: each entrant's first pick, then each one's second.
    pub(crate) fn games(&self) -> Vec<&SampledGame> {
        let picks = self.0.iter().flat_map(|shelves| shelves.iter().flatten().enumerate());
        let mut picks: Vec<_> = picks.collect();
        picks.sort_by_key(|&(place, _)| place);
        let mut seen = BTreeSet::new();
        picks.into_iter().map(|(_, pick)| &*pick.game).filter(|g| seen.insert(g.number)).collect()
    }
}
