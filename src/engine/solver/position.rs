//! The solver's board: a [`LinePosition`], and the [`Grid`] that never changes under it.
//!
//! A *window* is a row of `win_length` cells. It is a *live line* of a player who can still
//! complete it, and its empty cells are its *gaps*. A position is held as each side's live lines.

use crate::domain::{Cell, DIRECTIONS, Game, Rules};
use crate::engine::bitboard::{Bitboard, CellIndex};

/// The search asks whether the attacker can force a win. A draw is the defender's success.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Attacker,
    Defender,
}

impl Role {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// The rules under which the search runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum GameMode {
    /// The game itself.
    #[default]
    Real,
    /// Only the attacker's lines count, and overlines win. Both changes favour the attacker. So a
    /// defence found here holds in the real game, but a win proves nothing about it.
    OneSided,
}

/// The key of the transposition table. It is no hash: positions with equal keys have equal results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PositionKey<C> {
    /// The mover's marks, then the opponent's. A cell in both sets is dead: neither side can use
    /// it.
    pub(super) marks: [C; 2],
    pub(super) role: Role,
    pub(super) mode: GameMode,
}

/// A window that a side can still complete.
#[derive(Clone, Copy, Default)]
struct LiveLine {
    window: u16,
    gap_count: u8,
}

/// One player's part of a position.
#[derive(Clone, Default)]
pub(super) struct Side<C> {
    marks: C,
    lines: Vec<LiveLine>,
    /// Every cell of the live lines, marked or not.
    pub(super) live_cells: C,
    /// The cells that win at once.
    pub(super) wins: C,
    /// The cells that threaten to win on the next move.
    pub(super) threats: C,
}

/// The gaps of a live line, and their number.
#[derive(Clone, Copy)]
pub(super) struct LineGaps<C> {
    pub(super) gaps: C,
    pub(super) gap_count: u8,
}

/// A position, seen by the player to move: the *mover*.
#[derive(Clone, Default)]
pub(super) struct LinePosition<C> {
    pub(super) mover: Side<C>,
    pub(super) opponent: Side<C>,
    pub(super) empty: C,
    /// The mover's role.
    pub(super) role: Role,
    pub(super) mode: GameMode,
    /// Whether the game is *monotone*: an extra mark never hurts its owner. Under exact rules it
    /// can, by making an overline.
    pub(super) monotone: bool,
}

impl<C: Bitboard> LinePosition<C> {
    /// The most heap memory that a position on this grid holds.
    pub(super) fn bytes(grid: &Grid<C>) -> usize {
        size_of::<Self>() + 2 * grid.windows.len() * size_of::<LiveLine>()
    }

    /// `marks` are the mover's and then the opponent's. Neither may have won already.
    pub(super) fn new(grid: &Grid<C>, marks: [C; 2], role: Role, mode: GameMode) -> Self {
        let empty = grid.cells & !(marks[0] | marks[1]);
        let real = mode == GameMode::Real;
        let side = |own: C, other: C, role: Role| {
            let mut side = Side { marks: own, ..Side::default() };
            for (index, window) in grid.windows.iter().enumerate() {
                let counts =
                    if real { !window.flanks.intersects(own) } else { role == Role::Attacker };
                if counts && !window.cells.intersects(other) {
                    let gap_count = (window.cells & empty).iter().count() as u8;
                    side.lines.push(LiveLine { window: index as u16, gap_count });
                    side.add_line(window.cells, gap_count, empty);
                }
            }
            side
        };
        Self {
            mover: side(marks[0], marks[1], role),
            opponent: side(marks[1], marks[0], role.other()),
            empty,
            role,
            mode,
            monotone: !real || grid.windows.iter().all(|window| window.flanks.is_empty()),
        }
    }

