//! What never changes on a board: its lines and its symmetries.

use crate::domain::{Cell, DIRECTIONS, Game, Rules};
use crate::engine::bitboard::{Cells, Index};

/// As many cells in a row as it takes to win.
#[derive(Clone, Copy)]
pub(super) struct Window<C> {
    pub(super) cells: C,
    /// The cells just beyond either end, where a player's own mark would make the run too long.
    /// None unless the rules are exact.
    pub(super) flanks: C,
}

pub(super) struct Grid<C> {
    pub(super) rules: Rules,
    pub(super) cells: C,
    /// Windows that follow each other along a row, column or diagonal are neighbours here.
    pub(super) windows: Vec<Window<C>>,
    /// Each reflection and rotation but the identity, as the image of every cell.
    symmetries: Vec<Vec<Index>>,
    rows: i32,
    cols: i32,
}

impl<C: Cells> Grid<C> {
    /// The board must be bounded, and its cells must fit in `C`.
    pub(super) fn new(rules: Rules) -> Self {
        let Cell { row: rows, col: cols } = rules.size().area().bottom_right();
        let cells = C::of(0..(rows * cols) as Index);
        let mut grid = Self { rules, cells, windows: vec![], symmetries: vec![], rows, cols };
        grid.windows = grid.find_windows();
        grid.symmetries = grid.find_symmetries();
        grid
    }

    pub(super) fn cell_count(&self) -> usize {
        (self.rows * self.cols) as usize
    }

    pub(super) fn index(&self, cell: Cell) -> Index {
        ((cell.row - 1) * self.cols + cell.col - 1) as Index
    }

    pub(super) fn cell(&self, index: Index) -> Cell {
        let index = i32::from(index);
        Cell::new(index / self.cols + 1, index % self.cols + 1)
    }

    /// The marks of the player to move, then the other's.
    pub(super) fn marks(&self, game: &Game) -> [C; 2] {
        let mut marks = [C::NONE; 2];
        for (cell, player) in game.marks() {
            marks[usize::from(player != game.to_move())] |= C::only(self.index(cell));
        }
        marks
    }

    /// The symmetries that map each of the two sets onto itself.
    pub(super) fn symmetries_of(&self, sets: [C; 2]) -> impl Iterator<Item = &[Index]> {
        let keeps = |image: &[Index], set: C| set.iter().all(|at| set.has(image[usize::from(at)]));
        (self.symmetries.iter().map(Vec::as_slice))
            .filter(move |image| sets.iter().all(|&set| keeps(image, set)))
    }

    fn find_windows(&self) -> Vec<Window<C>> {
        let area = self.rules.size().area();
        let length = self.rules.win_length();
        let mut windows = Vec::new();
        for (down, right) in DIRECTIONS {
            let cells = self.cells.iter().map(|index| self.cell(index));
            for start in cells.filter(|cell| !area.contains(cell.offset(-down, -right))) {
                let track: Vec<Index> = (0..)
                    .map(|steps| start.offset(steps * down, steps * right))
                    .take_while(|&cell| area.contains(cell))
                    .map(|cell| self.index(cell))
                    .collect();
                for (at, run) in track.windows(length).enumerate() {
                    let ends = [at.checked_sub(1), Some(at + length)];
                    let flanks = ends.into_iter().filter_map(|end| track.get(end?).copied());
                    let flanks = if self.rules.is_exact() { C::of(flanks) } else { C::NONE };
                    windows.push(Window { cells: C::of(run.iter().copied()), flanks });
                }
            }
        }
        windows
    }

    fn find_symmetries(&self) -> Vec<Vec<Index>> {
        const FLIP_ROWS: u8 = 1;
        const FLIP_COLS: u8 = 2;
        const TRANSPOSE: u8 = 4;
        let count = if self.rows == self.cols { 2 * TRANSPOSE } else { TRANSPOSE };
        let image = |ways: u8, index: Index| {
            let Cell { row, col } = self.cell(index);
            let row = if ways & FLIP_ROWS == 0 { row } else { self.rows + 1 - row };
            let col = if ways & FLIP_COLS == 0 { col } else { self.cols + 1 - col };
            let (row, col) = if ways & TRANSPOSE == 0 { (row, col) } else { (col, row) };
            self.index(Cell::new(row, col))
        };
        (1..count).map(|ways| self.cells.iter().map(|index| image(ways, index)).collect()).collect()
    }
}
