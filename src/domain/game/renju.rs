//! Renju's forbidden moves. Black is the first player.

use std::fmt;

use super::board::Board;
use super::{Area, Cell, DIRECTIONS, PlayerId};

/// What the first player may not make under renju, unless the move makes exactly five too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

type Step = (i32, i32);

/// The board with a black mark tried on `cell`, after the marks tried earlier.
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
        } else if DIRECTIONS.iter().any(|&step| self.run(step) >= 6) {
            Some(Foul::Overline)
        } else if DIRECTIONS.iter().map(|&step| self.fours(step)).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else {
            self.makes_two_threes().then_some(Foul::DoubleThree)
        }
    }

    fn makes_five(&self) -> bool {
        DIRECTIONS.iter().any(|&step| self.run(step) == 5)
    }

    fn fours(&self, step: Step) -> usize {
        if self.is_straight_four(step) { 1 } else { self.fives(step) }
    }

    fn makes_two_threes(&self) -> bool {
        let straight_fours =
            |step| self.extensions(step).filter(move |next| next.is_straight_four(step));
        let two_lines = |counts: fn(Trial) -> bool| {
            DIRECTIONS.into_iter().filter(|&step| straight_fours(step).any(counts)).nth(1).is_some()
        };
        // The shapes come first, since asking whether a move is allowed recurses.
        two_lines(|_| true) && two_lines(|next| !next.makes_five() && next.foul().is_none())
    }

    fn is_straight_four(&self, step: Step) -> bool {
        self.run(step) == 4 && self.fives(step) == 2
    }

    /// The ends at which one more mark makes the run exactly five.
    fn fives(&self, step: Step) -> usize {
        self.extensions(step).filter(|next| next.run(step) == 5).count()
    }

    /// A further mark at each empty end of the run.
    fn extensions(&self, step: Step) -> impl Iterator<Item = Trial<'_>> {
        let is_empty = |&end: &Cell| self.area.contains(end) && self.board.owner(end).is_none();
        let ends = self.ends(step).into_iter().filter(is_empty);
        ends.map(|cell| Trial { cell, earlier: Some(self), ..*self })
    }

    /// How many black marks are in a row through the cell.
    fn run(&self, step: Step) -> u32 {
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
