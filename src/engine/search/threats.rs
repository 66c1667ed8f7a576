//! What the threats on the board decide or force. All of it holds unsearched, fouls considered.

use super::frame::Point;
use super::patterns::Side::{Them, Us};
use super::patterns::{Side, Threat};
use super::position::Position;
use super::shape::Shape;
use super::value::{self, DRAW, Value};

impl Position<'_> {
    /// The value of a win so many plies from here: proved, unless the frame may hide a defence.
    #[inline]
    pub(crate) fn win_in(&self, plies: i32) -> Value {
        let win = value::proved_win(self.ply() + plies);
        if self.proofs_are_sound() { win } else { value::without_proof(win) }
    }

    /// The threat by which the mover wins whatever the reply, and the plies that it takes.
    #[inline]
    fn winning_threat(&self) -> Option<(Threat, i32)> {
        self.counted_threat().filter(|&(threat, plies)| match (self.black(), threat) {
            (None, _) | (_, Threat::Five) => true,
            (Some(Us), _) => self.cells_with(Us, threat).any(|cell| self.threat_is_real(cell, Us)),
            (Some(Them), _) => self.black_can_move_for(plies),
        })
    }

    /// As [`winning_threat`](Self::winning_threat), where every empty cell may be played.
    #[inline]
    fn counted_threat(&self) -> Option<(Threat, i32)> {
        let (own, other) = (self.threats(Us), self.threats(Them));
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
    fn threat_is_real(&self, cell: Point, side: Side) -> bool {
        self.black() != Some(side)
            || !self.pattern(cell, side).is(Threat::FourThree)
            || self.has_real_three(cell, side)
    }

    /// The most promising move that makes such a threat, and its value.
    pub(crate) fn winning_move(&self) -> Option<(Point, Value)> {
        let (threat, plies) = self.winning_threat()?;
        let wins = self.candidates().filter(|&point| self.pattern(point, Us).is(threat));
        let wins = wins.filter(|&point| self.threat_is_real(point, Us));
        Some((
            wins.max_by_key(|&point| self.pattern_policy(point, self.stance()))?,
            self.win_in(plies),
        ))
    }

    /// The value, if the counts of threats alone decide the game.
    #[inline]
    pub(crate) fn static_win_check(&self) -> Option<Value> {
        if let Some((_, plies)) = self.winning_threat() {
            return Some(self.win_in(plies));
        }
        match self.threats(Them).count(Threat::Five) {
            0 => None,
            1 if self.black() != Some(Us) => None,
            1 if self.forced_block().is_some_and(|block| self.is_legal(block)) => None,
            _ if self.black() == Some(Us) && self.is_stalemate() => Some(DRAW),
            _ => Some(-self.win_in(2)),
        }
    }

    /// A cell on which the waiter would complete a line.
    #[inline]
    pub(crate) fn forced_block(&self) -> Option<Point> {
        if !self.threats(Them).has(Threat::Five) {
            return None;
        }
        self.cells_with(Them, Threat::Five).next()
    }

    /// If the waiter threatens to win by force, puts every move that might prevent it into the
    /// empty `moves`, and returns the plies in which any other move loses.
    ///
    /// There must be no forced block.
    pub(crate) fn defences(&self, moves: &mut Vec<Point>) -> Option<i32> {
        let plies = if self.threats(Us).has(Threat::Five) {
            return None;
        } else if self.threats(Them).has(Threat::Fork) {
            self.fork_defences(moves);
            4
        } else if self.threats(Them).has(Threat::FourThree) {
            self.cells_with(Them, Threat::FourThree)
                .filter(|&cell| self.threat_is_real(cell, Them))
                .find_map(|cell| self.four_three_defences(cell, moves))?;
            6
        } else {
            return None;
        };
        if self.black() == Some(Us) && !self.black_can_move_for(plies) {
            return None;
        }
        moves.extend(self.fours(Us).map(|(point, _)| point));
        moves.sort_unstable();
        moves.dedup();
        Some(plies)
    }

    /// A fork is spoiled only on its cell or on one that would complete it, and all must be.
    fn fork_defences(&self, moves: &mut Vec<Point>) {
        for (index, fork) in self.cells_with(Them, Threat::Fork).enumerate() {
            let kept = moves.len();
            self.for_each_window_cell(fork, Them, Shape::Four, |point| {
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
        let block = self.only_block(cell, Them)?;
        if self.pattern(block, Us).at_least(Threat::Four) {
            return None;
        }
        moves.push(block);
        self.for_each_window_cell(cell, Them, Shape::Three, |point| moves.push(point));
        self.for_each_window_cell(block, Us, Shape::Three, |point| moves.push(point));
        Some(())
    }

    /// The block of a player's four on this cell, unless the shapes leave a doubt about it.
    pub(crate) fn only_block(&self, four: Point, side: Side) -> Option<Point> {
        let (mut block, mut blocks) = (four, 0);
        self.for_each_window_cell(four, side, Shape::Four, |point| {
            if point != four {
                (block, blocks) = (point, blocks + 1);
            }
        });
        (blocks == 1).then_some(block)
    }

    /// Visits, among others, each empty cell of the windows that give `cell` at least this shape.
    pub(crate) fn for_each_window_cell(
        &self,
        cell: Point,
        side: Side,
        shape: Shape,
        mut visit: impl FnMut(Point),
    ) {
        for direction in (0..4).filter(|&direction| self.shape(cell, side, direction) >= shape) {
            (self.points_along(cell, direction))
                .filter(|&point| self.shape(point, side, direction) >= shape)
                .for_each(&mut visit);
        }
    }

    /// The cells with this threat, which is a four or better.
    #[inline]
    fn cells_with(&self, side: Side, threat: Threat) -> impl Iterator<Item = Point> {
        self.fours(side).filter(move |(_, pattern)| pattern.is(threat)).map(|(point, _)| point)
    }
}
