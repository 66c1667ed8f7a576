//! Turns the search's yes-or-no answers into a value, a distance and a move.

use super::finding::{Finding, Moves};
use super::grid::Grid;
use super::guess::Outlook;
use super::position::{Contest, Position, Role};
use super::search::Search;
use crate::engine::bitboard::{Cells, Index};
use crate::engine::limits::Aborted;
use crate::engine::score::Proved;

/// The two questions take turns. The first turn has so many nodes.
const FIRST_TURN: u64 = 256;
/// Each turn is longer than the last by one part in so many.
const TURN_GROWTH: u64 = 4;
/// The one-sided game gets so many times the real game's nodes, since its defences are cheaper.
const ONE_SIDED_PRIORITY: u64 = 4;

/// Whether one of the players can force a win.
pub(super) struct Question<C> {
    real: Position<C>,
    /// Dropped once the attacker is found to win it.
    one_sided: Option<Position<C>>,
}

impl<C: Cells> Question<C> {
    /// `marks` are the mover's, then the waiter's, and `role` is the mover's.
    pub(super) fn new(search: &Search<C>, marks: [C; 2], role: Role) -> Self {
        let position = |contest| Position::new(search.grid, marks, role, contest);
        Self { real: position(Contest::Real), one_sided: Some(position(Contest::OneSided)) }
    }

    /// Spends about `nodes` on the answer, in the one-sided game for as long as that may give one.
    pub(super) fn pursue(
        &mut self,
        search: &mut Search<C>,
        mut nodes: u64,
    ) -> Result<Option<Finding<C>>, Aborted> {
        if let Some(position) = &self.one_sided {
            match search.ask(position, Moves::ANY, nodes)? {
                Some(finding) if finding.victor == Role::Defender => return Ok(Some(finding)),
                Some(_) => self.one_sided = None,
                None => nodes /= ONE_SIDED_PRIORITY,
            }
        }
        search.ask(&self.real, Moves::ANY, nodes)
    }
}

/// The value for the mover and a move that keeps it. Fails only if the value is not proved.
pub(super) fn solve<C: Cells>(
    search: &mut Search<C>,
    marks: [C; 2],
) -> Result<(Proved, Index), Aborted> {
    let mut open =
        Vec::from([Role::Attacker, Role::Defender].map(|role| Question::new(search, marks, role)));
    let any_move = plausible_move(search.grid, &open[0].real);
    let mut holding_move = None;
    let mut nodes = FIRST_TURN;
    // Either answer may be far cheaper than the other, and a win makes the other needless.
    while !open.is_empty() {
        let mut question = open.remove(0);
        match question.pursue(search, nodes)? {
            Some(win) if win.victor == Role::Attacker => {
                let (value, best) = measure(search, &question.real, win);
                return Ok((value, best.unwrap_or(any_move)));
            }
            Some(defence) => holding_move = holding_move.or(defence.best),
            None => open.push(question),
        }
        nodes = nodes.saturating_add(nodes / TURN_GROWTH);
    }
    Ok((Proved::Draw, holding_move.unwrap_or(any_move)))
}

/// Finds how long a proved win takes, by raising the limit until the defence gives out.
fn measure<C: Cells>(
    search: &mut Search<C>,
    position: &Position<C>,
    mut win: Finding<C>,
) -> (Proved, Option<Index>) {
    let mut defence = Finding::too_slow(Moves(0));
    let exact = loop {
        let limit = defence.moves.before(Role::Attacker);
        if limit >= win.moves {
            break true;
        }
        match search.ask(position, limit, u64::MAX) {
            Ok(Some(finding)) if finding.victor == Role::Attacker => win = finding,
            Ok(Some(finding)) => defence = finding,
            Ok(None) | Err(Aborted) => break false,
        }
    };
    let plies = exact.then_some(2 * u32::from(win.moves.0));
    match position.role {
        Role::Attacker => (Proved::Win { plies: plies.map(|plies| plies - 1) }, win.best),
        Role::Defender => (Proved::Loss { plies }, defence.best),
    }
}

/// A move for when the proof needs none in particular: a block, else the busiest cell.
fn plausible_move<C: Cells>(grid: &Grid<C>, position: &Position<C>) -> Index {
    let cells = if position.waiter.wins.is_empty() { position.empty } else { position.waiter.wins };
    let outlook = Outlook::new(grid, position, cells);
    let busiest = cells.iter().max_by(|&a, &b| outlook.score(a).total_cmp(&outlook.score(b)));
    busiest.unwrap_or_default()
}
