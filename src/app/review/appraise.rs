//! Asks the engine about each move of a game.

use super::line::ScoredLine;
use super::{Appraisal, SLIP};
use crate::app::analyse::max_plies;
use crate::domain::{Budget, Cell, Distance, Game, Outlook};
use crate::engine::wins::{Wins, winning_cells};

/// How many moves are tried in place of one that seems to be a fault.
const ALTERNATIVES: usize = 3;
/// A move is searched on so many budgets before it is blamed for passing up a proof.
const SECOND_LOOK: u32 = 2;
/// On so many, if its expected score is so high that a proof of its own is probably near.
const LONG_LOOK: u32 = 10;
const NEARLY_WON: u8 = 90;

/// The best few lines of an unfinished position, the best first.
pub(super) trait Engine: FnMut(&Game, usize, &Budget) -> Vec<ScoredLine> {}

impl<F: FnMut(&Game, usize, &Budget) -> Vec<ScoredLine>> Engine for F {}

/// Appraises each move, calling `progress` after each. It is `None` if the stop flag is raised.
pub(super) fn appraise(
    game: &Game,
    engine: impl Engine,
    budget: &Budget,
    mut progress: impl FnMut(),
) -> Option<Vec<Appraisal>> {
    if game.player_count() > 2 {
        return Some(missed_wins(game));
    }
    let mut appraiser = Appraiser { game: game.clone(), engine, budget };
    // A resignation says nothing about the position.
    appraiser.game.rewind(game.moves().len());

    // Backwards, since what is known of a position is known of the move that led to it.
    let mut appraisals = Vec::with_capacity(game.moves().len());
    let mut next: Option<ScoredLine> = None;
    while let Some(cell) = appraiser.game.undo() {
        let played = match next {
            Some(reply) => reply.after(cell),
            None => appraiser.try_out(cell, budget)?,
        };
        let (played, best) = appraiser.weigh(played)?;
        let better = (best.cell() != cell && best.beats(&played)).then(|| best.clone());
        appraisals.push(Appraisal { played: Some(played), better });
        next = Some(best);
        progress();
    }
    appraisals.reverse();
    Some(appraisals)
}

struct Appraiser<'a, E> {
    /// The position before the move in question.
    game: Game,
    engine: E,
    budget: &'a Budget,
}

impl<E: Engine> Appraiser<'_, E> {
    /// All that can be learnt of the move that was played, and the position's best line.
    fn weigh(&mut self, played: ScoredLine) -> Option<(ScoredLine, ScoredLine)> {
        if self.blocks().contains(&played.cell()) {
            return Some((played.clone(), played));
        }
        let choice = self.lines(1, self.budget)?.into_iter().next()?;
        if !choice.is_proved() {
            let best = self.best_in_hindsight(&played, choice)?;
            return Some((played, best.as_best_known()));
        }
        let played = if played.is_proved() {
            played
        } else if choice.cell() == played.cell() {
            choice.clone()
        } else if choice.loses() {
            let distance = max_plies(choice.outlook).map_or(Distance::Unknown, Distance::AtMost);
            ScoredLine::new(played.cell(), Outlook::Loss(distance), &played.moves()[1..])
        } else {
            let times = if played.percent() >= NEARLY_WON { LONG_LOOK } else { SECOND_LOOK };
            let again = self.try_out(played.cell(), &longer(self.budget, times))?;
            if again.is_proved() { again } else { played }
        };
        let best =
            if played.wins() && played.beats(&choice) { played.as_best_known() } else { choice };
        Some((played, best))
    }

    /// The best line of a position that the engine did not prove. The move that was played has been
    /// seen further than the engine's choice, so any move that would show it up is tried out too.
    fn best_in_hindsight(&mut self, played: &ScoredLine, choice: ScoredLine) -> Option<ScoredLine> {
        let shows_up = |line: &ScoredLine| {
            line.percent() >= played.percent() + SLIP || (played.loses() && !line.loses())
        };
        if !shows_up(&choice) {
            let stands = choice.cell() != played.cell() && choice.beats(played);
            return Some(if stands { choice } else { played.clone() });
        }
        let mut best = played.clone();
        let mut tried = vec![played.cell()];
        let mut candidates = vec![choice];
        for widened in [false, true] {
            if widened {
                candidates = self.lines(ALTERNATIVES, self.budget)?;
            }
            for cell in candidates.iter().filter(|line| shows_up(line)).map(ScoredLine::cell) {
                if tried.contains(&cell) {
                    continue;
                }
                tried.push(cell);
                let line = self.try_out(cell, self.budget)?;
                if shows_up(&line) {
                    return Some(line);
                } else if line.beats(&best) {
                    best = line;
                }
            }
        }
        Some(best)
    }

    /// The moves that stop a win in one, if any other would lose at once.
    fn blocks(&self) -> Vec<Cell> {
        let mover = self.game.to_move();
        if winning_cells(&self.game).any(|(_, player)| player == mover) {
            return Vec::new();
        }
        let threats = winning_cells(&self.game).map(|(cell, _)| cell);
        threats.filter(|&cell| self.game.check(cell).is_ok()).collect()
    }

    /// Where a move leads, by a search of the position after it and after any forced replies, at
    /// which the engine only glances.
    fn try_out(&mut self, cell: Cell, budget: &Budget) -> Option<ScoredLine> {
        self.game.play(cell).ok()?;
        let line = match (Outlook::at_the_end(&self.game), self.blocks().first()) {
            (Some(result), _) => Some(ScoredLine::new(cell, result.one_ply_earlier(), &[])),
            (None, Some(&block)) => self.try_out(block, budget).map(|reply| reply.after(cell)),
            (None, None) => {
                self.lines(1, budget).and_then(|lines| Some(lines.first()?.after(cell)))
            }
        };
        self.game.undo();
        line
    }

    fn lines(&mut self, count: usize, budget: &Budget) -> Option<Vec<ScoredLine>> {
        let lines = (self.engine)(&self.game, count, budget);
        (!budget.stop_flag().is_raised()).then_some(lines)
    }
}

fn longer(budget: &Budget, times: u32) -> Budget {
    match budget.nodes() {
        Some(nodes) => budget.clone().with_nodes(nodes.saturating_mul(times.into())),
        None => budget.clone().with_time(budget.time().saturating_mul(times)),
    }
}

/// Among three or more players, nothing but a win in one move can be proved.
fn missed_wins(game: &Game) -> Vec<Appraisal> {
    let (mut position, mut wins) = (game.clone(), Wins::default());
    position.rewind(0);
    let appraise = |&cell: &Cell| {
        let mover = position.to_move();
        let win = |cell| ScoredLine::new(cell, Outlook::Win(Distance::Exactly(1)), &[]);
        let played = position.would_win(cell, mover).then(|| win(cell));
        let better = wins.of(&position, mover).next().filter(|_| played.is_none()).map(win);
        position.play(cell).ok()?;
        Some(Appraisal { played, better })
    };
    game.moves().iter().map_while(appraise).collect()
}
