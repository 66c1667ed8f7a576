//! Chooses among moves that are equally good against perfect play.

use super::position::Position;
use super::root::{Candidate, Root};
use super::search::Search;
use crate::engine::bitboard::{Cells, Index};
use crate::engine::limits::Aborted;

/// The nodes for showing that one more move is as good as the best.
const NODES_A_MOVE: u64 = 20_000;
/// The nodes for showing that one reply loses. A trap that takes more is not counted.
const NODES_A_REPLY: u64 = 500;
/// No further move is considered after so many nodes: a few hundredths of a second.
const NODES_IN_ALL: u64 = 100_000;

/// The first of `moves` that is proved as good as the root's best or, in a draw, the one after
/// which most replies lose. The root's own best serves if nothing else does.
pub(super) fn pick<C: Cells, const CLASSIC: bool>(
    search: &mut Search<C, CLASSIC>,
    root: &Root<C>,
    moves: &[Index],
) -> Index {
    let (position, best) = (&root.position, root.candidates[0]);
    if best.lower < root.upper() || position.waiter_threats.has(best.at) {
        return best.at;
    }
    let stop_at = search.nodes() + NODES_IN_ALL;
    let (mut choice, mut most_traps) = (best.at, None);
    for mut candidate in moves.iter().flat_map(|&at| root.candidate(at)) {
        if candidate.reaches(search, position, best.lower, NODES_A_MOVE) == Ok(Some(true)) {
            if best.lower != 0 {
                return candidate.at;
            }
            let traps = traps(search, &position.after(search.grid, C::only(candidate.at))).ok();
            if traps > most_traps {
                (choice, most_traps) = (candidate.at, traps);
            }
        }
        if search.nodes() >= stop_at {
            break;
        }
    }
    choice
}

/// How many of the moves in a drawn position are quickly shown to lose.
fn traps<C: Cells, const CLASSIC: bool>(
    search: &mut Search<C, CLASSIC>,
    position: &Position<C>,
) -> Result<usize, Aborted> {
    let safe = position.safe_moves(search.grid);
    position.playable.iter().try_fold(0, |traps, at| {
        let holds =
            Candidate::new(position, safe, at).reaches(search, position, 0, NODES_A_REPLY)?;
        Ok(traps + usize::from(holds == Some(false)))
    })
}
