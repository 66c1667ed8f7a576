//! Tells a player how a game went, where it turned, and what would have been better.

mod appraise;
pub(crate) mod line;
#[cfg(test)]
mod tests;

use self::appraise::appraise;
use self::line::ScoredLine;
// SHIM: app::review::review_command -> adapters::analysis::review_command
pub(crate) use crate::adapters::analysis::review_command;
use crate::adapters::view::tactics::what_it_does;
use crate::domain::{Budget, Cell, Game, PlayerId, SessionState};
use crate::engine::Analysis;

/// A game, and what the engine makes of each move.
#[derive(Debug)]
pub struct Review<'a> {
    pub(crate) state: &'a SessionState,
    pub(crate) moves: Vec<ReviewedMove>,
    pub(crate) turn: Option<TurningPoint>,
}

#[derive(Debug)]
pub(crate) struct ReviewedMove {
    pub(crate) cell: Cell,
    pub(crate) player: PlayerId,
    pub(crate) mark: Option<Mark>,
    pub(crate) appraisal: Appraisal,
    /// What it does, in the game's own terms.
    pub(crate) does: Option<String>,
    /// What the better move would have done.
    pub(crate) better_does: Option<String>,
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
        analysis.analyse(game, count, budget).iter().flatten().filter_map(ScoredLine::of).collect()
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
            let judged =
                ReviewedMove { cell, player, mark, does: does(cell), better_does, appraisal };
            game.play(cell).ok().map(|()| judged)
        });
        Self { state, moves: judged.collect(), turn }
    }

    /// The first player's expected score after each move, in percent. It is empty unless two play.
    pub(crate) fn course(&self) -> Vec<u8> {
        let scores = self.moves.iter().filter(|_| self.is_scored()).filter_map(|moved| {
            let score = moved.appraisal.played.as_ref()?.percent();
            Some(if moved.player == PlayerId::FIRST { score } else { 100 - score })
        });
        scores.collect()
    }

    pub(crate) fn is_scored(&self) -> bool {
        self.state.game().player_count() == 2
    }
}

impl ReviewedMove {
    /// The better move's line, if this one is marked.
    pub(crate) fn remedy(&self) -> Option<&ScoredLine> {
        self.mark.and(self.appraisal.better.as_ref())
    }
}

/// The fall in the expected score, in percent, from which a move is a slip.
pub(crate) const SLIP: u8 = 15;
/// The fall from which it is a blunder.
const BLUNDER: u8 = 35;
/// The expected score from which a position seems playable.
const PLAYABLE: u8 = 15;
/// The expected score below which there seems to be nothing left to lose.
pub(crate) const HOPELESS: u8 = 5;
/// The expected score from which a player is still in the game.
pub(crate) const IN_THE_GAME: u8 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Slip,
    Blunder,
}

impl Mark {
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Slip => "?",
            Self::Blunder => "??",
        }
    }
}

/// A move beside the best that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Appraisal {
    /// Absent among three or more players, where there is no one best play.
    pub(crate) played: Option<ScoredLine>,
    /// Another move, if one beats it.
    pub(crate) better: Option<ScoredLine>,
}

impl Appraisal {
    /// What the move gave away of the expected score, in percent.
    pub(crate) fn fall(&self) -> u8 {
        let both = self.better.as_ref().zip(self.played.as_ref());
        both.map_or(0, |(better, played)| better.percent().saturating_sub(played.percent()))
    }

    /// The expected score that was to be had, in percent.
    pub(crate) fn on_offer(&self) -> Option<u8> {
        self.better.as_ref().or(self.played.as_ref()).map(ScoredLine::percent)
    }

    /// Whether the move and the better one both have proved values.
    pub(crate) fn is_proved(&self) -> bool {
        [&self.played, &self.better].into_iter().flatten().all(ScoredLine::is_proved)
    }

    pub(crate) fn mark(&self) -> Option<Mark> {
        let better = self.better.as_ref()?;
        let Some(played) = &self.played else { return Some(Mark::Blunder) };
        match self.fall() {
            0 => None,
            _ if better.wins() => Some(Mark::Blunder),
            PLAYABLE.. if played.loses() => Some(Mark::Blunder),
            HOPELESS.. if played.loses() => Some(Mark::Slip),
            BLUNDER.. => Some(Mark::Blunder),
            SLIP.. => Some(Mark::Slip),
            _ => None,
        }
    }
}

/// The move on which a game turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurningPoint {
    /// Counted from 0.
    pub(crate) index: usize,
    pub(crate) kind: TurningPointKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurningPointKind {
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
pub(crate) fn turning_point(game: &Game, appraisals: &[Appraisal]) -> Option<TurningPoint> {
    let worst = |indices: &[usize]| {
        let faults = indices.iter().copied().filter(|&index| appraisals[index].fall() > 0);
        faults.rev().max_by_key(|&index| appraisals[index].fall())
    };
    let Some(loser) = loser(game, appraisals) else {
        let marked = (0..appraisals.len()).filter(|&index| appraisals[index].mark().is_some());
        let index = worst(&marked.collect::<Vec<_>>())?;
        return Some(TurningPoint { index, kind: TurningPointKind::Swing });
    };
    let own: Vec<usize> = (0..appraisals.len()).filter(|&n| game.mover_of(n) == loser).collect();
    let last_chance = own.iter().rposition(|&n| appraisals[n].on_offer() >= Some(IN_THE_GAME));
    let index = worst(&own[last_chance.unwrap_or(0)..])?;
    let appraisal = &appraisals[index];
    let was_fatal = appraisal.played.as_ref()?.percent() < HOPELESS;
    let kind = match appraisal.mark() {
        Some(Mark::Blunder) if appraisal.is_proved() => TurningPointKind::Lost,
        Some(Mark::Blunder) => TurningPointKind::SeemsLost,
        Some(Mark::Slip) if was_fatal => TurningPointKind::SeemsLost,
        Some(Mark::Slip) | None => TurningPointKind::Slid,
    };
    Some(TurningPoint { index, kind })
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
