//! One pass over every mark of the game, however many and far apart, for the fullest live windows.
//!
//! It tells the frame where to look, and gives a move where the search has no opinion. It sorts
//! the marks along each direction and never visits an empty cell.

use std::cmp::Reverse;

use crate::domain::{Area, Cell, DIRECTIONS, Game, PlayerId, Rules};
use crate::engine::limits::SearchLimits;

/// How many leads are kept.
const MAX_CANDIDATES: usize = 256;
/// So many marks are surveyed in well under a millisecond.
const MAX_UNTIMED_MARKS: usize = 2000;
/// Bits for a coordinate, or for the sum of two, once [`ORIGIN`] is added.
const COORDINATE_BITS: u32 = 23;
const ORIGIN: i32 = 1 << (COORDINATE_BITS - 1);

/// The hottest leads, hottest first.
pub(crate) struct WindowScan {
    candidates: Vec<Candidate>,
    /// What a lead must beat to be kept, once there are enough.
    cutoff: Option<Priority>,
}

impl WindowScan {
    /// The bytes that a survey needs while it is made.
    pub(crate) fn memory(game: &Game) -> usize {
        game.mark_count() * size_of::<Mark>()
    }

    /// Surveys the game. A large one is left unfinished if the meter runs out.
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

    /// Where to look if not everywhere: at the hottest lead, fours and open threes, the latest
    /// moves, and then the other leads, those first that have a strong one crossing nearby.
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

    /// Splits a line into one player's stretches, each between two blocks.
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

/// How pressing a window is. The fields are in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    missing: Reverse<u8>,
    /// Whether the marks have room to slide in their window. A win needs none.
    open: bool,
    is_ours: bool,
}

/// One player's marks in a line, and the places from `low` to `high` that nothing blocks.
struct OpenSegment<'a> {
    marks: &'a [Mark],
    low: i32,
    high: i32,
}

impl OpenSegment<'_> {
    /// Visits each group of marks that a live window holds and that could take in no further
    /// mark, with whether the window can start at its first mark, and whether it can slide.
    fn windows(&self, rules: Rules, mut visit: impl FnMut(&[Mark], bool, bool)) {
        let length = rules.win_length() as i32;
        if self.high - self.low + 1 < length {
            return;
        }
        let clearance = i32::from(rules.is_exact_for(self.marks[0].owner()));
        let offset = |index: usize| self.marks.get(index).map(|mark| mark.offset());
        let mut end = 0;
        for (first, mark) in self.marks.iter().enumerate() {
            while offset(end).is_some_and(|offset| offset < mark.offset() + length) {
                end += 1;
            }
            let low = offset(first.wrapping_sub(1)).map_or(self.low, |own| own + 1 + clearance);
            let high = offset(end).map_or(self.high, |own| own - 1 - clearance);
            let earliest = low.max(self.marks[end - 1].offset() + 1 - length);
            let latest = mark.offset().min(high + 1 - length);
            if earliest <= latest && end - first < length as usize {
                visit(&self.marks[first..end], latest == mark.offset(), earliest < latest);
            }
        }
    }
}

/// The first gap in a group of marks, or else the place next to it inside its window.
fn empty_offset(group: &[Mark], starts_at_mark: bool) -> i32 {
    let gap = group.windows(2).find(|pair| pair[1].offset() > pair[0].offset() + 1);
    match gap {
        Some(pair) => pair[0].offset() + 1,
        None if starts_at_mark => group[group.len() - 1].offset() + 1,
        None => group[0].offset() - 1,
    }
}

/// A mark that sorts by its line in some direction, and then by its place along that line.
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

    /// The first and last place of this mark's line on the board.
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
