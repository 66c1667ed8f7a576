//! What the threats on the board decide or force. All of it holds unsearched, fouls considered.

use super::frame::Point;
use super::pattern::Threat;
use super::position::Position;
use super::shape::Shape;
use super::value::{self, DRAW, Value};
use super::weights::Role::{self, Mover, Waiter};

impl Position<'_> {
    /// The value of a win so many plies from here: proved, unless the frame may hide a defence.
    #[inline]
    pub(super) fn win_in(&self, plies: i32) -> Value {
        let win = value::proved_win(self.ply() + plies);
        if self.is_faithful() { win } else { value::presumed(win) }
    }

    /// The threat by which the mover wins whatever the reply, and the plies that it takes.
    #[inline]
    fn winning_threat(&self) -> Option<(Threat, i32)> {
        self.counted_threat().filter(|&(threat, plies)| match (self.black(), threat) {
            (None, _) | (_, Threat::Five) => true,
            (Some(Mover), _) => self.cells_with(Mover, threat).any(|cell| self.holds(cell, Mover)),
            (Some(Waiter), _) => self.black_can_move_for(plies),
        })
    }

    /// As [`winning_threat`](Self::winning_threat), where every empty cell may be played.
    #[inline]
    fn counted_threat(&self) -> Option<(Threat, i32)> {
        let (own, other) = (self.threats(Mover), self.threats(Waiter));
        if own.has(Threat::Five) {
            Some((Threat::Five, 1))
        } else if other.has(Threat::Five) {
            None
        } else if own.has(Threat::Fork) {
            Some((Threat::Fork, 3))
        } else if other.has_at_least(Threat::Four) {
            None
        } else if own.has(Threat::FourThree) {
            Some((Threat::FourThree, 5))
        } else {
            own.has(Threat::DoubleThree).then_some((Threat::DoubleThree, 5))
        }
    }

    /// Whether a player's threat on this cell is what its pattern says. Only Black's four-three can
    /// be less, if its three cannot go on.
    fn holds(&self, cell: Point, role: Role) -> bool {
        self.black() != Some(role)
            || !self.pattern(cell, role).is(Threat::FourThree)
            || self.has_sound_three(cell, role)
    }

    /// The most promising move that makes such a threat, and its value.
    pub(super) fn winning_move(&self) -> Option<(Point, Value)> {
        let (threat, plies) = self.winning_threat()?;
        let wins = self.candidates().filter(|&point| self.pattern(point, Mover).is(threat));
        let wins = wins.filter(|&point| self.holds(point, Mover));
        Some((wins.max_by_key(|&point| self.promise(point, self.stance()))?, self.win_in(plies)))
    }

    /// The value, if the counts of threats alone decide the game.
    #[inline]
    pub(super) fn verdict(&self) -> Option<Value> {
        if let Some((_, plies)) = self.winning_threat() {
            return Some(self.win_in(plies));
        }
        match self.threats(Waiter).count(Threat::Five) {
            0 => None,
            1 if self.black() != Some(Mover) => None,
            1 if self.forced_block().is_some_and(|block| self.is_legal(block)) => None,
            _ if self.black() == Some(Mover) && self.is_stalemate() => Some(DRAW),
            _ => Some(-self.win_in(2)),
        }
    }

    /// A cell on which the waiter would complete a line.
    #[inline]
    pub(super) fn forced_block(&self) -> Option<Point> {
        if !self.threats(Waiter).has(Threat::Five) {
            return None;
        }
        self.cells_with(Waiter, Threat::Five).next()
    }

    /// If the waiter threatens to win by force, puts every move that might prevent it into the
    /// empty `moves`, and returns the plies in which any other move loses.
    ///
    /// There must be no forced block.
    pub(super) fn defences(&self, moves: &mut Vec<Point>) -> Option<i32> {
        let plies = if self.threats(Mover).has(Threat::Five) {
            return None;
        } else if self.threats(Waiter).has(Threat::Fork) {
            self.fork_defences(moves);
            4
        } else if self.threats(Waiter).has(Threat::FourThree) {
            self.cells_with(Waiter, Threat::FourThree)
                .filter(|&cell| self.holds(cell, Waiter))
                .find_map(|cell| self.four_three_defences(cell, moves))?;
            6
        } else {
            return None;
        };
        if self.black() == Some(Mover) && !self.black_can_move_for(plies) {
            return None;
        }
        moves.extend(self.fours(Mover).map(|(point, _)| point));
        moves.sort_unstable();
        moves.dedup();
        Some(plies)
    }

    /// A fork is spoiled only on its cell or on one that would complete it, and all must be.
    fn fork_defences(&self, moves: &mut Vec<Point>) {
        for (index, fork) in self.cells_with(Waiter, Threat::Fork).enumerate() {
            let kept = moves.len();
            self.partners(fork, Waiter, Shape::Four, |point| {
                if index == 0 || moves[..kept].contains(&point) {
                    moves.push(point);
                }
            });
            moves.drain(..kept);
            if moves.is_empty() {
                return;
            }
        }
    }

    /// A four with an open three is spoiled on one of its lines, or by a mark that turns the
    /// forced block of the four into a four. If that block is one already, nothing is forced.
    fn four_three_defences(&self, cell: Point, moves: &mut Vec<Point>) -> Option<()> {
        let block = self.only_block(cell, Waiter)?;
        if self.pattern(block, Mover).at_least(Threat::Four) {
            return None;
        }
        moves.push(block);
        self.partners(cell, Waiter, Shape::Three, |point| moves.push(point));
        self.partners(block, Mover, Shape::Three, |point| moves.push(point));
        Some(())
    }

    /// The block of a player's four on this cell, unless the shapes leave a doubt about it.
    pub(super) fn only_block(&self, four: Point, role: Role) -> Option<Point> {
        let (mut block, mut blocks) = (four, 0);
        self.partners(four, role, Shape::Four, |point| {
            if point != four {
                (block, blocks) = (point, blocks + 1);
            }
        });
        (blocks == 1).then_some(block)
    }

    /// Visits, among others, each empty cell of the windows that give `cell` at least this shape.
    pub(super) fn partners(
        &self,
        cell: Point,
        role: Role,
        shape: Shape,
        mut visit: impl FnMut(Point),
    ) {
        for direction in (0..4).filter(|&direction| self.shape(cell, role, direction) >= shape) {
            (self.in_line(cell, direction))
                .filter(|&point| self.shape(point, role, direction) >= shape)
                .for_each(&mut visit);
        }
    }

    /// The cells with this threat, which is a four or better.
    #[inline]
    fn cells_with(&self, role: Role, threat: Threat) -> impl Iterator<Item = Point> {
        self.fours(role).filter(move |(_, pattern)| pattern.is(threat)).map(|(point, _)| point)
    }
}
