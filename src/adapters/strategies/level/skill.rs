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
    /// Under gravity, the chance of not looking at the cell above a move.
    pub(super) misses_above: u64,
    /// How much better than it is a move may look, in percent.
    pub(super) whim: u64,
    /// The chance of reading ahead before a move.
    pub(super) reads: u64,
    /// The positions that it then looks at, on average.
    pub(super) nodes: u64,
    /// The same under gravity, where it takes more of them to see as much.
    pub(super) falling_nodes: u64,
}

const fn row([win, line, fork, above, whim, reads, nodes, falling_nodes]: [u64; 8]) -> Skill {
    Skill {
        misses_win: win,
        misses_line: line,
        misses_fork: fork,
        misses_above: above,
        whim,
        reads,
        nodes,
        falling_nodes,
    }
}

#[rustfmt::skip]
pub(super) const LADDER: [Skill; 9] = [
    //  win line fork above whim reads  nodes  falling
    row([42,  52, 100,  100, 900,    0,     0,      0]),
    row([13,  27, 100,   90, 400,    0,     0,      0]),
    row([ 4,  13,  80,   45, 170,    0,     0,      0]),
    row([ 1,   6,  55,   20, 100,   12,    10,    100]),
    row([ 0,   2,  35,    0,  55,   28,    70,    100]),
    row([ 0,   0,  15,    0,  25,   60,   100,  2_500]),
    row([ 0,   0,   5,    0,  15,   79,   300,  7_000]),
    row([ 0,   0,   2,    0,  10,   91, 1_500, 22_000]),
    row([ 0,   0,   0,    0,   5,  100, 6_000, 50_000]),
];
