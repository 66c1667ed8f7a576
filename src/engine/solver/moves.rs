//! The solver's move generation: what threats decide without a search, and which moves are left.
//!
//! A *threat* is a live line with one gap. A *fork* is a move that makes two threats with different
//! gaps. The rules on threats hold under exact rules too: only its owner's mark on a flank can
//! spoil a line, so the opponent has to mark the gap itself.

use super::position::{Grid, LineGaps, LinePosition, Role, Side};
use super::proof::{MoveCount, ProofResult};
use crate::engine::bitboard::{Bitboard, CellIndex};

/// What wins, blocks and forks decide about a position.
pub(super) enum ThreatStatus<C> {
    Solved(ProofResult<C>),
    /// Any other move loses at once.
    Block(CellIndex),
    /// The mover has a choice. If the opponent threatens a fork, only some moves defend.
    Choice(Option<ForkDefence<C>>),
}

/// The answers to the opponent's threat of a fork.
#[derive(Clone, Copy)]
pub(super) struct ForkDefence<C> {
    /// The moves that stop every fork, or make a threat. All others lose.
    pub(super) moves: C,
    /// The cells of the forks, for the relevance zone.
    pub(super) zone: C,
}

/// Looks two moves ahead in a position where the attacker has `limit` moves left to win.
pub(super) fn read_threats<C: Bitboard>(
    grid: &Grid<C>,
    position: &LinePosition<C>,
    limit: MoveCount,
) -> ThreatStatus<C> {
    let LinePosition { mover, opponent, role, .. } = position;
    let (lines_of, role) = (|side| position.lines(grid, side), *role);
    if limit == MoveCount(0) {
        return ThreatStatus::Solved(ProofResult::no_win_within(limit));
    }
    if let Some(cell) = mover.wins.first() {
        let zone = widen_zone(C::EMPTY, lines_of(opponent), 1);
        return ThreatStatus::Solved(ProofResult::line_within(role, 0, zone).by_playing(cell));
    }
    if opponent.wins.has_several() {
        let zone = widen_zone(opponent.wins, lines_of(mover), 2);
        return ThreatStatus::Solved(ProofResult::line_within(role.other(), 1, zone));
    }
    if let Some(cell) = opponent.wins.first() {
        return ThreatStatus::Block(cell);
    }
    if position.side(Role::Attacker).live_cells.is_empty() {
        return ThreatStatus::Solved(ProofResult::no_win(C::EMPTY));
    }
    if limit == MoveCount(1) {
        return ThreatStatus::Solved(ProofResult::no_win_within(limit));
    }
    if let Some(cell) = forks(grid, position, mover).first() {
        let unblocked = lines_of(opponent).filter(|line| !line.gaps.contains(cell));
        let zone = widen_zone(fork_cells(grid, position, mover, cell), unblocked, 2);
        return ThreatStatus::Solved(ProofResult::line_within(role, 1, zone).by_playing(cell));
    }
    let forks = forks(grid, position, opponent);
    // Without a threat on the board, only a fork wins in two moves.
    if limit == MoveCount(2) && (role == Role::Attacker || forks.is_empty()) {
        return ThreatStatus::Solved(ProofResult::no_win_within(limit));
    }
    if forks.is_empty() {
        return ThreatStatus::Choice(None);
    }
    let (mut stops, mut zone) = (C::ALL, C::EMPTY);
    for fork in forks.iter() {
        let fork_cells = fork_cells(grid, position, opponent, fork);
        // If the fork makes three threats or more, two are left after a block of any one.
        let many = fork_cells.without_first().without_first().has_several();
        stops &= if many { C::single(fork) } else { fork_cells };
        zone |= fork_cells;
    }
    ThreatStatus::Choice(Some(ForkDefence { moves: stops | mover.threats, zone }))
}

/// Grows a relevance zone until it holds `gaps` cells of each of `lines`, or all of a line that has
/// fewer. Being given the cells outside the zone then gives the lines' owner no immediate win if
/// `gaps` is 2, and no move that threatens if it is 3.
pub(super) fn widen_zone<C: Bitboard>(
    mut zone: C,
    lines: impl Iterator<Item = LineGaps<C>>,
    gaps: u8,
) -> C {
    for line in lines {
        let (mut inside, mut outside) = (line.gaps & zone, line.gaps & !zone);
        for _ in 0..gaps {
            if inside.is_empty() {
                let rest = outside.without_first();
                zone |= outside & !rest;
                outside = rest;
            }
            inside = inside.without_first();
        }
    }
    zone
}

/// The cells where a mark leaves `side` two different ways to win.
fn forks<C: Bitboard>(grid: &Grid<C>, position: &LinePosition<C>, side: &Side<C>) -> C {
    if !side.threats.without_first().has_several() {
        return C::EMPTY;
    }
    let (mut seen, mut forks, mut previous) = (C::EMPTY, C::EMPTY, C::EMPTY);
    // Two lines with the same two gaps are one threat. They overlap, so they are neighbours.
    for line in position.lines(grid, side) {
        if line.gap_count == 2 && line.gaps != previous {
            forks |= seen & line.gaps;
            seen |= line.gaps;
            previous = line.gaps;
        }
    }
    forks
}

/// The cell `fork`, and the cells that would win after it.
fn fork_cells<C: Bitboard>(
    grid: &Grid<C>,
    position: &LinePosition<C>,
    side: &Side<C>,
    fork: CellIndex,
) -> C {
    let through =
        position.lines(grid, side).filter(|line| line.gap_count == 2 && line.gaps.contains(fork));
    through.fold(C::EMPTY, |cells, line| cells | line.gaps)
}

