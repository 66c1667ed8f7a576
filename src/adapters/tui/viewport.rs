//! Which cells are on the screen, how large, and where.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use crate::domain::{Area, BoardSize, Cell};

/// The heights that a ruled cell may have, largest first. Odd, so that a cell has a middle line.
const HEIGHTS: [u16; 5] = [9, 7, 5, 3, 1];

/// An unbounded board is ruled only if that still shows this many rows and columns.
const ENOUGH_OF_UNBOUNDED: usize = 19;

/// How many cells are kept in sight beyond the one being followed.
const MARGIN: i32 = 2;

/// The size of a cell in terminal columns and lines, without its rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) ruled: bool,
}

impl Scale {
    fn gap(self) -> u16 {
        self.ruled.into()
    }

    /// From one cell to the next, across and down.
    pub(super) fn pitch(self) -> (u16, u16) {
        (self.width + self.gap(), self.height + self.gap())
    }

    /// How many rows and columns fit.
    fn capacity(self, room: Rect) -> (usize, usize) {
        let (across, down) = self.pitch();
        let fit = |length: u16, pitch: u16| usize::from(length.saturating_sub(self.gap()) / pitch);
        (fit(room.height, down), fit(room.width, across))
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
    /// The largest cells at which the board fits the room, or else as many of the smallest as do.
    /// It starts from `corner`, or else with `centre` in the middle.
    pub(super) fn fit(
        room: Rect,
        size: BoardSize,
        symbol_width: u16,
        corner: Option<Cell>,
        centre: Cell,
    ) -> Self {
        let narrowest = symbol_width.saturating_add(2).min(room.width.max(1));
        let ruled = |height| Scale { width: narrowest.max(2 * height + 1), height, ruled: true };
        let (rows, cols) = size.sides().unwrap_or((ENOUGH_OF_UNBOUNDED, ENOUGH_OF_UNBOUNDED));
        let fits = |scale: &Scale| matches!(scale.capacity(room), (down, across) if down >= rows && across >= cols);
        let scale = HEIGHTS.into_iter().map(ruled).find(fits);
        let scale = scale.unwrap_or(Scale { width: narrowest, height: 1, ruled: false });

        let (most_rows, most_cols) = size.sides().unwrap_or((usize::MAX, usize::MAX));
        let (rows, cols) = scale.capacity(room);
        let (rows, cols) = (rows.clamp(1, most_rows) as u16, cols.clamp(1, most_cols) as u16);
        let (across, down) = scale.pitch();
        let (width, height) = (cols * across + scale.gap(), rows * down + scale.gap());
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

    /// The cell at a place on the screen. A rule belongs to no cell.
    pub(super) fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        self.visible.cells().find(|&cell| self.rect(cell).contains((x, y).into()))
    }
}
