//! A few of each entrant's games, the same however jobs share the work.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::move_log::Remark;
use super::results::{Played, fingerprint};
use crate::domain::{Cell, Ending};

/// How a game went for one entrant, from the most worth a look to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    Forfeited,
    Lost,
    Drew,
    Won,
}

impl Fate {
    /// For this one of the pair.
    fn of(played: Played, side: usize) -> Self {
        match played.winner() {
            None => Self::Drew,
            Some(winner) if winner == side => Self::Won,
            Some(_) if played.forfeit().is_some() => Self::Forfeited,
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
pub(crate) struct Kept {
    pub(crate) number: u64,
    /// The entrants, in turn order.
    pub(crate) seated: [usize; 2],
    pub(crate) moves: Vec<Cell>,
    pub(crate) ending: Option<Ending>,
    pub(crate) remarks: Vec<Remark>,
    /// In turn order.
    fates: [Fate; 2],
}

impl Kept {
    /// How it went for one of its entrants, and against whom.
    pub(crate) fn seen_by(&self, entrant: usize) -> (Fate, usize) {
        let seat = usize::from(self.seated[0] != entrant);
        (self.fates[seat], self.seated[1 - seat])
    }

    /// The reason, if it was forfeited.
    pub(crate) fn forfeit(&self) -> Option<&str> {
        let Ending::Forfeit { reason, .. } = self.ending.as_ref()? else { return None };
        Some(reason)
    }

    /// What was printed for the move that was never made.
    pub(crate) fn last_words(&self) -> Option<&str> {
        let remark = self.remarks.iter().find(|remark| remark.turn > self.moves.len())?;
        Some(&remark.text)
    }
}

#[derive(Clone, Debug)]
struct Pick {
    /// The lower the better. Early rounds come first, which spreads the picks over the opponents.
    order: (u64, u64),
    /// No two picks on a shelf are alike.
    likeness: u64,
    game: Arc<Kept>,
}

/// For each entrant and fate, a shelf of picks in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample(Vec<[Vec<Pick>; 4]>);

impl Sample {
    pub(crate) fn new(entrants: usize) -> Self {
        Self(vec![Default::default(); entrants])
    }

    pub(crate) fn offer(
        &mut self,
        pair: [usize; 2],
        number: u64,
        played: Played,
        remarks: impl Fn() -> Vec<Remark>,
    ) {
        let (order, mut kept) = ((played.round / 2, number), None);
        let sides = [played.starter(), 1 - played.starter()];
        let keep = || Kept {
            number,
            seated: sides.map(|side| pair[side]),
            moves: played.game.moves().to_vec(),
            ending: played.game.ending().cloned(),
            remarks: remarks(),
            fates: sides.map(|side| Fate::of(played, side)),
        };
        for side in sides {
            let fate = Fate::of(played, side);
            let shelf = &mut self.0[pair[side]][fate as usize];
            let place = shelf.partition_point(|pick| pick.order < order);
            // A win by forfeit shows nothing of the winner.
            if place == fate.quota() || fate == Fate::Won && played.forfeit().is_some() {
                continue;
            }
            let likeness = match played.forfeit() {
                Some((_, reason)) => fingerprint(reason),
                None => fingerprint((pair, played.fingerprint())),
            };
            if shelf[..place].iter().all(|pick| pick.likeness != likeness) {
                let game = Arc::clone(kept.get_or_insert_with(|| Arc::new(keep())));
                shelf.retain(|pick| pick.likeness != likeness);
                shelf.insert(place, Pick { order, likeness, game });
                shelf.truncate(fate.quota());
            }
        }
    }

    /// Every game once, the most wanted first: each entrant's first pick, then each one's second.
    pub(crate) fn games(&self) -> Vec<&Kept> {
        let picks = self.0.iter().flat_map(|shelves| shelves.iter().flatten().enumerate());
        let mut picks: Vec<_> = picks.collect();
        picks.sort_by_key(|&(place, _)| place);
        let mut seen = BTreeSet::new();
        picks.into_iter().map(|(_, pick)| &*pick.game).filter(|g| seen.insert(g.number)).collect()
    }
}
