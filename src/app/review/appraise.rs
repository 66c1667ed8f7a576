//! Compares each move of a game with the best move that the engine finds, and marks it.

use std::mem;

use super::{HOPELESS_SCORE, Mark, ReviewBudget, ScoredLine};
use crate::app::analyse::max_plies;
use crate::domain::{Budget, Cell, Distance, Game, Outlook};
use crate::engine::wins::WinTracker;

/// A move that lowers the score by at least this many points is a slip.
const SLIP_DROP: u8 = 15;
/// A move that lowers the score by at least this many points is a blunder.
const BLUNDER_DROP: u8 = 35;
/// A position with at least this score is playable: a move that loses it by force is a blunder.
const PLAYABLE_SCORE: u8 = 15;

/// How many of the engine's best moves are considered in place of a suspected mistake.
const ALTERNATIVES: usize = 3;
/// An unproved move is searched again, on this multiple of the budget, before it is blamed for
/// passing up a proved result.
const RECHECK_FACTOR: u32 = 2;
/// Replaces [`RECHECK_FACTOR`] for a move that scores at least [`NEARLY_WON_SCORE`], since a longer
/// search will probably prove that it wins too.
const NEARLY_WON_RECHECK_FACTOR: u32 = 10;
const NEARLY_WON_SCORE: u8 = 90;
/// The value of a position that the budget left unsearched, and that has no win in one.
const UNSEARCHED: Outlook = Outlook::Estimate(50);

/// What a review needs of an engine. Called as `engine(game, count, budget)`, it returns the best
/// `count` lines of an unfinished game, the best first, and the nodes that it visited. Tests pass in
/// a scripted one.
pub(super) trait Engine: FnMut(&Game, usize, &Budget) -> (Vec<ScoredLine>, u64) {}

impl<F: FnMut(&Game, usize, &Budget) -> (Vec<ScoredLine>, u64)> Engine for F {}

/// Appraises each move of `game`, and after each calls `progress` with the number that are done.
/// Returns `None` if the budget's stop flag is raised.
pub(super) fn appraise(
    game: &Game,
    engine: impl Engine,
    budget: ReviewBudget,
    mut progress: impl FnMut(usize),
) -> Option<Vec<Appraisal>> {
    if game.player_count() > 2 {
        return appraise_immediate_wins(game, &budget, progress);
    }
    let mut appraiser = Appraiser {
        game: game.clone(),
        wins: WinTracker::default(),
        engine,
        budget,
        skipped_search: false,
    };
    // This keeps every move but takes back a resignation, which says nothing about the position.
    appraiser.game.rewind(game.moves().len());

    // Work backwards: a position's best line gives the value of the move that led to it.
    let mut appraisals = Vec::with_capacity(game.moves().len());
    let mut best_reply: Option<ScoredLine> = None;
    while let Some(cell) = appraiser.wins.undo(&mut appraiser.game) {
        if appraiser.budget.is_stopped() {
            return None;
        }
        let played = match best_reply {
            Some(reply) => reply.preceded_by(cell),
            None => appraiser.search_move(cell, 1)?,
        };
        let (played, best) = appraiser.compare_with_best(played)?;
        let better = (best.cell() != cell && best.beats(&played)).then(|| best.clone());
        let is_unsearched = mem::take(&mut appraiser.skipped_search);
        appraisals.push(Appraisal { played: Some(played), better, is_unsearched });
        best_reply = Some(best);
        progress(appraisals.len());
    }
    appraisals.reverse();
    Some(appraisals)
}

/// Appraises a game of three or more players. Such a game has no one best play, so only a win in
/// one move can be proved.
fn appraise_immediate_wins(
    game: &Game,
    budget: &ReviewBudget,
    mut progress: impl FnMut(usize),
) -> Option<Vec<Appraisal>> {
    let winning_line = |cell| ScoredLine::new(cell, Outlook::Win(Distance::Exactly(1)), &[]);
    let mut position = game.clone();
    position.rewind(0);
    let mut wins = WinTracker::default();
    let mut appraisals = Vec::with_capacity(game.moves().len());
    for &cell in game.moves() {
        if budget.is_stopped() {
            return None;
        }
        let mover = position.to_move();
        let available_win = wins.cells(&position, mover).next();
        let (played, better) = if position.would_win(cell, mover) {
            (Some(winning_line(cell)), None)
        } else {
            (None, available_win.map(winning_line))
        };
        if position.play(cell).is_err() {
            break;
        }
        appraisals.push(Appraisal { played, better, is_unsearched: false });
        progress(appraisals.len());
    }
    Some(appraisals)
}

