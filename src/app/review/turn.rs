//! Finds the move to learn from.

use super::judge::{Appraisal, HOPELESS, IN_THE_GAME, Mark};
use crate::domain::{Game, PlayerId};

/// The move on which a game turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    /// Counted from 0.
    pub(super) index: usize,
    pub(super) kind: TurnKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnKind {
    /// The move is proved to lose a game that could be held.
    Lost,
    /// The same, in part by estimates.
    SeemsLost,
    /// The loser's worst, where no one move lost.
    Slid,
    /// The worst move of a game that nobody lost on the board.
    Swing,
}

/// The loser's worst move since last being in the game, or else the worst of anyone's.
pub(super) fn turning_point(game: &Game, appraisals: &[Appraisal]) -> Option<Turn> {
    let worst = |indices: &[usize]| {
        let faults = indices.iter().copied().filter(|&index| appraisals[index].fall() > 0);
        faults.rev().max_by_key(|&index| appraisals[index].fall())
    };
    let Some(loser) = loser(game, appraisals) else {
        let marked = (0..appraisals.len()).filter(|&index| appraisals[index].mark().is_some());
        let index = worst(&marked.collect::<Vec<_>>())?;
        return Some(Turn { index, kind: TurnKind::Swing });
    };
    let own: Vec<usize> = (0..appraisals.len()).filter(|&n| game.mover_of(n) == loser).collect();
    let last_chance = own.iter().rposition(|&n| appraisals[n].on_offer() >= Some(IN_THE_GAME));
    let index = worst(&own[last_chance.unwrap_or(0)..])?;
    let appraisal = &appraisals[index];
    let was_fatal = appraisal.played.as_ref()?.percent() < HOPELESS;
    let kind = match appraisal.mark() {
        Some(Mark::Blunder) if appraisal.is_proved() => TurnKind::Lost,
        Some(Mark::Blunder) => TurnKind::SeemsLost,
        Some(Mark::Slip) if was_fatal => TurnKind::SeemsLost,
        Some(Mark::Slip) | None => TurnKind::Slid,
    };
    Some(Turn { index, kind })
}

/// Who has lost on the board: by a line, by a proof, or by giving up a bad position.
fn loser(game: &Game, appraisals: &[Appraisal]) -> Option<PlayerId> {
    let last = appraisals.last()?.played.as_ref().filter(|_| game.player_count() == 2)?;
    let (mover, other) = (game.mover_of(appraisals.len() - 1), game.to_move());
    let (behind, score) = match last.percent() {
        score @ ..50 => (mover, score),
        score => (other, 100 - score),
    };
    let has_lost = match game.winner() {
        Some(winner) => winner != behind && score < IN_THE_GAME,
        None => score == 0 && !game.is_over(),
    };
    has_lost.then_some(behind)
}
