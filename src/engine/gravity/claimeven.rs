//! Bounds a score without a search, by what the waiter gets from merely answering each move.
//!
//! The empty cells are split into pairs. In a column with an even number of them, the waiter plays
//! on top of each of the mover's marks, and so claims every second cell (Allis's *claimeven*). The
//! other columns have a spare cell at the foot. These are paired with each other, and the waiter
//! takes whichever of a pair the mover leaves (his *baseinverse*).
//!
//! ```text
//! w w w w w        w   the waiter's for certain
//! m m m m m        m   may become the mover's
//! w w a w w        a   a pair of spare cells: the mover gets one at most
//! m m # m m        #   marked already
//! a # # # #
//! ```
//!
//! If that leaves the mover no window, the mover cannot win. If the waiter's share holds a window,
//! the waiter wins, and the mover's windows that lie over it come too late to count (*aftereven*).

use super::position::{Grid, Position, Score, Windows};
use crate::engine::bitboard::Cells;

/// A score that the mover cannot exceed, if answering each move shows one below `goal`.
#[inline]
pub(super) fn ceiling<C: Cells, const CLASSIC: bool>(
    grid: &Grid<C, CLASSIC>,
    position: &Position<C>,
    goal: Score,
) -> Option<Score> {
    let mut rows = grid.even_rows;
    if position.left % 2 == 1 {
        // One cell has no partner. That is harmless at the top of a column in which the waiter
        // wins further down, so there the waiter claims the other rows.
        let threat = (position.waiter_threats & !rows & !position.playable).first();
        rows = rows ^ grid.place(threat.filter(|_| !grid.is_exact())?).column;
    }
    let claimed = rows & position.empty & !position.playable;
    // Under exact rules a full window may be part of a line that is too long.
    let certain = grid.within(if grid.is_exact() { C::NONE } else { position.waiter | claimed });
    if goal <= 0 && certain.is_empty() {
        return None;
    }

    let mut hopes = grid.within(position.mover | position.empty & !claimed);
    let mut spare = (rows & position.playable).iter();
    while let (Some(one), Some(other)) = (spare.next(), spare.next()) {
        hopes = hopes & !(grid.place(one).through & grid.place(other).through);
    }
    let mut ceiling = 0;
    for gaps in grid.each(certain).map(|window| window & position.empty) {
        let (mut too_late, mut headroom) = (Windows([C::ALL; 4]), u8::MAX);
        for place in gaps.iter().map(|gap| grid.place(gap)) {
            too_late = too_late & place.over;
            headroom = headroom.min(place.headroom);
        }
        hopes = hopes & !too_late;
        // The cells over the last gap to be filled stay empty.
        ceiling = ceiling.min(-1 - Score::from(headroom));
    }
    (hopes.is_empty() && ceiling < goal).then_some(ceiling)
}
