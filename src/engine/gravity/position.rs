//! What never changes on a board: where its cells and lines lie in a set of bits.
//!
//! Cells are numbered up each column in turn, with no spare row, so 128 cells fit in 128 bits:
//!
//! ```text
//!  5 11 17 23 29 35 41       One step along a line is a shift by
//!  4 10 16 22 28 34 40
//!  3  9 15 21 27 33 39           1          upwards
//!  2  8 14 20 26 32 38           rows - 1   down to the right
//!  1  7 13 19 25 31 37           rows       to the right
//!  0  6 12 18 24 30 36           rows + 1   up to the right
//! ```
//!
//! A *window* is as many cells in a row as it takes to win, and goes by its direction and its
//! lowest bit. A shift can wrap from one column into the next, so every set of windows is cut down
//! to those that lie on the board.

use std::array;
use std::ops::{BitAnd, Not};

use crate::domain::{Cell, Game, Rules};
use crate::engine::bitboard::{Cells, Index};

/// The rows and the win length for which a `CLASSIC` grid is compiled.
const CLASSIC_SHAPE: (u32, u32) = (6, 4);
/// The steps up and to the right along each direction.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

/// What there is to know about one cell.
pub(super) struct Place<C> {
    /// Its column, counted from 0.
    pub(super) col: u8,
    /// How many cells lie above it.
    pub(super) headroom: u8,
    /// The cells of its column.
    pub(super) column: C,
    /// The windows that hold it, and how many they are.
    pub(super) through: Windows<C>,
    pub(super) windows: u8,
    /// The windows that hold a cell above it, and so cannot be filled before it is.
    pub(super) over: Windows<C>,
}

/// A board. If `CLASSIC`, it has Connect Four's height and win length, and shifts by constants.
pub(super) struct Grid<C, const CLASSIC: bool> {
    pub(super) rules: Rules,
    pub(super) cells: C,
    pub(super) bottom: C,
    /// The top row, and every second row below it.
    pub(super) even_rows: C,
    windows: Windows<C>,
    /// The windows with a cell on the board just before them, and those with one just after.
    flanked: [Windows<C>; 2],
    places: Vec<Place<C>>,
    steps: [u32; 4],
    length: u32,
    rows: u32,
    cols: u32,
}

/// Whether a `CLASSIC` grid serves these rules.
pub(super) fn is_classic(rules: Rules) -> bool {
    let rows = rules.size().area().bottom_right().row.unsigned_abs();
    (rows, rules.win_length() as u32) == CLASSIC_SHAPE && !rules.is_exact()
}

impl<C: Cells, const CLASSIC: bool> Grid<C, CLASSIC> {
    /// The board must be bounded, and its cells must fit in `C`.
    pub(super) fn new(rules: Rules) -> Self {
        let Cell { row: rows, col: cols } = rules.size().area().bottom_right();
        let length = rules.win_length() as i32;
        let indices = || (0..rows * cols).map(|at| at as Index);
        let those = |test: &dyn Fn(i32, i32) -> bool| {
            C::of(indices().filter(|&at| test(i32::from(at) % rows, i32::from(at) / rows)))
        };
        let reaching = |steps: i32| {
            Windows(DIRECTIONS.map(|(up, right)| {
                those(&|row, col| {
                    (0..rows).contains(&(row + steps * up))
                        && (0..cols).contains(&(col + steps * right))
                })
            }))
        };
        let windows = reaching(length - 1);
        let flanked = [reaching(-1) & windows, reaching(length)];
        // Where no window fits, a shift by its length might not fit the word.
        let steps = array::from_fn(|way| match DIRECTIONS[way] {
            _ if windows.0[way].is_empty() => 0,
            (up, right) => (up + right * rows).unsigned_abs(),
        });
        let mut grid = Self {
            rules,
            cells: C::of(indices()),
            bottom: those(&|row, _| row == 0),
            even_rows: those(&|row, _| (rows - row) % 2 == 1),
            windows,
            flanked,
            places: Vec::new(),
            steps,
            length: length.unsigned_abs(),
            rows: rows.unsigned_abs(),
            cols: cols.unsigned_abs(),
        };
        grid.places = indices().map(|at| grid.find_place(at)).collect();
        grid
    }