/// The cells where a mark makes a threat or prepares a fork, and perhaps a few more. Unless the
/// mover has a fork already, no other move wins in three moves.
pub(super) fn win_in_three_cells<C: Bitboard>(grid: &Grid<C>, position: &LinePosition<C>) -> C {
    let threats = position.mover.threats;
    let (mut cells, mut previous) = (threats, C::EMPTY);
    // A new fork joins a line of three gaps to one of two, or to another that shares the move.
    for line in position.lines(grid, &position.mover).filter(|line| line.gap_count == 3) {
        if line.gaps.intersects(threats) {
            cells |= line.gaps;
        } else if (line.gaps & previous).has_several() {
            cells |= line.gaps & previous;
        }
        previous = line.gaps;
    }
    cells
}

/// The moves that need a search, and the proof that their refutations add up to. In the position,
/// neither side has a threat and the mover has no fork.
pub(super) struct Candidates<C> {
    /// If any move succeeds, one of these does.
    pub(super) cells: C,
    /// Left out because another move is at least as good.
    pub(super) dominated: C,
    /// Left out because a symmetric move is searched.
    pub(super) mirrored: C,
    /// Whether the opponent threatens a fork.
    faces_fork: bool,
    /// The cells that are not refuted yet, either by a search or by a relevance zone.
    unrefuted: C,
    /// What the refutations so far add up to.
    refutation: ProofResult<C>,
}

impl<C: Bitboard> Candidates<C> {
    pub(super) fn new(
        grid: &Grid<C>,
        position: &LinePosition<C>,
        fork_defence: Option<ForkDefence<C>>,
        limit: MoveCount,
    ) -> Self {
        let (mut cells, zone) = match fork_defence {
            Some(ForkDefence { moves, zone }) => (moves, zone),
            None => (position.playable(), C::EMPTY),
        };
        // The moves that ignore a fork lose in two, and here no move loses sooner.
        let mut refutation = ProofResult::line_within(position.role.other(), 2, zone);
        if position.role == Role::Attacker && limit == MoveCount(3) {
            cells &= win_in_three_cells(grid, position);
            refutation = ProofResult::no_win_within(limit);
        }
        let dominated = if position.monotone { dominated(grid, position, cells) } else { C::EMPTY };
        cells &= !dominated;
        let mirrored = mirrored(grid, position, cells);
        cells &= !mirrored;
        Self {
            cells,
            dominated,
            mirrored,
            faces_fork: fork_defence.is_some(),
            unrefuted: C::ALL,
            refutation,
        }
    }

    pub(super) fn is_refuted(&self, cell: CellIndex) -> bool {
        !self.unrefuted.contains(cell)
    }

    /// Records `answer`, which refutes the move on `cell`. In a monotone game it also refutes every
    /// move outside its relevance zone.
    pub(super) fn refute(
        &mut self,
        position: &LinePosition<C>,
        cell: CellIndex,
        answer: ProofResult<C>,
    ) {
        self.refutation.include(answer);
        self.unrefuted &= !C::single(cell) & if position.monotone { answer.zone } else { C::ALL };
    }

    /// The opponent's proof, once every candidate is refuted. Its zone is widened to cover the
    /// reasons for which the other moves were left out.
    pub(super) fn conclude(&self, grid: &Grid<C>, position: &LinePosition<C>) -> ProofResult<C> {
        let mut zone = self.refutation.zone;
        if zone == C::ALL || !position.monotone || !self.mirrored.is_empty() {
            return ProofResult { zone: C::ALL, ..self.refutation };
        }
        let lines = |side| position.lines(grid, side);
        // The zone needs a dominating cell. Otherwise the mover could be given that cell for free,
        // and then play the dominated one.
        for cell in (self.dominated & self.unrefuted).iter() {
            let all = lines(&position.mover).chain(lines(&position.opponent));
            let through = all.filter(|line| line.gaps.contains(cell));
            let dominators = through.fold(self.cells, |cells, line| cells & line.gaps);
            if !dominators.intersects(zone) {
                zone |= C::from_cells(dominators.first());
            }
        }
        // The cells outside the zone must not give the mover a new threat to answer the fork with.
        if self.faces_fork {
            zone = widen_zone(zone, lines(&position.mover), 3);
        }
        ProofResult { zone, ..self.refutation }
    }
}

/// The dominated cells among `cells`. Cell A dominates cell B if A lies in every live line through
/// B, of both players, and A is not left out itself.
///
/// In a monotone game, swapping A and B turns any strategy after B into a strategy after A that is
/// no slower.
fn dominated<C: Bitboard>(grid: &Grid<C>, position: &LinePosition<C>, cells: C) -> C {
    let mut dominators = C::per_cell(cells);
    let dominators = dominators.as_mut();
    for side in [&position.mover, &position.opponent] {
        for line in position.lines(grid, side) {
            for cell in (line.gaps & cells).iter() {
                dominators[usize::from(cell)] &= line.gaps;
            }
        }
    }
    cells.iter().fold(C::EMPTY, |dominated, cell| {
        let with_it = dominated | C::single(cell);
        if dominators[usize::from(cell)].intersects(!with_it) { with_it } else { dominated }
    })
}

/// The cells that a symmetry of the position maps onto an earlier one of `cells`.
fn mirrored<C: Bitboard>(grid: &Grid<C>, position: &LinePosition<C>, cells: C) -> C {
    C::from_cells(grid.symmetries_of(position.key(grid).marks).flat_map(|image| {
        cells.iter().filter(move |&cell| {
            let mirror_cell = image[usize::from(cell)];
            mirror_cell < cell && cells.contains(mirror_cell)
        })
    }))
}
