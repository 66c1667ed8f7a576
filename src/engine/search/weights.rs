//! The fitted numbers: rows of 16-bit integers, and which rows make up each table.

use super::pattern::Pattern;
use super::shape::Shape;

/// A promise of this much multiplies the odds of a move being best by e.
pub(super) const UNIT: i32 = 1024;
/// Rows or columns from an earlier move beyond which all distances are alike.
pub(super) const FAR: usize = 5;

/// Whether the player to move is free to choose, or must stop a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    Free,
    Defending,
}

/// Whose shapes, threats or latest move a weight is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Mover,
    Waiter,
}

pub(super) const ROLES: [Role; 2] = [Role::Mover, Role::Waiter];

/// The number of each stance and role, below [`CASES`].
#[inline]
pub(super) fn case(stance: Stance, role: Role) -> usize {
    2 * stance as usize + role as usize
}

pub(super) const CASES: usize = 4;

/// The number, below [`CONTEXTS`], of a stance together with who is Black under renju.
#[inline]
pub(super) fn context(stance: Stance, black: Option<Role>) -> usize {
    2 * black.map_or(0, |role| role as usize + 1) + stance as usize
}

pub(super) const CONTEXTS: usize = 6;

/// The numbers in a row. In rows about the board, each half is one player's point of view.
pub(super) const LANES: usize = 32;
/// A row as it is stored, low byte first.
pub(super) type Row = [u8; 2 * LANES];

/// Rows that follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Table {
    pub(super) start: usize,
    pub(super) rows: usize,
    /// The integer that stands for 1.
    pub(super) scale: i16,
}

impl Table {
    const fn then(self, rows: usize, scale: i16) -> Self {
        Self { start: self.start + self.rows, rows, scale }
    }
}

/// Two rows for each pattern: what its cell gives to its lines, and what to its block.
pub(super) const CELLS: Table = Table { start: 0, rows: 2 * Pattern::LIMIT, scale: 64 };
/// For both players' shapes in a direction, how much of a cell goes into that line.
pub(super) const GATES: Table = CELLS.then(256, 16);
/// Likewise, how much of the line bears on a move there.
pub(super) const READS: Table = GATES.then(256, 16);
/// What a line, and a region, must exceed to count.
pub(super) const LINE_THRESHOLD: Table = READS.then(1, CELLS.scale * GATES.scale);
pub(super) const REGION_THRESHOLD: Table = LINE_THRESHOLD.then(1, 4 * CELLS.scale);
/// For each context, a bias for the first layer, the second, and each of the three of order.
pub(super) const BIASES: Table = REGION_THRESHOLD.then(CONTEXTS * BIAS_ROWS, 512);
pub(super) const BIAS_ROWS: usize = 5;
/// For each context, what the first and the second layer add to the value.
pub(super) const OUTPUTS: Table = BIASES.then(CONTEXTS * 2, 1024);
/// The dense layers: for each context the first, of four rows of inputs, then the second and the
/// three of order. Each two inputs have two rows, in which their weights alternate.
pub(super) const LAYERS: Table = OUTPUTS.then((CONTEXTS * 4 + 4) * LANES, 1024);
pub(super) const SECOND_LAYER: usize = CONTEXTS * 4 * LANES;
/// For each two shapes in a cell, a lane for each case: what they add to a plain promise.
pub(super) const PAIRS: Table = LAYERS.then(PAIR_COUNT, UNIT as i16);
pub(super) const PAIR_COUNT: usize = triangle(Shape::ALL.len(), 0);
/// For each case, a lane for each [`distance`] from that player's latest move.
pub(super) const DISTANCES: Table = PAIRS.then(CASES, UNIT as i16);

pub(super) const ROWS: usize = DISTANCES.start + DISTANCES.rows;

const fn triangle(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// The numbers, below [`PAIR_COUNT`], of each two of a cell's shapes, which come strongest first.
pub(super) fn pairs([a, b, c, d]: [Shape; 4]) -> [usize; 6] {
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(a, b)| triangle(a as usize, b as usize))
}

/// The number of a distance of so many rows and columns, each at most [`FAR`].
pub(super) fn distance([rows, cols]: [usize; 2]) -> usize {
    triangle(rows.max(cols), rows.min(cols))
}

#[derive(Clone, Copy)]
pub(super) struct Weights<'a>(pub(super) &'a [Row; ROWS]);

impl<'a> Weights<'a> {
    /// They are read where they lie in the program, so they cost no time to load.
    pub(super) fn shipped() -> Self {
        #[repr(align(64))]
        struct Aligned([u8; size_of::<[Row; ROWS]>()]);
        static BYTES: Aligned = Aligned(*include_bytes!("weights.bin"));
        Self(const { BYTES.0.as_chunks().0.first_chunk().unwrap() })
    }

    #[inline(always)]
    pub(super) fn row(self, table: Table, row: usize) -> &'a Row {
        &self.0[table.start + row]
    }

    /// The rows from this one on.
    #[inline(always)]
    pub(super) fn rows(self, table: Table, first: usize) -> &'a [Row] {
        &self.0[table.start + first..]
    }

    pub(super) fn number(self, table: Table, row: usize, lane: usize) -> i16 {
        i16::from_le_bytes(self.row(table, row).as_chunks().0[lane])
    }
}
