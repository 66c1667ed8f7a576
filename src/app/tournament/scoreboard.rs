//! Counts a tournament's games in the order of their numbers, whichever finishes first.
//!
//! So the number of workers changes neither where an SPRT stops, nor at which game a failing program
//! is dropped. And a store always holds the first games, with no gaps, which makes resuming simple.

use std::collections::BTreeMap;

use super::BoxError;
use super::move_log::MoveLog;
use super::pair_session::{FinishedGame, walkover};
use super::plan::Plan;
use super::pool::PlayerPool;
use super::results::{Results, Tally};
use super::sample::GameSample;
use super::sprt::{Sprt, SprtResult, SprtStatus};
use super::stats::{ForfeitKind, PlayerStats};
use crate::domain::SessionState;

/// Keeps a tournament's finished games.
pub trait GameStore: Send {
    /// Saves one game. Games come in the order of their numbers.
    ///
    /// # Errors
    /// If the game cannot be saved, which stops the tournament.
    fn save(&mut self, game_number: u64, game: &PlayedGame) -> Result<(), BoxError>;
}

/// A finished game, with all that the reports need to know of it.
#[derive(Debug)]
pub struct PlayedGame {
    pub(crate) state: SessionState,
    pub(crate) forfeit_kind: Option<ForfeitKind>,
    /// For the pair's first entrant and its second, whichever moved first.
    pub(crate) logs: [MoveLog; 2],
}

/// The results of all workers together.
pub(super) struct Scoreboard<'a> {
    plan: &'a Plan,
    store: Option<&'a mut dyn GameStore>,
    /// The index of the next game to be counted.
    next_index: u64,
    /// The games that wait for an earlier one, by index. `None` is a walkover.
    waiting: BTreeMap<u64, Option<PlayedGame>>,
    /// The tally of the pair whose games are being counted.
    current: Tally,
    /// Indexed by pair.
    tallies: Vec<Tally>,
    /// Indexed by entrant.
    stats: Vec<PlayerStats>,
    sample: GameSample,
    sprt: Option<Sprt>,
    has_store_failed: bool,
}

impl<'a> Scoreboard<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            store: None,
            next_index: 0,
            waiting: BTreeMap::new(),
            current: Tally::default(),
            tallies: vec![Tally::default(); plan.pairs().count()],
            stats: vec![PlayerStats::default(); plan.entrants.len()],
            sample: GameSample::new(plan.entrants.len()),
            sprt: plan.sprt.map(Sprt::new),
            has_store_failed: false,
        }
    }

    pub(super) fn set_store(&mut self, store: &'a mut dyn GameStore) {
        self.store = Some(store);
    }

    pub(super) fn next_index(&self) -> u64 {
        self.next_index
    }

    pub(super) fn sprt(&self) -> Option<SprtStatus> {
        self.sprt.as_ref().map(Sprt::status)
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|status| status.result() != SprtResult::Undecided)
    }

    /// Takes the game `index`, or `None` for a walkover, and counts every game that is now due.
    pub(super) fn submit(
        &mut self,
        index: u64,
        game: Option<PlayedGame>,
        pairs: &[[usize; 2]],
        players: &PlayerPool,
    ) -> Result<(), BoxError> {
        self.waiting.insert(index, game);
        while !self.is_decided()
            && !self.has_store_failed
            && let Some(game) = self.waiting.remove(&self.next_index)
        {
            let (pair, round) = self.plan.locate(self.next_index);
            let game = match (game, players.walkovers(pairs[pair])) {
                (Some(game), [None, None]) => game,
                // A worker may have played on before the game that had an entrant dropped was counted.
                (_, causes) => walkover(self.plan, pairs[pair], round, causes)?,
            };
            self.count(game, pairs[pair], players)?;
        }
        Ok(())
    }

    /// Counts and stores the next game, which is between `entrants`.
    pub(super) fn count(
        &mut self,
        mut game: PlayedGame,
        entrants: [usize; 2],
        players: &PlayerPool,
    ) -> Result<(), BoxError> {
        let plan = self.plan;
        let ((pair, round), number) =
            (plan.locate(self.next_index), plan.game_number(self.next_index));
        self.next_index += 1;

        let finished = FinishedGame { round, state: &game.state };
        self.tally(pair, finished);
        for (side, (entrant, log)) in entrants.into_iter().zip(&game.logs).enumerate() {
            let forfeit = finished.forfeit().filter(|&(loser, _)| loser == side);
            let kind = forfeit.map(|(_, reason)| {
                let kind = game.forfeit_kind.unwrap_or(ForfeitKind::Other);
                self.stats[entrant].record_forfeit(number, kind, reason);
                kind
            });
            self.stats[entrant].record_moves(log.times, log.output);
            players.record_game(entrant, log.has_moved, kind);
        }

        let opening_moves = plan.opening(round).len();
        if !(plan.is_sampled && self.sample.offer(entrants, number, round, opening_moves, &game)) {
            // No report will show this game, so its output need not be stored.
            game.logs.iter_mut().for_each(|log| log.excerpts.clear());
        }
        let Some(store) = &mut self.store else { return Ok(()) };
        store.save(number, &game).inspect_err(|_| self.has_store_failed = true)
    }

    fn tally(&mut self, pair: usize, finished: FinishedGame) {
        let (games, games_per_trial) = (finished.round + 1, self.plan.games_per_trial());
        self.current.count(finished);
        if let Some(sprt) = &mut self.sprt {
            sprt.note_game(finished.fingerprint());
        }
        if games % games_per_trial == 0 {
            self.current.end_trial();
            if let Some(sprt) = &mut self.sprt {
                sprt.update(self.current.pentanomial(), games_per_trial);
            }
        }
        if games == self.plan.games_per_pair {
            self.end_pair(pair);
        }
    }

    fn end_pair(&mut self, pair: usize) {
        let tally = std::mem::take(&mut self.current);
        self.merge(pair, tally, []);
    }

    /// Adds games that a worker has counted by itself, and each entrant's statistics from them.
    pub(super) fn merge(
        &mut self,
        pair: usize,
        mut tally: Tally,
        stats: impl IntoIterator<Item = (usize, PlayerStats)>,
    ) {
        // The games may stop between the two of a trial.
        tally.end_trial();
        self.tallies[pair].merge(tally, self.plan.games_per_pair);
        for (entrant, stats) in stats {
            self.stats[entrant].merge(stats);
        }
    }

    pub(super) fn into_results(mut self) -> Results {
        if self.next_index < self.plan.total_games() {
            self.end_pair(self.plan.locate(self.next_index).0);
        }
        let sprt = self.sprt();
        Results::new(self.plan, self.tallies, self.stats, self.sample, sprt)
    }
}
