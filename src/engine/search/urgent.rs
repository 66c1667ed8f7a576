//! The cells that complete a line at once, found in a few milliseconds among any number of marks.
//!
//! This is the one step that runs whatever the budget. Asking the game about every mark's
//! neighbours would take too long, so a sieve first picks the marks that may start such a line.

use super::key::mix;
use crate::domain::{Cell, DIRECTIONS, Game, PlayerId};

/// Cells counted at one go, as a branch after each would be mispredicted on a crowded board.
const PROBES: i32 = 6;
/// The sieve's size. At this many, few of its bits are set.
const BITS_PER_MARK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urgent {
    /// The player to move wins here.
    Win(Cell),
    /// The other player would win here, and nowhere else.
    Block(Cell),
    /// The other player would win here, and elsewhere too.
    Lost(Cell),
}

impl Urgent {
    pub(super) fn find(game: &Game) -> Option<Self> {
        let sieve = Sieve::new(game);
        let length = game.rules().win_length() as i32;
        let mut urgent = None;
        for (mark, owner) in game.marks() {
            let movers = owner == game.to_move();
            if !movers && matches!(urgent, Some(Self::Lost(_))) {
                continue;
            }
            for (down, right) in DIRECTIONS {
                let along =
                    |steps: i32| Cell::new(mark.row + steps * down, mark.col + steps * right);
                if !sieve.may_start_line(mark, owner, (down, right), length) {
                    continue;
                }
                // If this mark is the first of the line, the missing one is in a gap or before it.
                let gap = (1..length).map(along).find(|&cell| game.owner(cell) != Some(owner));
                for cell in gap.into_iter().chain([along(-1)]) {
                    urgent = match urgent {
                        _ if !game.would_win(cell, owner) => urgent,
                        _ if movers => return Some(Self::Win(cell)),
                        Some(Self::Block(first)) if first != cell => Some(Self::Lost(first)),
                        _ => urgent.or(Some(Self::Block(cell))),
                    };
                }
            }
        }
        urgent
    }
}

/// A set of marks that may hold some by mistake, and never misses one.
struct Sieve {
    words: Vec<u64>,
    shift: u32,
}

impl Sieve {
    fn new(game: &Game) -> Self {
        let bits = (game.mark_count() * BITS_PER_MARK).next_power_of_two().max(64);
        let mut sieve = Self { words: vec![0; bits / 64], shift: u64::BITS - bits.ilog2() };
        for (cell, owner) in game.marks() {
            let bit = (hash(cell, owner) >> sieve.shift) as usize;
            sieve.words[bit / 64] |= 1 << (bit % 64);
        }
        sieve
    }

    /// Whether the owner may hold all but one of the `length` cells from `mark` on.
    #[inline]
    fn may_start_line(&self, mark: Cell, owner: PlayerId, step: (i32, i32), length: i32) -> bool {
        let step = hash(step.into(), PlayerId::FIRST);
        let (mut at, mut left, mut gaps) = (hash(mark, owner), length - 1, 0);
        while left > 0 && gaps <= 1 {
            for _ in 0..left.min(PROBES) {
                at = at.wrapping_add(step);
                let bit = (at >> self.shift) as usize;
                gaps += !self.words[bit / 64] >> (bit % 64) & 1;
            }
            left -= PROBES;
        }
        gaps <= 1
    }
}

/// Linear, so that a step along a line always adds the same.
#[inline]
fn hash(cell: Cell, owner: PlayerId) -> u64 {
    const FACTORS: [u64; 3] = [mix(1), mix(2), mix(3)];
    let parts = [cell.row as u64, cell.col as u64, owner.index() as u64];
    let terms = parts.into_iter().zip(FACTORS).map(|(part, factor)| part.wrapping_mul(factor));
    terms.fold(0, u64::wrapping_add)
}
