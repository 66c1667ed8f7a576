//! Guesses which move is best. That decides the speed, and never an answer.
//!
//! The weights are fitted to the node counts of random openings.

use super::grid::Grid;
use super::position::Position;
use crate::engine::bitboard::{Cells, Index};

/// For a new threat that has to be blocked at once.
const FORCING: i32 = 180;
/// For each other new threat: in a row that falls to the mover in the end, and in any other.
const THREAT: [i32; 2] = [128, 80];
/// For building up to a threat of one's own.
const APPROACH: i32 = 30;
/// For playing just under it, which lets the opponent block it.
const SQUANDER: i32 = -70;
/// For each window that holds the cell.
const WINDOW: i32 = 4;
/// For each cell above it. Filling a column leaves fewer moves to search.
const HEADROOM: i32 = -3;

/// The higher it is, the sooner the move `at`, which leads from `position` to `next`, is tried.
#[inline]
pub(super) fn merit<C: Cells, const CLASSIC: bool>(
    grid: &Grid<C, CLASSIC>,
    position: &Position<C>,
    at: Index,
    next: &Position<C>,
) -> i32 {
    let place = grid.place(at);
    let mut merit = WINDOW * i32::from(place.windows) + HEADROOM * i32::from(place.headroom);
    let own = position.mover_threats & place.column;
    if !own.is_empty() {
        merit += if own.meets(next.playable) { SQUANDER } else { APPROACH };
    }
    let new = next.waiter_threats & !position.mover_threats;
    if !new.is_empty() {
        let rows = if position.left % 2 == 1 { grid.even_rows } else { !grid.even_rows };
        let among = |rows: C| (new & !next.playable & rows).count().cast_signed();
        merit += THREAT[0] * among(rows) + THREAT[1] * among(!rows);
        merit += FORCING * i32::from(new.meets(next.playable));
    }
    merit
}
