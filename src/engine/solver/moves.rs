//! Which moves to try, and how promising each one looks.

use super::cells::{Cells, Index};
use super::finding::Effort;
use super::grid::Grid;
use super::position::{Position, Role};

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) cell: Index,
    /// For the player who makes the move.
    pub(super) effort: Effort,
}

/// The moves left out of a list because another one is at least as good.
#[derive(Clone, Copy)]
pub(super) struct Skipped<C> {
    pub(super) dominated: C,
    pub(super) mirrored: C,
}

/// Lists the moves among `allowed` that need a search.
///
/// A cell is dominated if another lies in every live line through it, of both players. Swapping
/// the two turns any strategy after the first into one after the second that is no slower, provided
/// that no mark can hurt.
#[inline(never)]
pub(super) fn list<C: Cells>(
    grid: &Grid<C>,
    position: &Position<C>,
    allowed: C,
    hint: Option<Index>,
    moves: &mut Vec<Move>,
) -> Skipped<C> {
    let (mut companions, mut scores) = (C::each(allowed), C::each(0.0f32));
    let (companions, scores) = (companions.as_mut(), scores.as_mut());
    let attacking = position.role == Role::Attacker;
    let mut potential = [0.0f32; 2];
    for role in [Role::Attacker, Role::Defender] {
        let share = if role == Role::Attacker { 1.0 } else { 0.7_f32 };
        for line in position.lines(grid, position.side(role)) {
            let mut weight = f32::from_bits((127 - u32::from(line.need)) << 23);
            potential[role as usize] += weight;
            if line.need == 2 {
                weight *= if role == position.role { 1.0_f32 } else { 1.0_f32 };
            }
            for cell in (line.gaps & allowed).iter().map(usize::from) {
                companions[cell] &= line.gaps;
                scores[cell] += weight * share;
            }
        }
    }
    let mut kept = allowed;
    if position.monotone {
        for cell in allowed.iter() {
            let others = kept & !C::only(cell);
            if companions[usize::from(cell)].meets(others) {
                kept = others;
            }
        }
    }
    let dominated = allowed & !kept;
    let mut mirrored = C::NONE;
    for image in grid.symmetries_of(position.key(grid).marks) {
        let has_earlier_twin = |&cell: &Index| {
            let twin = image[usize::from(cell)];
            twin < cell && kept.has(twin)
        };
        mirrored |= C::of(kept.iter().filter(has_earlier_twin));
    }
    kept &= !mirrored;

    let top = kept.iter().map(|cell| scores[usize::from(cell)]).fold(1e-30, f32::max);
    let lead = potential[0] - 0.3_f32 * potential[1];
    moves.clear();
    moves.extend(kept.iter().map(|cell| {
        let score = scores[usize::from(cell)];
        let mut lag = top / score.max(top / 16.0);
        if hint == Some(cell) {
            lag = 0.9_f32;
        }
        let lead = lead + if attacking { score * 1.0_f32 } else { -score * 0.3_f32 };
        let hold = (lead * 1.0_f32).min(30.0).exp();
        let win = (-lead * 0.5_f32).max(-30.0).min(30.0).exp();
        let (succeed, fail) = if attacking { (win, hold) } else { (hold, win) };
        let forcing = position.mover.threats.has(cell);
        let effort = Effort {
            succeed: succeed * lag.powf(3.0_f32) * 4.0_f32 * if forcing { 0.5_f32 } else { 1.0 },
            fail: fail / lag.powf(1.0_f32),
        };
        Move { cell, effort }
    }));
    Skipped { dominated, mirrored }
}

/// Grows a zone so that each of the `dominated` cells in it keeps a cell among `listed` that
/// dominates it. Without that, the opponent might be given the one and then play the other.
pub(super) fn with_dominators<C: Cells>(
    grid: &Grid<C>,
    position: &Position<C>,
    mut zone: C,
    dominated: C,
    listed: C,
) -> C {
    for cell in dominated.iter() {
        let lines =
            position.lines(grid, &position.mover).chain(position.lines(grid, &position.waiter));
        let through = lines.filter(|line| line.gaps.has(cell));
        let dominators = through.fold(listed, |cells, line| cells & line.gaps);
        if !dominators.meets(zone) {
            zone |= C::of(dominators.first());
        }
    }
    zone
}
