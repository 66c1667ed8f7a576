//! The gravity solver's board: the [`Layout`] of cells and windows in a bitboard, and a
//! [`BitPosition`] on it.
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
//! A *window* is a row of `win_length` cells. It is identified by its direction and its lowest bit.
//! A shift can wrap from one column into the next, so every set of windows is masked by those that
//! lie on the board. A *threat* is an empty cell that would complete a window.

use std::array;
use std::ops::{BitAnd, Not};

use crate::domain::{Cell, Game, Rules};
use crate::engine::bitboard::{Bitboard, CellIndex};

/// The number of rows and the win length for which a `CLASSIC` layout is compiled.
const CLASSIC_SHAPE: (u32, u32) = (6, 4);
/// The steps up and to the right along each direction.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

/// What is precomputed for one cell.
pub(super) struct CellInfo<C> {
    /// Its column, counted from 0.
    pub(super) col: u8,
    /// How many cells lie above it.
    pub(super) headroom: u8,
    /// The cells of its column.
    pub(super) column: C,
    /// The windows that hold it.
    pub(super) through: Windows<C>,
    /// The number of those windows.
    pub(super) windows: u8,
    /// The windows that hold a cell above it, and so cannot be filled before it is.
    pub(super) over: Windows<C>,
}

/// What never changes on a board. A `CLASSIC` layout has Connect Four's height and win length, so
/// its shifts are constants.
pub(super) struct Layout<C, const CLASSIC: bool> {
    pub(super) rules: Rules,
    pub(super) cells: C,
    pub(super) bottom: C,
    /// The top row, and every second row below it.
    pub(super) even_rows: C,
    /// Every window on the board.
    windows: Windows<C>,
    /// The windows with a cell on the board just before them, and those with one just after.
    flanked: [Windows<C>; 2],
    cell_infos: Vec<CellInfo<C>>,
    /// The shift for one step in each direction.
    steps: [u32; 4],
    length: u32,
    rows: u32,
    cols: u32,
}

/// Whether a `CLASSIC` layout serves these rules.
pub(super) fn is_classic(rules: Rules) -> bool {
    let rows = rules.size().area().bottom_right().row.unsigned_abs();
    (rows, rules.win_length() as u32) == CLASSIC_SHAPE && !rules.is_exact()
}

impl<C: Bitboard, const CLASSIC: bool> Layout<C, CLASSIC> {
    /// The board must be bounded, and its cells must fit in `C`.
    pub(super) fn new(rules: Rules) -> Self {
        let Cell { row: rows, col: cols } = rules.size().area().bottom_right();
        let length = rules.win_length() as i32;
        let indices = || (0..rows * cols).map(|cell| cell as CellIndex);
        let cells_where = |test: &dyn Fn(i32, i32) -> bool| {
            C::from_cells(
                indices().filter(|&cell| test(i32::from(cell) % rows, i32::from(cell) / rows)),
            )
        };
        let reaching = |steps: i32| {
            Windows(DIRECTIONS.map(|(up, right)| {
                cells_where(&|row, col| {
                    (0..rows).contains(&(row + steps * up))
                        && (0..cols).contains(&(col + steps * right))
                })
            }))
        };
        let windows = reaching(length - 1);
        let flanked = [reaching(-1) & windows, reaching(length)];
        // Where no window fits, a shift by its length might not fit the word.
        let steps = array::from_fn(|direction| match DIRECTIONS[direction] {
            _ if windows.0[direction].is_empty() => 0,
            (up, right) => (up + right * rows).unsigned_abs(),
        });
        let mut layout = Self {
            rules,
            cells: C::from_cells(indices()),
            bottom: cells_where(&|row, _| row == 0),
            even_rows: cells_where(&|row, _| (rows - row) % 2 == 1),
            windows,
            flanked,
            cell_infos: Vec::new(),
            steps,
            length: length.unsigned_abs(),
            rows: rows.unsigned_abs(),
            cols: cols.unsigned_abs(),
        };
        layout.cell_infos = indices().map(|cell| layout.compute_cell_info(cell)).collect();
        layout
    }

