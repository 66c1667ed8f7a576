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
    row([30,  40, 100,  100, 600,    0,     0,      0]),
    row([12,  24, 100,   85, 350,    0,     0,      0]),
    row([ 4,  13,  80,   45, 170,    0,     0,      0]),
    row([ 1,   6,  55,   18, 100,   12,    10,    200]),
    row([ 0,   2,  30,    0,  50,   32,    50,    300]),
    row([ 0,   0,  15,    0,  25,   55,   100,  1_000]),
    row([ 0,   0,   5,    0,  15,   75,   300,  4_000]),
    row([ 0,   0,   2,    0,  10,   90, 1_500, 16_000]),
    row([ 0,   0,   0,    0,   5,  100, 8_000, 60_000]),
];
