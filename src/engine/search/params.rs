//! Every tunable of the search, with the formula that it enters.
//!
//! A depth is in sixteenths of a ply, and `plies` stands for `depth / PLY`. A margin is on the
//! scale of `value.rs`. A move's `policy_gap` is how far its policy score lies below the best one
//! of its node. A gap of `POLICY_SCALE` makes a move e times less likely to be best.

// Iterative deepening

/// One ply: the depth that a quiet move costs, and that each iteration adds.
pub(crate) const PLY: i32 = 16;
/// The deepest iteration, in plies.
pub(crate) const MAX_ITERATIONS: i32 = 80;
/// The iterations spent on a shorter win, or a longer defence, once the result is proved.
pub(crate) const ITERATIONS_AFTER_PROOF: i32 = 4;
/// The first aspiration window is `previous value ± ASPIRATION_DELTA`. It doubles on each failure.
pub(crate) const ASPIRATION_DELTA: i32 = 55;
/// Earlier iterations search with a full window.
pub(crate) const ASPIRATION_MIN_ITERATION: i32 = 3;
/// A forced block is searched, for its score alone, on `1 / FORCED_MOVE_DIVISOR` of the limits.
pub(crate) const FORCED_MOVE_DIVISOR: u32 = 16;

// Threat extensions: a forcing move costs less than `PLY`, and a forced block costs nothing.

/// The depth that a move making a four costs.
pub(crate) const FOUR_COST: i32 = 7;
/// The depth that an answer to an open three costs.
pub(crate) const DEFENCE_COST: i32 = 4;
/// The depth that a move making an open three costs.
pub(crate) const THREE_COST: i32 = 9;

// Pruning margins

/// Reverse futility pruning (RFP): cut when
/// `eval - (RFP_BASE + RFP_PER_PLY * plies) * scale(downside, RFP_SWING_PERCENT) >= beta`.
pub(crate) const RFP_BASE: i32 = 120;
pub(crate) const RFP_PER_PLY: i32 = 58;
pub(crate) const RFP_SWING_PERCENT: i32 = 65;
/// Razoring: drop into the quiescence search when
/// `eval + (RAZOR_BASE + RAZOR_PER_PLY * plies) * scale(upside, RAZOR_SWING_PERCENT) <= alpha`.
pub(crate) const RAZOR_BASE: i32 = 55;
pub(crate) const RAZOR_PER_PLY: i32 = 130;
pub(crate) const RAZOR_SWING_PERCENT: i32 = 35;
/// `scale(swing, percent) = 1 + (swing / TYPICAL_SWING - 1) * percent / 100`. The swing is the NNUE's
/// `upside` or `downside`.
pub(crate) const TYPICAL_SWING: i32 = 70;
/// Late move pruning (LMP): stop after `LMP_BASE + LMP_PER_FOUR_PLIES * plies / 4` moves.
pub(crate) const LMP_BASE: i32 = 3;
pub(crate) const LMP_PER_FOUR_PLIES: i32 = 11;
/// The moves that LMP allows on top of that while every move so far loses.
pub(crate) const LMP_EXTRA_WHEN_LOSING: i32 = 16;
/// Policy pruning: stop when `policy_gap > POLICY_PRUNE_BASE + POLICY_PRUNE_PER_PLY * plies`.
pub(crate) const POLICY_PRUNE_BASE: i32 = 2000;
pub(crate) const POLICY_PRUNE_PER_PLY: i32 = 1100;

// Reductions

/// Internal iterative reduction (IIR): `depth -= IIR_REDUCTION` at a node that has no move in the
/// transposition table and `depth > IIR_MIN_DEPTH`. Such a node seldom matters.
pub(crate) const IIR_REDUCTION: i32 = 8;
pub(crate) const IIR_MIN_DEPTH: i32 = 2 * PLY;
/// Late move reduction (LMR) of the `n`th move of a node:
///
/// ```text
/// base      = LMR_PER_DOUBLING * log2(n) + LMR_PER_POLICY_GAP * policy_gap / POLICY_SCALE
/// reduction = base * (100 + LMR_PERCENT_PER_PLY * plies) / 100 - (LMR_PV_BONUS at a PV node)
/// ```
pub(crate) const LMR_PER_DOUBLING: i32 = 11;
pub(crate) const LMR_PER_POLICY_GAP: i32 = 5;
pub(crate) const LMR_PERCENT_PER_PLY: i32 = 4;
pub(crate) const LMR_PV_BONUS: i32 = 6;

// Move ordering

/// The policy head scores only the moves with `pattern policy >= best - POLICY_HEAD_MAX_GAP`.
pub(crate) const POLICY_HEAD_MAX_GAP: i32 = 8000;
/// History heuristic: `policy += HISTORY_BONUS * history`, with `history` from -1/2 to 1.
pub(crate) const HISTORY_BONUS: i32 = 1900;
/// A beta cutoff moves `history` towards 1 by `weight / HISTORY_CUTOFF_DIVISOR` of the distance.
pub(crate) const HISTORY_CUTOFF_DIVISOR: i32 = 32;
/// Any other result moves it towards -1/2 by `weight / HISTORY_FAILURE_DIVISOR` of the distance.
pub(crate) const HISTORY_FAILURE_DIVISOR: i32 = 64;
/// `weight = min(HISTORY_BASE_WEIGHT + plies, HISTORY_MAX_WEIGHT)`.
pub(crate) const HISTORY_BASE_WEIGHT: i32 = 2;
pub(crate) const HISTORY_MAX_WEIGHT: i32 = 16;

