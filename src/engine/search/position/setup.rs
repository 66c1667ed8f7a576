//! Builds a position from a game.

use fearless_simd::Level;

use super::board::{Position, State};
use super::sight::Sight;
use super::square::Square;
use crate::domain::Game;
use crate::engine::limits::{Aborted, SearchLimits};
use crate::engine::search::frame::Frame;
use crate::engine::search::key::{TURN_KEY, mark_key, mix};
use crate::engine::search::lines::Lines;
use crate::engine::search::model::Model;
use crate::engine::search::pattern::{Pattern, Patterns, Threat};
use crate::engine::search::shape::Shape;

/// Every empty cell within so many steps of one of the game's marks is a candidate.
const NEAR: isize = 2;
/// A game is in its opening while it has at most so many marks.
const OPENING_MARKS: usize = 2;
/// With more candidates than this, a node is slow.
const SLOW_CANDIDATES: usize = 1000;
/// Cells set up between two looks at the meter.
const SETUP_POLL: usize = 256;

impl<'a> Position<'a> {
    /// Sets up the framed part of the game. The seed enters the key.
    pub(in crate::engine::search) fn new(
        game: &Game,
        frame: &Frame,
        model: &'a Model,
        seed: u64,
        limits: &SearchLimits,
    ) -> Result<Self, Aborted> {
        limits.check()?;
        let (rules, mover) = (game.rules(), game.to_move().index());
        let renju = rules.is_renju();
        let mut position = Self {
            model,
            patterns: [
                if renju { Patterns::for_black() } else { &model.patterns },
                &model.patterns,
            ],
            renju,
            slow: false,
            lines: Lines::new(rules, frame),
            steps: frame.steps().map(|step| step as isize),
            win_length: rules.win_length(),
            bounded: !rules.size().is_unbounded(),
            opening: game.mark_count() <= OPENING_MARKS,
            state: State { mover, faithful: frame.holds_all_marks(), ..State::default() },
            squares: vec![Square::default(); frame.len()],
            candidates: Vec::new(),
            fours: Default::default(),
            journal: Vec::new(),
            undos: Vec::new(),
            sight: Sight::new(Level::new()),
        };
        let rules_salt = 2 * rules.win_length() as u64 + u64::from(rules.is_exact());
        let rules_salt = u64::from(renju) << 8 | rules_salt;
        position.state.key = mix(mix(mix(seed) ^ rules_salt) ^ frame.fingerprint());
        position.state.key ^= TURN_KEY * mover as u64;
        for (player, &cell) in [1 - mover, mover].into_iter().zip(game.moves().iter().rev()) {
            position.state.latest[player] = frame.point(cell);
        }
        position.place_marks(game, frame, limits)?;
        position.find_shapes(frame, limits)?;
        position.slow = !position.lines.is_tabled() || position.candidates.len() > SLOW_CANDIDATES;
        Ok(position)
    }

    fn place_marks(
        &mut self,
        game: &Game,
        frame: &Frame,
        limits: &SearchLimits,
    ) -> Result<(), Aborted> {
        let stride = frame.stride();
        for (count, (point, cell)) in frame.cells().enumerate() {
            poll(limits, count)?;
            let owner = game.owner(cell);
            let square = &mut self.squares[point.index()];
            (square.point, square.empty) = (point, owner.is_none());
            square.fringe = !self.bounded && !frame.surrounds(point, self.win_length);
            square.place = [point.index() / stride, point.index() % stride].map(|n| n as u8);
            self.lines.open(point);
            let Some(owner) = owner else {
                self.state.empty_cells += 1;
                continue;
            };
            self.lines.toggle(point, owner);
            self.state.key ^= mark_key(point.index(), owner.index());
            self.state.faithful &= !square.fringe;
            for rows in -NEAR..=NEAR {
                for near in (-NEAR..=NEAR).map(|cols| point.offset(rows * stride as isize + cols)) {
                    self.squares[near.index()].listed = true;
                }
            }
        }
        Ok(())
    }

    fn find_shapes(&mut self, frame: &Frame, limits: &SearchLimits) -> Result<(), Aborted> {
        for (count, (point, _)) in frame.cells().enumerate() {
            poll(limits, count)?;
            let square = &mut self.squares[point.index()];
            if !square.empty {
                continue;
            }
            for direction in 0..4 {
                for (player, shape) in self.lines.shapes(point, direction).into_iter().enumerate() {
                    square.shapes[player] = square.shapes[player].with(direction, shape);
                    square.listed |= shape >= Shape::OpenTwo;
                }
            }
            for (player, threats) in self.state.threats.iter_mut().enumerate() {
                square.patterns[player] = self.patterns[player].of(square.shapes[player]);
                threats.replace(Pattern::default(), square.patterns[player]);
                if square.patterns[player].at_least(Threat::Four) {
                    self.fours[player].push(point);
                }
            }
            if square.listed {
                self.candidates.push(point);
            }
        }
        Ok(())
    }
}

fn poll(limits: &SearchLimits, count: usize) -> Result<(), Aborted> {
    if count.is_multiple_of(SETUP_POLL) { limits.check() } else { Ok(()) }
}
