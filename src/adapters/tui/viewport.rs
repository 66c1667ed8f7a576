//! The board's geometry on the terminal: which cells are visible, how large they are, and where.
//!
//! `row` and `col` count cells of the board. `x`, `y`, `width` and `height` count characters.

use std::ops::RangeInclusive;

use ratatui::layout::{Rect, Size};

use crate::domain::{Area, BoardSize, Cell};

/// The heights that a cell may have, largest first. Each is odd, so that a cell has a middle line.
const GRID_HEIGHTS: [u16; 5] = [9, 7, 5, 3, 1];
const DISC_HEIGHTS: [u16; 3] = [7, 5, 3];

/// An unbounded board gets grid lines only if this number of rows and columns still fits.
const MIN_UNBOUNDED_SIDE: usize = 19;

/// The number of cells that stay visible beyond the one that is scrolled to.
const SCROLL_MARGIN: i32 = 2;

/// The visible part of the board, and its place on the terminal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Viewport {
    board: Area,
    visible: Area,
    scale: Scale,
    bounds: Rect,
}

impl Viewport {
    /// Shows as much of the board as fits `area`, starting at the cell `top_left`. Without that,
    /// `centre` goes in the middle.
    pub(super) fn new(
        area: Rect,
        size: BoardSize,
        scale: Scale,
        top_left: Option<Cell>,
        centre: Cell,
    ) -> Self {
        let (board_rows, board_cols) = size.sides().unwrap_or((usize::MAX, usize::MAX));
        let (rows, cols) = scale.capacity(area);
        let (rows, cols) = (rows.clamp(1, board_rows) as u16, cols.clamp(1, board_cols) as u16);

        let width = cols * scale.pitch().width + scale.border().width;
        let height = rows * scale.pitch().height + scale.border().height;
        let x = area.x + area.width.saturating_sub(width) / 2;
        let y = area.y + area.height.saturating_sub(height) / 2;

        let (rows, cols) = (i32::from(rows), i32::from(cols));
        let top_left = top_left.unwrap_or(centre.offset(-rows / 2, -cols / 2));
        let visible = Area::new(top_left, top_left.offset(rows - 1, cols - 1));
        Self { board: size.area(), visible, scale, bounds: Rect::new(x, y, width, height) }
    }

    pub(super) fn visible(&self) -> Area {
        self.visible
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    /// Where the cells are drawn, with their grid lines and without their labels.
    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Scrolls just far enough to show `cell` with a margin around it.
    pub(super) fn scroll_to(&mut self, cell: Cell) {
        let (top, bottom) = scroll_axis(self.visible.rows(), self.board.rows(), cell.row);
        let (left, right) = scroll_axis(self.visible.cols(), self.board.cols(), cell.col);
        self.visible = Area::new(Cell::new(top, left), Cell::new(bottom, right));
    }

    /// Where a visible cell is drawn, without its grid lines.
    pub(super) fn cell_rect(&self, cell: Cell) -> Rect {
        let (top_left, pitch, gap) =
            (self.visible.top_left(), self.scale.pitch(), self.scale.gap());
        let x = self.bounds.x + gap + (cell.col - top_left.col) as u16 * pitch.width;
        let y = self.bounds.y + gap + (cell.row - top_left.row) as u16 * pitch.height;
        Rect::new(x, y, self.scale.width, self.scale.height)
    }

    /// The cell that is drawn at (`x`, `y`). A grid line belongs to no cell.
    pub(super) fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        self.visible.cells().find(|&cell| self.cell_rect(cell).contains((x, y).into()))
    }

    /// The column that is drawn at (`x`, `y`). Its label counts as a part of it.
    pub(super) fn column_at(&self, x: u16, y: u16) -> Option<i32> {
        if !(self.bounds.y.saturating_sub(1)..self.bounds.bottom()).contains(&y) {
            return None;
        }
        let first_row_y = self.cell_rect(self.visible.top_left()).y;
        self.cell_at(x, first_row_y).map(|cell| cell.col)
    }
}

