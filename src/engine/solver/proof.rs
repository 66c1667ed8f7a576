//! What the search can know about a position.

use super::position::Role;
use crate::engine::bitboard::{Cells, Index};

/// A number of the attacker's moves, or no limit at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moves(pub(super) u8);

impl Moves {
    pub(super) const ANY: Self = Self(u8::MAX);

    /// The same span, counted after a move by `role`.
    pub(super) fn after(self, role: Role) -> Self {
        if role == Role::Attacker && self != Self::ANY { Self(self.0 - 1) } else { self }
    }

    /// The same span, counted before a move by `role`.
    pub(super) fn before(self, role: Role) -> Self {
        Self(self.0.saturating_add((role == Role::Attacker).into()))
    }
}

/// A proved fact about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Finding<C> {
    /// Who gets their way.
    pub(super) victor: Role,
    /// The attacker wins within so many moves, or the defender survives so many.
    pub(super) moves: Moves,
    /// The empty cells that the proof relies on. In a monotone game it still stands if all the
    /// others are given to the victor's opponent.
    pub(super) zone: C,
    /// The victor's move, if it is their turn and the choice matters.
    pub(super) best: Option<Index>,
}

impl<C: Cells> Finding<C> {
    /// `victor` completes a line within so many moves, whatever the other does.
    pub(super) fn line(victor: Role, moves: u8, zone: C) -> Self {
        let moves = if victor == Role::Attacker { Moves(moves) } else { Moves::ANY };
        Self { victor, moves, zone, best: None }
    }

    /// The attacker never completes a line.
    pub(super) fn safe(zone: C) -> Self {
        Self { victor: Role::Defender, moves: Moves::ANY, zone, best: None }
    }

    /// The attacker needs more moves than these. Any extra mark might change that.
    pub(super) fn too_slow(moves: Moves) -> Self {
        Self { victor: Role::Defender, moves, zone: C::ALL, best: None }
    }

    /// What this proves one move earlier, where the victor plays `cell`.
    pub(super) fn by_playing(self, cell: Index) -> Self {
        let moves = self.moves.before(self.victor);
        Self { moves, zone: self.zone | C::only(cell), best: Some(cell), ..self }
    }

    /// Adds the refutation of one more of the opponent's moves.
    pub(super) fn include(&mut self, reply: Self) {
        self.zone |= reply.zone;
        self.moves = match self.victor {
            Role::Attacker => self.moves.max(reply.moves),
            Role::Defender => self.moves.min(reply.moves.before(Role::Attacker)),
        };
    }
}

/// Proof numbers: guesses at the work left to show that the mover succeeds, or fails. They steer
/// the search and have no bearing on what it proves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Effort {
    pub(super) succeed: f32,
    pub(super) fail: f32,
}

impl Effort {
    pub(super) const NONE: Self = Self { succeed: 0.0, fail: 0.0 };
    pub(super) const ENDLESS: Self = Self { succeed: f32::INFINITY, fail: f32::INFINITY };

    /// As the other player sees it.
    pub(super) fn flipped(self) -> Self {
        Self { succeed: self.fail, fail: self.succeed }
    }

    pub(super) fn reaches(self, bound: Self) -> bool {
        self.succeed >= bound.succeed || self.fail >= bound.fail
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status<C> {
    Settled(Finding<C>),
    Open(Effort),
}
