//! First guesses at the effort that each move will take. They decide speed, and never an answer.
//!
//! A line weighs 2^-gaps, its chance of being completed by coin tosses. A side's potential is the
//! weight of its live lines, and a cell's score that of the lines through it. The constants are
//! fitted to the solving times of random positions on many boards.

use super::position::{GameMode, Grid, LinePosition, Role};
use super::proof::ProofNumbers;
use crate::domain::Game;
use crate::engine::bitboard::{Bitboard, CellIndex};

/// How one role's moves are judged. Efforts are given by their base 2 logarithms.
struct PnParams {
    /// What the defender's lines count for in a score, beside the attacker's.
    defender_lines: f32,
    /// For the move with the top score.
    base: ProofNumbers,
    /// Added for each halving of the score. A poor move is hard to prove and easy to refute.
    per_halving: ProofNumbers,
    /// Added to the effort of succeeding with a threat, which leaves one reply.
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
/// Scores further below the top one than so many halvings are all alike.
const MAX_HALVINGS: f32 = 4.0;

/// What doubling the attacker's potential, and the defender's, adds to the effort of a win.
const WIN_WEIGHTS: [f32; 2] = [-1.4, 0.4];
/// The same for the effort of a defence.
const DEFENCE_WEIGHTS: [f32; 2] = [2.9, -1.0];
/// Added to each side's potential, so that having no lines is not infinitely bad.
const MIN_POTENTIAL: [f32; 2] = [0.05, 0.25];

pub(super) struct PnInit<C: Bitboard> {
    scores: C::PerCell<f32>,
    params: &'static PnParams,
    /// The logarithms of the efforts for the top move.
    base: ProofNumbers,
    /// The logarithm of the top score.
    top: f32,
    threats: C,
}

impl<C: Bitboard> PnInit<C> {
    /// Weighs up the mover's moves on `cells`.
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

    /// Always above zero.
    pub(super) fn score(&self, cell: CellIndex) -> f32 {
        self.scores.as_ref()[usize::from(cell)]
    }

    /// For the player who makes the move. Always above zero, and finite.
    pub(super) fn numbers(&self, cell: CellIndex) -> ProofNumbers {
        let per_halving = (self.top - approx_log2(self.score(cell))).min(MAX_HALVINGS);
        let forcing = if self.threats.contains(cell) { self.params.forcing } else { 0.0 };
        ProofNumbers {
            phi: approx_exp2(self.base.phi + per_halving * self.params.per_halving.phi + forcing),
            delta: approx_exp2(self.base.delta + per_halving * self.params.per_halving.delta),
        }
    }
}

/// The greater of the two sides' potentials, in a game that the solver takes.
pub(super) fn potential(game: &Game) -> f32 {
    let grid = Grid::<u128>::new(game.rules());
    let position = LinePosition::new(&grid, grid.marks(game), Role::Attacker, GameMode::Real);
    let of = |side| {
        position.lines(&grid, side).map(|line| approx_exp2(-f32::from(line.gap_count))).sum()
    };
    f32::max(of(&position.mover), of(&position.opponent))
}

// A float's bits, read as a number, are close to a multiple of its logarithm. Unlike the standard
// functions this gives the same result on every platform, so that a search repeats exactly.
const ONE_DOUBLING: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
const EXPONENT_BIAS: f32 = (f32::MAX_EXP - 1) as f32;

/// For powers between -126 and 127.
fn approx_exp2(power: f32) -> f32 {
    f32::from_bits((((power + EXPONENT_BIAS) * ONE_DOUBLING) as i32).cast_unsigned())
}

fn approx_log2(value: f32) -> f32 {
    value.to_bits().cast_signed() as f32 / ONE_DOUBLING - EXPONENT_BIAS
}
