//! Heuristic alpha-beta with iterative deepening, for gravity positions that the solver cannot
//! finish.
//!
//! It tries every move that does not lose at once, and keeps no transposition table. So a win or a
//! loss that it finds is proved.

use std::cmp::Reverse;
use std::ops::Range;

use crate::domain::{Cell, DIRECTIONS, Game, Rules};
use crate::engine::limits::{Aborted, SearchLimits};
use crate::engine::request::{SearchRequest, SearchResult};
use crate::engine::score::Score;

/// A win `n` plies from the root is worth `WIN - n`, far more than any estimate.
const WIN: i32 = 1 << 30;
/// No line is followed further, however forced it is.
const MAX_PLIES: i32 = 128;
/// The scale of the evaluation: `expected result = 1 / (1 + exp(-value / ODDS_UNIT))`.
const ODDS_UNIT: f32 = 150.0;

/// A window that holds `n` marks of only one side is worth `n + THREAT * n² / (win_length - 1)²`.
const THREAT: i32 = 36;
/// Added for a threat of the right parity: its gap is in a row that goes to its owner once the
/// other columns are full.
const GOOD_PARITY: i32 = 60;

/// The best of `moves`, which must be legal. The earlier of two equal moves is preferred. Even if
/// the limits are spent already, it takes a win, and avoids an immediate loss if it can.
pub(super) fn search(request: SearchRequest, moves: &[Cell]) -> Option<SearchResult> {
    let SearchRequest { game, limits, observer, .. } = request;
    let board = WindowBoard::new(game);
    let (mut cols, mut value) = root_columns(&board, moves)?;
    let max_depth = limits.depth().map_or(MAX_PLIES, |depth| depth.min(MAX_PLIES as u32) as i32);
    let max_depth = max_depth.min(board.empty_count() as i32);
    let nodes_before = limits.nodes();
    let mut search = AlphaBeta { board, limits, moves: Vec::new() };

    // Iterative deepening.
    let mut result = SearchResult::new(search.board.landing(cols[0]), to_score(value));
    for depth in 1..=max_depth {
        if result.score.is_proved() {
            break;
        }
        let previous_best = result.best;
        let outcome = search.search_root(&mut cols, depth, &mut value);
        result.best = search.board.landing(cols[0]);
        result.score = to_score(value);
        result.pv = vec![result.best];
        if outcome.is_err() {
            break;
        }
        result.depth = depth.unsigned_abs();
        result.nodes = search.limits.nodes() - nodes_before;
        if let Some(observer) = observer {
            observer(&result);
        }
        search.limits.finish_iteration(result.best != previous_best, result.score);
    }
    Some(result)
}

/// The columns of `moves` that look best two plies ahead, in the order to search them, and their
/// value. So only wins are kept if there is one, and a move that loses at once only if all do.
fn root_columns(board: &WindowBoard, moves: &[Cell]) -> Option<(Vec<usize>, i32)> {
    let mut cols: Vec<usize> = moves.iter().map(|cell| cell.col as usize - 1).collect();
    let blocks: Vec<usize> = board.open_columns().filter(|&col| board.wins(1, col, 0)).collect();
    let two_ply_value = |col| {
        if board.wins(0, col, 0) {
            WIN - 1
        } else if blocks.iter().any(|&block| block != col) || board.wins(1, col, 1) {
            2 - WIN
        } else {
            board.evaluate()
        }
    };
    cols.sort_by_cached_key(|&col| {
        Reverse((two_ply_value(col), blocks.contains(&col), board.move_priority(col)))
    });
    let value = two_ply_value(*cols.first()?);
    cols.retain(|&col| two_ply_value(col) == value);
    Some((cols, value))
}

fn to_score(value: i32) -> Score {
    match plies_to_end(value) {
        Some(plies) if value > 0 => Score::win_within(plies),
        Some(plies) => Score::loss_within(plies),
        None => Score::Estimate(1.0 / (1.0 + (-value as f32 / ODDS_UNIT).exp())),
    }
}

/// The plies until the win or the loss, if `value` is one.
fn plies_to_end(value: i32) -> Option<u32> {
    (value.abs() > WIN / 2).then(|| WIN.abs_diff(value.abs()))
}

/// One run of the search.
struct AlphaBeta<'a> {
    board: WindowBoard,
    limits: &'a mut SearchLimits,
    /// A stack of `(priority, column)` for the moves of every node from the root down.
    moves: Vec<(i32, usize)>,
}

