//! Renju's forbidden moves. Black is the first player.

use std::fmt;

use super::board::Board;
use super::{Area, Cell, DIRECTIONS, PlayerId};

/// A shape that the first player may not make under renju. A move that also makes exactly five is
/// always allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "forbidden")]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which may lie on one line. A four is one move short of exactly five.
    DoubleFour,
    /// Two threes. A three is one allowed move short of a four that is open at both ends.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

/// The foul that Black would commit on this empty cell.
pub(super) fn foul(board: &Board, area: Area, cell: Cell) -> Option<Foul> {
    Trial { board, area, cell, earlier: None }.foul()
}

/// A direction, as a step in rows and in columns.
type Step = (i32, i32);

/// The board with a trial black mark on `cell`. `earlier` links to the trial marks before it, so
/// that the recursion never changes or copies the board.
struct Trial<'a> {
    board: &'a Board,
    area: Area,
    cell: Cell,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
    fn foul(&self) -> Option<Foul> {
        if self.makes_five() {
            None
        } else if DIRECTIONS.iter().any(|&step| self.run_length(step) >= 6) {
            Some(Foul::Overline)
        } else if DIRECTIONS.iter().map(|&step| self.fours(step)).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else {
            self.makes_two_threes().then_some(Foul::DoubleThree)
        }
    }

    fn makes_five(&self) -> bool {
        DIRECTIONS.iter().any(|&step| self.run_length(step) == 5)
    }

    /// The fours in one direction. A straight four has two ways to five, but counts once.
    fn fours(&self, step: Step) -> usize {
        if self.is_straight_four(step) { 1 } else { self.five_points(step) }
    }

    fn makes_two_threes(&self) -> bool {
        let straight_fours =
            |step| self.extensions(step).filter(move |next| next.is_straight_four(step));
        let two_lines = |counts: fn(Trial) -> bool| {
            DIRECTIONS.into_iter().filter(|&step| straight_fours(step).any(counts)).nth(1).is_some()
        };
        // A three counts only if the move that makes it a straight four is allowed. That test
        // recurses, so first check that there are two such shapes at all.
        two_lines(|_| true) && two_lines(|next| !next.makes_five() && next.foul().is_none())
    }

    /// Whether the run is four marks that can become exactly five at both ends.
    fn is_straight_four(&self, step: Step) -> bool {
        self.run_length(step) == 4 && self.five_points(step) == 2
    }

    /// The number of ends at which one more mark makes the run exactly five.
    fn five_points(&self, step: Step) -> usize {
        self.extensions(step).filter(|next| next.run_length(step) == 5).count()
    }

    /// A further mark at each empty end of the run.
    fn extensions(&self, step: Step) -> impl Iterator<Item = Trial<'_>> {
        let is_empty = |&end: &Cell| self.area.contains(end) && self.board.owner(end).is_none();
        let ends = self.ends(step).into_iter().filter(is_empty);
        ends.map(|cell| Trial { cell, earlier: Some(self), ..*self })
    }

    /// How many black marks are in a row through the cell.
    fn run_length(&self, step: Step) -> u32 {
        let [behind, ahead] = self.ends(step);
        behind.distance(ahead) - 1
    }

    /// The first cell on each side that is not black.
    fn ends(&self, (rows, cols): Step) -> [Cell; 2] {
        [(-rows, -cols), (rows, cols)].map(|(rows, cols)| {
            let mut cell = self.cell;
            while self.is_black(cell) {
                cell = cell.offset(rows, cols);
            }
            cell
        })
    }

    fn is_black(&self, cell: Cell) -> bool {
        let on_the_board = || self.board.owner(cell) == Some(PlayerId::FIRST);
        cell == self.cell || self.earlier.map_or_else(on_the_board, |trial| trial.is_black(cell))
    }
}
