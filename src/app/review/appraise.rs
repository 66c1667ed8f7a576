//! Compares each move of a game with the best move that the engine finds, and marks it.

use super::{HOPELESS_SCORE, Mark, ScoredLine};
use crate::app::analyse::max_plies;
use crate::domain::{Budget, Cell, Distance, Game, Outlook};
use crate::engine::wins::{WinTracker, winning_cells};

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

/// What a review needs of an engine. Called as `engine(game, count, budget)`, it returns the best
/// `count` lines of an unfinished game, the best first. Tests pass in a scripted one.
pub(super) trait Engine: FnMut(&Game, usize, &Budget) -> Vec<ScoredLine> {}

impl<F: FnMut(&Game, usize, &Budget) -> Vec<ScoredLine>> Engine for F {}

/// Appraises each move of `game`, and calls `progress` as each is done. Returns `None` if the
/// budget's stop flag is raised.
pub(super) fn appraise(
    game: &Game,
    engine: impl Engine,
    budget: &Budget,
    mut progress: impl FnMut(),
) -> Option<Vec<Appraisal>> {
    if game.player_count() > 2 {
        return Some(appraise_immediate_wins(game));
    }
    let mut appraiser = Appraiser { game: game.clone(), engine, budget };
    // This keeps every move but takes back a resignation, which says nothing about the position.
    appraiser.game.rewind(game.moves().len());

    // Work backwards: a position's best line gives the value of the move that led to it.
    let mut appraisals = Vec::with_capacity(game.moves().len());
    let mut best_reply: Option<ScoredLine> = None;
    while let Some(cell) = appraiser.game.undo() {
        let played = match best_reply {
            Some(reply) => reply.preceded_by(cell),
            None => appraiser.search_move(cell, budget)?,
        };
        let (played, best) = appraiser.compare_with_best(played)?;
        let better = (best.cell() != cell && best.beats(&played)).then(|| best.clone());
        appraisals.push(Appraisal { played: Some(played), better });
        best_reply = Some(best);
        progress();
    }
    appraisals.reverse();
    Some(appraisals)
}

/// Appraises a game of three or more players. Such a game has no one best play, so only a win in
/// one move can be proved.
fn appraise_immediate_wins(game: &Game) -> Vec<Appraisal> {
    let winning_line = |cell| ScoredLine::new(cell, Outlook::Win(Distance::Exactly(1)), &[]);
    let mut position = game.clone();
    position.rewind(0);
    let mut wins = WinTracker::default();
    let mut appraisals = Vec::with_capacity(game.moves().len());
    for &cell in game.moves() {
        let mover = position.to_move();
        let available_win = wins.cells(&position, mover).next();
        let appraisal = if position.would_win(cell, mover) {
            Appraisal { played: Some(winning_line(cell)), better: None }
        } else {
            Appraisal { played: None, better: available_win.map(winning_line) }
        };
        if position.play(cell).is_err() {
            break;
        }
        appraisals.push(appraisal);
    }
    appraisals
}

/// The move that was played, and a better one if there is any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Appraisal {
    /// Among three or more players, only a winning move has a line.
    pub(super) played: Option<ScoredLine>,
    pub(super) better: Option<ScoredLine>,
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
struct Appraiser<'a, E> {
    /// The position before the move that is being appraised.
    game: Game,
    engine: E,
    budget: &'a Budget,
}

impl<E: Engine> Appraiser<'_, E> {
    /// Searches the position, and returns `(played, best)`. `played` comes back with any proof that
    /// the search adds to it. `best` is the position's best line.
    fn compare_with_best(&mut self, played: ScoredLine) -> Option<(ScoredLine, ScoredLine)> {
        if self.forced_blocks().contains(&played.cell()) {
            return Some((played.clone(), played));
        }
        let engine_choice = self.best_lines(1, self.budget)?.into_iter().next()?;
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
        let rechecked = self.search_move(played.cell(), &multiplied(self.budget, factor))?;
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
                candidates = self.best_lines(ALTERNATIVES, self.budget)?;
            }
            for candidate in &candidates {
                if !is_much_better(candidate) || searched.contains(&candidate.cell()) {
                    continue;
                }
                searched.push(candidate.cell());
                let line = self.search_move(candidate.cell(), self.budget)?;
                if is_much_better(&line) {
                    return Some(line);
                } else if line.beats(&best) {
                    best = line;
                }
            }
        }
        Some(best)
    }

    /// The legal moves that block a win in one by the opponent. There are none if the player to
    /// move can win at once, since then no block is needed.
    fn forced_blocks(&self) -> Vec<Cell> {
        let mover = self.game.to_move();
        if winning_cells(&self.game).any(|(_, player)| player == mover) {
            return Vec::new();
        }
        let threats = winning_cells(&self.game).map(|(cell, _)| cell);
        threats.filter(|&cell| self.game.check(cell).is_ok()).collect()
    }

    /// Values the move `cell` by searching the position after it. Forced blocks are played first,
    /// because the engine hardly searches a position in which its move is forced.
    fn search_move(&mut self, cell: Cell, budget: &Budget) -> Option<ScoredLine> {
        self.game.play(cell).ok()?;
        let line = if let Some(result) = Outlook::at_the_end(&self.game) {
            Some(ScoredLine::new(cell, result.one_ply_earlier(), &[]))
        } else {
            let reply = match self.forced_blocks().first() {
                Some(&block) => self.search_move(block, budget),
                None => self.best_lines(1, budget).and_then(|lines| lines.into_iter().next()),
            };
            reply.map(|reply| reply.preceded_by(cell))
        };
        self.game.undo();
        line
    }

    fn best_lines(&mut self, count: usize, budget: &Budget) -> Option<Vec<ScoredLine>> {
        let lines = (self.engine)(&self.game, count, budget);
        (!budget.stop_flag().is_raised()).then_some(lines)
    }
}

/// `budget` with `factor` times its nodes or, if it has no node limit, its time.
fn multiplied(budget: &Budget, factor: u32) -> Budget {
    match budget.nodes() {
        Some(nodes) => budget.clone().with_nodes(nodes.saturating_mul(factor.into())),
        None => budget.clone().with_time(budget.time().saturating_mul(factor)),
    }
}