    fn find_place(&self, at: Index) -> Place<C> {
        let rows = self.rows as Index;
        let (col, base) = (at / rows, at - at % rows);
        let touching = |cells: C| self.windows & !self.within(!cells);
        let through = touching(C::only(at));
        Place {
            col,
            headroom: base + rows - 1 - at,
            column: C::of(base..base + rows),
            through,
            windows: through.0.into_iter().map(C::count).sum::<u32>() as u8,
            over: touching(C::of(at + 1..base + rows)),
        }
    }

    #[inline]
    pub(super) fn place(&self, at: Index) -> &Place<C> {
        &self.places[usize::from(at)]
    }

    pub(super) fn cell(&self, at: Index) -> Cell {
        let Place { col, headroom, .. } = *self.place(at);
        Cell::new(i32::from(headroom) + 1, i32::from(col) + 1)
    }

    pub(super) fn index(&self, cell: Cell) -> Index {
        (cell.col * self.rows.cast_signed() - cell.row) as Index
    }

    /// The marks of the player to move, then the other's.
    pub(super) fn marks(&self, game: &Game) -> [C; 2] {
        let mut marks = [C::NONE; 2];
        for (cell, player) in game.marks() {
            marks[usize::from(player != game.to_move())] |= C::only(self.index(cell));
        }
        marks
    }

    pub(super) fn cell_count(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub(super) fn is_exact(&self) -> bool {
        !CLASSIC && self.rules.is_exact()
    }

    /// The windows that lie wholly in `cells`.
    #[inline]
    pub(super) fn within(&self, cells: C) -> Windows<C> {
        self.windows
            & self.each_way(|_, step| self.along(cells, |run, by| run & run >> (by * step)))
    }

    /// The cells of these windows.
    #[inline]
    pub(super) fn cover(&self, windows: Windows<C>) -> C {
        let spread =
            |way: usize, step| self.along(windows.0[way], |run, by| run | run << (by * step));
        self.each_way(spread).merged()
    }

    /// The cells of each of these windows in turn.
    #[inline]
    pub(super) fn each(&self, windows: Windows<C>) -> impl Iterator<Item = C> {
        let shapes =
            self.each_way(|_, step| self.along(C::only(0), |run, by| run | run << (by * step)));
        let ways = windows.0.into_iter().zip(shapes.0);
        ways.flat_map(|(starts, shape)| starts.iter().map(move |start| shape << start.into()))
    }

    /// The windows that hold `marks` in all but `GAPS` of their cells at most.
    #[inline]
    pub(super) fn lacking<const GAPS: usize>(&self, marks: C) -> Windows<C> {
        self.windows
            & self.each_way(|_, step| {
                // Each holds the windows with no more gaps so far than its index.
                let mut so_far = [C::ALL; 4];
                for along in 0..self.length() {
                    let marked = marks >> (along * step);
                    for gaps in (1..=GAPS).rev() {
                        so_far[gaps] = so_far[gaps] & marked | so_far[gaps - 1];
                    }
                    so_far[0] &= marked;
                }
                so_far[GAPS]
            })
    }

    /// The cells of `empty` in which one more mark would make a winning line of `marks`.
    #[inline]
    pub(super) fn threats(&self, marks: C, empty: C) -> C {
        let mut windows = self.lacking::<1>(marks);
        if self.is_exact() {
            let [before, after] = self.flanked;
            let overlong = self.each_way(|way, step| {
                // In two shifts, since their sum may be the width of the word.
                let beyond = marks >> ((self.length() - 1) * step) >> step;
                marks << step & before.0[way] | beyond & after.0[way]
            });
            windows = windows & !overlong;
        }
        self.cover(windows) & empty
    }

    /// The cells as a mirror beside the board shows them.
    pub(super) fn mirrored(&self, cells: C) -> C {
        let column = self.places[0].column;
        (1..self.cols).fold(cells & column, |image, col| {
            image << self.rows | cells >> (col * self.rows) & column
        })
    }

    #[inline]
    fn length(&self) -> u32 {
        if CLASSIC { CLASSIC_SHAPE.1 } else { self.length }
    }

    /// Calls `windows` with the number and the step of each direction.
    #[inline]
    fn each_way(&self, windows: impl Fn(usize, u32) -> C) -> Windows<C> {
        let rows = CLASSIC_SHAPE.0;
        let steps = if CLASSIC { [1, rows - 1, rows, rows + 1] } else { self.steps };
        Windows([
            windows(0, steps[0]),
            windows(1, steps[1]),
            windows(2, steps[2]),
            windows(3, steps[3]),
        ])
    }

    /// Extends a run of one cell to a window's length, doubling it while that fits.
    #[inline]
    fn along(&self, mut run: C, extend: impl Fn(C, u32) -> C) -> C {
        let mut covered = 1;
        while 2 * covered < self.length() {
            run = extend(run, covered);
            covered *= 2;
        }
        extend(run, self.length() - covered)
    }
}

/// For each of the four directions, the first cells of some windows.
#[derive(Clone, Copy)]
pub(super) struct Windows<C>(pub(super) [C; 4]);

impl<C: Cells> Windows<C> {
    /// The first cells, whatever the direction.
    #[inline]
    pub(super) fn merged(self) -> C {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.merged().is_empty()
    }
}

impl<C: Cells> BitAnd for Windows<C> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a & e, b & f, c & g, d & h])
    }
}