impl AlphaBeta<'_> {
    /// Searches `cols` to `depth` plies, and updates `value`. A column that proves better moves to
    /// the front at once, so an unfinished iteration counts too. Only a finished one can prove a
    /// loss.
    fn search_root(
        &mut self,
        cols: &mut [usize],
        depth: i32,
        value: &mut i32,
    ) -> Result<(), Aborted> {
        let mut best = -WIN;
        for index in 0..cols.len() {
            let found = self.search_move(cols[index], depth - 1, 0, best, WIN)?;
            if found > best {
                best = found;
                cols[..=index].rotate_right(1);
                if best > 0 || plies_to_end(best).is_none() {
                    *value = best;
                }
            }
        }
        *value = best;
        Ok(())
    }

    /// As `negamax`, for the player who plays in `col`, with `depth` plies to go after that.
    fn search_move(
        &mut self,
        col: usize,
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        self.limits.tick()?;
        self.board.play(col);
        let value = self.negamax(depth, ply + 1, -beta, -alpha);
        self.board.undo(col);
        Ok(-value?)
    }

    /// The mover's value, `ply` moves below the root, searched `depth` plies deeper. It is exact if
    /// it lies between `alpha` and `beta`, and otherwise a bound on that side.
    ///
    /// A forced block costs no depth. The mover must have no immediate win, which holds because
    /// only safe moves are made.
    fn negamax(&mut self, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> Result<i32, Aborted> {
        let board = &self.board;
        let (opponent, lost) = (1 - board.mover(), ply + 2 - WIN);
        if board.empty_count() == 0 {
            return Ok(0);
        }
        let blocks = || board.open_columns().filter(|&col| board.wins(opponent, col, 0));
        let block = blocks().next();
        match block {
            Some(col) if blocks().count() > 1 || board.wins(opponent, col, 1) => return Ok(lost),
            Some(col) if ply < MAX_PLIES => return self.search_move(col, depth, ply, alpha, beta),
            _ => {}
        }
        if depth <= 0 || ply >= MAX_PLIES {
            return Ok(board.evaluate());
        }

        let base = self.moves.len();
        let safe = board.open_columns().filter(|&col| !board.wins(opponent, col, 1));
        self.moves.extend(safe.map(|col| (board.move_priority(col), col)));
        self.moves[base..].sort_unstable();
        let mut best = lost;
        for index in (base..self.moves.len()).rev() {
            best = best.max(self.search_move(self.moves[index].1, depth - 1, ply, alpha, beta)?);
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(base);
        Ok(best)
    }
}

/// The player to move at the start is 0, and the other 1.
type Side = usize;

/// A row of `win_length` cells.
#[derive(Clone, Copy)]
struct Window {
    /// The number of marks of each side.
    marks: [u8; 2],
    /// The XOR of the indices of its empty cells. With one gap left, that is the gap's index.
    gaps: u16,
}

#[derive(Clone, Default)]
struct CellState {
    owner: Option<u8>,
    /// For each side, the number of windows that lack only this cell.
    threats: [u16; 2],
    /// For each direction, the windows that hold this cell.
    windows: [Range<u16>; 4],
}

/// A board of any size that updates its threats and its evaluation incrementally. Cells are
/// numbered in reading order, and columns from 0.
struct WindowBoard {
    rules: Rules,
    cells: Vec<CellState>,
    windows: Vec<Window>,
    /// The number of empty cells in each column.
    empty_in_column: Vec<usize>,
    /// The value of a window that holds only one side's marks, indexed by their number.
    weights: Vec<i32>,
    /// The value of side 0's windows, minus that of side 1's.
    balance: i32,
    mover: Side,
    empty_count: usize,
    /// The side that would fill the last cell, and so gets the top row and every second row below
    /// it.
    last_mover: Side,
}

impl WindowBoard {
    /// The game must be bounded, and have two players.
    fn new(game: &Game) -> Self {
        let rules = game.rules();
        let (rows, cols) = rules.size().sides().unwrap_or_default();
        let threat_marks = rules.win_length() as i32 - 1;
        let empty_count = game.free_cells().len();
        let mut board = Self {
            rules,
            cells: vec![CellState::default(); rows * cols],
            windows: Vec::new(),
            empty_in_column: vec![rows; cols],
            weights: (0..=threat_marks + 1)
                .map(|n| n + THREAT * n * n / (threat_marks * threat_marks))
                .collect(),
            balance: 0,
            mover: 0,
            empty_count,
            last_mover: (empty_count + 1) % 2,
        };
        board.find_windows();
        for (cell, player) in game.marks() {
            board.toggle(board.index(cell), Side::from(player != game.to_move()));
            board.empty_in_column[cell.col as usize - 1] -= 1;
        }
        board
    }

    fn find_windows(&mut self) {
        let (area, length) = (self.rules.size().area(), self.rules.win_length());
        for (direction, (down, right)) in DIRECTIONS.into_iter().enumerate() {
            for start in area.cells().filter(|cell| !area.contains(cell.offset(-down, -right))) {
                let full_line: Vec<usize> = (0..)
                    .map(|steps| start.offset(steps * down, steps * right))
                    .take_while(|&cell| area.contains(cell))
                    .map(|cell| self.index(cell))
                    .collect();
                let first = self.windows.len();
                self.windows.extend(full_line.windows(length).map(|cells| Window {
                    marks: [0; 2],
                    gaps: cells.iter().fold(0, |gaps, &at| gaps ^ at as u16),
                }));
                for (along, &at) in full_line.iter().enumerate() {
                    let start = first + (along + 1).saturating_sub(length);
                    let end = self.windows.len().min(first + along + 1);
                    self.cells[at].windows[direction] = start.min(end) as u16..end as u16;
                }
            }
        }
    }

    fn mover(&self) -> Side {
        self.mover
    }

    /// How many cells are empty.
    fn empty_count(&self) -> usize {
        self.empty_count
    }

    fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.empty_in_column.len()).filter(|&col| self.empty_in_column[col] > 0)
    }

    /// Where a mark in this open column lands.
    fn landing(&self, col: usize) -> Cell {
        Cell::new(self.empty_in_column[col] as i32, col as i32 + 1)
    }

    /// Whether `side` would win in the cell that is `height` cells above the landing cell of `col`.
    fn wins(&self, side: Side, col: usize, height: usize) -> bool {
        let Some(row) = self.empty_in_column[col].checked_sub(height + 1) else { return false };
        self.cells[row * self.empty_in_column.len() + col].threats[side] > 0
            && (!self.rules.is_exact()
                || self.is_exact_line(side, Cell::new(row as i32 + 1, col as i32 + 1)))
    }

    /// The static evaluation, for the mover.
    fn evaluate(&self) -> i32 {
        if self.mover == 0 { self.balance } else { -self.balance }
    }

    /// Move ordering: what a mark in this open column would do for the windows of either side.
    fn move_priority(&self, col: usize) -> i32 {
        let ranges = &self.cells[self.index(self.landing(col))].windows;
        let windows = ranges.iter().flat_map(|range| &self.windows[usize_range(range)]);
        let move_priority = |window: &Window| match window.marks {
            [0, marks] | [marks, 0] => self.weights[usize::from(marks) + 1],
            _ => 0,
        };
        windows.map(move_priority).sum()
    }

    fn play(&mut self, col: usize) {
        self.toggle(self.index(self.landing(col)), self.mover);
        self.empty_in_column[col] -= 1;
        (self.mover, self.empty_count) = (1 - self.mover, self.empty_count - 1);
    }

    /// Takes back the latest move, which was in this column.
    fn undo(&mut self, col: usize) {
        (self.mover, self.empty_count) = (1 - self.mover, self.empty_count + 1);
        self.empty_in_column[col] += 1;
        self.toggle(self.index(self.landing(col)), self.mover);
    }

    /// Marks the cell if it is empty, and empties it otherwise.
    fn toggle(&mut self, at: usize, side: Side) {
        let state = &mut self.cells[at];
        state.owner = state.owner.xor(Some(side as u8));
        let change = if state.owner.is_some() { 1 } else { -1 };
        for range in state.windows.clone() {
            for index in usize_range(&range) {
                let mut window = self.windows[index];
                self.tally(window, -1);
                window.marks[side] = window.marks[side].wrapping_add_signed(change);
                window.gaps ^= at as u16;
                self.tally(window, 1);
                self.windows[index] = window;
            }
        }
    }

    /// Adds a window to the balance and the threats, or with a `sign` of -1 takes it out.
    #[inline]
    fn tally(&mut self, window: Window, sign: i16) {
        let (side, marks) = match window.marks {
            [marks, 0] => (0, usize::from(marks)),
            [0, marks] => (1, usize::from(marks)),
            _ => return,
        };
        let mut value = self.weights[marks];
        if marks + 1 == self.rules.win_length() {
            let gap = usize::from(window.gaps);
            let threats = &mut self.cells[gap].threats[side];
            *threats = threats.wrapping_add_signed(sign);
            if (gap / self.empty_in_column.len() + self.last_mover) % 2 == side {
                value += GOOD_PARITY;
            }
        }
        self.balance += i32::from(sign) * if side == 0 { value } else { -value };
    }

    fn is_exact_line(&self, side: Side, cell: Cell) -> bool {
        let area = self.rules.size().area();
        let owned =
            |cell| area.contains(cell) && self.cells[self.index(cell)].owner == Some(side as u8);
        let run = |down: i32, right: i32| {
            (1..).take_while(|steps| owned(cell.offset(steps * down, steps * right))).count()
        };
        let length = |(down, right)| 1 + run(down, right) + run(-down, -right);
        DIRECTIONS.into_iter().any(|direction| length(direction) == self.rules.win_length())
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row - 1) as usize * self.empty_in_column.len() + (cell.col - 1) as usize
    }
}

fn usize_range(range: &Range<u16>) -> Range<usize> {
    range.start.into()..range.end.into()
}
