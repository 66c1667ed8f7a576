//! The threat-aware search, for two players on any board. `docs/search.md` gives the overview.
//!
//! `urgent` takes a win or notes a forced block. Otherwise the `scan` ranks the open lines, and
//! the `frame` picks the part of the board to search, which `position` keeps as patterns. Then
//! `root` deepens the search of `tree` until the meter is spent.

pub(super) mod alphabeta;
mod bench;
mod bitboard;
pub(super) mod frame;
mod history;
pub(super) mod movepick;
pub(super) mod nnue;
pub(super) mod params;
pub(super) mod patterns;
pub(super) mod position;
mod pv;
mod renju;
mod root;
pub(super) mod shape;
mod smp;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod threats;
pub(super) mod tt;
pub(super) mod value;
pub(super) mod vcf;
mod vct;
mod window_scan;
mod zobrist;

use self::alphabeta::Searcher;
use self::frame::Frame;
use self::nnue::Network;
use self::patterns::PatternTable;
use self::position::{BYTES_PER_POINT, Position};
use self::root::{Advice, Aim, Choice, Task};
use self::tt::HashTables;
use self::value::DRAW;
use self::vct::VctSolver;
use self::window_scan::WindowScan;
use crate::domain::{Cell, Game, UNBOUNDED_MOVE_LIMIT};
use crate::engine::limits::SearchLimits;
use crate::engine::wins;

/// The bytes that a thread needs besides its position: its stack, its lists and the network's sums.
const THREAD_MEMORY: usize = 500_000;

/// A player that remembers, from move to move, what it has searched.
#[derive(Default)]
pub(crate) struct Search {
    seed: u64,
    tables: HashTables,
}

