//! Chooses among moves that are equally good against perfect play.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::finding::Moves;
use super::guess::Outlook;
use super::position::{Contest, Position, Role};
use super::search::Search;
use super::value::Question;
use crate::engine::bitboard::{Cells, Index};
use crate::engine::limits::Aborted;
use crate::engine::score::Proved;

/// No further move is considered after this much work: a few hundredths of a second. A node counts
/// once for each window of the board, since that is what its cost grows with.
const WORK_IN_ALL: u64 = 2_000_000;
/// Showing that one more move is as good as the best may take one part in so many of that.
const PARTS_A_MOVE: u64 = 8;
/// Chance may take up to this much of a move's score, in ordering the moves of a drawn position.
const WHIM: f32 = 0.5;
/// The nodes for showing that one reply loses. A trap that takes more is not counted.
const NODES_A_REPLY: u64 = 40;

/// A move that is proved to be as good as `best`, which itself serves if nothing else does.
pub(super) fn pick<C: Cells>(
    search: &mut Search<C>,
    marks: [C; 2],
    (value, best): (Proved, Index),
    rng: &mut Xoshiro256PlusPlus,
) -> Index {
    let position = Position::new(search.grid, marks, Role::Attacker, Contest::Real);
    let urgent = [position.mover.wins, position.waiter.wins].into_iter().find(|c| !c.is_empty());
    let cells = urgent.unwrap_or(position.empty);
    // In a draw the busy cells come first, since they lead to traps beyond those counted here.
    let outlook = (value == Proved::Draw).then(|| Outlook::new(search.grid, &position, cells));
    let score = |cell| outlook.as_ref().map_or(1.0, |outlook| outlook.score(cell));
    let mut order: Vec<_> =
        cells.iter().map(|cell| (cell, score(cell) * (1.0 - WHIM * rng.random::<f32>()))).collect();
    order.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut order = order.into_iter().map(|(cell, _)| cell);
    if urgent.is_some() {
        return order.next().unwrap_or(best);
    }

    let allowance = WORK_IN_ALL / search.grid.windows.len() as u64;
    let stop_at = search.nodes() + allowance;
    let (mut choice, mut most_traps) = (best, None);
    for cell in order {
        let after = [marks[1], marks[0] | C::only(cell)];
        if cell == best || keeps(search, after, value, allowance / PARTS_A_MOVE) == Ok(true) {
            if value != Proved::Draw {
                return cell;
            }
            let traps = traps(search, after).ok();
            if traps > most_traps {
                (choice, most_traps) = (cell, traps);
            }
        }
        if search.nodes() >= stop_at || search.is_spent() {
            break;
        }
    }
    choice
}

/// Whether `nodes` suffice to show that the move which led to `after` keeps value and distance.
fn keeps<C: Cells>(
    search: &mut Search<C>,
    after: [C; 2],
    value: Proved,
    nodes: u64,
) -> Result<bool, Aborted> {
    let mut within = |role, moves: u32| {
        let position = Position::new(search.grid, after, role, Contest::Real);
        search.ask(&position, Moves(moves as u8), nodes)
    };
    let (finding, wanted) = match value {
        Proved::Win { plies: Some(plies) } => (within(Role::Defender, plies / 2)?, Role::Attacker),
        Proved::Loss { plies: Some(plies) } => {
            (within(Role::Attacker, plies / 2 - 1)?, Role::Defender)
        }
        Proved::Win { plies: None } | Proved::Loss { plies: None } => return Ok(false),
        Proved::Draw => {
            (Question::new(search, after, Role::Attacker).pursue(search, nodes)?, Role::Defender)
        }
    };
    Ok(finding.is_some_and(|finding| finding.victor == wanted))
}

/// How many of the opponent's replies in the drawn position `after` are quickly shown to lose.
fn traps<C: Cells>(search: &mut Search<C>, after: [C; 2]) -> Result<usize, Aborted> {
    let position = Position::new(search.grid, after, Role::Defender, Contest::Real);
    let mut next = Position::default();
    let mut traps = 0;
    for reply in position.empty.iter() {
        next.follow(search.grid, &position, reply);
        let finding = search.ask(&next, Moves::ANY, NODES_A_REPLY)?;
        traps += usize::from(finding.is_some_and(|finding| finding.victor == Role::Attacker));
    }
    Ok(traps)
}
