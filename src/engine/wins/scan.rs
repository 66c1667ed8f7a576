//! The cells that complete a line, found in a few milliseconds among any number of marks.
//!
//! Asking the game about every mark's neighbours would take too long, so a sieve first picks the
//! marks that may start such a line.

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId, derive_seed};

/// Cells counted at one go, as a branch after each would be mispredicted on a crowded board.
const PROBES: i32 = 6;
/// The sieve's size. At this many, few of its bits are set.
const BITS_PER_MARK: usize = 32;

/// Every cell on which a player could win now, with that player. A cell may come more than once.
pub(crate) fn winning_cells(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    gaps(game).filter(|&(cell, player)| game.would_win(cell, player))
}

/// As [`winning_cells`], but also those that nothing holds up yet under gravity.
pub(super) fn gaps(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    let sieve = Sieve::new(game);
    let length = game.rules().win_length() as i32;
    let lines = game.marks().flat_map(|(mark, owner)| DIRECTIONS.map(|step| (mark, owner, step)));
    lines
        .filter(move |&(mark, owner, step)| sieve.may_start_line(mark, owner, step, length))
        .filter(|&(mark, owner, (rows, cols))| game.owner(mark.offset(-rows, -cols)) != Some(owner))
        .flat_map(move |(first, owner, (rows, cols))| {
            // The missing mark is before the line's first, or in the first gap after it.
            let along = |steps: i32| first.offset(steps * rows, steps * cols);
            let gap = (1..length).map(along).find(|&cell| game.owner(cell) != Some(owner));
            gap.into_iter().chain([along(-1)]).map(move |cell| (cell, owner))
        })
        .filter(|&(cell, owner)| game.completes_line(cell, owner))
}

/// A set of marks that may hold some by mistake, and never misses one.
struct Sieve {
    words: Vec<u64>,
    shift: u32,
    /// What a row, a column and a player each add to a hash.
    factors: [u64; 3],
}

impl Sieve {
    fn new(game: &Game) -> Self {
        let bits = (game.mark_count() * BITS_PER_MARK).next_power_of_two().max(64);
        let mut sieve = Self {
            words: vec![0; bits / 64],
            shift: u64::BITS - bits.ilog2(),
            factors: [0, 1, 2].map(|index| derive_seed(0, index)),
        };
        for (cell, owner) in game.marks() {
            let bit = (sieve.hash(cell, owner) >> sieve.shift) as usize;
            sieve.words[bit / 64] |= 1 << (bit % 64);
        }
        sieve
    }

    /// Whether the owner may hold all but one of the `length` cells from `mark` on.
    #[inline]
    fn may_start_line(&self, mark: Cell, owner: PlayerId, step: (i32, i32), length: i32) -> bool {
        let step = self.hash(step.into(), PlayerId::FIRST);
        let (mut at, mut left, mut gaps) = (self.hash(mark, owner), length - 1, 0);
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

    /// Linear, so that a step along a line always adds the same.
    #[inline]
    fn hash(&self, cell: Cell, owner: PlayerId) -> u64 {
        let parts = [cell.row as u64, cell.col as u64, owner.index() as u64];
        let terms = parts.into_iter().zip(self.factors).map(|(part, by)| part.wrapping_mul(by));
        terms.fold(0, u64::wrapping_add)
    }
}