    /// Overwrites `self` with the position after the move on `cell` in `before`. It reuses its own
    /// allocations.
    pub(super) fn set_after_move(&mut self, grid: &Grid<C>, before: &Self, cell: CellIndex) {
        let mark = C::single(cell);
        self.empty = before.empty & !mark;
        self.role = before.role.other();
        self.mode = before.mode;
        self.monotone = before.monotone;
        let overlong = if before.monotone { C::EMPTY } else { mark };
        self.mover.marks = before.opponent.marks;
        self.mover
            .set_from(grid, &before.opponent, self.empty, |cells, _| (!cells.intersects(mark), 0));
        self.opponent.marks = before.mover.marks | mark;
        self.opponent.set_from(grid, &before.mover, self.empty, |cells, flanks| {
            (!flanks.intersects(overlong), cells.intersects(mark).into())
        });
    }

    /// The side with this role.
    pub(super) fn side(&self, role: Role) -> &Side<C> {
        if role == self.role { &self.mover } else { &self.opponent }
    }

    /// A side's live lines, in the order of the grid's windows.
    pub(super) fn lines(
        &self,
        grid: &Grid<C>,
        side: &Side<C>,
    ) -> impl Iterator<Item = LineGaps<C>> {
        let (windows, empty) = (grid.windows.as_slice(), self.empty);
        side.lines.iter().map(move |line| LineGaps {
            gaps: windows[usize::from(line.window)].cells & empty,
            gap_count: line.gap_count,
        })
    }

    /// The cells worth a move. A move outside every live line is a pass, and in a monotone game a
    /// pass never helps.
    pub(super) fn playable(&self) -> C {
        if self.monotone {
            self.empty & (self.mover.live_cells | self.opponent.live_cells)
        } else {
            self.empty
        }
    }

    /// In a monotone game, a mark outside its owner's live lines is dead: it only blocks, whoever
    /// made it. The key leaves out its owner, so that more positions share an entry.
    pub(super) fn key(&self, grid: &Grid<C>) -> PositionKey<C> {
        let (mover, opponent) = (&self.mover, &self.opponent);
        let useful =
            mover.marks & mover.live_cells | opponent.marks & opponent.live_cells | self.playable();
        let dead = if self.monotone { grid.cells & !useful } else { C::EMPTY };
        let marks = [mover.marks | dead, opponent.marks | dead];
        PositionKey { marks, role: self.role, mode: self.mode }
    }
}

impl<C: Bitboard> Side<C> {
    fn add_line(&mut self, cells: C, gap_count: u8, empty: C) {
        self.live_cells |= cells;
        self.wins |= if gap_count == 1 { cells & empty } else { C::EMPTY };
        self.threats |= if gap_count == 2 { cells & empty } else { C::EMPTY };
    }

    /// Copies the lines of `before` that survive a move. `effect_of_move` takes a window's cells
    /// and flanks. It returns whether the line stays live, and the number of marks that it gains.
    fn set_from(
        &mut self,
        grid: &Grid<C>,
        before: &Self,
        empty: C,
        effect_of_move: impl Fn(C, C) -> (bool, u8),
    ) {
        let mut lines = std::mem::take(&mut self.lines);
        lines.clear();
        lines.reserve_exact(grid.windows.len());
        lines.extend_from_slice(&before.lines);
        let mut side = Self { marks: self.marks, ..Self::default() };
        let mut kept = 0;
        // Which lines survive is unpredictable, so the loop writes them all and does not branch.
        for line in &before.lines {
            let window = grid.windows[usize::from(line.window)];
            let (live, gain) = effect_of_move(window.cells, window.flanks);
            let gap_count = line.gap_count - gain;
            lines[kept] = LiveLine { gap_count, ..*line };
            kept += usize::from(live);
            side.add_line(if live { window.cells } else { C::EMPTY }, gap_count, empty);
        }
        lines.truncate(kept);
        *self = Self { lines, ..side };
    }
}

/// A row of `win_length` cells.
#[derive(Clone, Copy)]
pub(super) struct Window<C> {
    pub(super) cells: C,
    /// The cells just beyond either end, where the player's own mark would make an overline. The
    /// set is empty unless the rules are exact.
    pub(super) flanks: C,
}

