//! A position as one number.

use std::ops::BitXor;

use crate::domain::{Cell, Game, PlayerId, derive_seed};

impl Game {
    /// A key for a table of positions, in constant time. It depends on the rules, the marks and
    /// who is to move, not on the order of the moves. Two positions share one only by a chance
    /// of about 1 in 2⁶⁴. Keys may differ between releases, so do not store them.
    pub fn key(&self) -> u64 {
        self.position_key(self.marks_key, self.to_move())
    }

    /// What [`key`](Self::key) was after so many moves, in time proportional to those since.
    pub(crate) fn key_before(&self, turn: usize) -> Option<u64> {
        let since = self.moves().get(turn..)?.iter().zip(turn..);
        let keys = since.map(|(&cell, turn)| mark_key(cell, self.mover_of(turn)));
        Some(self.position_key(keys.fold(self.marks_key, u64::bitxor), self.mover_of(turn)))
    }

    fn position_key(&self, marks_key: u64, to_move: PlayerId) -> u64 {
        let (rules, players) = (self.rules(), self.player_count());
        let (rows, cols) = rules.size().sides().unwrap_or_default();
        let (exact, variant) = (rules.is_exact().into(), rules.variant() as usize);
        let rest = [rows, cols, rules.win_length(), exact, variant, players, to_move.index()];
        rest.into_iter().fold(marks_key, |key, part| derive_seed(key, part as u64))
    }

    /// Puts a mark into the key, or takes it out again.
    #[inline]
    pub(super) fn toggle_key(&mut self, cell: Cell, player: PlayerId) {
        self.marks_key ^= mark_key(cell, player);
    }
}

#[inline]
fn mark_key(cell: Cell, player: PlayerId) -> u64 {
    // A coordinate takes 21 bits, so no two marks have the same number.
    let number = (i64::from(cell.row) << 32) + (i64::from(cell.col) << 8) + player.index() as i64;
    derive_seed(0, number as u64)
}
