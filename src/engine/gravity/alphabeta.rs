//! A depth-limited search, for boards and positions that are beyond the solver.
//!
//! It tries every move that does not lose at once and keeps no table, so a win or a loss that it
//! sees is proved.

use std::cmp::Reverse;
use std::ops::Range;

use crate::domain::{Cell, DIRECTIONS, Game, Rules};
use crate::engine::limits::{Aborted, SearchLimits};
use crate::engine::search::{Found, Score};

/// A win `n` plies from the root is worth `WIN - n`, far more than any estimate.
const WIN: i32 = 1 << 30;
/// No line is followed further, however forced it is.
const MAX_PLIES: i32 = 128;
/// A lead of so much makes the odds of a win e to 1.
const ODDS_UNIT: f32 = 150.0;

/// The best of `moves`, which are legal, with the earlier of two equal moves preferred. Even if the
/// meter is spent already, it takes a win, and does not let the opponent win at once if it can help.
pub(super) fn choose(game: &Game, moves: &[Cell], limits: &mut SearchLimits) -> Option<Found> {
    let deepest = limits.depth().map_or(MAX_PLIES, |depth| depth.min(MAX_PLIES as u32) as i32);
    let mut tree = Tree { board: Board::new(game), limits, moves: Vec::new() };
    let board = &tree.board;
    let mut cols: Vec<usize> = moves.iter().map(|cell| cell.col as usize - 1).collect();
    let blocks: Vec<usize> = board.open_columns().filter(|&col| board.wins(1, col, 0)).collect();
    let at_a_glance = |col| match col {
        _ if board.wins(0, col, 0) => WIN - 1,
        _ if blocks.iter().any(|&block| block != col) || board.wins(1, col, 1) => 2 - WIN,
        _ => board.estimate(),
    };
    cols.sort_by_cached_key(|&col| {
        Reverse((at_a_glance(col), blocks.contains(&col), board.promise(col)))
    });
    let mut value = at_a_glance(*cols.first()?);
    cols.retain(|&col| at_a_glance(col) == value);

    for depth in 1..=deepest.min(tree.board.left() as i32) {
        if plies_to_end(value).is_some() || tree.iterate(&mut cols, depth, &mut value).is_err() {
            break;
        }
    }
    let score = match plies_to_end(value) {
        Some(plies) if value > 0 => Score::Win { plies },
        Some(plies) => Score::Loss { plies },
        None => Score::Estimate(1.0 / (1.0 + (-value as f32 / ODDS_UNIT).exp())),
    };
    Some(Found { cell: tree.board.landing(cols[0]), score })
}

fn plies_to_end(value: i32) -> Option<u32> {
    (value.abs() > WIN / 2).then(|| WIN.abs_diff(value.abs()))
}

struct Tree<'a> {
    board: Board,
    limits: &'a mut SearchLimits,
    /// The columns still to try with their promise, of each node from the root down.
    moves: Vec<(i32, usize)>,
}

impl Tree<'_> {
    /// Searches the root's safe columns `depth` plies deep. Each that proves better goes to the
    /// front at once, so that an unfinished pass counts too. Only a finished one can prove a loss.
    fn iterate(&mut self, cols: &mut [usize], depth: i32, value: &mut i32) -> Result<(), Aborted> {
        let mut best = -WIN;
        for place in 0..cols.len() {
            let found = self.value_of(cols[place], depth - 1, 0, best, WIN)?;
            if found > best {
                best = found;
                cols[..=place].rotate_right(1);
                if best > 0 || plies_to_end(best).is_none() {
                    *value = best;
                }
            }
        }
        *value = best;
        Ok(())
    }

    /// As `visit`, for the player who makes this move, with `depth` plies to go after it.
    fn value_of(
        &mut self,
        col: usize,
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        self.limits.tick()?;
        self.board.play(col);
        let value = self.visit(depth, ply + 1, -beta, -alpha);
        self.board.undo(col);
        Ok(-value?)
    }

    /// The mover's value, `ply` moves below the root and looking `depth` further. It is exact if it
    /// lies between `alpha` and `beta`, and otherwise a bound on that side. A forced move costs no
    /// depth. The mover must have no win at once, which holds because only safe moves are made.
    fn visit(&mut self, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> Result<i32, Aborted> {
        let board = &self.board;
        let (waiter, lost) = (1 - board.mover(), ply + 2 - WIN);
        if board.left() == 0 {
            return Ok(0);
        }
        let blocks = || board.open_columns().filter(|&col| board.wins(waiter, col, 0));
        let block = blocks().next();
        match block {
            Some(col) if blocks().count() > 1 || board.wins(waiter, col, 1) => return Ok(lost),
            Some(col) if ply < MAX_PLIES => return self.value_of(col, depth, ply, alpha, beta),
            _ => {}
        }
        if depth <= 0 || ply >= MAX_PLIES {
            return Ok(board.estimate());
        }

        let base = self.moves.len();
        let safe = board.open_columns().filter(|&col| !board.wins(waiter, col, 1));
        self.moves.extend(safe.map(|col| (board.promise(col), col)));
        self.moves[base..].sort_unstable();
        let mut best = lost;
        for place in (base..self.moves.len()).rev() {
            best = best.max(self.value_of(self.moves[place].1, depth - 1, ply, alpha, beta)?);
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(base);
        Ok(best)
    }
}

/// What a window one mark short of a line is worth. With fewer marks it falls off as a square.
const THREAT: i32 = 36;
/// Added where the gap is in a row that falls to the same player once the other columns are full.
const WELL_PLACED: i32 = 60;

/// The player to move at the start is 0, and the other 1.
type Side = usize;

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
struct Board {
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
    fn new(game: &Game) -> Self {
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

    fn mover(&self) -> Side {
        self.mover
    }

    /// How many cells are empty.
    fn left(&self) -> usize {
        self.left
    }

    fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.room.len()).filter(|&col| self.room[col] > 0)
    }

    /// Where a mark in this open column lands.
    fn landing(&self, col: usize) -> Cell {
        Cell::new(self.room[col] as i32, col as i32 + 1)
    }

    /// Whether `side` would win in the cell `height` above where a mark in this column lands.
    fn wins(&self, side: Side, col: usize, height: usize) -> bool {
        let Some(row) = self.room[col].checked_sub(height + 1) else { return false };
        self.squares[row * self.room.len() + col].threats[side] > 0
            && (!self.rules.is_exact()
                || self.is_exact_line(side, Cell::new(row as i32 + 1, col as i32 + 1)))
    }

    /// How good the position looks for the mover.
    fn estimate(&self) -> i32 {
        if self.mover == 0 { self.balance } else { -self.balance }
    }

    /// How much a mark in this open column would do, for either side's windows.
    fn promise(&self, col: usize) -> i32 {
        let ranges = &self.squares[self.number(self.landing(col))].windows;
        let windows = ranges.iter().flat_map(|range| &self.windows[widened(range)]);
        let promise = |window: &Window| match window.marks {
            [0, marks] | [marks, 0] => self.weights[usize::from(marks) + 1],
            _ => 0,
        };
        windows.map(promise).sum()
    }

    fn play(&mut self, col: usize) {
        self.toggle(self.number(self.landing(col)), self.mover);
        self.room[col] -= 1;
        (self.mover, self.left) = (1 - self.mover, self.left - 1);
    }

    /// Takes back the latest move, which was in this column.
    fn undo(&mut self, col: usize) {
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