    fn compute_cell_info(&self, cell: CellIndex) -> CellInfo<C> {
        let rows = self.rows as CellIndex;
        let (col, base) = (cell / rows, cell - cell % rows);
        let touching = |cells: C| self.windows & !self.windows_within(!cells);
        let through = touching(C::single(cell));
        CellInfo {
            col,
            headroom: base + rows - 1 - cell,
            column: C::from_cells(base..base + rows),
            through,
            windows: through.0.into_iter().map(C::count).sum::<u32>() as u8,
            over: touching(C::from_cells(cell + 1..base + rows)),
        }
    }

    #[inline]
    pub(super) fn cell_info(&self, cell: CellIndex) -> &CellInfo<C> {
        &self.cell_infos[usize::from(cell)]
    }

    pub(super) fn cell(&self, cell: CellIndex) -> Cell {
        let CellInfo { col, headroom, .. } = *self.cell_info(cell);
        Cell::new(i32::from(headroom) + 1, i32::from(col) + 1)
    }

    pub(super) fn index(&self, cell: Cell) -> CellIndex {
        (cell.col * self.rows.cast_signed() - cell.row) as CellIndex
    }

    /// The marks of the player to move, then the other's.
    pub(super) fn marks(&self, game: &Game) -> [C; 2] {
        let mut marks = [C::EMPTY; 2];
        for (cell, player) in game.marks() {
            marks[usize::from(player != game.to_move())] |= C::single(self.index(cell));
        }
        marks
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cell_infos.len()
    }

    #[inline]
    pub(super) fn is_exact(&self) -> bool {
        !CLASSIC && self.rules.is_exact()
    }

    /// The windows that lie wholly in `cells`.
    #[inline]
    pub(super) fn windows_within(&self, cells: C) -> Windows<C> {
        self.windows
            & self
                .per_direction(|_, step| self.extend_run(cells, |run, by| run & run >> (by * step)))
    }

    /// The cells of these windows.
    #[inline]
    pub(super) fn cells_of_windows(&self, windows: Windows<C>) -> C {
        let spread = |direction: usize, step| {
            self.extend_run(windows.0[direction], |run, by| run | run << (by * step))
        };
        self.per_direction(spread).merged()
    }

    /// The cells of each of these windows in turn.
    #[inline]
    pub(super) fn each_window(&self, windows: Windows<C>) -> impl Iterator<Item = C> {
        let shapes = self.per_direction(|_, step| {
            self.extend_run(C::single(0), |run, by| run | run << (by * step))
        });
        let directions = windows.0.into_iter().zip(shapes.0);
        directions.flat_map(|(starts, shape)| starts.iter().map(move |start| shape << start.into()))
    }

    /// The windows in which at most `GAPS` cells are not in `marks`.
    #[inline]
    pub(super) fn windows_with_gaps<const GAPS: usize>(&self, marks: C) -> Windows<C> {
        self.windows
            & self.per_direction(|_, step| {
                // `so_far[n]` holds the windows with at most `n` gaps among the cells seen so far.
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
        let mut windows = self.windows_with_gaps::<1>(marks);
        if self.is_exact() {
            let [before, after] = self.flanked;
            let overlong = self.per_direction(|direction, step| {
                // In two shifts, since their sum may be the width of the word.
                let beyond = marks >> ((self.length() - 1) * step) >> step;
                marks << step & before.0[direction] | beyond & after.0[direction]
            });
            windows = windows & !overlong;
        }
        self.cells_of_windows(windows) & empty
    }

    /// The cells, flipped from left to right.
    pub(super) fn mirrored(&self, cells: C) -> C {
        let column = self.cell_infos[0].column;
        (1..self.cols).fold(cells & column, |image, col| {
            image << self.rows | cells >> (col * self.rows) & column
        })
    }

    #[inline]
    fn length(&self) -> u32 {
        if CLASSIC { CLASSIC_SHAPE.1 } else { self.length }
    }

    /// Calls `windows` with the index and the shift of each direction.
    #[inline]
    fn per_direction(&self, windows: impl Fn(usize, u32) -> C) -> Windows<C> {
        let rows = CLASSIC_SHAPE.0;
        let steps = if CLASSIC { [1, rows - 1, rows, rows + 1] } else { self.steps };
        Windows([
            windows(0, steps[0]),
            windows(1, steps[1]),
            windows(2, steps[2]),
            windows(3, steps[3]),
        ])
    }

    /// Extends a run of one cell to a window's length, by doubling. `extend(run, n)` lengthens it
    /// by `n` cells.
    #[inline]
    fn extend_run(&self, mut run: C, extend: impl Fn(C, u32) -> C) -> C {
        let mut covered = 1;
        while 2 * covered < self.length() {
            run = extend(run, covered);
            covered *= 2;
        }
        extend(run, self.length() - covered)
    }
}

/// A set of windows: for each of the four directions, a bitboard of their first cells.
#[derive(Clone, Copy)]
pub(super) struct Windows<C>(pub(super) [C; 4]);

impl<C: Bitboard> Windows<C> {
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

impl<C: Bitboard> BitAnd for Windows<C> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a & e, b & f, c & g, d & h])
    }
}