/// The move that was played, and a better one if there is any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Appraisal {
    /// Among three or more players, only a winning move has a line.
    pub(super) played: Option<ScoredLine>,
    pub(super) better: Option<ScoredLine>,
    /// Whether the budget did not cover a search that this move needed.
    pub(super) is_unsearched: bool,
}

impl Appraisal {
    /// The mark that the move deserves. `docs/analysis.md` gives these rules in words.
    pub(super) fn mark(&self) -> Option<Mark> {
        let better = self.better.as_ref()?;
        // A missed win among three or more players.
        let Some(played) = &self.played else { return Some(Mark::Blunder) };
        match self.score_drop() {
            0 => None,
            _ if better.wins() => Some(Mark::Blunder),
            // A proved loss scores 0, so here the drop equals the better move's score.
            PLAYABLE_SCORE.. if played.loses() => Some(Mark::Blunder),
            HOPELESS_SCORE.. if played.loses() => Some(Mark::Slip),
            BLUNDER_DROP.. => Some(Mark::Blunder),
            SLIP_DROP.. => Some(Mark::Slip),
            _ => None,
        }
    }

    /// `better.score() - played.score()`, or 0 if either is absent.
    pub(super) fn score_drop(&self) -> u8 {
        match (&self.better, &self.played) {
            (Some(better), Some(played)) => better.score().saturating_sub(played.score()),
            _ => 0,
        }
    }

    /// The score of the best move that was found.
    pub(super) fn best_score(&self) -> Option<u8> {
        self.better.as_ref().or(self.played.as_ref()).map(ScoredLine::score)
    }

    /// Whether neither move's value is an estimate.
    pub(super) fn is_proved(&self) -> bool {
        self.played.iter().chain(&self.better).all(ScoredLine::is_proved)
    }
}

/// Runs the searches for one move after another. A method that searches returns `None` once the
/// stop flag is raised.
struct Appraiser<E> {
    /// The position before the move that is being appraised.
    game: Game,
    wins: WinTracker,
    engine: E,
    budget: ReviewBudget,
    /// Whether a search for the current move was left out for lack of budget.
    skipped_search: bool,
}

impl<E: Engine> Appraiser<E> {
    /// Searches the position, and returns `(played, best)`. `played` comes back with any proof that
    /// the search adds to it. `best` is the position's best line.
    fn compare_with_best(&mut self, played: ScoredLine) -> Option<(ScoredLine, ScoredLine)> {
        let opponent = self.game.mover_of(self.game.moves().len() + 1);
        if self.game.would_win(played.cell(), opponent) && self.winning_move().is_none() {
            return Some((played.clone(), played));
        }
        let Some(engine_choice) = self.best_lines(1, 1)?.into_iter().next() else {
            let best = if played.wins() {
                played.as_best_known()
            } else {
                played.with_outlook(UNSEARCHED)
            };
            return Some((played, best));
        };
        if !engine_choice.is_proved() {
            let best = self.best_of_unproved_position(&played, engine_choice)?;
            return Some((played, best.as_best_known()));
        }
        let played = self.try_to_prove(played, &engine_choice)?;
        let played_is_best = played.wins() && played.beats(&engine_choice);
        let best = if played_is_best { played.as_best_known() } else { engine_choice };
        Some((played, best))
    }

