//! Which cells are on the screen, how large, and where.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use crate::domain::{Area, BoardSize, Cell};

/// The heights that a ruled cell may have, largest first. Odd, so that a cell has a middle line.
const HEIGHTS: [u16; 5] = [9, 7, 5, 3, 1];
const RACK_HEIGHTS: [u16; 3] = [7, 5, 3];

/// An unbounded board is ruled only if that still shows this many rows and columns.
const ENOUGH_OF_UNBOUNDED: usize = 19;

/// How many cells are kept in sight beyond the one being followed.
const MARGIN: i32 = 2;

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoardStyle {
    /// Discs in an upright frame.
    Discs,
    /// With lines between the cells.
    Grid,
    /// With a dot in each empty cell.
    Dots,
}

/// The size of a cell in terminal columns and lines, without its rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) look: BoardStyle,
}

impl Scale {
    /// The largest and handsomest at which the board fits the room, or else the smallest.
    pub(super) fn choose(room: Rect, size: BoardSize, symbol_width: u16, racked: bool) -> Self {
        let narrowest = symbol_width.saturating_add(2).min(room.width.max(1));
        let scale = |look, height| Self { width: narrowest.max(2 * height + 1), height, look };
        let racks = RACK_HEIGHTS.into_iter().filter(|height| racked && narrowest < 2 * height);
        let racks = racks.map(|height| scale(BoardStyle::Discs, height));
        let ruled = HEIGHTS.into_iter().map(|height| scale(BoardStyle::Grid, height));

        let (rows, cols) = size.sides().unwrap_or((ENOUGH_OF_UNBOUNDED, ENOUGH_OF_UNBOUNDED));
        let fits = |scale: &Self| {
            let (down, across) = scale.capacity(room);
            down >= rows && across >= cols
        };
        let dotted = Self { width: narrowest, height: 1, look: BoardStyle::Dots };
        racks.chain(ruled).find(fits).unwrap_or(dotted)
    }

    fn gap(self) -> u16 {
        (self.look == BoardStyle::Grid).into()
    }

    /// What the board takes besides its cells, across and down: the last rule, or a rack's foot.
    fn border(self) -> (u16, u16) {
        (self.gap(), (self.look != BoardStyle::Dots).into())
    }

    /// From one cell to the next, across and down.
    pub(super) fn pitch(self) -> (u16, u16) {
        (self.width + self.gap(), self.height + self.gap())
    }

    /// How many rows and columns fit.
    fn capacity(self, room: Rect) -> (usize, usize) {
        let ((across, down), (side, foot)) = (self.pitch(), self.border());
        let fit = |length: u16, border, pitch| usize::from(length.saturating_sub(border) / pitch);
        (fit(room.height, foot, down), fit(room.width, side, across))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Viewport {
    pub(super) visible: Area,
    pub(super) scale: Scale,
    /// Where the cells are drawn, with their rules and without their numbers.
    pub(super) grid: Rect,
    board: Area,
}

impl Viewport {
    /// As much of the board as fits the room, from `corner` or else with `centre` in the middle.
    pub(super) fn fit(
        room: Rect,
        size: BoardSize,
        scale: Scale,
        corner: Option<Cell>,
        centre: Cell,
    ) -> Self {
        let (most_rows, most_cols) = size.sides().unwrap_or((usize::MAX, usize::MAX));
        let (rows, cols) = scale.capacity(room);
        let (rows, cols) = (rows.clamp(1, most_rows) as u16, cols.clamp(1, most_cols) as u16);
        let ((across, down), (side, foot)) = (scale.pitch(), scale.border());
        let (width, height) = (cols * across + side, rows * down + foot);
        let centred = |start: u16, room: u16, length: u16| start + room.saturating_sub(length) / 2;
        let grid = Rect::new(
            centred(room.x, room.width, width),
            centred(room.y, room.height, height),
            width,
            height,
        );

        let (rows, cols) = (i32::from(rows), i32::from(cols));
        let corner = corner.unwrap_or(centre.offset(-rows / 2, -cols / 2));
        let visible = Area::new(corner, corner.offset(rows - 1, cols - 1));
        Self { visible, scale, grid, board: size.area() }
    }

    /// Scrolls as little as brings the cell, and some of its neighbours, into sight.
    pub(super) fn follow(&mut self, cell: Cell) {
        let scroll = |visible: RangeInclusive<i32>, board: RangeInclusive<i32>, at: i32| {
            let span = visible.end() - visible.start();
            let margin = MARGIN.min(span / 2);
            let first = (*visible.start()).clamp(at + margin - span, at - margin);
            let first = first.clamp(*board.start(), board.end() - span);
            (first, first + span)
        };
        let (top, bottom) = scroll(self.visible.rows(), self.board.rows(), cell.row);
        let (left, right) = scroll(self.visible.cols(), self.board.cols(), cell.col);
        self.visible = Area::new(Cell::new(top, left), Cell::new(bottom, right));
    }

    /// The inside of a visible cell.
    pub(super) fn rect(&self, cell: Cell) -> Rect {
        let (corner, (across, down), gap) =
            (self.visible.top_left(), self.scale.pitch(), self.scale.gap());
        let x = self.grid.x + gap + (cell.col - corner.col) as u16 * across;
        let y = self.grid.y + gap + (cell.row - corner.row) as u16 * down;
        Rect::new(x, y, self.scale.width, self.scale.height)
    }

    /// The column at a place on the board or on its label.
    pub(super) fn column_at(&self, x: u16, y: u16) -> Option<i32> {
        let on_board = (self.grid.y.saturating_sub(1)..self.grid.bottom()).contains(&y);
        let first_row = self.rect(self.visible.top_left()).y;
        Some(self.cell_at(x, first_row).filter(|_| on_board)?.col)
    }

    /// The cell at a place on the screen. A rule belongs to no cell.
    pub(super) fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        self.visible.cells().find(|&cell| self.rect(cell).contains((x, y).into()))
    }
}
