//! The nine levels. `docs/performance.md` has the matches that a change here must repeat.

/// How well one level plays. Chances are in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// The chance of overlooking another's win in one, where it is plainest to see.
    pub(super) misses_win: u64,
    /// The same for a line that is about to threaten, such as an open three.
    pub(super) misses_line: u64,
    /// The chance of not seeing that two of a player's lines cross in a fork.
    pub(super) misses_fork: u64,
    /// How much better than it is a move may look, in percent.
    pub(super) whim: u64,
    /// The chance of reading ahead before a move.
    pub(super) reads: u64,
    /// The positions that it then looks at.
    pub(super) nodes: u64,
}

const fn row([misses_win, misses_line, misses_fork, whim, reads, nodes]: [u64; 6]) -> Skill {
    Skill { misses_win, misses_line, misses_fork, whim, reads, nodes }
}

#[rustfmt::skip]
pub(super) const LADDER: [Skill; 9] = [
    //   win line fork whim reads nodes
    row([ 14,  28, 100, 400,   0,      0]),
    row([  7,  18,  90, 250,   0,      0]),
    row([  3,  11,  75, 150,   0,      0]),
    row([  1,   6,  55,  90,   0,      0]),
    row([  0,   2,  30,  50,   0,      0]),
    row([  0,   0,  10,  25,  35,    200]),
    row([  0,   0,   5,  15,  70,    600]),
    row([  0,   0,   2,  10,  88,  3_000]),
    row([  0,   0,   0,   5, 100, 15_000]),
];