// Evaluation noise

/// For variety, `eval += noise`, with `noise` the top `NOISE_BITS` of the position's key as a
/// signed number. The key depends on the seed.
pub(crate) const NOISE_BITS: u32 = 3;
/// Replaces `NOISE_BITS` while the game has at most `OPENING_MARKS` marks, so that openings differ
/// by more than a reflection.
pub(crate) const OPENING_NOISE_BITS: u32 = 8;
pub(crate) const OPENING_MARKS: usize = 2;

// VCF: victory by continuous fours

/// The most fours in a row that the quiescence search tries.
pub(crate) const QUICK_VCF_MAX_FOURS: i32 = 12;
/// The search for our own VCF at the root gets `1 / ROOT_VCF_DIVISOR` of the limits.
pub(crate) const ROOT_VCF_DIVISOR: u32 = 2;
/// A root move's check for the opponent's VCF gets `1 / VCF_FILTER_DIVISOR` of the remaining
/// limits. The share halves after each check that runs out.
pub(crate) const VCF_FILTER_DIVISOR: u32 = 3;
/// Once this fraction of the limits is spent, a move whose check runs out cannot become the best.
pub(crate) const VCF_FILTER_DEADLINE: f64 = 0.75;

// VCT: victory by continuous threats

/// The VCT solver waits until the search has spent this many nodes. It could not get far on a
/// share of fewer.
pub(crate) const VCT_MIN_NODES: u64 = 10_000;
/// From this value on, a VCT is likely enough to be worth much of a move's time.
pub(crate) const VCT_CLEAR_LEAD: i32 = 400;

/// After an iteration of `n` nodes, the VCT solver gets `n * share / 16` nodes for each question.
pub(crate) struct VctBudget {
    /// Do we win?
    pub(crate) win: u64,
    /// Does the best move so far lose?
    pub(crate) blunder: u64,
    /// Does every move lose?
    pub(crate) loss: u64,
}

/// When the goal is a move, and `value >= VCT_CLEAR_LEAD`.
pub(crate) const VCT_AHEAD: VctBudget = VctBudget { win: 8, blunder: 0, loss: 0 };
/// When the goal is a move, and `value <= -VCT_CLEAR_LEAD`.
pub(crate) const VCT_BEHIND: VctBudget = VctBudget { win: 1, blunder: 4, loss: 2 };
/// When the goal is a move, and neither side has a clear lead.
pub(crate) const VCT_LEVEL: VctBudget = VctBudget { win: 1, blunder: 0, loss: 0 };
/// When the goal is a proof, and `value <= -VCT_CLEAR_LEAD`.
pub(crate) const VCT_PROOF_BEHIND: VctBudget = VctBudget { win: 32, blunder: 0, loss: 32 };
/// When the goal is a proof, at any other value.
pub(crate) const VCT_PROOF: VctBudget = VctBudget { win: 64, blunder: 0, loss: 4 };

/// The 1+ε trick of df-pn, with `ε = 1 / EPSILON_DIVISOR`: the search stays with a child until its
/// number exceeds `(1 + ε) * second best`. That saves switching back and forth.
pub(crate) const EPSILON_DIVISOR: u32 = 4;

/// The initial proof numbers of df-pn count an ordinary move as `DFPN_UNIT`:
///
/// ```text
/// gap        = min(DFPN_UNIT * policy_gap / POLICY_SCALE, DFPN_MAX_GAP)
/// a defence:   pn = DFPN_UNIT    dn = DFPN_UNIT + gap / DFPN_GAP_DIVISOR
/// an attack:   pn = base pn + gap + gap² / (DFPN_GAP_DIVISOR * DFPN_UNIT)    dn = base dn
/// ```
pub(crate) const DFPN_UNIT: u32 = 16;
pub(crate) const DFPN_GAP_DIVISOR: u32 = 4;
/// It keeps the sums of proof numbers small.
pub(crate) const DFPN_MAX_GAP: u32 = 32 * DFPN_UNIT;
/// The base `[pn, dn]` of an attack, by the most that it makes. One that is neither a four nor an
/// open three mostly turns out to threaten nothing.
pub(crate) const DFPN_FOUR_PLUS: [u32; 2] = [DFPN_UNIT, DFPN_UNIT];
pub(crate) const DFPN_OPEN_THREE: [u32; 2] = [2 * DFPN_UNIT, DFPN_UNIT];
pub(crate) const DFPN_THREE: [u32; 2] = [4 * DFPN_UNIT, DFPN_UNIT / 4];
pub(crate) const DFPN_TWO: [u32; 2] = [8 * DFPN_UNIT, DFPN_UNIT / 4];
/// The whole `[pn, dn]` of an attack that has won against the same defence elsewhere, as it mostly
/// will again.
pub(crate) const DFPN_COUNTERMOVE: [u32; 2] = [DFPN_UNIT / 2, 2 * DFPN_UNIT];
