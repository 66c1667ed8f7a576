//! The exact solver under gravity: the value of a position, the distance to the win, and a best move.

mod choice;
mod follow;
mod grid;
mod order;
mod position;
mod root;
mod search;
mod table;
mod windows;

use self::grid::Grid;
use self::position::Position;
use self::root::Root;
use self::search::Search;
use self::table::Table;
use crate::domain::{Cell, Decision, Game, Rules};
use crate::engine::bitboard::{self, Cells};
use crate::engine::limits::SearchLimits;

/// Breaking ties may take one part in so many of what the proof left of the budget.
const TIE_BREAK_PARTS: u32 = 2;

/// What to do where several moves are best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    /// Take the first that is found.
    Any,
    /// Spend a little more: on following the order given, and in a draw on setting traps.
    Broken,
}

/// Solves positions, and keeps what it learns for as long as the rules stay the same.
#[derive(Default)]
pub(super) struct Solver(Option<(Rules, Build)>);

/// The solver is compiled three times over, the quickest first.
enum Build {
    Classic(Box<Workspace<u64, true>>),
    Narrow(Box<Workspace<u64, false>>),
    Wide(Box<Workspace<u128, false>>),
}

impl Solver {
    /// The best of `moves`, which are legal, with its proved outlook, in at most `memory` bytes.
    /// `None` if the meter runs out before the value is proved, or the board has over 128 cells.
    pub(super) fn solve(
        &mut self,
        game: &Game,
        moves: &[Cell],
        ties: Ties,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let rules = game.rules();
        self.0.take_if(|(kept, _)| *kept != rules);
        if moves.is_empty() || !bitboard::fit::<u128>(rules) {
            return None;
        }
        let build = || match bitboard::fit::<u64>(rules) {
            true if grid::is_classic(rules) => Build::Classic(Workspace::new(rules)),
            true => Build::Narrow(Workspace::new(rules)),
            false => Build::Wide(Workspace::new(rules)),
        };
        match &mut self.0.get_or_insert_with(|| (rules, build())).1 {
            Build::Classic(workspace) => workspace.solve(game, moves, ties, limits, memory),
            Build::Narrow(workspace) => workspace.solve(game, moves, ties, limits, memory),
            Build::Wide(workspace) => workspace.solve(game, moves, ties, limits, memory),
        }
    }
}

/// All that the solver holds for one set of rules.
struct Workspace<C, const CLASSIC: bool> {
    grid: Grid<C, CLASSIC>,
    table: Table<C>,
}

impl<C: Cells, const CLASSIC: bool> Workspace<C, CLASSIC> {
    fn new(rules: Rules) -> Box<Self> {
        Box::new(Self { grid: Grid::new(rules), table: Table::new() })
    }

    fn solve(
        &mut self,
        game: &Game,
        moves: &[Cell],
        ties: Ties,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let Self { grid, table } = self;
        table.limit_to(memory.saturating_sub(Search::bytes(grid)));
        let moves: Vec<_> = moves.iter().map(|&cell| grid.index(cell)).collect();
        let mut root = Root::new(grid, Position::new(grid, grid.marks(game)), &moves);
        let outlook = root.solve(&mut Search::new(grid, table, limits))?;
        let best = match ties {
            Ties::Any => root.candidates[0].at,
            Ties::Broken => limits.share(TIE_BREAK_PARTS, |limits| {
                choice::pick(&mut Search::new(grid, table, limits), &root, &moves)
            }),
        };
        Some(Decision::new(grid.cell(best)).with_outlook(outlook))
    }
}
