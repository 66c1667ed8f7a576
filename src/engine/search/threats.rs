//! What the threats on the board decide or force, read off the patterns without a search. Renju's
//! forbidden moves are taken into account.

use super::frame::Point;
use super::patterns::Side::{Them, Us};
use super::patterns::{Side, Threat};
use super::position::Position;
use super::renju;
use super::shape::Shape;
use super::value::{self, DRAW, Value};

/// The value for the side to move, if the threat counts alone decide the game.
#[inline]
pub(crate) fn static_win_check(position: &Position) -> Option<Value> {
    if let Some((_, plies)) = winning_threat(position) {
        return Some(win_in(position, plies));
    }
    let we_are_black = || position.black() == Some(Us);
    match position.threats(Them).count(Threat::Five) {
        0 => None,
        1 if !we_are_black() => None,
        1 if position.forced_block().is_some_and(|block| renju::is_legal(position, block)) => None,
        _ if we_are_black() && renju::is_stalemate(position) => Some(DRAW),
        _ => Some(-win_in(position, 2)),
    }
}

/// The move behind a win that [`static_win_check`] sees, and its value. Of several such moves it
/// takes the one with the best policy score.
pub(crate) fn winning_move(position: &Position) -> Option<(Point, Value)> {
    let (threat, plies) = winning_threat(position)?;
    let best = position
        .candidates()
        .filter(|&point| position.pattern(point, Us).is(threat) && is_real(position, point, Us))
        .max_by_key(|&point| position.pattern_policy(point, position.stance()))?;
    Some((best, win_in(position, plies)))
}

/// The value of a win in `plies` from here. It is proved, unless the frame may hide a defence.
#[inline]
pub(crate) fn win_in(position: &Position, plies: i32) -> Value {
    let win = value::proved_win(position.ply() + plies);
    if position.proofs_are_sound() { win } else { value::without_proof(win) }
}

/// The threat by which we win whatever the reply, and the plies that it takes.
#[inline]
fn winning_threat(position: &Position) -> Option<(Threat, i32)> {
    let (threat, plies) = winning_threat_by_counts(position)?;
    let holds = match (position.black(), threat) {
        (None, _) | (_, Threat::Five) => true,
        (Some(Us), _) => position.cells_with(Us, threat).any(|cell| is_real(position, cell, Us)),
        (Some(Them), _) => renju::black_can_move_for(position, plies),
    };
    holds.then_some((threat, plies))
}

/// As [`winning_threat`], as if no move were forbidden.
#[inline]
fn winning_threat_by_counts(position: &Position) -> Option<(Threat, i32)> {
    let (ours, theirs) = (position.threats(Us), position.threats(Them));
    if ours.has(Threat::Five) {
        Some((Threat::Five, 1))
    } else if theirs.has(Threat::Five) {
        None
    } else if ours.has(Threat::Fork) {
        Some((Threat::Fork, 3))
    } else if theirs.has_at_least(Threat::Four) {
        None
    } else if ours.has(Threat::FourThree) {
        Some((Threat::FourThree, 5))
    } else {
        ours.has(Threat::DoubleThree).then_some((Threat::DoubleThree, 5))
    }
}

/// Whether the threat of `side` on `cell` is what its pattern says. Only Black's four-three can be
/// less, when its three cannot become a straight four.
fn is_real(position: &Position, cell: Point, side: Side) -> bool {
    position.black() != Some(side)
        || !position.pattern(cell, side).is(Threat::FourThree)
        || renju::has_real_three(position, cell, side)
}

/// If the opponent threatens a fork or a four-three, puts every move that might prevent the loss
/// into the empty list `moves`. Returns the plies in which any other move loses.
///
/// There must be no forced block.
pub(crate) fn defences(position: &Position, moves: &mut Vec<Point>) -> Option<i32> {
    let plies = if position.threats(Us).has(Threat::Five) {
        return None;
    } else if position.threats(Them).has(Threat::Fork) {
        fork_defences(position, moves);
        4
    } else if position.threats(Them).has(Threat::FourThree) {
        position
            .cells_with(Them, Threat::FourThree)
            .filter(|&cell| is_real(position, cell, Them))
            .find_map(|cell| four_three_defences(position, cell, moves))?;
        6
    } else {
        return None;
    };
    if position.black() == Some(Us) && !renju::black_can_move_for(position, plies) {
        return None;
    }
    moves.extend(position.fours(Us).map(|(point, _)| point));
    moves.sort_unstable();
    moves.dedup();
    Some(plies)
}

/// A fork is stopped only on its own cell, or on a cell that would complete one of its fours. A
/// defence must stop every fork, so `moves` is the intersection over all of them.
fn fork_defences(position: &Position, moves: &mut Vec<Point>) {
    for (index, fork) in position.cells_with(Them, Threat::Fork).enumerate() {
        let earlier = moves.len();
        position.for_each_window_cell(fork, Them, Shape::Four, |point| {
            if index == 0 || moves[..earlier].contains(&point) {
                moves.push(point);
            }
        });
        moves.drain(..earlier);
        if moves.is_empty() {
            return;
        }
    }
}

/// A four-three is stopped on one of its lines, or by a mark that turns the forced block of its
/// four into a counter-four. If that block is a counter-four already, there is no threat.
fn four_three_defences(position: &Position, cell: Point, moves: &mut Vec<Point>) -> Option<()> {
    let block = only_block(position, cell, Them)?;
    if position.pattern(block, Us).at_least(Threat::Four) {
        return None;
    }
    moves.push(block);
    position.for_each_window_cell(cell, Them, Shape::Three, |point| moves.push(point));
    position.for_each_window_cell(block, Us, Shape::Three, |point| moves.push(point));
    Some(())
}

/// The cell that would block a four by `side` on `four`, if the shapes leave only one.
pub(crate) fn only_block(position: &Position, four: Point, side: Side) -> Option<Point> {
    let (mut block, mut count) = (four, 0);
    position.for_each_window_cell(four, side, Shape::Four, |point| {
        if point != four {
            block = point;
            count += 1;
        }
    });
    (count == 1).then_some(block)
}
