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

use super::position::{BitPosition, Layout, Value, Windows};
use crate::engine::bitboard::Bitboard;

/// A score that the mover cannot exceed, if answering each move shows one below `target`.
#[inline]
pub(super) fn upper_bound<C: Bitboard, const CLASSIC: bool>(
    layout: &Layout<C, CLASSIC>,
    position: &BitPosition<C>,
    target: Value,
) -> Option<Value> {
    let mut rows = layout.even_rows;
    if position.empty_count % 2 == 1 {
        // One cell has no partner. That is harmless at the top of a column in which the waiter
        // wins further down, so there the waiter claims the other rows.
        let threat = (position.opponent_threats & !rows & !position.playable).first();
        rows = rows ^ layout.cell_info(threat.filter(|_| !layout.is_exact())?).column;
    }
    let claimed = rows & position.empty & !position.playable;
    // Under exact rules a full window may be part of a line that is too long.
    let opponent_windows = layout.windows_within(if layout.is_exact() {
        C::EMPTY
    } else {
        position.opponent | claimed
    });
    if target <= 0 && opponent_windows.is_empty() {
        return None;
    }

    let mut mover_windows = layout.windows_within(position.mover | position.empty & !claimed);
    let mut spare = (rows & position.playable).iter();
    while let (Some(one), Some(other)) = (spare.next(), spare.next()) {
        mover_windows =
            mover_windows & !(layout.cell_info(one).through & layout.cell_info(other).through);
    }
    let mut upper_bound = 0;
    for gaps in layout.each_window(opponent_windows).map(|window| window & position.empty) {
        let (mut too_late, mut headroom) = (Windows([C::ALL; 4]), u8::MAX);
        for info in gaps.iter().map(|gap| layout.cell_info(gap)) {
            too_late = too_late & info.over;
            headroom = headroom.min(info.headroom);
        }
        mover_windows = mover_windows & !too_late;
        // The cells over the last gap to be filled stay empty.
        upper_bound = upper_bound.min(-1 - Value::from(headroom));
    }
    (mover_windows.is_empty() && upper_bound < target).then_some(upper_bound)
}
