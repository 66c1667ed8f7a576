//! A board of any size that keeps its threats and its estimate up to date, move by move.

use std::ops::Range;

use crate::domain::{Cell, DIRECTIONS, Game, Rules};

/// What a window one mark short of a line is worth. With fewer marks it falls off as a square.
const THREAT: i32 = 36;
/// Added where the gap is in a row that falls to the same player once the other columns are full.
const WELL_PLACED: i32 = 60;

/// The player to move at the start is 0, and the other 1.
pub(super) type Side = usize;

/// As many cells in a row as it takes to win.
#[derive(Clone, Copy)]
struct Window {
    marks: [u8; 2],
    /// The exclusive or of its empty cells' numbers: with one gap left, the gap.
    gaps: u16,
}

#[derive(Clone, Default)]
struct Square {
    owner: Option<u8>,
    /// For each side, the windows that lack only this cell.
    threats: [u16; 2],
    /// For each direction, the windows that hold this cell.
    windows: [Range<u16>; 4],
}

/// Cells are numbered in reading order, and columns from 0.
pub(super) struct Board {
    rules: Rules,
    squares: Vec<Square>,
    windows: Vec<Window>,
    /// The empty cells of each column.
    room: Vec<usize>,
    /// What a window is worth, by the marks of the one side that is in it.
    weights: Vec<i32>,
    /// The worth of the first side's windows, less the second's.
    balance: i32,
    mover: Side,
    left: usize,
    /// Who would fill the last cell, and so gets the top row and every second one below it.
    last_mover: Side,
}

impl Board {
    /// The game must be bounded, and have two players.
    pub(super) fn new(game: &Game) -> Self {
        let rules = game.rules();
        let (rows, cols) = rules.size().sides().unwrap_or_default();
        let most = rules.win_length() as i32 - 1;
        let left = game.free_cells().len();
        let mut board = Self {
            rules,
            squares: vec![Square::default(); rows * cols],
            windows: Vec::new(),
            room: vec![rows; cols],
            weights: (0..=most + 1).map(|n| n + THREAT * n * n / (most * most)).collect(),
            balance: 0,
            mover: 0,
            left,
            last_mover: (left + 1) % 2,
        };
        board.find_windows();
        for (cell, player) in game.marks() {
            board.toggle(board.number(cell), Side::from(player != game.to_move()));
            board.room[cell.col as usize - 1] -= 1;
        }
        board
    }

    fn find_windows(&mut self) {
        let (area, length) = (self.rules.size().area(), self.rules.win_length());
        for (way, (down, right)) in DIRECTIONS.into_iter().enumerate() {
            for start in area.cells().filter(|cell| !area.contains(cell.offset(-down, -right))) {
                let track: Vec<usize> = (0..)
                    .map(|steps| start.offset(steps * down, steps * right))
                    .take_while(|&cell| area.contains(cell))
                    .map(|cell| self.number(cell))
                    .collect();
                let first = self.windows.len();
                self.windows.extend(track.windows(length).map(|cells| Window {
                    marks: [0; 2],
                    gaps: cells.iter().fold(0, |gaps, &at| gaps ^ at as u16),
                }));
                for (along, &at) in track.iter().enumerate() {
                    let start = first + (along + 1).saturating_sub(length);
                    let end = self.windows.len().min(first + along + 1);
                    self.squares[at].windows[way] = start.min(end) as u16..end as u16;
                }
            }
        }
    }

    pub(super) fn mover(&self) -> Side {
        self.mover
    }

    /// How many cells are empty.
    pub(super) fn left(&self) -> usize {
        self.left
    }

    pub(super) fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.room.len()).filter(|&col| self.room[col] > 0)
    }

    /// Where a mark in this open column lands.
    pub(super) fn landing(&self, col: usize) -> Cell {
        Cell::new(self.room[col] as i32, col as i32 + 1)
    }

    /// Whether `side` would win in the cell `height` above where a mark in this column lands.
    pub(super) fn wins(&self, side: Side, col: usize, height: usize) -> bool {
        let Some(row) = self.room[col].checked_sub(height + 1) else { return false };
        self.squares[row * self.room.len() + col].threats[side] > 0
            && (!self.rules.is_exact()
                || self.is_exact_line(side, Cell::new(row as i32 + 1, col as i32 + 1)))
    }

    /// How good the position looks for the mover.
    pub(super) fn estimate(&self) -> i32 {
        if self.mover == 0 { self.balance } else { -self.balance }
    }

    /// How much a mark in this open column would do, for either side's windows.
    pub(super) fn promise(&self, col: usize) -> i32 {
        let ranges = &self.squares[self.number(self.landing(col))].windows;
        let windows = ranges.iter().flat_map(|range| &self.windows[widened(range)]);
        let promise = |window: &Window| match window.marks {
            [0, marks] | [marks, 0] => self.weights[usize::from(marks) + 1],
            _ => 0,
        };
        windows.map(promise).sum()
    }

    pub(super) fn play(&mut self, col: usize) {
        self.toggle(self.number(self.landing(col)), self.mover);
        self.room[col] -= 1;
        (self.mover, self.left) = (1 - self.mover, self.left - 1);
    }

    /// Takes back the latest move, which was in this column.
    pub(super) fn undo(&mut self, col: usize) {
        (self.mover, self.left) = (1 - self.mover, self.left + 1);
        self.room[col] += 1;
        self.toggle(self.number(self.landing(col)), self.mover);
    }

    /// Marks the cell if it is empty, and empties it otherwise.
    fn toggle(&mut self, at: usize, side: Side) {
        let square = &mut self.squares[at];
        square.owner = square.owner.xor(Some(side as u8));
        let change = if square.owner.is_some() { 1 } else { -1 };
        for range in square.windows.clone() {
            for index in widened(&range) {
                let mut window = self.windows[index];
                self.count(window, -1);
                window.marks[side] = window.marks[side].wrapping_add_signed(change);
                window.gaps ^= at as u16;
                self.count(window, 1);
                self.windows[index] = window;
            }
        }
    }

    /// Adds a window to the balance and the threats, or with a `sign` of -1 takes it out.
    #[inline]
    fn count(&mut self, window: Window, sign: i16) {
        let (side, marks) = match window.marks {
            [marks, 0] => (0, usize::from(marks)),
            [0, marks] => (1, usize::from(marks)),
            _ => return,
        };
        let mut worth = self.weights[marks];
        if marks + 1 == self.rules.win_length() {
            let gap = usize::from(window.gaps);
            let threats = &mut self.squares[gap].threats[side];
            *threats = threats.wrapping_add_signed(sign);
            if (gap / self.room.len() + self.last_mover) % 2 == side {
                worth += WELL_PLACED;
            }
        }
        self.balance += i32::from(sign) * if side == 0 { worth } else { -worth };
    }

    fn is_exact_line(&self, side: Side, cell: Cell) -> bool {
        let area = self.rules.size().area();
        let owned =
            |cell| area.contains(cell) && self.squares[self.number(cell)].owner == Some(side as u8);
        let run = |down: i32, right: i32| {
            (1..).take_while(|steps| owned(cell.offset(steps * down, steps * right))).count()
        };
        let length = |(down, right)| 1 + run(down, right) + run(-down, -right);
        DIRECTIONS.into_iter().any(|way| length(way) == self.rules.win_length())
    }

    fn number(&self, cell: Cell) -> usize {
        (cell.row - 1) as usize * self.room.len() + (cell.col - 1) as usize
    }
}

fn widened(range: &Range<u16>) -> Range<usize> {
    range.start.into()..range.end.into()
}
