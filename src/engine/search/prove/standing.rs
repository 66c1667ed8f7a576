//! What is known of one position: a result, or guesses at the work that each result would take.

use std::ops::Not;

use crate::engine::search::frame::Point;

/// The effort of a result that is ruled out. It is also the mask of an effort in a packed word.
pub(super) const NEVER: u32 = (1 << EFFORT_BITS) - 1;
const EFFORT_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// Succeeds by winning, and must threaten to with every move.
    Attacker,
    /// Succeeds once the threats run out.
    Defender,
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Standing {
    /// For each side, the effort of showing that it succeeds: its proof number.
    efforts: [u32; 2],
    /// Once the attacker's win is proved, the most plies that it takes.
    plies: u16,
}

/// A move, and the standing of the position that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) point: Point,
    pub(super) standing: Standing,
}

impl Standing {
    pub(super) const HELD: Self = Self { efforts: [NEVER, 0], plies: 0 };
    /// As a limit, it is reached only by a result.
    pub(super) const UNLIMITED: Self = Self::open(NEVER, NEVER);

    pub(super) const fn open(to_win: u32, to_hold: u32) -> Self {
        Self { efforts: [to_win, to_hold], plies: 0 }
    }

    pub(super) fn won(plies: i32) -> Self {
        Self { efforts: [0, NEVER], plies: plies as u16 }
    }

    /// The standing of a position in which `mover` has these branches. Moves that are not among
    /// them fail, the defender's within `floor` plies.
    pub(super) fn of(mover: Side, branches: &[Branch], floor: i32) -> Self {
        let efforts = |side| branches.iter().map(move |branch| branch.standing.effort(side));
        let any = efforts(mover).min().unwrap_or(NEVER);
        let all = efforts(!mover).fold(0, u32::saturating_add).min(NEVER - 1);
        let wins = branches.iter().filter_map(|branch| Some(branch.standing.win()? + 1));
        match (mover, any) {
            (Side::Attacker, 0) => Self::won(wins.min().unwrap_or(floor)),
            (Side::Defender, NEVER) => Self::won(wins.fold(floor, i32::max)),
            (_, 0 | NEVER) => Self::HELD,
            (Side::Attacker, _) => Self::open(any, all),
            (Side::Defender, _) => Self::open(all, any),
        }
    }

    pub(super) fn effort(self, side: Side) -> u32 {
        self.efforts[side as usize]
    }

    pub(super) fn with_effort(mut self, side: Side, effort: u32) -> Self {
        self.efforts[side as usize] = effort;
        self
    }

    /// The plies of the attacker's win, if it is proved.
    pub(super) fn win(self) -> Option<i32> {
        (self.effort(Side::Attacker) == 0).then_some(self.plies.into())
    }

    /// Whether either effort has come to that of `limit`.
    pub(super) fn reaches(self, limit: Self) -> bool {
        self.efforts[0] >= limit.efforts[0] || self.efforts[1] >= limit.efforts[1]
    }

    pub(super) fn packed(self) -> u64 {
        let [to_win, to_hold] = self.efforts.map(u64::from);
        (u64::from(self.plies) << EFFORT_BITS | to_hold) << EFFORT_BITS | to_win
    }

    pub(super) fn unpacked(word: u64) -> Self {
        let field = |n: u32| (word >> (n * EFFORT_BITS)) as u32 & NEVER;
        Self { efforts: [field(0), field(1)], plies: field(2) as u16 }
    }
}