impl<C: Cells> Not for Windows<C> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
    }
}

/// A result for the player to move. A draw is 0, a win is the number of cells that were empty
/// before the winning move, and a loss is minus the opponent's win. So the winner hurries, the loser
/// delays, and a score means the same at every depth.
pub(super) type Score = i32;

/// The empty cells together with the mover's live marks, and together with the waiter's.
pub(super) type Key<C> = [C; 2];

/// A game in progress.
#[derive(Clone, Copy)]
pub(super) struct Position<C> {
    pub(super) mover: C,
    pub(super) waiter: C,
    pub(super) empty: C,
    /// The empty cells that would win for the mover, whether or not they can be played yet.
    pub(super) mover_threats: C,
    pub(super) waiter_threats: C,
    /// The lowest empty cell of each column.
    pub(super) playable: C,
    /// How many cells are empty.
    pub(super) left: Score,
}

impl<C: Cells> Position<C> {
    pub(super) fn new<const CLASSIC: bool>(grid: &Grid<C, CLASSIC>, marks: [C; 2]) -> Self {
        let [mover, waiter] = marks;
        let empty = grid.cells & !(mover | waiter);
        Self {
            mover,
            waiter,
            empty,
            mover_threats: grid.threats(mover, empty),
            waiter_threats: grid.threats(waiter, empty),
            playable: (!empty << 1 | grid.bottom) & empty,
            left: empty.count().cast_signed(),
        }
    }

    /// The position after a move on this playable cell.
    #[inline]
    pub(super) fn after<const CLASSIC: bool>(&self, grid: &Grid<C, CLASSIC>, cell: C) -> Self {
        let (marks, empty) = (self.mover | cell, self.empty ^ cell);
        Self {
            mover: self.waiter,
            waiter: marks,
            empty,
            mover_threats: self.waiter_threats & empty,
            waiter_threats: grid.threats(marks, empty),
            playable: (self.playable | cell << 1) & empty,
            left: self.left - 1,
        }
    }

    /// The least and the most that the score can be, if neither side wins with its next move.
    #[inline]
    pub(super) fn quiet_bounds(&self) -> (Score, Score) {
        ((3 - self.left).min(0), (self.left - 2).max(0))
    }

    /// The moves after which the waiter cannot win at once: the block if one is needed, and never
    /// the cell under a threat.
    #[inline]
    pub(super) fn safe_moves<const CLASSIC: bool>(&self, grid: &Grid<C, CLASSIC>) -> C {
        let blocks = self.playable & self.waiter_threats;
        let moves = match blocks.is_empty() {
            true => self.playable,
            false if blocks.has_several() => C::NONE,
            false => blocks,
        };
        moves & !((self.waiter_threats & !grid.bottom) >> 1)
    }

    /// All that the score depends on. A mark is *live* while it lies in a window that its owner can
    /// still fill, and it makes no difference whose the others are. Under exact rules any mark may
    /// spoil a line, so all count as live.
    #[inline]
    pub(super) fn key<const CLASSIC: bool>(&self, grid: &Grid<C, CLASSIC>) -> Key<C> {
        let live = |marks: C| match grid.is_exact() {
            true => marks | self.empty,
            false => marks & grid.cover(grid.within(marks | self.empty)) | self.empty,
        };
        [live(self.mover), live(self.waiter)]
    }
}
