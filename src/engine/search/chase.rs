//! The whole search for a win by fours: every four, to any depth, with a table of its own.
//!
//! Fours that have nothing to do with each other multiply the positions, and a real win mostly goes
//! from each four to one in line with it. So each pass allows more *jumps* to a four elsewhere,
//! until one pass has left nothing out.

use super::frame::Point;
use super::moves::MoveStack;
use super::position::Position;
use super::table::{Bound, Entry, Table};
use super::value::{self, DRAW, Value};
use super::weights::Role::{Mover, Waiter};
use crate::engine::limits::{Aborted, SearchLimits};

/// The depth of an entry whose search left nothing out. Otherwise it is the jumps allowed.
const WHOLE: i32 = i16::MAX as i32;
/// The jumps that each pass allows. The last has more than any line has fours.
const JUMPS: [i32; 4] = [0, 1, 2, value::MAX_PLIES];
/// Puts the fours in line with the previous one before all others.
const IN_LINE_BONUS: i32 = 1 << 14;

/// One search, which leaves the position as it was.
pub(super) struct Chase<'a, 'p> {
    position: &'a mut Position<'p>,
    table: &'a mut Table,
    limits: &'a mut SearchLimits,
    moves: MoveStack,
    start: i32,
}

/// A position on the current path, whose fours are being tried. The path is a list, not the call
/// stack, since it can be thousands long.
struct Stop {
    /// The four that led here.
    four: Option<Point>,
    /// Where its list begins in the stack of moves.
    list: usize,
    jumps: i32,
    whole: bool,
}

/// Where a four and its block lead.
enum Sequel {
    Win(Value),
    Open,
    Failure,
}

/// What a pass came to.
enum Pass {
    Win(Vec<Point>, Value),
    Failure { whole: bool },
}

impl<'a, 'p> Chase<'a, 'p> {
    pub(super) fn new(
        position: &'a mut Position<'p>,
        table: &'a mut Table,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { start: position.ply(), position, table, limits, moves: MoveStack::default() }
    }

    /// The first move and the value of a win by fours for the mover, or of any win on record.
    /// `None` proves that fours do not win. The fours of `likely` are tried first, and become those
    /// of the win.
    ///
    /// There must be no verdict.
    pub(super) fn run(
        mut self,
        likely: &mut Vec<Point>,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let found = self.find(likely);
        self.position.rewind(self.start);
        found
    }

    fn find(&mut self, likely: &mut Vec<Point>) -> Result<Option<(Point, Value)>, Aborted> {
        if let Some(known) = self.table.win(self.position.key(), self.position.ply()) {
            return Ok(Some(known));
        }
        let mut win = self.replay(likely)?;
        for jumps in JUMPS {
            if win.is_none() {
                match self.pass(jumps)? {
                    Pass::Win(fours, value) => win = Some((fours, value)),
                    Pass::Failure { whole: true } => break,
                    Pass::Failure { whole: false } => {}
                }
            }
        }
        let Some((mut fours, mut value)) = win else { return Ok(None) };
        // Depth first, the search plays idle fours on its way. The win stands if time runs out.
        for index in (0..fours.len()).rev() {
            let without: Vec<_> =
                (0..fours.len()).filter(|&n| n != index).map(|n| fours[n]).collect();
            if let Ok(Some(shorter)) =
                self.replay(&without).map(|win| win.filter(|win| win.1 > value))
            {
                (fours, value) = shorter;
            }
        }
        self.record(&fours, value);
        *likely = fours;
        Ok(likely.first().map(|&four| (four, value)))
    }

