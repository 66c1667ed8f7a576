//! Renju as the search sees it: Black's fouls, and which threats still hold beside them.
//!
//! A cell's pattern for Black says whether it is *suspect*. Any other is legal, and stays so
//! whatever White plays. Only two threes take more than the shapes to judge, since a three counts
//! only if Black may make it a straight four.

use std::iter::successors;

use super::black;
use super::frame::Point;
use super::position::Position;
use super::shape::{Seen, Shape};
use super::weights::Role;

/// A black mark that is tried on top of the position, after those tried earlier.
#[derive(Clone, Copy)]
struct Trial<'a> {
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Position<'_> {
    /// Whether the mover may mark this empty cell.
    #[inline]
    pub(super) fn is_legal(&self, point: Point) -> bool {
        !(self.pattern(point, Role::Mover).is_suspect() && self.is_foul(Trial::new(point)))
    }

    /// Whether the mover has no legal move.
    pub(super) fn is_stalemate(&self) -> bool {
        !self.empty_points().any(|point| self.is_legal(point))
    }

    /// Whether the mover's four on this cell may have a block that is forbidden.
    pub(super) fn may_trap(&self, four: Point) -> bool {
        let mut traps = false;
        self.partners(four, Role::Mover, Shape::Four, |block| {
            traps |= block != four && self.pattern(block, Role::Waiter).is_suspect();
        });
        traps
    }

    /// The cells on which one more mark would allow Black, the mover, this forbidden one.
    pub(super) fn pardons(&self, point: Point) -> impl Iterator<Item = Point> {
        self.empty_points().filter(move |&other| {
            other != point && !self.is_foul(Trial { point, earlier: Some(&Trial::new(other)) })
        })
    }

    /// Whether Black is sure of a legal move until White wins in so many plies. Without one the
    /// game would be drawn first.
    pub(super) fn black_can_move_for(&self, plies: i32) -> bool {
        let marks_before = plies.unsigned_abs() as usize - 2;
        let stays_legal = |&point: &Point| self.marks_to_foul(point) > marks_before / 2;
        self.empty_points().filter(stays_legal).nth(marks_before).is_some()
    }

    /// Whether the three that Black makes on this cell is sure to allow a straight four.
    pub(super) fn has_sound_three(&self, point: Point, role: Role) -> bool {
        let trial = Trial::new(point);
        let mut threes =
            (0..4).filter(|&direction| self.shape(point, role, direction).is_open_three());
        threes.any(|direction| {
            self.straight_fours(&trial, direction).any(|next| {
                let mut shapes = [0, 1, 2, 3].map(|other| self.shape(next.point, role, other));
                shapes[direction] = Shape::OpenFour;
                !black::is_suspect(shapes)
            })
        })
    }

    #[cold]
    fn is_foul(&self, trial: Trial) -> bool {
        let shapes = self.trial_shapes(trial);
        if shapes.contains(&Shape::Five) {
            return false;
        }
        let allowed = |next| !self.trial_shapes(next).contains(&Shape::Five) && !self.is_foul(next);
        let threes = (0..4).filter(|&direction| shapes[direction].is_open_three());
        black::is_surely_foul(shapes)
            || threes.clone().count() >= 2
                && threes.filter(|&way| self.straight_fours(&trial, way).any(allowed)).count() >= 2
    }

    /// The further marks that make a straight four of the trial's in this direction.
    fn straight_fours<'t>(
        &self,
        trial: &'t Trial,
        direction: usize,
    ) -> impl Iterator<Item = Trial<'t>> {
        let line = self.lines().around_black(trial.point, direction, trial.points());
        let (point, step) = (trial.point, self.step(direction));
        black::straight_fours(move |offset| line.seen(offset)).map(move |offset| Trial {
            point: point.offset(offset as isize * step),
            earlier: Some(trial),
        })
    }

    fn trial_shapes(&self, trial: Trial) -> [Shape; 4] {
        let lines = self.lines();
        [0, 1, 2, 3]
            .map(|way| lines.black_shape(lines.around_black(trial.point, way, trial.points())))
    }

    /// At least how many more black marks it takes to forbid this cell: a foul needs four others in
    /// one line, or two in each of two.
    fn marks_to_foul(&self, point: Point) -> usize {
        let mut marks = [0, 1, 2, 3].map(|direction| {
            let line = self.lines().around_black(point, direction, None);
            let side = |way: i32| {
                let seen = (1..5).map(|distance| line.seen(way * distance));
                seen.take_while(|&cell| cell != Seen::Blocked)
                    .filter(|&cell| cell == Seen::Own)
                    .count()
            };
            side(-1) + side(1)
        });
        marks.sort_unstable();
        let [.., second, most] = marks;
        4 - most.min(4).max(most.min(2) + second.min(2))
    }
}

impl Trial<'_> {
    fn new(point: Point) -> Self {
        Self { point, earlier: None }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        successors(Some(self), |trial| trial.earlier).map(|trial| trial.point)
    }
}
