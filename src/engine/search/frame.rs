//! The frame: the part of the board that is searched, laid out as one array with walls around it.
//!
//! A bounded board is taken whole. An unbounded one is cropped to bands of rows and bands of
//! columns around the marks. A wall stands where lines are skipped, so distant clusters lie side by
//! side:
//!
//! ```text
//! . . . # . . . #
//! . X . # . . . #     rows 1 to 3
//! . . . # . . . #
//! # # # # # # # #
//! . . . # . O . #     row 9000, and so on
//! ```

use std::ops::RangeInclusive;

use super::window_scan::WindowScan;
use super::zobrist::hash64;
use crate::domain::{Area, BoardSize, Cell, Game};

/// The most rows or columns kept of an unbounded board. It keeps a [`Point`] within 16 bits.
const MAX_SIDE: usize = 180;
/// A band starts and ends at a multiple of this. So most moves leave the frame as it is, and the
/// entries of the hash tables stay valid.
const BAND_STEP: i32 = 4;
/// With more marks than this, the frame does not try to hold them all.
const MAX_MARKS: usize = 4000;
/// The rows of wall above and below, which keep a cell's neighbourhood inside the array.
const BORDER: usize = 3;

/// The mapping between the board's cells and the points of the array.
#[derive(Debug)]
pub(crate) struct Frame {
    /// The board's row at each row of the array, or `None` for a wall.
    rows: Vec<Option<i32>>,
    cols: Vec<Option<i32>>,
    board: Area,
    holds_all_marks: bool,
}

impl Frame {
    /// Frames the game. The frame of an unbounded board has up to about `max_points` points.
    pub(crate) fn new(game: &Game, scan: &WindowScan, max_points: usize) -> Self {
        let size = game.rules().size();
        let board = size.area();
        if !size.is_unbounded() {
            return Self::whole(size);
        }
        let side = max_points.isqrt().clamp(8 * BAND_STEP as usize, MAX_SIDE);
        let length = game.rules().win_length() as i32;
        let widest = side as i32 / 2 - BAND_STEP;
        let (wide_margin, narrow_margin) = ((2 * length + 2).min(widest), (length + 1).min(widest));

        // Try to hold every mark with a wide margin. Failing that, hold the important cells with a
        // narrow one.
        let mut bands = Bands::new(side);
        let holds_all_marks = game.mark_count() <= MAX_MARKS
            && game.marks().all(|(cell, _)| bands.include(cell, wide_margin));
        if !holds_all_marks {
            bands = Bands::new(side);
            for cell in scan.focus_cells(game) {
                bands.include(cell, narrow_margin);
            }
        }
        let (rows, cols) = (bands.rows.lines(board.rows()), bands.cols.lines(board.cols()));
        Self::with_walls(rows, cols, board, holds_all_marks)
    }

    /// Frames a bounded board.
    pub(crate) fn whole(size: BoardSize) -> Self {
        let board = size.starting_area();
        Self::with_walls(board.rows().map(Some), board.cols().map(Some), board, true)
    }

    fn with_walls(
        rows: impl Iterator<Item = Option<i32>>,
        cols: impl Iterator<Item = Option<i32>>,
        board: Area,
        holds_all_marks: bool,
    ) -> Self {
        let rows = [None; BORDER].into_iter().chain(rows).chain([None; BORDER]).collect();
        Self { rows, cols: cols.chain([None]).collect(), board, holds_all_marks }
    }

    /// The number of points, walls included.
    pub(crate) fn len(&self) -> usize {
        self.rows.len() * self.stride()
    }

    /// The number of points in a row of the array.
    pub(crate) fn stride(&self) -> usize {
        self.cols.len()
    }

    /// The distance in the array between neighbours: along a row, a column and the two diagonals.
    pub(crate) fn steps(&self) -> [usize; 4] {
        [1, self.stride(), self.stride() + 1, self.stride() - 1]
    }

    pub(crate) fn holds_all_marks(&self) -> bool {
        self.holds_all_marks
    }

