//! What a position holds, and the questions that it answers.

use super::sight::Sight;
use super::square::Square;
use crate::engine::search::frame::Point;
use crate::engine::search::lines::Lines;
use crate::engine::search::model::Model;
use crate::engine::search::pattern::{Pattern, Patterns, Threat, ThreatCounts};
use crate::engine::search::shape::Shape;
use crate::engine::search::weights::{Role, Stance};

/// The bytes that a position needs for each point of its frame, lists included.
pub(in crate::engine::search) const BYTES_PER_POINT: usize = 56;

/// What a move changes besides squares, and an undo copies back.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub(super) threats: [ThreatCounts; 2],
    pub(super) key: u64,
    pub(super) latest: [Option<Point>; 2],
    pub(super) mover: usize,
    pub(super) empty_cells: usize,
    pub(super) faithful: bool,
}

/// The state before a move, and the lengths of the lists that grow.
pub(super) struct Undo {
    pub(super) state: State,
    pub(super) journal: usize,
    pub(super) candidates: usize,
    pub(super) fours: [usize; 2],
}

pub(in crate::engine::search) struct Position<'a> {
    pub(in crate::engine::search) model: &'a Model,
    pub(super) patterns: [&'a Patterns; 2],
    pub(super) lines: Lines,
    pub(super) steps: [isize; 4],
    pub(super) win_length: usize,
    pub(super) bounded: bool,
    pub(super) renju: bool,
    pub(super) opening: bool,
    /// Whether a node may take so long that the meter should be read at each.
    pub(super) slow: bool,
    pub(super) state: State,
    pub(super) squares: Vec<Square>,
    /// The cells near a mark or in line with one. Some have been marked since.
    pub(super) candidates: Vec<Point>,
    /// The cells on which each player can make a four or better, or could earlier.
    pub(super) fours: [Vec<Point>; 2],
    /// Squares as they were before each change.
    pub(super) journal: Vec<Square>,
    pub(super) undos: Vec<Undo>,
    pub(super) sight: Sight,
}

impl Position<'_> {
    /// The moves played since the set-up.
    #[inline]
    pub(in crate::engine::search) fn ply(&self) -> i32 {
        self.undos.len() as i32
    }

    #[inline]
    pub(in crate::engine::search) fn key(&self) -> u64 {
        self.state.key
    }

    pub(in crate::engine::search) fn win_length(&self) -> usize {
        self.win_length
    }

    /// Which of the two is Black, under renju.
    #[inline]
    pub(in crate::engine::search) fn black(&self) -> Option<Role> {
        self.renju.then_some(if self.state.mover == 0 { Role::Mover } else { Role::Waiter })
    }

    pub(in crate::engine::search) fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The distance between neighbouring points in a direction.
    pub(in crate::engine::search) fn step(&self, direction: usize) -> isize {
        self.steps[direction]
    }

    /// Whether the game had only its first few marks at the set-up.
    #[inline]
    pub(in crate::engine::search) fn is_opening(&self) -> bool {
        self.opening
    }

    /// Whether every window that holds a mark lies in the frame, so that no threat is missed.
    #[inline]
    pub(in crate::engine::search) fn is_faithful(&self) -> bool {
        self.state.faithful
    }

    /// Whether the whole board has just this many empty cells.
    pub(in crate::engine::search) fn has_empty_cells(&self, count: usize) -> bool {
        self.bounded && self.state.empty_cells == count
    }

    #[inline]
    pub(in crate::engine::search) fn threats(&self, role: Role) -> ThreatCounts {
        self.state.threats[self.player(role)]
    }

    #[inline]
    pub(in crate::engine::search) fn stance(&self) -> Stance {
        if self.threats(Role::Waiter).has(Threat::Fork) { Stance::Defending } else { Stance::Free }
    }

    #[inline]
    pub(in crate::engine::search) fn latest(&self, role: Role) -> Option<Point> {
        self.state.latest[self.player(role)]
    }

    #[inline]
    pub(in crate::engine::search) fn is_empty(&self, point: Point) -> bool {
        self.squares.get(point.index()).is_some_and(|square| square.empty)
    }

    #[inline]
    pub(in crate::engine::search) fn pattern(&self, point: Point, role: Role) -> Pattern {
        self.squares[point.index()].patterns[self.player(role)]
    }

    #[inline]
    pub(in crate::engine::search) fn shape(
        &self,
        point: Point,
        role: Role,
        direction: usize,
    ) -> Shape {
        self.squares[point.index()].shapes[self.player(role)].get(direction)
    }

    /// The rows and the columns between two points.
    #[inline]
    pub(in crate::engine::search) fn distance(&self, a: Point, b: Point) -> [usize; 2] {
        let (a, b) = (self.squares[a.index()].place, self.squares[b.index()].place);
        [a[0].abs_diff(b[0]).into(), a[1].abs_diff(b[1]).into()]
    }

    /// Whether one window could hold both points.
    #[inline]
    pub(in crate::engine::search) fn are_in_line(&self, a: Point, b: Point) -> bool {
        let [rows, cols] = self.distance(a, b);
        rows.max(cols) < self.win_length && (rows == 0 || cols == 0 || rows == cols)
    }

    pub(in crate::engine::search) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.squares.iter().filter(|square| square.empty).map(|square| square.point)
    }

    /// The empty cells worth a look.
    pub(in crate::engine::search) fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates.iter().copied().filter(|point| self.squares[point.index()].empty)
    }

    /// The cells on which a player would make a four or better, newest first.
    #[inline]
    pub(in crate::engine::search) fn fours(
        &self,
        role: Role,
    ) -> impl Iterator<Item = (Point, Pattern)> {
        let cells = self.fours[self.player(role)].iter().rev();
        (cells.map(move |&point| (point, self.pattern(point, role))))
            .filter(|(_, pattern)| pattern.at_least(Threat::Four))
    }

    /// The points, walls too, that are less than the win length from `point` in a direction.
    pub(in crate::engine::search) fn in_line(
        &self,
        point: Point,
        direction: usize,
    ) -> impl Iterator<Item = Point> {
        let (step, reach) = (self.steps[direction], self.win_length as isize - 1);
        let indices = (-reach..=reach).map(move |offset| point.index() as isize + offset * step);
        (indices.filter(|&index| (index as usize) < self.squares.len()))
            .map(|index| Point(index as u16))
    }

    #[inline]
    fn player(&self, role: Role) -> usize {
        (self.state.mover ^ role as usize) & 1
    }
}
