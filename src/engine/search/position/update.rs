//! Plays and takes back moves. A move changes only the cells in line with it.

use super::board::{Position, Undo};
use super::square::Square;
use crate::domain::PlayerId;
use crate::engine::limits::{Aborted, SearchLimits};
use crate::engine::search::frame::Point;
use crate::engine::search::key::{TURN_KEY, mark_key};
use crate::engine::search::pattern::{Pattern, Threat};
use crate::engine::search::shape::Shape;

impl Position<'_> {
    /// Plays a move, which counts as a node.
    #[inline]
    pub(in crate::engine::search) fn visit(
        &mut self,
        point: Point,
        limits: &mut SearchLimits,
    ) -> Result<(), Aborted> {
        if self.slow {
            limits.check()?;
        }
        limits.tick()?;
        self.play(point);
        Ok(())
    }

    /// The key that a move and its reply would lead to.
    pub(in crate::engine::search) fn key_after(&self, point: Point, reply: Point) -> u64 {
        let mover = self.state.mover;
        self.key() ^ mark_key(point.index(), mover) ^ mark_key(reply.index(), mover ^ 1)
    }

    /// The key that a move would lead to.
    pub(in crate::engine::search) fn key_with(&self, point: Point) -> u64 {
        self.key() ^ mark_key(point.index(), self.state.mover) ^ TURN_KEY
    }

    /// Hands the turn over, as if the mover passed, but adds no ply. A second call hands it back.
    pub(in crate::engine::search) fn switch_turn(&mut self) {
        self.state.mover ^= 1;
        self.state.key ^= TURN_KEY;
    }

    /// Marks an empty cell for the player to move. It must not complete a line.
    pub(in crate::engine::search) fn play(&mut self, point: Point) {
        let Self { lines, state, squares, candidates, fours, journal, .. } = self;
        self.undos.push(Undo {
            state: *state,
            journal: journal.len(),
            candidates: candidates.len(),
            fours: [fours[0].len(), fours[1].len()],
        });
        let (mut threats, squares) = (state.threats, &mut squares[..]);
        let patterns = self.patterns;
        let square = &mut squares[point.index()];
        journal.push(*square);
        for (counts, pattern) in threats.iter_mut().zip(square.patterns) {
            counts.replace(pattern, Pattern::default());
        }
        *square = Square { place: square.place, fringe: square.fringe, ..Square::default() };
        state.faithful &= !square.fringe;
        state.key ^= mark_key(point.index(), state.mover) ^ TURN_KEY;
        state.latest[state.mover] = Some(point);
        state.empty_cells -= 1;
        lines.toggle(point, PlayerId::new(state.mover as u8));
        state.mover ^= 1;

        let tabled = lines.is_tabled();
        for (direction, step) in self.steps.into_iter().enumerate() {
            lines.around(
                point,
                direction,
                #[inline(always)]
                |offset, shapes| {
                    let point = point.offset(offset * step);
                    let square = &mut squares[point.index()];
                    // Most of a long line stays as it is, and would swell the journal.
                    if !tabled && square.shapes.map(|old| old.get(direction)) == shapes {
                        return;
                    }
                    journal.push(*square);
                    for player in 0..2 {
                        square.shapes[player] =
                            square.shapes[player].with(direction, shapes[player]);
                        let new = patterns[player].of(square.shapes[player]);
                        let old = std::mem::replace(&mut square.patterns[player], new);
                        threats[player].replace(old, new);
                        if new.at_least(Threat::Four) & !old.at_least(Threat::Four) {
                            note(&mut fours[player], point);
                        }
                    }
                    if !square.listed & (shapes[0].max(shapes[1]) >= Shape::OpenTwo) {
                        square.listed = true;
                        candidates.push(point);
                    }
                },
            );
        }
        state.threats = threats;
    }

    /// Takes back moves until so many are left.
    pub(in crate::engine::search) fn rewind(&mut self, ply: i32) {
        while self.ply() > ply {
            self.undo();
        }
    }

    /// Takes back the latest [`play`](Self::play).
    pub(in crate::engine::search) fn undo(&mut self) {
        let Some(undo) = self.undos.pop() else { return };
        self.state = undo.state;
        self.lines.toggle(self.journal[undo.journal].point, PlayerId::new(self.state.mover as u8));
        let squares = &mut self.squares[..];
        for square in self.journal[undo.journal..].iter().rev() {
            squares[square.point.index()] = *square;
        }
        self.journal.truncate(undo.journal);
        self.sight.undo(undo.journal);
        self.candidates.truncate(undo.candidates);
        self.fours[0].truncate(undo.fours[0]);
        self.fours[1].truncate(undo.fours[1]);
    }
}

#[cold]
fn note(points: &mut Vec<Point>, point: Point) {
    if !points.contains(&point) {
        points.push(point);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Game;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::model::Model;
    use crate::engine::search::tests::{limits, random_game, rng, rules};
    use crate::engine::search::weights::ROLES;

    /// Everything that a position must agree on however it was reached.
    fn contents(position: &Position) -> impl PartialEq + std::fmt::Debug + use<> {
        let fours = ROLES.map(|role| {
            let mut cells: Vec<_> = position.fours(role).map(|(point, _)| point).collect();
            cells.sort();
            cells
        });
        let shapes: Vec<_> = position.squares.iter().map(|square| square.shapes).collect();
        (position.key(), position.state.threats, fours, shapes)
    }

    #[test]
    fn playing_and_undoing_agree_with_a_fresh_set_up() {
        let model = Model::shipped();
        let boards = [("9x1", 3), ("3x4", 3), ("9", 5), ("9", 6), ("8x12", 8)];
        let plain = boards.map(|(size, length)| [false, true].map(|e| rules(size, length, e)));
        for rules in plain.into_iter().flatten().chain(rules("9", 5, false).with_renju()) {
            let mut game = Game::new(rules);
            let frame = Frame::whole(rules.size());
            let fresh = |game: &Game| Position::new(game, &frame, &model, 0, &limits(1)).unwrap();
            let mut position = fresh(&game);
            for &cell in random_game(rules, 60, &mut rng(7)).moves() {
                game.play(cell).unwrap();
                position.play(frame.point(cell).unwrap());
                assert_eq!(contents(&position), contents(&fresh(&game)), "{game:?}");
            }
            while game.undo().is_some() {
                position.undo();
                assert_eq!(contents(&position), contents(&fresh(&game)), "{game:?}");
            }
        }
    }
}
