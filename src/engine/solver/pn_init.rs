//! First guesses at the effort that each move will take. They decide speed, and never an answer.
//!
//! A line weighs 2^-gaps, its chance of being completed by coin tosses. A side's potential is the
//! weight of its live lines, and a cell's score that of the lines through it. The constants are
//! fitted to the solving times of random positions on many boards.

use super::position::{Contest, Grid, Position, Role};
use super::proof::Effort;
use crate::domain::Game;
use crate::engine::bitboard::{Cells, Index};

/// How one role's moves are judged. Efforts are given by their base 2 logarithms.
struct Style {
    /// What the defender's lines count for in a score, beside the attacker's.
    defender_lines: f32,
    /// For the move with the top score.
    base: Effort,
    /// Added for each halving of the score. A poor move is hard to prove and easy to refute.
    lag: Effort,
    /// Added to the effort of succeeding with a threat, which leaves one reply.
    forcing: f32,
}

const ATTACK: Style = Style {
    defender_lines: 0.45,
    base: Effort { succeed: 1.3, fail: 1.5 },
    lag: Effort { succeed: 2.5, fail: -1.6 },
    forcing: -1.9,
};
const DEFENCE: Style = Style {
    defender_lines: 1.5,
    base: Effort { succeed: 0.8, fail: -0.5 },
    lag: Effort { succeed: 2.6, fail: -2.4 },
    forcing: -1.9,
};
/// Scores further below the top one than so many halvings are all alike.
const MOST_LAG: f32 = 4.0;

/// What doubling the attacker's potential, and the defender's, adds to the effort of a win.
const TO_WIN: [f32; 2] = [-1.4, 0.4];
/// The same for the effort of a defence.
const TO_HOLD: [f32; 2] = [2.9, -1.0];
/// Added to each side's potential, so that having no lines is not infinitely bad.
const LEAST_POTENTIAL: [f32; 2] = [0.05, 0.25];

pub(super) struct Outlook<C: Cells> {
    scores: C::Each<f32>,
    style: &'static Style,
    /// The logarithms of the efforts for the top move.
    base: Effort,
    /// The logarithm of the top score.
    top: f32,
    threats: C,
}

impl<C: Cells> Outlook<C> {
    /// Weighs up the mover's moves on `cells`.
    pub(super) fn new(grid: &Grid<C>, position: &Position<C>, cells: C) -> Self {
        let attacking = position.role == Role::Attacker;
        let style = if attacking { &ATTACK } else { &DEFENCE };
        let mut scores = C::each(f32::MIN_POSITIVE);
        let (mut win, mut hold) = (0.0, 0.0);
        for (role, share) in [(Role::Attacker, 1.0), (Role::Defender, style.defender_lines)] {
            let mut potential = LEAST_POTENTIAL[role as usize];
            for line in position.lines(grid, position.side(role)) {
                let weight = rough_exp2(-f32::from(line.need));
                potential += weight;
                for cell in (line.gaps & cells).iter() {
                    scores.as_mut()[usize::from(cell)] += share * weight;
                }
            }
            win += TO_WIN[role as usize] * rough_log2(potential);
            hold += TO_HOLD[role as usize] * rough_log2(potential);
        }
        let (succeed, fail) = if attacking { (win, hold) } else { (hold, win) };
        let base = Effort { succeed: succeed + style.base.succeed, fail: fail + style.base.fail };
        let top = cells.iter().map(|cell| scores.as_ref()[usize::from(cell)]).fold(0.0, f32::max);
        Self { scores, style, base, top: rough_log2(top), threats: position.mover.threats }
    }

    /// Always above zero.
    pub(super) fn score(&self, cell: Index) -> f32 {
        self.scores.as_ref()[usize::from(cell)]
    }

    /// For the player who makes the move. Always above zero, and finite.
    pub(super) fn effort(&self, cell: Index) -> Effort {
        let lag = (self.top - rough_log2(self.score(cell))).min(MOST_LAG);
        let forcing = if self.threats.has(cell) { self.style.forcing } else { 0.0 };
        Effort {
            succeed: rough_exp2(self.base.succeed + lag * self.style.lag.succeed + forcing),
            fail: rough_exp2(self.base.fail + lag * self.style.lag.fail),
        }
    }
}

/// The greater of the two sides' potentials, in a game that the solver takes.
pub(super) fn potential(game: &Game) -> f32 {
    let grid = Grid::<u128>::new(game.rules());
    let position = Position::new(&grid, grid.marks(game), Role::Attacker, Contest::Real);
    let of = |side| position.lines(&grid, side).map(|line| rough_exp2(-f32::from(line.need))).sum();
    f32::max(of(&position.mover), of(&position.waiter))
}

// A float's bits, read as a number, are close to a multiple of its logarithm. Unlike the standard
// functions this gives the same result on every platform, so that a search repeats exactly.
const ONE_DOUBLING: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
const EXPONENT_BIAS: f32 = (f32::MAX_EXP - 1) as f32;

/// For powers between -126 and 127.
fn rough_exp2(power: f32) -> f32 {
    f32::from_bits((((power + EXPONENT_BIAS) * ONE_DOUBLING) as i32).cast_unsigned())
}

fn rough_log2(value: f32) -> f32 {
    value.to_bits().cast_signed() as f32 / ONE_DOUBLING - EXPONENT_BIAS
}
