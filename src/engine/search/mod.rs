//! The search for two players on any board: alpha-beta with an NNUE, beside VCF and VCT solvers.
//!
//! [`Search::search`] is the entry point. It takes an immediate win, crops the board to a `frame`,
//! and has each thread of `smp` search the `root`. `docs/search.md` says which file holds each
//! technique, and has a glossary.

pub(super) mod alphabeta;
pub mod bench;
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
use self::frame::{Frame, Point};
use self::nnue::Network;
use self::patterns::PatternTable;
use self::position::{BYTES_PER_POINT, Position};
use self::root::{RootTask, search_thread};
use self::smp::{SharedState, ThreadResult};
use self::tt::HashTables;
use self::value::{DRAW, Value};
use self::vct::VctSolver;
use self::window_scan::WindowScan;
use crate::domain::{Cell, Game, UNBOUNDED_MOVE_LIMIT};
use crate::engine::limits::SearchLimits;
use crate::engine::request::{Goal, SearchRequest, SearchResult};
use crate::engine::wins;

/// The bytes that a thread needs besides its position: its stack, move lists and accumulators.
const THREAD_MEMORY: usize = 500_000;

/// The search, with the hash tables that it keeps from move to move.
#[derive(Default)]
pub(crate) struct Search {
    seed: u64,
    tables: HashTables,
}

impl Search {
    /// Answers a request, which must allow 1 MB of memory or more. The result is `None` only if
    /// every legal move is excluded.
    ///
    /// The move is legal, takes a win and blocks a loss, even if the limits are spent already.
    pub(crate) fn search(&mut self, request: SearchRequest) -> Option<SearchResult> {
        let SearchRequest { game, excluded, .. } = request;
        let board_memory = self.divide_memory(game, request.limits.memory());
        if let Goal::Pv { best, score } = request.goal {
            let pv = self.extract_pv(request, best, value::from_score(score), board_memory);
            let pv = pv.unwrap_or_else(|| vec![best]);
            return Some(SearchResult { pv, ..SearchResult::new(best, score) });
        }

        let allowed = |cell: Cell| !excluded.contains(&cell) && game.check(cell).is_ok();
        let unsearched =
            |cell, value| Some(SearchResult::new(cell, value::to_score(value, plies_left(game))));
        let block = match Immediate::find(game, allowed) {
            Some(Immediate::Win(cell)) => return unsearched(cell, value::proved_win(1)),
            Some(Immediate::Loss(block)) => {
                let cell = block.or_else(|| {
                    fallback_move(game, &WindowScan::new(game, request.limits), allowed)
                })?;
                return unsearched(cell, -value::proved_win(2));
            }
            Some(Immediate::Block(cell)) => Some(cell),
            None => None,
        };

        let scan = WindowScan::new(game, request.limits);
        let default_move = block.or_else(|| fallback_move(game, &scan, allowed))?;
        self.prepare(game, &scan, request.limits, board_memory)
            .and_then(|frame| {
                self.search_frame(request, &frame, default_move, block.is_some(), board_memory)
            })
            .or_else(|| unsearched(default_move, DRAW))
    }

