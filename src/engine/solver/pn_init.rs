//! Initial proof numbers from a heuristic (df-pn+). They affect the speed, and never a result.
//!
//! - A live line's *weight* is `2^-gaps`: its chance of being completed by coin tosses.
//! - A side's *potential* is the total weight of its live lines.
//! - A cell's *score* is the total weight of the live lines through it.
//!
//! The constants are fitted to the solving times of random positions on many boards.

use super::position::{GameMode, Grid, LinePosition, Role};
use super::proof::ProofNumbers;
use crate::domain::Game;
use crate::engine::bitboard::{Bitboard, CellIndex};

/// The parameters for one role's moves. Proof numbers are given as base 2 logarithms.
struct PnParams {
    /// The factor on the defender's lines in a cell's score. The attacker's lines have 1.
    defender_lines: f32,
    /// The proof numbers of the move with the top score.
    base: ProofNumbers,
    /// Added for each halving of the score. A poor move is hard to prove and easy to refute.
    per_halving: ProofNumbers,
    /// Added to `phi` for a threat, since that leaves only one reply.
    forcing: f32,
}

const ATTACK: PnParams = PnParams {
    defender_lines: 0.45,
    base: ProofNumbers { phi: 1.3, delta: 1.5 },
    per_halving: ProofNumbers { phi: 2.5, delta: -1.6 },
    forcing: -1.9,
};
const DEFENCE: PnParams = PnParams {
    defender_lines: 1.5,
    base: ProofNumbers { phi: 0.8, delta: -0.5 },
    per_halving: ProofNumbers { phi: 2.6, delta: -2.4 },
    forcing: -1.9,
};
/// A score counts as at most this number of halvings below the top score.
const MAX_HALVINGS: f32 = 4.0;

/// What a doubling of the potential adds to the log of the work to prove a win: for the attacker's
/// potential, then the defender's.
const WIN_WEIGHTS: [f32; 2] = [-1.4, 0.4];
/// The same for the work to prove a defence.
const DEFENCE_WEIGHTS: [f32; 2] = [2.9, -1.0];
/// Added to the attacker's and the defender's potential, so that the logarithm is finite with no
/// lines.
const MIN_POTENTIAL: [f32; 2] = [0.05, 0.25];

/// The cell scores of one position, from which each move's initial proof numbers follow.
pub(super) struct PnInit<C: Bitboard> {
    scores: C::PerCell<f32>,
    params: &'static PnParams,
    /// The logarithms of the top move's proof numbers.
    base: ProofNumbers,
    /// The logarithm of the top score.
    top: f32,
    threats: C,
}

impl<C: Bitboard> PnInit<C> {
    /// Scores the mover's moves on `cells`.
    pub(super) fn new(grid: &Grid<C>, position: &LinePosition<C>, cells: C) -> Self {
        let attacking = position.role == Role::Attacker;
        let params = if attacking { &ATTACK } else { &DEFENCE };
        let mut scores = C::per_cell(f32::MIN_POSITIVE);
        let (mut win, mut hold) = (0.0, 0.0);
        for (role, share) in [(Role::Attacker, 1.0), (Role::Defender, params.defender_lines)] {
            let mut potential = MIN_POTENTIAL[role as usize];
            for line in position.lines(grid, position.side(role)) {
                let weight = approx_exp2(-f32::from(line.gap_count));
                potential += weight;
                for cell in (line.gaps & cells).iter() {
                    scores.as_mut()[usize::from(cell)] += share * weight;
                }
            }
            win += WIN_WEIGHTS[role as usize] * approx_log2(potential);
            hold += DEFENCE_WEIGHTS[role as usize] * approx_log2(potential);
        }
        let (phi, delta) = if attacking { (win, hold) } else { (hold, win) };
        let base = ProofNumbers { phi: phi + params.base.phi, delta: delta + params.base.delta };
        let top = cells.iter().map(|cell| scores.as_ref()[usize::from(cell)]).fold(0.0, f32::max);
        Self { scores, params, base, top: approx_log2(top), threats: position.mover.threats }
    }

    /// The cell's score, which is always above zero.
    pub(super) fn score(&self, cell: CellIndex) -> f32 {
        self.scores.as_ref()[usize::from(cell)]
    }

    /// The initial proof numbers for the player who moves on `cell`. They are finite and above
    /// zero.
    pub(super) fn numbers(&self, cell: CellIndex) -> ProofNumbers {
        let halvings = (self.top - approx_log2(self.score(cell))).min(MAX_HALVINGS);
        let forcing = if self.threats.contains(cell) { self.params.forcing } else { 0.0 };
        ProofNumbers {
            phi: approx_exp2(self.base.phi + halvings * self.params.per_halving.phi + forcing),
            delta: approx_exp2(self.base.delta + halvings * self.params.per_halving.delta),
        }
    }
}

/// The greater of the two sides' potentials. The game must fit the solver.
pub(super) fn potential(game: &Game) -> f32 {
    let grid = Grid::<u128>::new(game.rules());
    let position = LinePosition::new(&grid, grid.marks(game), Role::Attacker, GameMode::Real);
    let potential = |side| {
        position.lines(&grid, side).map(|line| approx_exp2(-f32::from(line.gap_count))).sum()
    };
    f32::max(potential(&position.mover), potential(&position.opponent))
}

// A float's bits, read as an integer, are close to a linear function of its logarithm. Unlike
// `exp2` and `log2`, this approximation is the same on every platform, so a search repeats exactly.
const ONE_DOUBLING: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
const EXPONENT_BIAS: f32 = (f32::MAX_EXP - 1) as f32;

/// About `2^power`, for a `power` between -126 and 127.
fn approx_exp2(power: f32) -> f32 {
    f32::from_bits((((power + EXPONENT_BIAS) * ONE_DOUBLING) as i32).cast_unsigned())
}

fn approx_log2(value: f32) -> f32 {
    value.to_bits().cast_signed() as f32 / ONE_DOUBLING - EXPONENT_BIAS
}
