//! How the built-in strategies play an opening rule: by search, or by a look at the lines.

use std::cmp::Reverse;

use super::rng::{MoveRng, game_over};
use crate::domain::{
    Action, Budget, Cell, ColourChoice, Decision, Game, MoveStrategy, OpeningStep, PlayerId, Rules,
    StrategyError,
};
use crate::engine::Analysis;
use crate::engine::swap2::{Swap2Choice, Swap2Search};
use crate::engine::tactics::lines::lines_at;

/// Stones that were decided on together, and are asked for one at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlannedStones {
    rules: Rules,
    /// The game's moves up to the last planned stone.
    moves: Vec<Cell>,
    /// How many of them had been played when the plan was made.
    start: usize,
}

impl PlannedStones {
    /// A plan to play `stones` next in `game`.
    pub(crate) fn new(game: &Game, stones: &[Cell]) -> Self {
        let (rules, start) = (game.rules(), game.moves().len());
        Self { rules, moves: [game.moves(), stones].concat(), start }
    }

    /// The next stone, if `game` has followed the plan so far.
    pub(crate) fn next(&self, game: &Game) -> Option<Decision> {
        let played = game.moves();
        let applies = game.rules() == self.rules && game.setup().is_empty();
        let rest =
            self.moves.strip_prefix(played).filter(|_| applies && played.len() >= self.start);
        rest?.first().copied().map(Decision::new)
    }
}

/// Plays an opening with the engine: it places even stones, and takes the better colour.
#[derive(Debug, Default)]
pub(super) struct SearchedOpening {
    rng: MoveRng,
    plan: PlannedStones,
}

impl SearchedOpening {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: MoveRng::new(seed), plan: PlannedStones::default() }
    }

    pub(super) fn play(
        &mut self,
        analysis: &mut Analysis,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        if game.is_over() {
            return Err(game_over());
        }
        let search = Swap2Search::new(analysis, game, self.rng.generator(), budget);
        match step {
            OpeningStep::Place { left } => {
                // An empty board always gets new stones, so that openings vary within one seed too.
                if game.moves().is_empty() || self.plan.next(game).is_none() {
                    self.plan = PlannedStones::new(game, &search.even_stones(left.max(1)));
                }
                self.plan.next(game).map(Action::Move).ok_or_else(game_over)
            }
            OpeningStep::Choose { choices, .. } => {
                Ok(Action::Choice(match search.choose(choices.contains(&ColourChoice::More)) {
                    Swap2Choice::Take(player) => colour_of(player),
                    Swap2Choice::Add(stones) => {
                        self.plan = PlannedStones::new(game, &stones);
                        ColourChoice::More
                    }
                }))
            }
        }
    }
}

/// Plays an opening without a search. The stones are the strategy's usual moves.
pub(super) fn play_by_lines(
    strategy: &mut impl MoveStrategy,
    game: &Game,
    step: OpeningStep,
    budget: &Budget,
) -> Result<Action, StrategyError> {
    match step {
        OpeningStep::Place { .. } => strategy.choose(game, budget).map(Action::Move),
        OpeningStep::Choose { .. } => Ok(colour_with_better_lines(game).into()),
    }
}

/// The colour that has the most valuable empty cell, by the lines through it. In a tie it is the
/// colour to move.
fn colour_with_better_lines(game: &Game) -> ColourChoice {
    let best_value = |player: PlayerId| {
        let value = |&cell: &Cell| {
            let own_lines = lines_at(game, cell).filter(|&(owner, ..)| owner == player);
            own_lines.map(|(.., lines)| lines.value).sum::<u64>()
        };
        game.free_cells().iter().map(value).max()
    };
    let best = game.turn_order().min_by_key(|&player| Reverse(best_value(player)));
    colour_of(best.unwrap_or(game.to_move()))
}

fn colour_of(player: PlayerId) -> ColourChoice {
    if player == PlayerId::FIRST { ColourChoice::Black } else { ColourChoice::White }
}
