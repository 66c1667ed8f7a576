//! A depth-limited search, for boards and positions that are beyond the solver.
//!
//! It tries every move that does not lose at once and keeps no table, so a win or a loss that it
//! sees is proved.

mod board;

use std::cmp::Reverse;

use self::board::Board;
use crate::domain::{Cell, Game};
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
