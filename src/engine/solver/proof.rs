//! What the search can know about a position.

use super::position::Role;
use crate::engine::bitboard::{Bitboard, CellIndex};

/// A number of the attacker's moves, or no limit at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MoveCount(pub(super) u8);

impl MoveCount {
    pub(super) const UNLIMITED: Self = Self(u8::MAX);

    /// The same span, counted after a move by `role`.
    pub(super) fn after(self, role: Role) -> Self {
        if role == Role::Attacker && self != Self::UNLIMITED { Self(self.0 - 1) } else { self }
    }

    /// The same span, counted before a move by `role`.
    pub(super) fn before(self, role: Role) -> Self {
        Self(self.0.saturating_add((role == Role::Attacker).into()))
    }
}

/// A proved fact about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ProofResult<C> {
    /// Who gets their way.
    pub(super) winner: Role,
    /// The attacker wins within so many moves, or the defender survives so many.
    pub(super) moves: MoveCount,
    /// The empty cells that the proof relies on. In a monotone game it still stands if all the
    /// others are given to the victor's opponent.
    pub(super) zone: C,
    /// The victor's move, if it is their turn and the choice matters.
    pub(super) best: Option<CellIndex>,
}

impl<C: Bitboard> ProofResult<C> {
    /// `winner` completes a line within so many moves, whatever the other does.
    pub(super) fn line_within(winner: Role, moves: u8, zone: C) -> Self {
        let moves = if winner == Role::Attacker { MoveCount(moves) } else { MoveCount::UNLIMITED };
        Self { winner, moves, zone, best: None }
    }

    /// The attacker never completes a line.
    pub(super) fn no_win(zone: C) -> Self {
        Self { winner: Role::Defender, moves: MoveCount::UNLIMITED, zone, best: None }
    }

    /// The attacker needs more moves than these. Any extra mark might change that.
    pub(super) fn no_win_within(moves: MoveCount) -> Self {
        Self { winner: Role::Defender, moves, zone: C::ALL, best: None }
    }

    /// What this proves one move earlier, where the victor plays `cell`.
    pub(super) fn by_playing(self, cell: CellIndex) -> Self {
        let moves = self.moves.before(self.winner);
        Self { moves, zone: self.zone | C::single(cell), best: Some(cell), ..self }
    }

    /// Adds the refutation of one more of the opponent's moves.
    pub(super) fn include(&mut self, reply: Self) {
        self.zone |= reply.zone;
        self.moves = match self.winner {
            Role::Attacker => self.moves.max(reply.moves),
            Role::Defender => self.moves.min(reply.moves.before(Role::Attacker)),
        };
    }
}

/// Proof numbers: guesses at the work left to show that the mover succeeds, or fails. They steer
/// the search and have no bearing on what it proves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ProofNumbers {
    pub(super) phi: f32,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeStatus<C> {
    Solved(ProofResult<C>),
    Unsolved(ProofNumbers),
}
