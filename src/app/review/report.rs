//! A game with every move judged.

use super::appraise::appraise;
use super::judge::{Appraisal, Mark};
use super::line::Line;
use super::turn::{Turn, turning_point};
use crate::adapters::view::tactics::what_it_does;
use crate::domain::{Budget, Cell, Game, PlayerId, SessionState};
use crate::engine::Analysis;

/// A game, and what the engine makes of each move.
#[derive(Debug)]
pub struct Review<'a> {
    pub(super) state: &'a SessionState,
    pub(super) moves: Vec<Move>,
    pub(super) turn: Option<Turn>,
}

#[derive(Debug)]
pub(super) struct Move {
    pub(super) cell: Cell,
    pub(super) player: PlayerId,
    pub(super) mark: Option<Mark>,
    pub(super) appraisal: Appraisal,
    /// What it does, in the game's own terms.
    pub(super) does: Option<String>,
    /// What the better move would have done.
    pub(super) better_does: Option<String>,
}

/// Reviews the game so far. Each position gets the whole budget, and one that holds a fault gets
/// it a few times more. `progress` is called after each. It is `None` if the stop flag is raised.
pub fn review<'a>(
    state: &'a SessionState,
    budget: &Budget,
    seed: u64,
    progress: impl FnMut(),
) -> Option<Review<'a>> {
    let mut analysis = Analysis::new();
    analysis.reset(seed);
    let engine = |game: &Game, count, budget: &Budget| {
        analysis.analyse(game, count, budget).iter().flatten().filter_map(Line::of).collect()
    };
    Some(Review::new(state, appraise(state.game(), engine, budget, progress)?))
}

impl<'a> Review<'a> {
    fn new(state: &'a SessionState, appraisals: Vec<Appraisal>) -> Self {
        let turn = turning_point(state.game(), &appraisals);
        let mut game = state.game().clone();
        game.rewind(0);
        let judged = state.game().moves().iter().zip(appraisals).map_while(|(&cell, appraisal)| {
            let is_turn = turn.is_some_and(|turn| turn.index == game.moves().len());
            let (player, mark) =
                (game.to_move(), appraisal.mark().or(is_turn.then_some(Mark::Slip)));
            let mut does = |cell| what_it_does(&mut game, cell, state);
            let better_does = appraisal.better.as_ref().and_then(|better| does(better.cell()));
            let judged = Move { cell, player, mark, does: does(cell), better_does, appraisal };
            game.play(cell).ok().map(|()| judged)
        });
        Self { state, moves: judged.collect(), turn }
    }

    /// The first player's expected score after each move, in percent. It is empty unless two play.
    pub(super) fn course(&self) -> Vec<u8> {
        let scores = self.moves.iter().filter(|_| self.is_scored()).filter_map(|moved| {
            let score = moved.appraisal.played.as_ref()?.percent();
            Some(if moved.player == PlayerId::FIRST { score } else { 100 - score })
        });
        scores.collect()
    }

    pub(super) fn is_scored(&self) -> bool {
        self.state.game().player_count() == 2
    }
}

impl Move {
    /// The better move's line, if this one is marked.
    pub(super) fn remedy(&self) -> Option<&Line> {
        self.mark.and(self.appraisal.better.as_ref())
    }
}
