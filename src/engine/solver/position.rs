//! A position as the lines that each side can still complete.

use crate::domain::{Cell, DIRECTIONS, Game, Rules};
use crate::engine::bitboard::{Cells, Index};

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

/// The game in which the question is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Contest {
    /// The game itself.
    #[default]
    Real,
    /// Only the attacker's lines count, overlong ones included. Both changes favour the attacker,
    /// so a defence found here holds in the real game, while a win means nothing there.
    OneSided,
}

/// All that decides a position's future. Equal keys have equal answers: this is not a hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key<C> {
    /// The mover's marks, then the waiter's. A cell in both sets is of no use to either side.
    pub(super) marks: [C; 2],
    pub(super) role: Role,
    pub(super) contest: Contest,
}

/// A window that a side can still complete.
#[derive(Clone, Copy, Default)]
struct LiveLine {
    window: u16,
    need: u8,
}

/// One player's part of a position.
#[derive(Clone, Default)]
pub(super) struct Side<C> {
    marks: C,
    lines: Vec<LiveLine>,
    /// Every cell of the live lines, marked or not.
    pub(super) reach: C,
    /// The cells that win at once.
    pub(super) wins: C,
    /// The cells that threaten to win on the next move.
    pub(super) threats: C,
}

/// The empty cells of a live line, and how many they are.
#[derive(Clone, Copy)]
pub(super) struct Line<C> {
    pub(super) gaps: C,
    pub(super) need: u8,
}

#[derive(Clone, Default)]
pub(super) struct Position<C> {
    pub(super) mover: Side<C>,
    pub(super) waiter: Side<C>,
    pub(super) empty: C,
    /// The mover's role.
    pub(super) role: Role,
    pub(super) contest: Contest,
    /// Whether an extra mark can never hurt its owner, as it can under exact rules.
    pub(super) monotone: bool,
}

impl<C: Cells> Position<C> {
    /// The most heap memory that a position on this grid holds.
    pub(super) fn bytes(grid: &Grid<C>) -> usize {
        size_of::<Self>() + 2 * grid.windows.len() * size_of::<LiveLine>()
    }

    /// `marks` are the mover's, then the waiter's. Neither may have won already.
    pub(super) fn new(grid: &Grid<C>, marks: [C; 2], role: Role, contest: Contest) -> Self {
        let empty = grid.cells & !(marks[0] | marks[1]);
        let real = contest == Contest::Real;
        let side = |own: C, other: C, role: Role| {
            let mut side = Side { marks: own, ..Side::default() };
            for (at, window) in grid.windows.iter().enumerate() {
                let counts = if real { !window.flanks.meets(own) } else { role == Role::Attacker };
                if counts && !window.cells.meets(other) {
                    let need = (window.cells & empty).iter().count() as u8;
                    side.lines.push(LiveLine { window: at as u16, need });
                    side.note(window.cells, need, empty);
                }
            }
            side
        };
        Self {
            mover: side(marks[0], marks[1], role),
            waiter: side(marks[1], marks[0], role.other()),
            empty,
            role,
            contest,
            monotone: !real || grid.windows.iter().all(|window| window.flanks.is_empty()),
        }
    }

    /// Becomes the position after a move in `before`, reusing its own memory.
    pub(super) fn follow(&mut self, grid: &Grid<C>, before: &Self, cell: Index) {
        let mark = C::only(cell);
        self.empty = before.empty & !mark;
        self.role = before.role.other();
        self.contest = before.contest;
        self.monotone = before.monotone;
        let overlong = if before.monotone { C::NONE } else { mark };
        self.mover.marks = before.waiter.marks;
        self.mover.inherit(grid, &before.waiter, self.empty, |cells, _| (!cells.meets(mark), 0));
        self.waiter.marks = before.mover.marks | mark;
        self.waiter.inherit(grid, &before.mover, self.empty, |cells, flanks| {
            (!flanks.meets(overlong), cells.meets(mark).into())
        });
    }

    /// The side with this role.
    pub(super) fn side(&self, role: Role) -> &Side<C> {
        if role == self.role { &self.mover } else { &self.waiter }
    }

    /// A side's live lines, in the order of the grid's windows.
    pub(super) fn lines(&self, grid: &Grid<C>, side: &Side<C>) -> impl Iterator<Item = Line<C>> {
        let (windows, empty) = (grid.windows.as_slice(), self.empty);
        side.lines.iter().map(move |line| Line {
            gaps: windows[usize::from(line.window)].cells & empty,
            need: line.need,
        })
    }

    /// The cells worth a move. One outside every live line is as good as a pass, which only helps
    /// where a mark can hurt.
    pub(super) fn playable(&self) -> C {
        if self.monotone { self.empty & (self.mover.reach | self.waiter.reach) } else { self.empty }
    }

    /// In a monotone game, a cell outside its owner's live lines is only an obstacle, whoever
    /// marked it. Forgetting the owner lets many positions share a key.
    pub(super) fn key(&self, grid: &Grid<C>) -> Key<C> {
        let (mover, waiter) = (&self.mover, &self.waiter);
        let useful = mover.marks & mover.reach | waiter.marks & waiter.reach | self.playable();
        let spent = if self.monotone { grid.cells & !useful } else { C::NONE };
        let marks = [mover.marks | spent, waiter.marks | spent];
        Key { marks, role: self.role, contest: self.contest }
    }
}

impl<C: Cells> Side<C> {
    fn note(&mut self, cells: C, need: u8, empty: C) {
        self.reach |= cells;
        self.wins |= if need == 1 { cells & empty } else { C::NONE };
        self.threats |= if need == 2 { cells & empty } else { C::NONE };
    }

    /// Takes over the lines of `before`. Given a window's cells and flanks, `fate` says whether it
    /// stays live, and how many marks it gains.
    fn inherit(
        &mut self,
        grid: &Grid<C>,
        before: &Self,
        empty: C,
        fate: impl Fn(C, C) -> (bool, u8),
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
            let (live, gain) = fate(window.cells, window.flanks);
            let need = line.need - gain;
            lines[kept] = LiveLine { need, ..*line };
            kept += usize::from(live);
            side.note(if live { window.cells } else { C::NONE }, need, empty);
        }
        lines.truncate(kept);
        *self = Self { lines, ..side };
    }
}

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
