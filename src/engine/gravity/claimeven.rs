//! Allis's rules: bounds a value without a search, by what the opponent gets from answering each
//! move.
//!
//! The empty cells are split into pairs. In a column with an even number of them, the opponent
//! plays on top of each of the mover's marks, and so claims every second cell (*claimeven*). Each
//! other column has a spare cell at its foot. The spare cells are paired with each other, and the
//! opponent takes whichever of a pair the mover leaves (*baseinverse*).
//!
//! ```text
//! o o o o o        o   the opponent's for certain
//! m m m m m        m   may become the mover's
//! o o a o o        a   a pair of spare cells: the mover gets one at most
//! m m # m m        #   marked already
//! a # # # #
//! ```
//!
//! If that leaves the mover no window, the mover cannot win. If the opponent's cells hold a window,
//! the opponent wins. The mover's windows above that one are then filled too late to count
//! (*aftereven*).

use super::position::{BitPosition, Layout, Value, Windows};
use crate::engine::bitboard::Bitboard;

/// An upper bound on the mover's value, if these rules give one below `target`.
#[inline]
pub(super) fn upper_bound<C: Bitboard, const CLASSIC: bool>(
    layout: &Layout<C, CLASSIC>,
    position: &BitPosition<C>,
    target: Value,
) -> Option<Value> {
    let mut rows = layout.even_rows;
    if position.empty_count % 2 == 1 {
        // One cell has no partner. That is harmless at the top of a column in which the opponent
        // wins further down, so in that column the opponent claims the other rows.
        let threat = (position.opponent_threats & !rows & !position.playable).first();
        rows = rows ^ layout.cell_info(threat.filter(|_| !layout.is_exact())?).column;
    }
    let claimed = rows & position.empty & !position.playable;
    // Under exact rules a full window may be part of an overline, so it is no sure win.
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
