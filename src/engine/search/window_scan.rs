//! A scan of all the game's marks for the fullest live windows (see `shape.rs`).
//!
//! It tells the frame which part of a sparse board to keep, and gives a move where the search has
//! none. It sorts the marks along each direction and never visits an empty cell, so the marks may
//! be any distance apart.

use std::cmp::Reverse;

use crate::domain::{Area, Cell, DIRECTIONS, Game, PlayerId, Rules};
use crate::engine::limits::SearchLimits;

/// The number of candidates that are kept.
const MAX_CANDIDATES: usize = 256;
/// Up to this many marks take well under a millisecond, so their scan ignores the limits.
const MAX_UNTIMED_MARKS: usize = 2000;
/// Bits for a coordinate, or for the sum of two, once [`ORIGIN`] is added.
const COORDINATE_BITS: u32 = 23;
/// Added to a coordinate to make it positive.
const ORIGIN: i32 = 1 << (COORDINATE_BITS - 1);

/// The best cells to play on, by the windows that they lie in.
pub(crate) struct WindowScan {
    /// Highest priority first.
    candidates: Vec<Candidate>,
    /// The priority that a new candidate must beat, once there are enough.
    cutoff: Option<Priority>,
}

impl WindowScan {
    /// The bytes that a scan needs while it runs.
    pub(crate) fn memory(game: &Game) -> usize {
        game.mark_count() * size_of::<Mark>()
    }

    /// Scans the game. The scan of a large one stops early if the limits are reached.
    pub(crate) fn new(game: &Game, limits: &SearchLimits) -> Self {
        let is_aborted = || game.mark_count() > MAX_UNTIMED_MARKS && limits.check().is_err();
        let mut scan = Self { candidates: Vec::new(), cutoff: None };
        let mut marks = Vec::with_capacity(game.mark_count());
        for direction in DIRECTIONS.into_iter().take_while(|_| !is_aborted()) {
            marks.clear();
            marks.extend(game.marks().map(|(cell, owner)| Mark::new(cell, owner, direction)));
            marks.sort_unstable();
            if is_aborted() {
                break;
            }
            for line in marks.chunk_by(|a, b| a.line() == b.line()) {
                scan.scan_line(game, line, direction);
            }
        }
        scan.trim();
        scan
    }

    /// Cells that extend or block a live window, the fullest first.
    pub(crate) fn best_cells(&self) -> impl Iterator<Item = Cell> {
        self.candidates.iter().map(|candidate| candidate.cell)
    }

    /// The cells that a frame should hold if it cannot hold all marks, most important first:
    ///
    /// 1. the best candidate, and those of fours and open threes;
    /// 2. the last two moves;
    /// 3. the other candidates. One ranks higher if a strong window crosses it nearby.
    pub(crate) fn focus_cells(&self, game: &Game) -> impl Iterator<Item = Cell> {
        let length = game.rules().win_length() as u32;
        let urgent = self.candidates.partition_point(|candidate| {
            matches!(candidate.priority, Priority { missing: Reverse(1), .. })
                || matches!(candidate.priority, Priority { missing: Reverse(2), open: true, .. })
        });
        let (urgent, rest) = self.candidates.split_at(urgent.max(1).min(self.candidates.len()));
        let mut rest = rest.to_vec();
        rest.sort_by_cached_key(|candidate| {
            let crossing = self.candidates.iter().find(|other| {
                other.priority.is_ours == candidate.priority.is_ours
                    && other.direction != candidate.direction
                    && other.cell.distance(candidate.cell) <= length
            });
            let crossing = crossing.map_or(length, |other| other.priority.missing.0.into());
            u32::from(candidate.priority.missing.0) + crossing
        });
        let latest = game.moves().iter().rev().take(2).copied();
        let cell = |candidate: Candidate| candidate.cell;
        urgent.iter().copied().map(cell).chain(latest).chain(rest.into_iter().map(cell))
    }

    /// Splits the marks of one line into runs of one player's marks, and scans each run.
    fn scan_line(&mut self, game: &Game, line: &[Mark], direction: (i32, i32)) {
        let rules = game.rules();
        let (mut low, end) = line[0].extent(rules.size().area(), direction);
        let mut passed = 0;
        for marks in line.chunk_by(|a, b| a.owner() == b.owner()) {
            passed += marks.len();
            let high = line.get(passed).map_or(end, |block| block.offset() - 1);
            let segment = OpenSegment { marks, low, high };
            let is_ours = marks[0].owner() == game.to_move();
            segment.windows(rules, |group, starts_at_mark, open| {
                let missing = (rules.win_length() - group.len()) as u8;
                let priority =
                    Priority { missing: Reverse(missing), open: open && missing > 1, is_ours };
                if Some(priority) > self.cutoff {
                    let cell = group[0].cell_at(empty_offset(group, starts_at_mark), direction);
                    self.push(Candidate { cell, direction, priority });
                }
            });
            low = marks[marks.len() - 1].offset() + 1;
        }
    }

