//! The engine's part in Swap2: it finds stones that leave an even game, and chooses a colour.
//!
//! Even stones are found by *successive halving*. Many random candidates get a short search each.
//! The most even of them go on to a round of longer searches, and so on.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::Analysis;
use super::limits::{SearchLimits, nominal_nodes, setup_nodes};
use super::request::{Goal, SearchRequest};
use crate::domain::{Budget, Cell, Game, PlayerId};

/// The most time for one decision. More would make an opening no more even that a player could tell.
const MAX_TIME: Duration = Duration::from_secs(10);
/// Each round gets an equal share of the limits.
const ROUNDS: u32 = 3;
/// One candidate in this number goes on to the next round.
const SURVIVOR_DIVISOR: usize = 4;
/// There are as many candidates as can have this number of nodes in the first round.
const FIRST_ROUND_NODES: u64 = 150;
const MIN_CANDIDATES: u64 = 4;
const MAX_CANDIDATES: u64 = 96;
/// A new stone lies within this number of steps of the first stone, so that the stones interact.
const MAX_DISTANCE: u32 = 4;
/// A position is even if Black's expected result is within this of one half.
const EVEN_MARGIN: f32 = 0.05;

/// What the engine does when it is offered a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Swap2Choice {
    /// It plays this colour.
    Take(PlayerId),
    /// It adds these stones, and lets the opponent choose.
    Add(Vec<Cell>),
}

/// One decision of Swap2, in an unfinished game of two players.
pub(crate) struct Swap2Search<'a> {
    analysis: &'a mut Analysis,
    game: &'a Game,
    rng: &'a mut Xoshiro256PlusPlus,
    limits: SearchLimits,
    candidate_count: u64,
}

/// Some next moves, and how far from one half Black's expected result is after them.
struct Candidate {
    stones: Vec<Cell>,
    /// It is 1 until a search has judged the stones.
    imbalance: f32,
}

impl<'a> Swap2Search<'a> {
    pub(crate) fn new(
        analysis: &'a mut Analysis,
        game: &'a Game,
        rng: &'a mut Xoshiro256PlusPlus,
        budget: &Budget,
    ) -> Self {
        let cap =
            if budget.time_left().is_some() { budget.time_cap() } else { Some(budget.time()) };
        // The searches are too short to gain from more threads.
        let budget =
            budget.clone().with_time(cap.map_or(MAX_TIME, |cap| cap.min(MAX_TIME))).with_threads(1);
        let nodes_each = u64::from(ROUNDS) * (FIRST_ROUND_NODES + setup_nodes(game));
        let candidate_count =
            (nominal_nodes(&budget) / nodes_each).clamp(MIN_CANDIDATES, MAX_CANDIDATES);
        Self { analysis, game, rng, limits: SearchLimits::start(&budget), candidate_count }
    }

    /// The next `count` moves, chosen to leave an even game. There are fewer if the game ends first.
    pub(crate) fn even_stones(mut self, count: usize) -> Vec<Cell> {
        self.most_even(count).map(|best| best.stones).unwrap_or_default()
    }

    /// Takes the better colour. But if `may_add` and the position is even, there is nothing to gain
    /// by that, and the opponent may have prepared it. So it then adds two stones, if it finds two
    /// that keep the game even.
    pub(crate) fn choose(mut self, may_add: bool) -> Swap2Choice {
        let expected = self.limits.with_fraction(1, if may_add { 2 } else { 1 }, |limits| {
            black_expects(self.analysis, self.game, limits)
        });
        // Black is better in most positions, so that is the guess if there was no time to search.
        let Some(expected) = expected else { return Swap2Choice::Take(PlayerId::FIRST) };
        if may_add
            && (expected - 0.5).abs() <= EVEN_MARGIN
            && let Some(best) = self.most_even(2).filter(|best| best.imbalance <= EVEN_MARGIN)
        {
            return Swap2Choice::Add(best.stones);
        }
        Swap2Choice::Take(if expected > 0.5 { PlayerId::FIRST } else { PlayerId::SECOND })
    }

    fn most_even(&mut self, count: usize) -> Option<Candidate> {
        let mut game = self.game.clone();
        let mut candidates: Vec<_> = (0..self.candidate_count)
            .map(|_| Candidate { stones: self.random_stones(&mut game, count), imbalance: 1.0 })
            .collect();
        for rounds_left in (1..=ROUNDS).rev() {
            self.limits.with_fraction(1, rounds_left, |limits| {
                judge(self.analysis, &mut game, &mut candidates, limits);
            });
            candidates.sort_by(|a, b| a.imbalance.total_cmp(&b.imbalance));
            candidates.truncate(candidates.len().div_ceil(SURVIVOR_DIVISOR).max(2));
        }
        candidates.into_iter().next()
    }

    /// Up to `count` random legal moves near the first stone. The game is left as it was.
    fn random_stones(&mut self, game: &mut Game, count: usize) -> Vec<Cell> {
        let start = game.moves().len();
        for _ in 0..count {
            let is_near = |cell: &Cell| {
                game.moves().first().is_none_or(|first| first.distance(*cell) <= MAX_DISTANCE)
            };
            // Sorted, since the order of the free cells depends on the moves that were taken back.
            let mut near: Vec<_> = game.legal_moves().filter(is_near).collect();
            near.sort_unstable();
            let cell = near.choose(self.rng).copied().or_else(|| game.legal_moves().next());
            if cell.is_none_or(|cell| game.play(cell).is_err()) {
                break;
            }
        }
        let stones = game.moves()[start..].to_vec();
        game.rewind(start);
        stones
    }
}

/// Searches each candidate on an equal share of `limits`. The game is left as it was.
fn judge(
    analysis: &mut Analysis,
    game: &mut Game,
    candidates: &mut [Candidate],
    limits: &mut SearchLimits,
) {
    let (start, count) = (game.moves().len(), candidates.len() as u32);
    for (candidate, remaining) in candidates.iter_mut().zip((1..=count).rev()) {
        if limits.check().is_err() {
            return;
        }
        if candidate.stones.iter().all(|&cell| game.play(cell).is_ok())
            && !game.is_over()
            && let Some(expected) =
                limits.with_fraction(1, remaining, |limits| black_expects(analysis, game, limits))
        {
            candidate.imbalance = (expected - 0.5).abs();
        }
        game.rewind(start);
    }
}

/// Black's expected result from 0 to 1, unless the limits ended before anything was searched.
fn black_expects(analysis: &mut Analysis, game: &Game, limits: &mut SearchLimits) -> Option<f32> {
    let result = analysis.answer(SearchRequest::new(game, Goal::BestMove, limits))?;
    let expected = result.score.expected();
    (result.depth > 0 || result.score.is_proved())
        .then(|| if game.to_move() == PlayerId::FIRST { expected } else { 1.0 - expected })
}
