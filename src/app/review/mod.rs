//! The review of a game: a score and a mark for each move, the better moves, and the turning point.
//!
//! A score is a player's expected score in percent: 100 for a win, 50 for a draw and 0 for a loss.
//! `appraise.rs` compares each move with the engine's best. `budget.rs` says what each search may
//! spend. This file collects the results.

mod appraise;
mod budget;
mod line;
#[cfg(test)]
mod tests;

use self::appraise::{Appraisal, appraise};
pub(crate) use self::budget::ReviewBudget;
pub use self::line::ScoredLine;
use crate::domain::{Budget, Cell, Game, PlayerId, SessionState};
use crate::engine::Analysis;
use crate::engine::limits::SearchLimits;
use crate::engine::tactics::Tactic;

/// A player whose score is below this has all but lost.
pub(crate) const HOPELESS_SCORE: u8 = 5;
/// A player whose score is at least this is still in the game.
pub(crate) const COMPETITIVE_SCORE: u8 = 35;

/// What the engine makes of each move of a game.
///
/// ```
/// use noughts::review::{Mark, Review};
/// use noughts::{Budget, Cell, Game, Outlook, Rules};
///
/// let mut game = Game::new(Rules::default());
/// game.play(Cell::new(1, 1))?;
/// game.play(Cell::new(1, 2))?;
/// let progress = |done| assert!(done <= game.moves().len());
/// let review = Review::of(&game, &Budget::default(), 1, progress).ok_or("stopped")?;
///
/// let turning_point = review.turning_point().ok_or("no mistake")?;
/// let mistake = &review.moves()[turning_point.index];
/// assert_eq!((mistake.cell(), mistake.mark()), (Cell::new(1, 2), Some(Mark::Blunder)));
/// let better = mistake.better().ok_or("no better move")?;
/// assert_eq!((better.cell(), better.outlook()), (Cell::new(2, 2), Outlook::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    moves: Vec<ReviewedMove>,
    turning_point: Option<TurningPoint>,
    is_scored: bool,
    unsearched_count: usize,
}

impl Review {
    /// Reviews the moves of `game`. Returns `None` if the budget's stop flag is raised before that
    /// is done.
    ///
    /// Each position gets the whole of `budget`. Where a move looks like a mistake, its position
    /// gets the budget a few times more. `seed` decides among equal moves.
    ///
    /// After each move, `progress` is called with the number of moves that are done. It may raise
    /// the stop flag, which is how a program with one thread stops a review.
    pub fn of(
        game: &Game,
        budget: &Budget,
        seed: u64,
        progress: impl FnMut(usize),
    ) -> Option<Self> {
        Self::within(game, ReviewBudget::per_position(budget), seed, progress)
    }

    /// As [`of`](Self::of), on a budget that the positions may have to share.
    pub(crate) fn within(
        game: &Game,
        budget: ReviewBudget,
        seed: u64,
        progress: impl FnMut(usize),
    ) -> Option<Self> {
        let mut analysis = Analysis::new();
        analysis.reset(seed);
        let engine = |position: &Game, count, budget: &Budget| {
            let mut limits = SearchLimits::start(budget);
            let variations =
                analysis.analyse_within(position, count, budget, &mut limits).unwrap_or_default();
            (variations.iter().filter_map(ScoredLine::from_variation).collect(), limits.nodes())
        };
        Some(Self::new(game, appraise(game, engine, budget, progress)?))
    }

    fn new(game: &Game, appraisals: Vec<Appraisal>) -> Self {
        let unsearched_count =
            appraisals.iter().filter(|appraisal| appraisal.is_unsearched).count();
        let turning_point = TurningPoint::find(game, &appraisals);
        let mut position = game.clone();
        position.rewind(0);
        let mut moves = Vec::with_capacity(appraisals.len());
        for (index, (&cell, appraisal)) in game.moves().iter().zip(appraisals).enumerate() {
            // The turning point is always marked, even if it gave away less than a slip does.
            let is_turning_point = turning_point.is_some_and(|point| point.index == index);
            let mark = appraisal.mark().or(is_turning_point.then_some(Mark::Slip));
            let Appraisal { played, better, .. } = appraisal;
            let player = position.to_move();
            let tactic = Tactic::of(&mut position, cell);
            let better_tactic =
                better.as_ref().and_then(|line| Tactic::of(&mut position, line.cell()));
            if position.play(cell).is_err() {
                break;
            }
            moves.push(ReviewedMove { cell, player, mark, played, tactic, better, better_tactic });
        }
        Self { moves, turning_point, is_scored: game.player_count() == 2, unsearched_count }
    }

    /// The same review of the game in `state`, with no mark on the stones of its
    /// [opening](crate::OpeningRule). They were not placed to win, nor always by their colour's player.
    #[must_use]
    pub fn with_opening(self, state: &SessionState) -> Self {
        let Some(opening) = state.opening() else { return self };
        let appraisals = self.moves.into_iter().enumerate().map(|(index, reviewed)| Appraisal {
            played: reviewed.played,
            better: reviewed.better.filter(|_| opening.placer(index).is_none()),
            is_unsearched: false,
        });
        Self {
            unsearched_count: self.unsearched_count,
            ..Self::new(state.game(), appraisals.collect())
        }
    }

    /// The game's moves, in the order in which they were played.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// The move to learn from, if any move gave enough away.
    pub fn turning_point(&self) -> Option<TurningPoint> {
        self.turning_point
    }

    /// Whether the moves have scores. They have only in a game of two players.
    pub(crate) fn is_scored(&self) -> bool {
        self.is_scored
    }

    /// The number of moves for which the budget did not cover a search.
    pub(crate) fn unsearched_count(&self) -> usize {
        self.unsearched_count
    }