    /// Every point that is not a wall, with its cell.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Point, Cell)> {
        let all = self.rows.iter().flat_map(|row| self.cols.iter().map(move |col| row.zip(*col)));
        all.zip(0..).filter_map(|(cell, index)| Some((Point(index), cell?.into())))
    }

    pub(crate) fn cell(&self, point: Point) -> Option<Cell> {
        let (row, col) = (point.index() / self.stride(), point.index() % self.stride());
        Some(Cell::new(self.rows[row]?, self.cols[col]?))
    }

    /// The cells of these points, or `None` if one is a wall.
    pub(crate) fn cells_at(&self, points: &[Point]) -> Option<Vec<Cell>> {
        points.iter().map(|&point| self.cell(point)).collect()
    }

    pub(crate) fn point(&self, cell: Cell) -> Option<Point> {
        let row = self.rows.iter().position(|&row| row == Some(cell.row))?;
        let col = self.cols.iter().position(|&col| col == Some(cell.col))?;
        Some(Point((row * self.stride() + col) as u16))
    }

    /// Whether the frame holds all of the board that lies within `distance` of the point.
    pub(crate) fn surrounds(&self, point: Point, distance: usize) -> bool {
        let is_unbroken = |lines: &[Option<i32>], at: usize, board: RangeInclusive<i32>| {
            lines[at].is_some_and(|line| {
                let ends = [line - distance as i32, line + distance as i32];
                ends.map(|end| end.clamp(*board.start(), *board.end())).iter().all(|&end| {
                    lines.get(at.wrapping_add_signed((end - line) as isize)) == Some(&Some(end))
                })
            })
        };
        is_unbroken(&self.rows, point.index() / self.stride(), self.board.rows())
            && is_unbroken(&self.cols, point.index() % self.stride(), self.board.cols())
    }

    /// A hash of the frame. It enters the Zobrist key, since a point means another cell in each
    /// frame.
    pub(crate) fn hash(&self) -> u64 {
        let lines = self.rows.iter().chain(&self.cols).map(|line| line.unwrap_or(i32::MIN));
        lines.fold(self.holds_all_marks.into(), |key, line| hash64(key ^ line as u64))
    }
}

/// An index into a frame's array. The default is a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point(pub(crate) u16);

impl Point {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn offset(self, by: isize) -> Self {
        Self((self.0 as isize + by) as u16)
    }
}

/// The rows and columns that a frame will keep: at most `side` of each.
struct Bands {
    rows: Axis,
    cols: Axis,
    side: usize,
}

impl Bands {
    fn new(side: usize) -> Self {
        Self { rows: Axis::default(), cols: Axis::default(), side }
    }

    /// Adds the cells within `margin` of `cell` if they fit, and says whether they did.
    fn include(&mut self, cell: Cell, margin: i32) -> bool {
        let (rows, cols) = (self.rows.with(cell.row, margin), self.cols.with(cell.col, margin));
        let fits = rows.len().max(cols.len()) <= self.side;
        if fits {
            (self.rows, self.cols) = (rows, cols);
        }
        fits
    }
}

/// Half-open ranges of rows or of columns, in ascending order and at least `BAND_STEP` apart.
#[derive(Default)]
struct Axis(Vec<(i32, i32)>);

impl Axis {
    /// These bands, and the lines within `margin` of `line`. Bands that touch are merged.
    fn with(&self, line: i32, margin: i32) -> Self {
        let block = |line: i32| line.div_euclid(BAND_STEP) * BAND_STEP;
        let (mut start, mut end) = (block(line - margin), block(line + margin) + BAND_STEP);
        let mut bands = self.0.clone();
        bands.retain(|&(from, to)| {
            let apart = to < start || end < from;
            if !apart {
                (start, end) = (start.min(from), end.max(to));
            }
            apart
        });
        bands.insert(bands.partition_point(|&(from, _)| from < start), (start, end));
        Self(bands)
    }

    /// The number of lines in the bands, and of walls between them.
    fn len(&self) -> usize {
        self.0.iter().map(|(start, end)| (end - start) as usize + 1).sum::<usize>() - 1
    }

    /// Each band's lines that are on the board, and a wall after it.
    fn lines(&self, board: RangeInclusive<i32>) -> impl Iterator<Item = Option<i32>> {
        let lines = self.0.iter().flat_map(|&(start, end)| (start..end).map(Some).chain([None]));
        lines.map(move |line| line.filter(|line| board.contains(line)))
    }
}