impl Search {
    /// Forgets everything: afterwards play under a node budget depends only on the seed and the
    /// games given.
    pub(crate) fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.tables.clear();
    }

    /// Finds a move in an unfinished game of two players, within `memory` bytes, 1 MB or more.
    ///
    /// The move is legal, takes a win and blocks a loss, even if the meter is spent already.
    pub(crate) fn run(&mut self, game: &Game, limits: &mut SearchLimits, memory: usize) -> Found {
        self.run_except(game, &[], limits, memory)
            .unwrap_or_else(|| Found { cell: game.rules().size().centre(), score: Score::EVEN })
    }

    /// As [`run`](Self::run), as if the moves `excluded` were illegal for this turn.
    pub(crate) fn run_except(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Found> {
        Some(found(game, self.best_move(game, excluded, limits, memory)?))
    }

    /// As [`run`](Self::run), but spends the meter on proving the value more than on the move.
    pub(crate) fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Found> {
        Some(found(game, self.choose(game, Aim::Proof, &[], limits, memory)?))
    }

    /// The moves that the latest search of this game expects, from its own on. It searches only to
    /// fill gaps in a proof, and the line stops short where the meter does not allow that.
    pub(crate) fn line(
        &mut self,
        game: &Game,
        found: Found,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Cell> {
        let board_memory = self.divide(game, memory);
        let scan = WindowScan::new(game, limits);
        let line = self.frame(game, &scan, limits, board_memory).and_then(|frame| {
            let network = Network::shipped();
            let position = Position::new(game, &frame, &network, self.seed, limits).ok()?;
            let prover = VctSolver::new(self.tables.vct_table.clone());
            let tree = Searcher::new(position, &mut self.tables, limits);
            let points =
                tree.line(prover, frame.point(found.cell)?, value::from_score(found.score));
            points.into_iter().map(|point| frame.cell(point)).collect()
        });
        line.unwrap_or_else(|| vec![found.cell])
    }

    pub(crate) fn best_move(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Choice<Cell>> {
        self.choose(game, Aim::Move, excluded, limits, memory)
    }

    fn choose(
        &mut self,
        game: &Game,
        aim: Aim,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Choice<Cell>> {
        let board_memory = self.divide(game, memory);
        let allowed = |cell: Cell| !excluded.contains(&cell) && game.check(cell).is_ok();
        let block = match Urgent::find(game, allowed) {
            Some(Urgent::Win(cell)) => return Some(Choice::unsearched(cell, value::proved_win(1))),
            Some(Urgent::Lost(block)) => {
                let cell =
                    block.or_else(|| plain_move(game, &WindowScan::new(game, limits), allowed))?;
                return Some(Choice::unsearched(cell, -value::proved_win(2)));
            }
            Some(Urgent::Block(cell)) => Some(cell),
            None => None,
        };
        let scan = WindowScan::new(game, limits);
        let advice = match block {
            Some(block) => Advice::Forced(block),
            None => Advice::Plain(plain_move(game, &scan, allowed)?),
        };
        let searched = self.frame(game, &scan, limits, board_memory).and_then(|frame| {
            let advice = match advice {
                Advice::Forced(cell) => Advice::Forced(frame.point(cell)?),
                Advice::Plain(cell) => Advice::Plain(frame.point(cell)?),
            };
            let excluded: Vec<_> = excluded.iter().filter_map(|&cell| frame.point(cell)).collect();
            let (task, network) = (Task { advice, aim, excluded: &excluded }, Network::shipped());
            let set_up = |limits: &SearchLimits| {
                Position::new(game, &frame, &network, self.seed, limits).ok()
            };
            let threads = board_memory / (frame.len() * BYTES_PER_POINT + THREAD_MEMORY);
            let Choice { place, value, iterations, nodes } =
                root::choose(set_up, threads, &self.tables, limits, task)?;
            Some(Choice { place: frame.cell(place)?, value, iterations, nodes })
        });
        searched.or(Some(Choice::unsearched(advice.place(), DRAW)))
    }

    /// Gives the tables their part of the memory, and returns the board's.
    fn divide(&mut self, game: &Game, memory: usize) -> usize {
        // The survey's list is gone before the position is set up, so the two share their room.
        let for_black = usize::from(game.rules().is_renju()) * PatternTable::MEMORY;
        let memory = memory.saturating_sub(Network::MEMORY + for_black);
        let board_memory = memory / 2;
        self.tables
            .set_memory_limit(memory.saturating_sub(board_memory.max(WindowScan::memory(game))));
        board_memory
    }

    /// Readies the tables and frames the game, unless its board is empty or the meter runs out.
    fn frame(
        &mut self,
        game: &Game,
        scan: &WindowScan,
        limits: &SearchLimits,
        board_memory: usize,
    ) -> Option<Frame> {
        if game.mark_count() == 0 || limits.check().is_err() {
            return None;
        }
        self.tables.allocate();
        limits.check().ok()?;
        Some(Frame::new(game, scan, board_memory / BYTES_PER_POINT))
    }
}

fn found(game: &Game, choice: Choice<Cell>) -> Found {
    let plies_left = UNBOUNDED_MOVE_LIMIT.saturating_sub(game.moves().len());
    Found { cell: choice.place, score: value::to_score(choice.value, plies_left) }
}

/// An allowed move without a search: in the fullest live window, or else near the centre.
fn plain_move(game: &Game, scan: &WindowScan, allowed: impl Fn(Cell) -> bool) -> Option<Cell> {
    let centre = game.rules().size().centre();
    scan.best_cells().find(|&cell| allowed(cell)).or_else(|| {
        let free = game.free_cells().iter().copied().filter(|&cell| allowed(cell));
        free.min_by_key(|&cell| (cell.distance(centre), cell))
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Urgent {
    /// The player to move wins here.
    Win(Cell),
    /// The other player would win here, and nowhere else.
    Block(Cell),
    /// The other player wins next whatever is played. This blocks one way, if any may be blocked.
    Lost(Option<Cell>),
}

impl Urgent {
    /// What the player to move must do, with only the cells that are `allowed`.
    pub(crate) fn find(game: &Game, allowed: impl Fn(Cell) -> bool) -> Option<Self> {
        let mut urgent = None;
        for (cell, player) in wins::winning_cells(game) {
            urgent = match urgent {
                _ if player == game.to_move() && allowed(cell) => return Some(Self::Win(cell)),
                _ if player == game.to_move() => urgent,
                None if allowed(cell) => Some(Self::Block(cell)),
                None | Some(Self::Lost(None)) => Some(Self::Lost(allowed(cell).then_some(cell))),
                Some(Self::Block(first)) if first != cell => Some(Self::Lost(Some(first))),
                _ => urgent,
            };
        }
        urgent
    }
}

/// A legal move, and what the position is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub(crate) cell: Cell,
    pub(crate) score: Score,
}

/// A position's worth to the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Score {
    /// The move is proved to win in at most this many plies, itself included.
    Win { plies: u32 },
    /// Every move is proved to lose in at most this many plies.
    Loss { plies: u32 },
    /// The expected result, from 0 to 1.
    Estimate(f32),
}

impl Score {
    pub(crate) const EVEN: Self = Self::Estimate(0.5);
}

// SHIM: search::maintenance -> search::bench and train
#[allow(missing_docs)]
pub mod maintenance {
    pub use super::bench::*;
    #[cfg(feature = "train")]
    pub use crate::engine::train::{RoundStats, Trainer};
}