/// Shifts `visible` to include `target` while it stays within `board`. Returns its new ends.
fn scroll_axis(
    visible: RangeInclusive<i32>,
    board: RangeInclusive<i32>,
    target: i32,
) -> (i32, i32) {
    let span = visible.end() - visible.start();
    let margin = SCROLL_MARGIN.min(span / 2);
    let first = (*visible.start()).clamp(target + margin - span, target - margin);
    let first = first.clamp(*board.start(), board.end() - span);
    (first, first + span)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoardStyle {
    /// Discs in an upright frame, for games with gravity.
    Discs,
    /// Lines between the cells.
    Grid,
    /// A dot in each empty cell. This takes the least room.
    Dots,
}

/// The style of the board, and the size of a cell without its grid lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    style: BoardStyle,
    width: u16,
    height: u16,
    /// The columns that two neighbouring cells share. Dots can share the column of their brackets.
    overlap: u16,
}

impl Scale {
    /// The first scale at which the whole board fits `area`: discs if `allow_discs`, then a grid,
    /// each from large to small. If none fits, it is dots, and the board may scroll. The dots
    /// stand closer together if that shows every column.
    pub(super) fn choose(
        area: Rect,
        size: BoardSize,
        symbol_width: u16,
        allow_discs: bool,
    ) -> Self {
        // A cell holds a symbol between two brackets.
        let min_width = symbol_width.saturating_add(2).min(area.width.max(1));
        // A character is about twice as tall as it is wide, so this makes a cell look square.
        let square = |style, height| Self {
            style,
            width: min_width.max(2 * height + 1),
            height,
            overlap: 0,
        };
        let discs = DISC_HEIGHTS
            .into_iter()
            .filter(|height| allow_discs && min_width < 2 * height)
            .map(|height| square(BoardStyle::Discs, height));
        let grids = GRID_HEIGHTS.into_iter().map(|height| square(BoardStyle::Grid, height));
        let dots = Self { style: BoardStyle::Dots, width: min_width, height: 1, overlap: 0 };

        let (rows, cols) = size.sides().unwrap_or((MIN_UNBOUNDED_SIDE, MIN_UNBOUNDED_SIDE));
        let fits = |scale: &Self| {
            let (max_rows, max_cols) = scale.capacity(area);
            rows <= max_rows && cols <= max_cols
        };
        let close_dots = Self { overlap: 1, ..dots };
        let fits_width = |scale: &Self| min_width > 1 && cols <= scale.capacity(area).1;
        let all_columns = [dots, close_dots].into_iter().find(fits_width);
        let all_columns = all_columns.filter(|_| !size.is_unbounded());
        discs.chain(grids).find(fits).or(all_columns).unwrap_or(dots)
    }

    pub(super) fn style(self) -> BoardStyle {
        self.style
    }

    /// The distance from one cell to the next.
    pub(super) fn pitch(self) -> Size {
        Size::new(self.width + self.gap() - self.overlap, self.height + self.gap())
    }

    /// The thickness of a grid line.
    fn gap(self) -> u16 {
        if self.style == BoardStyle::Grid { 1 } else { 0 }
    }

    /// The room needed after the last cell: for the closing grid lines, or the frame's stand.
    fn border(self) -> Size {
        match self.style {
            BoardStyle::Discs => Size::new(0, 1),
            BoardStyle::Grid => Size::new(1, 1),
            BoardStyle::Dots => Size::new(self.overlap, 0),
        }
    }

    /// The number of rows and of columns that fit `area`.
    fn capacity(self, area: Rect) -> (usize, usize) {
        let rows = area.height.saturating_sub(self.border().height) / self.pitch().height;
        let cols = area.width.saturating_sub(self.border().width) / self.pitch().width;
        (rows.into(), cols.into())
    }
}
