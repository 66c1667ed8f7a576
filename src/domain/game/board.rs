//! The private index of a game's marks: who owns a cell, and which cells are free, in constant time.

use std::collections::HashMap;

use super::hash::CellHashing;
use crate::domain::{Area, BoardSize, Cell, Line, PlayerId, Rules};

/// An unbounded board lists as free only the cells within this distance of a mark or of its start.
const FREE_CELL_RADIUS: u16 = 2;

#[derive(Clone, Debug)]
pub(super) struct Board {
    size: BoardSize,
    slots: Slots,
    /// The free list: the empty cells, in no particular order.
    free: Vec<Cell>,
    /// The extent after each mark on an unbounded board.
    extents: Vec<Area>,
}

/// What the board knows of one cell. A marked cell keeps what [`Board::unmark`] needs to restore
/// the free list exactly, order included.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    owner: Option<PlayerId>,
    /// Whether the cell is in `free`, or was until it was marked.
    listed: bool,
    /// How many cells its mark added to `free`.
    cells_added: u8,
    /// Its index in `free`, if listed.
    free_index: u32,
}

/// An array for a bounded board, and a hash map for the unbounded one.
#[derive(Clone, Debug)]
enum Slots {
    Grid { rows: u32, cols: u32, slots: Vec<Slot> },
    Map(HashMap<Cell, Slot, CellHashing>),
}

impl Board {
    pub(super) fn new(size: BoardSize) -> Self {
        let slots = match size.sides() {
            Some((rows, cols)) => Slots::Grid {
                rows: rows as u32,
                cols: cols as u32,
                slots: vec![Slot::default(); rows * cols],
            },
            None => Slots::Map(HashMap::default()),
        };
        let mut board = Self { size, slots, free: Vec::new(), extents: Vec::new() };
        board.clear();
        board
    }

    /// Empties the board and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.free.clear();
        self.extents.clear();
        match &mut self.slots {
            Slots::Grid { rows, cols, slots } => {
                for row in 1..=*rows as i32 {
                    self.free.extend((0..*cols as i32).map(|n| Cell::new(row, n + 1)));
                }
                for (free_index, slot) in (0..).zip(slots) {
                    *slot = Slot::listed_at(free_index);
                }
            }
            Slots::Map(slots) => {
                slots.clear();
                self.add_free_cells(Area::around(self.size.centre(), 1 + FREE_CELL_RADIUS));
            }
        }
    }

    #[inline]
    pub(super) fn owner(&self, cell: Cell) -> Option<PlayerId> {
        self.slots.get(cell).owner
    }

    /// The winning line that this player's mark on `cell` is, or would be, part of.
    pub(super) fn line_through(&self, cell: Cell, player: PlayerId, rules: Rules) -> Option<Line> {
        let owns = |slot: Option<&Slot>| slot.is_some_and(|slot| slot.owner == Some(player));
        let (needed, exact) = (rules.win_length() as i32, rules.is_exact_for(player));
        // Choosing the kind of slots once, not at each step, makes the walk much quicker.
        match &self.slots {
            Slots::Grid { rows, cols, slots } => Line::through(cell, needed, exact, |at| {
                owns(index(at, *rows, *cols).map(|at| &slots[at]))
            }),
            Slots::Map(slots) => Line::through(cell, needed, exact, |at| owns(slots.get(&at))),
        }
    }

    pub(super) fn free(&self) -> &[Cell] {
        &self.free
    }

    pub(super) fn extent(&self) -> Area {
        self.extents.last().copied().unwrap_or(self.size.starting_area())
    }

    /// Marks an empty cell of the board.
    #[inline]
    pub(super) fn mark(&mut self, cell: Cell, player: PlayerId) {
        match self.slots {
            Slots::Grid { .. } => _ = self.occupy(cell, player),
            Slots::Map(_) => self.occupy_and_grow(cell, player),
        }
    }

    /// Inlined into each arm of `mark`, so that the grid's copy has none of the map's code.
    #[inline(always)]
    fn occupy(&mut self, cell: Cell, player: PlayerId) -> Slot {
        let mut slot = self.slots.get(cell);
        if slot.listed {
            self.free.swap_remove(slot.free_index as usize);
            self.update_free_index(slot.free_index as usize);
        }
        slot.owner = Some(player);
        self.slots.set(cell, slot);
        slot
    }

    #[inline(never)]
    fn occupy_and_grow(&mut self, cell: Cell, player: PlayerId) {
        let slot = self.occupy(cell, player);
        let cells_added = self.add_free_cells(Area::around(cell, FREE_CELL_RADIUS));
        self.slots.set(cell, Slot { cells_added, ..slot });
        self.extents.push(self.extent().including(cell));
    }

    /// Takes back the latest mark, which is on `cell`.
    pub(super) fn unmark(&mut self, cell: Cell) {
        self.extents.pop();
        let slot = self.slots.get(cell);
        for added in self.free.drain(self.free.len() - usize::from(slot.cells_added)..) {
            self.slots.set(added, Slot::default());
        }
        self.slots.set(cell, Slot::default());
        if slot.listed {
            let (free_index, last) = (slot.free_index as usize, self.free.len());
            self.free.push(cell);
            self.free.swap(free_index, last);
            self.update_free_index(free_index);
            self.update_free_index(last);
        }
    }

    /// Adds the empty cells of `area` to the free list, and returns how many were new to it.
    fn add_free_cells(&mut self, area: Area) -> u8 {
        let before = self.free.len();
        let board = self.size.area();
        for cell in area.cells().filter(|&cell| board.contains(cell)) {
            let slot = self.slots.get(cell);
            if !slot.listed && slot.owner.is_none() {
                self.free.push(cell);
                self.update_free_index(self.free.len() - 1);
            }
        }
        (self.free.len() - before) as u8
    }

    /// Stores `free_index` in the slot of the cell that is now at that index of `free`, if any is.
    #[inline(always)]
    fn update_free_index(&mut self, free_index: usize) {
        if let Some(&cell) = self.free.get(free_index) {
            self.slots.set(cell, Slot::listed_at(free_index as u32));
        }
    }
}

impl Slot {
    fn listed_at(free_index: u32) -> Self {
        Self { listed: true, free_index, ..Self::default() }
    }
}

impl Slots {
    /// A cell off the board reads as empty and unlisted.
    #[inline(always)]
    fn get(&self, cell: Cell) -> Slot {
        match self {
            Self::Grid { rows, cols, slots } => index(cell, *rows, *cols).map(|at| slots[at]),
            Self::Map(slots) => slots.get(&cell).copied(),
        }
        .unwrap_or_default()
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, slot: Slot) {
        match self {
            Self::Grid { rows, cols, slots } => {
                if let Some(at) = index(cell, *rows, *cols) {
                    slots[at] = slot;
                }
            }
            Self::Map(slots) => drop(slots.insert(cell, slot)),
        }
    }
}

#[inline]
fn index(cell: Cell, rows: u32, cols: u32) -> Option<usize> {
    let row = (cell.row as u32).wrapping_sub(1);
    let col = (cell.col as u32).wrapping_sub(1);
    (row < rows && col < cols).then(|| (row * cols + col) as usize)
}
