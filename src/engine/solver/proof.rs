//! What df-pn knows about a position: a proved result with its relevance zone, or proof numbers.

use super::position::Role;
use crate::engine::bitboard::{Bitboard, CellIndex};

/// A number of the attacker's moves, or no limit at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MoveCount(pub(super) u8);

impl MoveCount {
    pub(super) const UNLIMITED: Self = Self(u8::MAX);

    /// The count that is left after a move by `role`.
    pub(super) fn after(self, role: Role) -> Self {
        if role == Role::Attacker && self != Self::UNLIMITED { Self(self.0 - 1) } else { self }
    }

    /// The count as it was before a move by `role`.
    pub(super) fn before(self, role: Role) -> Self {
        Self(self.0.saturating_add((role == Role::Attacker).into()))
    }
}

/// A proved fact about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ProofResult<C> {
    /// The role that succeeds. The defender succeeds by a draw too.
    pub(super) winner: Role,
    /// If the attacker is the winner, it wins within this number of its moves. Otherwise the
    /// defender survives at least this number.
    pub(super) moves: MoveCount,
    /// The relevance zone: the empty cells that the proof relies on. In a monotone game the proof
    /// still holds if the loser is given every other cell.
    pub(super) zone: C,
    /// The winner's move, if the winner is to move and the choice matters.
    pub(super) best: Option<CellIndex>,
}

impl<C: Bitboard> ProofResult<C> {
    /// `winner` completes a line within `moves`, whatever the other does.
    pub(super) fn line_within(winner: Role, moves: u8, zone: C) -> Self {
        let moves = if winner == Role::Attacker { MoveCount(moves) } else { MoveCount::UNLIMITED };
        Self { winner, moves, zone, best: None }
    }

    /// The attacker never completes a line.
    pub(super) fn no_win(zone: C) -> Self {
        Self { winner: Role::Defender, moves: MoveCount::UNLIMITED, zone, best: None }
    }

    /// The attacker needs more than `moves` to win. Any extra mark might change that, so the zone
    /// is the whole board.
    pub(super) fn no_win_within(moves: MoveCount) -> Self {
        Self { winner: Role::Defender, moves, zone: C::ALL, best: None }
    }

    /// The result one move earlier, where the winner plays `cell` to get here.
    pub(super) fn by_playing(self, cell: CellIndex) -> Self {
        let moves = self.moves.before(self.winner);
        Self { moves, zone: self.zone | C::single(cell), best: Some(cell), ..self }
    }

    /// Adds `reply`, the refutation of one more of the loser's moves.
    pub(super) fn include(&mut self, reply: Self) {
        self.zone |= reply.zone;
        self.moves = match self.winner {
            Role::Attacker => self.moves.max(reply.moves),
            Role::Defender => self.moves.min(reply.moves.before(Role::Attacker)),
        };
    }
}

/// Proof and disproof numbers from the mover's point of view. They estimate the work that is left,
/// so they steer the search but have no bearing on what it proves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ProofNumbers {
    /// The work to prove that the mover succeeds.
    pub(super) phi: f32,
    /// The work to prove that the mover fails.
    pub(super) delta: f32,
}

impl ProofNumbers {
    pub(super) const ZERO: Self = Self { phi: 0.0, delta: 0.0 };
    pub(super) const INFINITE: Self = Self { phi: f32::INFINITY, delta: f32::INFINITY };

    /// As the other player sees it.
    pub(super) fn flipped(self) -> Self {
        Self { phi: self.delta, delta: self.phi }
    }

    pub(super) fn reaches(self, threshold: Self) -> bool {
        self.phi >= threshold.phi || self.delta >= threshold.delta
    }
}

/// What the search of a node has come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeStatus<C> {
    Solved(ProofResult<C>),
    Unsolved(ProofNumbers),
}