    /// The first player's score after each move. It is empty if the moves have no scores.
    pub(crate) fn first_player_scores(&self) -> Vec<u8> {
        if !self.is_scored {
            return Vec::new();
        }
        let scores = self.moves.iter().filter_map(|reviewed| {
            let score = reviewed.played.as_ref()?.score();
            Some(if reviewed.player == PlayerId::FIRST { score } else { 100 - score })
        });
        scores.collect()
    }

    /// How many of this player's moves have this mark.
    pub(crate) fn count_marks(&self, player: PlayerId, mark: Mark) -> usize {
        let own_moves = self.moves.iter().filter(|reviewed| reviewed.player == player);
        own_moves.filter(|reviewed| reviewed.mark == Some(mark)).count()
    }
}

/// One move of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    pub(crate) cell: Cell,
    pub(crate) player: PlayerId,
    pub(crate) mark: Option<Mark>,
    pub(crate) played: Option<ScoredLine>,
    pub(crate) tactic: Option<Tactic>,
    pub(crate) better: Option<ScoredLine>,
    pub(crate) better_tactic: Option<Tactic>,
}

impl ReviewedMove {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Who made it.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// How bad it is, if it is a mistake.
    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// The move's outlook, and the line that starts with it. Among three or more players, only a
    /// winning move has one.
    pub fn played(&self) -> Option<&ScoredLine> {
        self.played.as_ref()
    }

    /// A move that beats this one, by however little, with its outlook and its line. A move with a
    /// [`mark`](Self::mark) always has one.
    pub fn better(&self) -> Option<&ScoredLine> {
        self.better.as_ref()
    }

    /// What the move does on the board.
    pub fn tactic(&self) -> Option<Tactic> {
        self.tactic
    }

    /// What the [`better`](Self::better) move would have done on the board.
    pub fn better_tactic(&self) -> Option<Tactic> {
        self.better_tactic
    }

    /// The better line, if this move is marked. A smaller difference is not worth advice.
    pub(crate) fn advised_line(&self) -> Option<&ScoredLine> {
        self.mark.and(self.better.as_ref())
    }

    /// Whether neither this move's value nor the better move's is an estimate.
    pub(crate) fn is_proved(&self) -> bool {
        self.played.iter().chain(&self.better).all(ScoredLine::is_proved)
    }
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A mistake, written `?`.
    Slip,
    /// A serious mistake, written `??`.
    Blunder,
}

/// The move on which a game turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The move's index in [`Review::moves`].
    pub index: usize,
    /// Why it is that move.
    pub kind: TurningPointKind,
}

/// Why a move is the turning point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TurningPointKind {
    /// The move is proved to lose a game that could have been held.
    ProvedLoss,
    /// The move seems to lose such a game, but that rests partly on estimates.
    LikelyLoss,
    /// No single move lost the game, and this is the loser's worst.
    GradualLoss,
    /// Nobody lost on the board, and this is the worst move by either player.
    LargestSwing,
}

impl TurningPoint {
    /// Finds the loser's worst move since the last time that the loser could have reached
    /// [`COMPETITIVE_SCORE`]. If there is no loser, it finds the worst marked move of the game.
    fn find(game: &Game, appraisals: &[Appraisal]) -> Option<Self> {
        let indices = 0..appraisals.len();
        let Some(loser) = loser(game, appraisals) else {
            let marked: Vec<usize> = indices.filter(|&i| appraisals[i].mark().is_some()).collect();
            let index = worst_move(&marked, appraisals)?;
            return Some(Self { index, kind: TurningPointKind::LargestSwing });
        };
        let losers_moves: Vec<usize> = indices.filter(|&i| game.mover_of(i) == loser).collect();
        let had_a_chance =
            |&i: &usize| appraisals[i].best_score().is_some_and(|score| score >= COMPETITIVE_SCORE);
        let last_chance = losers_moves.iter().rposition(had_a_chance).unwrap_or(0);
        let index = worst_move(&losers_moves[last_chance..], appraisals)?;

        let appraisal = &appraisals[index];
        let is_hopeless = appraisal.played.as_ref()?.score() < HOPELESS_SCORE;
        let kind = match appraisal.mark() {
            Some(Mark::Blunder) if appraisal.is_proved() => TurningPointKind::ProvedLoss,
            Some(Mark::Blunder) => TurningPointKind::LikelyLoss,
            Some(Mark::Slip) | None if is_hopeless => TurningPointKind::LikelyLoss,
            Some(Mark::Slip) | None => TurningPointKind::GradualLoss,
        };
        Some(Self { index, kind })
    }
}

/// Of the moves at `indices`, the one that gave away most. The earliest wins a tie.
fn worst_move(indices: &[usize], appraisals: &[Appraisal]) -> Option<usize> {
    let mistakes = indices.iter().copied().filter(|&index| appraisals[index].score_drop() > 0);
    // `max_by_key` takes the last of equals.
    mistakes.rev().max_by_key(|&index| appraisals[index].score_drop())
}

/// The player who has lost on the board. That is one who lost the game with a bad score, or whose
/// position in an unfinished game is proved lost. Resigning a sound position does not count.
fn loser(game: &Game, appraisals: &[Appraisal]) -> Option<PlayerId> {
    if game.player_count() != 2 {
        return None;
    }
    let last_score = appraisals.last()?.played.as_ref()?.score();
    let (player_behind, score) = if last_score < 50 {
        (game.mover_of(appraisals.len() - 1), last_score)
    } else {
        (game.to_move(), 100 - last_score)
    };
    let has_lost = match game.winner() {
        Some(winner) => winner != player_behind && score < COMPETITIVE_SCORE,
        None => score == 0 && !game.is_over(),
    };
    has_lost.then_some(player_behind)
}