    fn pass(&mut self, jumps: i32) -> Result<Pass, Aborted> {
        let mut path = vec![self.arrive(None, jumps)];
        let mut whole = true;
        while let Some(stop) = path.last_mut() {
            stop.whole &= std::mem::replace(&mut whole, true);
            let Some(next) = self.moves.pop_best(stop.list) else {
                whole = stop.whole;
                self.put(DRAW, if whole { WHOLE } else { stop.jumps }, None);
                path.pop();
                self.position.rewind(self.ply_of(path.len().max(1) - 1));
                continue;
            };
            let four = next.point();
            let jumps = stop.jumps - i32::from(self.is_jump(stop.four, four));
            let failed = self.known_after(four).filter(|entry| entry.best.is_none());
            let tried = failed.map_or(-1, |entry| entry.depth);
            if tried >= jumps {
                whole = tried == WHOLE;
                continue;
            }
            match self.play(four)? {
                Sequel::Win(value) => {
                    let fours = path.iter().filter_map(|stop| stop.four).chain([four]).collect();
                    return Ok(Pass::Win(fours, value));
                }
                Sequel::Open => path.push(self.arrive(Some(four), jumps)),
                Sequel::Failure => self.position.rewind(self.ply_of(path.len() - 1)),
            }
        }
        Ok(Pass::Failure { whole })
    }

    /// Lists the fours of the position that `four` led to.
    fn arrive(&mut self, four: Option<Point>, jumps: i32) -> Stop {
        let (list, position) = (self.moves.top(), &*self.position);
        let block = position.forced_block();
        for (point, _) in position.fours(Mover) {
            if block.is_none_or(|block| block == point) && position.is_legal(point) {
                let follows = four.is_some_and(|four| position.are_in_line(point, four));
                let promise = position.promise(point, position.stance()) / 8;
                self.moves.push(point, promise + i32::from(follows) * IN_LINE_BONUS);
            }
        }
        Stop { four, list, jumps, whole: true }
    }

    fn is_jump(&self, previous: Option<Point>, four: Point) -> bool {
        previous.is_some_and(|previous| !self.position.are_in_line(four, previous))
            && self.position.forced_block().is_none()
    }

    /// Plays a four, and its block if that decides nothing.
    fn play(&mut self, four: Point) -> Result<Sequel, Aborted> {
        self.position.visit(four, self.limits)?;
        let mut verdict = self.position.verdict().map(|value| -value);
        if verdict.is_none() {
            let block =
                self.position.forced_block().filter(|_| self.position.ply() < value::MAX_PLIES);
            let Some(block) = block else { return Ok(Sequel::Failure) };
            self.position.visit(block, self.limits)?;
            verdict = self.position.verdict();
        }
        Ok(match verdict {
            None => Sequel::Open,
            Some(value) if value > 0 => Sequel::Win(value),
            Some(_) => Sequel::Failure,
        })
    }

    /// Plays these fours from the start. If they win, it returns those that it took, and the value.
    fn replay(&mut self, fours: &[Point]) -> Result<Option<(Vec<Point>, Value)>, Aborted> {
        self.position.rewind(self.start);
        for (index, &four) in fours.iter().enumerate() {
            let position = &*self.position;
            let is_playable = position.fours(Mover).any(|(point, _)| point == four)
                && position.forced_block().is_none_or(|block| block == four)
                && position.is_legal(four);
            match if is_playable { self.play(four)? } else { Sequel::Failure } {
                Sequel::Win(value) => return Ok(Some((fours[..=index].to_vec(), value))),
                Sequel::Open => {}
                Sequel::Failure => break,
            }
        }
        self.position.rewind(self.start);
        Ok(None)
    }

    /// Stores each step of a win, for its line and for the turns to come.
    fn record(&mut self, fours: &[Point], value: Value) {
        self.position.rewind(self.start);
        for &four in fours {
            self.put(value, WHOLE, Some(four));
            self.position.play(four);
            if let Some(block) = self.position.forced_block() {
                self.position.play(block);
            }
        }
    }

    fn ply_of(&self, fours: usize) -> i32 {
        self.start + 2 * fours as i32
    }

    /// The entry for the position after a four and its block, without playing them. A block that
    /// was legal in another order of the same fours may be a foul in this one, so it has none.
    fn known_after(&self, four: Point) -> Option<Entry> {
        let position = &*self.position;
        let block = position.only_block(four, Mover);
        let block = block.filter(|&block| !position.pattern(block, Waiter).is_suspect())?;
        self.table.get(position.key_after(four, block), position.ply() + 2)
    }

    fn put(&mut self, value: Value, depth: i32, best: Option<Point>) {
        let entry = Entry { value, bound: Bound::AtLeast, depth, best };
        self.table.put(self.position.key(), self.position.ply(), entry);
    }
}