    fn push(&mut self, candidate: Candidate) {
        self.candidates.push(candidate);
        if self.candidates.len() == 2 * MAX_CANDIDATES {
            self.trim();
            self.cutoff = self.candidates.last().map(|candidate| candidate.priority);
        }
    }

    fn trim(&mut self) {
        self.candidates.sort_by_key(|candidate| Reverse(candidate.priority));
        self.candidates.truncate(MAX_CANDIDATES);
    }
}

/// An empty cell of a live window.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    cell: Cell,
    direction: (i32, i32),
    priority: Priority,
}

/// How urgent a window is. The fields are compared in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    /// The marks that the window lacks. Fewer is more urgent.
    missing: Reverse<u8>,
    /// Whether more than one window holds these marks. It is false where one mark wins anyway.
    open: bool,
    /// Whether the marks belong to the player to move.
    is_ours: bool,
}

/// One player's marks in a line. Nothing blocks the offsets from `low` to `high`.
struct OpenSegment<'a> {
    marks: &'a [Mark],
    low: i32,
    high: i32,
}

impl OpenSegment<'_> {
    /// Calls `visit(group, starts_at_mark, open)` for each maximal group of marks in a live window.
    /// `starts_at_mark` says that the window can start at the group's first mark, and `open` that
    /// more than one window holds the group.
    fn windows(&self, rules: Rules, mut visit: impl FnMut(&[Mark], bool, bool)) {
        let length = rules.win_length() as i32;
        if self.high - self.low + 1 < length {
            return;
        }
        // Under the exact rule, a window must not touch another mark of its player.
        let clearance = i32::from(rules.is_exact_for(self.marks[0].owner()));
        let offset = |index: usize| self.marks.get(index).map(|mark| mark.offset());
        let mut end = 0;
        for (first, mark) in self.marks.iter().enumerate() {
            while offset(end).is_some_and(|offset| offset < mark.offset() + length) {
                end += 1;
            }
            let low = offset(first.wrapping_sub(1)).map_or(self.low, |own| own + 1 + clearance);
            let high = offset(end).map_or(self.high, |own| own - 1 - clearance);
            // The offsets at which a window around `marks[first..end]` can start.
            let earliest = low.max(self.marks[end - 1].offset() + 1 - length);
            let latest = mark.offset().min(high + 1 - length);
            if earliest <= latest && end - first < length as usize {
                visit(&self.marks[first..end], latest == mark.offset(), earliest < latest);
            }
        }
    }
}

/// The first gap in a group of marks, or else the cell next to the group inside its window.
fn empty_offset(group: &[Mark], starts_at_mark: bool) -> i32 {
    let gap = group.windows(2).find(|pair| pair[1].offset() > pair[0].offset() + 1);
    match gap {
        Some(pair) => pair[0].offset() + 1,
        None if starts_at_mark => group[group.len() - 1].offset() + 1,
        None => group[0].offset() - 1,
    }
}

/// A mark, packed so that it sorts by its line in one direction, and then by its offset along that
/// line. The lowest bit is its owner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark(u64);

impl Mark {
    fn new(cell: Cell, owner: PlayerId, (down, right): (i32, i32)) -> Self {
        let (line, offset) =
            if down == 0 { (cell.row, cell.col) } else { (cell.col - right * cell.row, cell.row) };
        let (line, offset) = ((line + ORIGIN) as u64, (offset + ORIGIN) as u64);
        Self((line << COORDINATE_BITS | offset) << 1 | owner.index() as u64 & 1)
    }

    fn line(self) -> i32 {
        (self.0 >> (COORDINATE_BITS + 1)) as i32 - ORIGIN
    }

    fn offset(self) -> i32 {
        (self.0 >> 1 & ((1 << COORDINATE_BITS) - 1)) as i32 - ORIGIN
    }

    fn owner(self) -> PlayerId {
        PlayerId::new(self.0 as u8 & 1)
    }

    fn cell_at(self, offset: i32, (down, right): (i32, i32)) -> Cell {
        let line = self.line();
        if down == 0 { Cell::new(line, offset) } else { Cell::new(offset, line + right * offset) }
    }

    /// The first and the last offset of this mark's line on the board.
    fn extent(self, board: Area, direction: (i32, i32)) -> (i32, i32) {
        let (low, high, line) = (board.top_left(), board.bottom_right(), self.line());
        match direction {
            (0, _) => (low.col, high.col),
            (_, 0) => (low.row, high.row),
            (_, 1) => (low.row.max(low.col - line), high.row.min(high.col - line)),
            _ => (low.row.max(line - high.col), high.row.min(line - low.col)),
        }
    }
}