    /// Returns `played` with a proved value if it can get one, given that `best` is proved.
    fn try_to_prove(&mut self, played: ScoredLine, best: &ScoredLine) -> Option<ScoredLine> {
        if played.is_proved() {
            return Some(played);
        }
        if best.cell() == played.cell() {
            return Some(best.clone());
        }
        if best.loses() {
            // If the best move loses then every move does, and none holds out longer.
            let distance = max_plies(best.outlook()).map_or(Distance::Unknown, Distance::AtMost);
            return Some(played.with_outlook(Outlook::Loss(distance)));
        }
        let is_nearly_won = played.score() >= NEARLY_WON_SCORE;
        let factor = if is_nearly_won { NEARLY_WON_RECHECK_FACTOR } else { RECHECK_FACTOR };
        let rechecked = self.search_move(played.cell(), factor)?;
        Some(if rechecked.is_proved() { rechecked } else { played })
    }

    /// The best line of a position that the engine did not prove.
    ///
    /// The value of `played` draws on the rest of the game, so it looks further ahead than
    /// `engine_choice` does. For a fair comparison, a move that seems much better than `played` is
    /// first played and searched on a budget of its own.
    fn best_of_unproved_position(
        &mut self,
        played: &ScoredLine,
        engine_choice: ScoredLine,
    ) -> Option<ScoredLine> {
        let is_much_better = |line: &ScoredLine| {
            line.score() >= played.score() + SLIP_DROP || (played.loses() && !line.loses())
        };
        if !is_much_better(&engine_choice) {
            let is_better = engine_choice.cell() != played.cell() && engine_choice.beats(played);
            return Some(if is_better { engine_choice } else { played.clone() });
        }

        // Check the engine's choice first. Only if it fails, ask the engine for more moves.
        let mut best = played.clone();
        let mut searched = vec![played.cell()];
        let mut candidates = vec![engine_choice];
        for is_second_pass in [false, true] {
            if is_second_pass {
                candidates = self.best_lines(ALTERNATIVES, 1)?;
            }
            for candidate in &candidates {
                if !is_much_better(candidate) || searched.contains(&candidate.cell()) {
                    continue;
                }
                searched.push(candidate.cell());
                let line = self.search_move(candidate.cell(), 1)?;
                if is_much_better(&line) {
                    return Some(line);
                } else if line.beats(&best) {
                    best = line;
                }
            }
        }
        Some(best)
    }

    /// A move that wins at once.
    fn winning_move(&mut self) -> Option<Cell> {
        self.wins.cells(&self.game, self.game.to_move()).next()
    }

    /// A legal move that blocks a win in one by the opponent. There is none if the player to move
    /// can win at once, since then no block is needed.
    fn forced_block(&mut self) -> Option<Cell> {
        self.wins.urgent_move(&self.game).filter(|_| self.winning_move().is_none())
    }

    /// Values the move `cell` by searching the position after it, on `factor` times the usual
    /// budget. Forced blocks are played first, because the engine hardly searches a position in
    /// which its move is forced.
    fn search_move(&mut self, cell: Cell, factor: u32) -> Option<ScoredLine> {
        self.game.play(cell).ok()?;
        let line = if let Some(result) = Outlook::at_the_end(&self.game) {
            ScoredLine::new(cell, result.one_ply_earlier(), &[])
        } else if let Some(block) = self.forced_block() {
            self.search_move(block, factor)?.preceded_by(cell)
        } else if let Some(reply) = self.best_lines(1, factor)?.first() {
            reply.preceded_by(cell)
        } else {
            ScoredLine::new(cell, UNSEARCHED, &[])
        };
        self.wins.undo(&mut self.game);
        Some(line)
    }

    /// The engine's best `count` lines, on `factor` times the usual budget. If the budget does not
    /// cover a search, there is a line only for a win in one or a forced block.
    fn best_lines(&mut self, count: usize, factor: u32) -> Option<Vec<ScoredLine>> {
        let Some(budget) = self.budget.for_search(&self.game, factor) else {
            self.skipped_search = true;
            return match self.wins.urgent_move(&self.game) {
                Some(cell) => Some(vec![self.search_move(cell, factor)?]),
                None => Some(Vec::new()),
            };
        };
        let (lines, nodes) = (self.engine)(&self.game, count, &budget);
        self.budget.charge(&self.game, nodes);
        (!self.budget.is_stopped()).then_some(lines)
    }
}