impl<C: Bitboard> Not for Windows<C> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
    }
}

/// A result for the player to move.
///
/// - A draw is 0.
/// - A win is the number of cells that were empty before the winning move.
/// - A loss is the negative of the opponent's win.
///
/// So the winner hurries, the loser delays, and a value means the same at every depth.
pub(super) type Value = i32;

/// The key of the transposition table: `[empty | mover's live marks, empty | opponent's live
/// marks]`.
pub(super) type PositionKey<C> = [C; 2];

/// A game in progress, seen by the player to move: the *mover*.
#[derive(Clone, Copy)]
pub(super) struct BitPosition<C> {
    pub(super) mover: C,
    pub(super) opponent: C,
    pub(super) empty: C,
    /// The empty cells that would win for the mover, whether or not they can be played yet.
    pub(super) mover_threats: C,
    pub(super) opponent_threats: C,
    /// The lowest empty cell of each column.
    pub(super) playable: C,
    /// How many cells are empty.
    pub(super) empty_count: Value,
}

impl<C: Bitboard> BitPosition<C> {
    pub(super) fn new<const CLASSIC: bool>(layout: &Layout<C, CLASSIC>, marks: [C; 2]) -> Self {
        let [mover, opponent] = marks;
        let empty = layout.cells & !(mover | opponent);
        Self {
            mover,
            opponent,
            empty,
            mover_threats: layout.threats(mover, empty),
            opponent_threats: layout.threats(opponent, empty),
            playable: (!empty << 1 | layout.bottom) & empty,
            empty_count: empty.count().cast_signed(),
        }
    }

    /// The position after a move on this playable cell.
    #[inline]
    pub(super) fn after<const CLASSIC: bool>(&self, layout: &Layout<C, CLASSIC>, cell: C) -> Self {
        let (marks, empty) = (self.mover | cell, self.empty ^ cell);
        Self {
            mover: self.opponent,
            opponent: marks,
            empty,
            mover_threats: self.opponent_threats & empty,
            opponent_threats: layout.threats(marks, empty),
            playable: (self.playable | cell << 1) & empty,
            empty_count: self.empty_count - 1,
        }
    }

    /// The lower and the upper bound on the value, if neither side wins with its next move.
    #[inline]
    pub(super) fn quiet_bounds(&self) -> (Value, Value) {
        ((3 - self.empty_count).min(0), (self.empty_count - 2).max(0))
    }

    /// The *safe* moves, after which the opponent cannot win at once. That is the block if one is
    /// needed, and never the cell under an opponent's threat.
    #[inline]
    pub(super) fn safe_moves<const CLASSIC: bool>(&self, layout: &Layout<C, CLASSIC>) -> C {
        let blocks = self.playable & self.opponent_threats;
        let moves = if blocks.is_empty() {
            self.playable
        } else if blocks.has_several() {
            C::EMPTY
        } else {
            blocks
        };
        moves & !((self.opponent_threats & !layout.bottom) >> 1)
    }

    /// All that the value depends on. A mark is *live* while it lies in a window that its owner can
    /// still fill. It makes no difference who owns the other marks. Under exact rules any mark may
    /// make an overline, so all count as live.
    #[inline]
    pub(super) fn key<const CLASSIC: bool>(&self, layout: &Layout<C, CLASSIC>) -> PositionKey<C> {
        let live = |marks: C| {
            if layout.is_exact() {
                marks | self.empty
            } else {
                marks & layout.cells_of_windows(layout.windows_within(marks | self.empty))
                    | self.empty
            }
        };
        [live(self.mover), live(self.opponent)]
    }
}
