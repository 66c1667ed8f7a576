//! A threat is a win by fours that the waiter would have if the mover passed. This finds one, and
//! every move that could spoil it.
//!
//! A mark spoils a line of fours in only three ways: it takes one of the line's cells, it makes a
//! four of its own by itself or with the blocks that the line forces, or it changes a foul.

use crate::engine::limits::Aborted;
use crate::engine::search::frame::Point;
use crate::engine::search::pattern::Threat;
use crate::engine::search::position::Position;
use crate::engine::search::shape::Shape;
use crate::engine::search::tree::Tree;
use crate::engine::search::value;
use crate::engine::search::weights::Role::{self, Mover, Waiter};

/// Black must be sure of a move for the plies of a verdict, and for the one that it did not pass.
const SURE_PLIES: i32 = 6;

impl Tree<'_> {
    /// If a threat turns up, puts every move that might prevent it into the empty `moves`, and
    /// returns the plies in which any other loses. Some of the moves may be forbidden.
    ///
    /// There must be no verdict and no forced block.
    pub(super) fn threat(&mut self, moves: &mut Vec<Point>) -> Result<Option<i32>, Aborted> {
        if let Some(plies) = self.position.defences(moves) {
            return Ok(self.position.is_faithful().then_some(plies));
        }
        moves.clear();
        let start = self.position.ply();
        self.position.switch_turn();
        let end = self.follow_fours(moves);
        self.position.rewind(start);
        self.position.switch_turn();
        moves.sort_unstable();
        moves.dedup();
        Ok(end?.map(|end| 1 + end - start))
    }

    /// Plays out a win by fours, notes the cells that it depends on, and returns its last ply.
    fn follow_fours(&mut self, cells: &mut Vec<Point>) -> Result<Option<i32>, Aborted> {
        loop {
            let verdict = self.position.verdict();
            let win = match verdict {
                Some(_) => self.position.winning_move(),
                None => self.win_by_fours()?,
            };
            let position = &self.position;
            let Some((next, _)) = win.filter(|win| value::is_proved(win.1)) else {
                return Ok(None);
            };
            let pattern = position.pattern(next, Mover);
            // A mark of White's can forbid a suspect cell, and leaving Black no move is a draw.
            if pattern.is_suspect()
                || position.black() == Some(Waiter) && !position.black_can_move_for(SURE_PLIES)
            {
                return Ok(None);
            }
            cells.push(next);
            cells.extend(position.fours(Waiter).map(|(point, _)| point));
            if pattern.is(Threat::DoubleThree) {
                position.spoilers_of_threes(next, cells);
                return Ok(Some(position.ply() + 5));
            }
            self.play(next)?;
            let fives = self.position.fours(Waiter).filter(|four| four.1.is(Threat::Five));
            let before = cells.len();
            cells.extend(fives.map(|(point, _)| point));
            match (self.position.verdict(), &cells[before..]) {
                (None, &[block]) => self.play(block)?,
                (Some(value), fives) if value < 0 && value::is_proved(value) => {
                    if let &[trap] = fives {
                        self.limits.check()?;
                        cells.extend(self.position.pardons(trap));
                    }
                    return Ok(Some(self.position.ply() + 2));
                }
                _ => return Ok(None),
            }
        }
    }
}

impl Position<'_> {
    pub(super) fn best_shape(&self, point: Point, role: Role) -> Shape {
        (0..4).fold(Shape::Dead, |best, direction| best.max(self.shape(point, role, direction)))
    }

    /// A double three is spoiled on its lines, or by a mark that gives the waiter a four to make.
    fn spoilers_of_threes(&self, cell: Point, cells: &mut Vec<Point>) {
        self.partners(cell, Mover, Shape::Three, |point| cells.push(point));
        cells.extend(
            self.candidates().filter(|&point| self.best_shape(point, Waiter) >= Shape::Three),
        );
    }
}