    /// Forgets everything. Afterwards, play under a node limit depends only on `seed` and on the
    /// requests.
    pub(crate) fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.tables.clear();
    }

    /// Runs the threads, and translates between the game's cells and the frame's points. It is
    /// `None` if `default_move` lies outside the frame, or the limits end during the set-up.
    fn search_frame(
        &self,
        request: SearchRequest,
        frame: &Frame,
        default_move: Cell,
        is_forced: bool,
        board_memory: usize,
    ) -> Option<SearchResult> {
        let SearchRequest { game, goal, excluded, limits, observer } = request;
        let to_result = |result: ThreadResult, pv: &[Point]| {
            Some(SearchResult {
                best: frame.cell(result.best_move)?,
                score: value::to_score(result.value, plies_left(game)),
                pv: frame.cells_at(pv)?,
                depth: result.depth.unsigned_abs(),
                nodes: result.nodes,
            })
        };
        let tell_observer = |result: ThreadResult, pv: &[Point]| {
            if let (Some(observer), Some(result)) = (observer, to_result(result, pv)) {
                observer(&result);
            }
        };
        let excluded: Vec<_> = excluded.iter().filter_map(|&cell| frame.point(cell)).collect();
        let task = RootTask {
            goal,
            default_move: frame.point(default_move)?,
            is_forced,
            excluded: &excluded,
            on_iteration: observer.is_some().then_some(&tell_observer),
        };

        let network = Network::shipped();
        let shared = SharedState::new(limits.threads());
        let max_threads = board_memory / (frame.len() * BYTES_PER_POINT + THREAD_MEMORY);
        let results = smp::run_threads(limits, max_threads, |limits, index| {
            let position = Position::new(game, frame, &network, self.seed, limits).ok()?;
            Some(search_thread(position, &mut self.tables.clone(), limits, task, index, &shared))
        });
        let results: Vec<_> = results.into_iter().flatten().collect();
        let best = smp::best_thread(&results)?;
        to_result(best, &[best.best_move])
    }

    /// The principal variation that the latest search of this game left behind `first`.
    fn extract_pv(
        &mut self,
        request: SearchRequest,
        first: Cell,
        value: Value,
        board_memory: usize,
    ) -> Option<Vec<Cell>> {
        let SearchRequest { game, limits, .. } = request;
        let frame = self.prepare(game, &WindowScan::new(game, limits), limits, board_memory)?;
        let network = Network::shipped();
        let position = Position::new(game, &frame, &network, self.seed, limits).ok()?;
        let mut vct = VctSolver::new(self.tables.vct_table.clone());
        let mut searcher = Searcher::new(position, &mut self.tables, limits);
        frame.cells_at(&pv::extract(&mut searcher, &mut vct, frame.point(first)?, value))
    }

    /// Gives the hash tables their part of `memory`, and returns the bytes left for the board.
    fn divide_memory(&mut self, game: &Game, memory: usize) -> usize {
        let black_patterns = if game.rules().is_renju() { PatternTable::MEMORY } else { 0 };
        let memory = memory.saturating_sub(Network::MEMORY + black_patterns);
        let board_memory = memory / 2;
        // The window scan frees its list before the position is set up, so the two share their
        // room.
        let reserved = board_memory.max(WindowScan::memory(game));
        self.tables.set_memory_limit(memory.saturating_sub(reserved));
        board_memory
    }

    /// Allocates the hash tables and frames the game. It is `None` if the board is empty or the
    /// limits are spent.
    fn prepare(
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

/// The plies until the game is drawn for its length.
fn plies_left(game: &Game) -> usize {
    UNBOUNDED_MOVE_LIMIT.saturating_sub(game.moves().len())
}

/// An allowed move without a search: in the fullest live window, or else near the centre.
fn fallback_move(game: &Game, scan: &WindowScan, allowed: impl Fn(Cell) -> bool) -> Option<Cell> {
    let centre = game.rules().size().centre();
    scan.best_cells().find(|&cell| allowed(cell)).or_else(|| {
        let free = game.free_cells().iter().copied().filter(|&cell| allowed(cell));
        free.min_by_key(|&cell| (cell.distance(centre), cell))
    })
}

/// What follows from the cells that complete a line at once. This is checked whatever the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Immediate {
    /// The player to move wins here.
    Win(Cell),
    /// The opponent would win here, and nowhere else.
    Block(Cell),
    /// The opponent wins next, whatever is played. The cell blocks one of those wins, if that is
    /// allowed.
    Loss(Option<Cell>),
}

impl Immediate {
    /// What the player to move must do, given the cells that are `allowed`.
    fn find(game: &Game, allowed: impl Fn(Cell) -> bool) -> Option<Self> {
        let mut found = None;
        for (cell, player) in wins::winning_cells(game) {
            if player == game.to_move() {
                if allowed(cell) {
                    return Some(Self::Win(cell));
                }
                continue;
            }
            found = match found {
                None if allowed(cell) => Some(Self::Block(cell)),
                None | Some(Self::Loss(None)) => Some(Self::Loss(allowed(cell).then_some(cell))),
                Some(Self::Block(first)) if first != cell => Some(Self::Loss(Some(first))),
                _ => found,
            };
        }
        found
    }
}
