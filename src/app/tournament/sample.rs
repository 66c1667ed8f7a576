//! Chooses a few of each entrant's games for a report.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::move_log::StderrExcerpt;
use super::pair_session::{FinishedGame, fingerprint, forfeit_of};
use super::scoreboard::PlayedGame;
use super::stats::ForfeitKind;
use crate::domain::{Cell, Ending, Opening, PlayerId};

/// The chosen games of each entrant.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameSample(Vec<Lists>);

/// For each result and each kind of forfeit, a list that is sorted by priority.
type Lists = BTreeMap<(GameResult, Option<ForfeitKind>), Vec<Pick>>;

/// A game in one of the sample's lists.
#[derive(Clone, Debug)]
struct Pick {
    /// `(round / 2, game number)`, where lower is better. Preferring every pair's early rounds
    /// spreads an entrant's games over its opponents. Forfeits go by their numbers alone, so that
    /// the first of each kind is kept.
    priority: (u64, u64),
    /// A hash of the reason for a forfeit, or else of the pair and the moves. A list has no two
    /// picks with the same key.
    duplicate_key: u64,
    game: Arc<SampledGame>,
}

impl GameSample {
    pub(super) fn new(entrants: usize) -> Self {
        Self(vec![Lists::new(); entrants])
    }

    /// Adds a game to each of its two entrants' lists, if its priority is good enough and it is no
    /// duplicate. Returns whether either has kept it.
    pub(super) fn offer(
        &mut self,
        pair: [usize; 2],
        number: u64,
        round: u64,
        opening_moves: usize,
        played: &PlayedGame,
    ) -> bool {
        let (finished, game) = (FinishedGame { round, state: &played.state }, played.state.game());
        let priority = (if played.forfeit_kind.is_some() { 0 } else { round / 2 }, number);
        let sides = [PlayerId::FIRST, PlayerId::SECOND].map(|player| finished.side_of(player));
        let copy_game = || SampledGame {
            number,
            entrants: sides.map(|side| pair[side]),
            moves: game.moves().to_vec(),
            opening_moves,
            opening: played.state.opening().cloned(),
            ending: game.ending().cloned(),
            forfeit_kind: played.forfeit_kind,
            excerpts: played.logs.iter().flat_map(|log| log.excerpts.clone()).collect(),
            results: sides.map(|side| GameResult::of(finished, side)),
        };
        let mut shared_copy = None;
        for side in sides {
            let result = GameResult::of(finished, side);
            // A win by forfeit shows nothing of how the winner plays.
            if result == GameResult::Won && finished.forfeit().is_some() {
                continue;
            }
            let picks = self.0[pair[side]].entry((result, played.forfeit_kind)).or_default();
            let place = picks.partition_point(|pick| pick.priority < priority);
            if place == result.quota() {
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
        shared_copy.is_some()
    }

    /// Every chosen game once. Each entrant's first forfeit of each kind comes first. Then comes
    /// each entrant's first game, each entrant's second, and so on. A report that has room for only
    /// some of the games is thus fair to all entrants.
    pub(crate) fn games(&self) -> Vec<&SampledGame> {
        let lists = self.0.iter().flat_map(Lists::iter);
        let first_forfeits = lists.filter_map(|((_, kind), picks)| kind.and(picks.first()));
        let mut rest: Vec<_> =
            self.0.iter().flat_map(|lists| lists.values().flatten().enumerate()).collect();
        rest.sort_by_key(|&(place, _)| place);
        let picks = first_forfeits.chain(rest.into_iter().map(|(_, pick)| pick));
        let mut seen = BTreeSet::new();
        picks.map(|pick| &*pick.game).filter(|game| seen.insert(game.number)).collect()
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

    /// How many games with this result are kept for each entrant, and each kind of forfeit.
    fn quota(self) -> usize {
        match self {
            Self::Lost => 20,
            Self::Forfeited | Self::Drew | Self::Won => 3,
        }
    }
}

/// What is needed to replay a game. It has no board, and so is much smaller than a `Game`.
#[derive(Debug)]
pub(crate) struct SampledGame {
    pub(crate) number: u64,
    /// In turn order, after any swap.
    pub(crate) entrants: [usize; 2],
    pub(crate) moves: Vec<Cell>,
    /// How many of the first moves were given, and not chosen by the entrants.
    pub(crate) opening_moves: usize,
    /// The choices under an opening rule.
    pub(crate) opening: Option<Opening>,
    pub(crate) ending: Option<Ending>,
    pub(crate) forfeit_kind: Option<ForfeitKind>,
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
        forfeit_of(self.ending.as_ref()?).map(|(_, reason)| reason)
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