/// What never changes on a board: its windows and its symmetries. Cells are numbered in reading
/// order.
pub(super) struct Grid<C> {
    pub(super) rules: Rules,
    pub(super) cells: C,
    /// Consecutive windows of a row, column or diagonal are consecutive here too.
    pub(super) windows: Vec<Window<C>>,
    /// Each reflection and rotation except the identity, as a table from each cell to its image.
    symmetries: Vec<Vec<CellIndex>>,
    rows: i32,
    cols: i32,
}

impl<C: Bitboard> Grid<C> {
    /// The board must be bounded, and its cells must fit in `C`.
    pub(super) fn new(rules: Rules) -> Self {
        let Cell { row: rows, col: cols } = rules.size().area().bottom_right();
        let cells = C::from_cells(0..(rows * cols) as CellIndex);
        let mut grid = Self { rules, cells, windows: vec![], symmetries: vec![], rows, cols };
        grid.windows = grid.find_windows();
        grid.symmetries = grid.find_symmetries();
        grid
    }

    pub(super) fn cell_count(&self) -> usize {
        (self.rows * self.cols) as usize
    }

    pub(super) fn index(&self, cell: Cell) -> CellIndex {
        ((cell.row - 1) * self.cols + cell.col - 1) as CellIndex
    }

    pub(super) fn cell(&self, index: CellIndex) -> Cell {
        let index = i32::from(index);
        Cell::new(index / self.cols + 1, index % self.cols + 1)
    }

    /// The marks of the player to move, then the other's.
    pub(super) fn marks(&self, game: &Game) -> [C; 2] {
        let mut marks = [C::EMPTY; 2];
        for (cell, player) in game.marks() {
            marks[usize::from(player != game.to_move())] |= C::single(self.index(cell));
        }
        marks
    }

    /// The symmetries that map each of the two sets onto itself.
    pub(super) fn symmetries_of(&self, sets: [C; 2]) -> impl Iterator<Item = &[CellIndex]> {
        let is_fixed = |image: &[CellIndex], set: C| {
            set.iter().all(|index| set.contains(image[usize::from(index)]))
        };
        (self.symmetries.iter().map(Vec::as_slice))
            .filter(move |image| sets.iter().all(|&set| is_fixed(image, set)))
    }

    fn find_windows(&self) -> Vec<Window<C>> {
        let area = self.rules.size().area();
        let length = self.rules.win_length();
        let mut windows = Vec::new();
        for (down, right) in DIRECTIONS {
            let cells = self.cells.iter().map(|index| self.cell(index));
            for start in cells.filter(|cell| !area.contains(cell.offset(-down, -right))) {
                let full_line: Vec<CellIndex> = (0..)
                    .map(|steps| start.offset(steps * down, steps * right))
                    .take_while(|&cell| area.contains(cell))
                    .map(|cell| self.index(cell))
                    .collect();
                for (index, run) in full_line.windows(length).enumerate() {
                    let ends = [index.checked_sub(1), Some(index + length)];
                    let flanks = ends.into_iter().filter_map(|end| full_line.get(end?).copied());
                    let flanks =
                        if self.rules.is_exact() { C::from_cells(flanks) } else { C::EMPTY };
                    windows.push(Window { cells: C::from_cells(run.iter().copied()), flanks });
                }
            }
        }
        windows
    }

    fn find_symmetries(&self) -> Vec<Vec<CellIndex>> {
        const FLIP_ROWS: u8 = 1;
        const FLIP_COLS: u8 = 2;
        const TRANSPOSE: u8 = 4;
        let count = if self.rows == self.cols { 2 * TRANSPOSE } else { TRANSPOSE };
        let image = |transform: u8, index: CellIndex| {
            let Cell { row, col } = self.cell(index);
            let row = if transform & FLIP_ROWS == 0 { row } else { self.rows + 1 - row };
            let col = if transform & FLIP_COLS == 0 { col } else { self.cols + 1 - col };
            let (row, col) = if transform & TRANSPOSE == 0 { (row, col) } else { (col, row) };
            self.index(Cell::new(row, col))
        };
        (1..count)
            .map(|transform| self.cells.iter().map(|index| image(transform, index)).collect())
            .collect()
    }
}
