//! How far the guesses about an example are from what the search found: the cross-entropy of its
//! value, of its moves' plain promises, and of those promises as the network corrects them.

use std::array::from_fn;

use super::example::Example;
use super::floats::Sheet;
use super::pass::Pass;
use crate::engine::search::pattern::Pattern;
use crate::engine::search::weights::{self, CASES, DISTANCES, PAIRS, ROLES, case};

/// How much the order of moves counts in the network, where the value counts 1.
const ORDER_SHARE: f32 = 0.1;
/// A move is hopeless if the logarithm of its odds lags the best by this much.
const HOPELESS: f32 = 8.0;

/// Sums over examples.
#[derive(Clone, Copy, Default)]
pub(super) struct Errors {
    pub(super) positions: usize,
    pub(super) value: f32,
    pub(super) choices: usize,
    pub(super) order: f32,
}

impl Errors {
    pub(super) fn add(&mut self, other: Self) {
        (self.positions, self.value) = (self.positions + other.positions, self.value + other.value);
        (self.choices, self.order) = (self.choices + other.choices, self.order + other.order);
    }
}

/// For each pattern and case, its plain promise and the slope by that, within one batch.
pub(super) struct Loss {
    pairs: Vec<[usize; 6]>,
    promises: Vec<[f32; CASES]>,
    slopes: Vec<[f32; CASES]>,
}

impl Loss {
    pub(super) fn new() -> Self {
        let pairs = Pattern::all().map(|(_, shapes)| weights::pairs(shapes)).collect();
        let zeros = vec![[0.0; CASES]; Pattern::LIMIT];
        Self { pairs, promises: zeros.clone(), slopes: zeros }
    }

    /// Starts a batch.
    pub(super) fn prepare(&mut self, weights: &Sheet) {
        self.slopes.fill([0.0; CASES]);
        for (promise, pairs) in self.promises.iter_mut().zip(&self.pairs) {
            *promise = from_fn(|case| pairs.iter().map(|&n| weights[(PAIRS, n)].0[case]).sum());
        }
    }

    /// Notes the errors and the slopes of the plain promises. Returns the slopes by the network's
    /// value and by its corrections.
    pub(super) fn slopes(
        &mut self,
        weights: &Sheet,
        slopes: &mut Sheet,
        example: &Example,
        pass: &Pass,
        errors: &mut Errors,
    ) -> (f32, Vec<f32>) {
        let miss = 1.0 / (1.0 + (-pass.value).exp()) - example.label;
        errors.add(Errors { positions: 1, value: miss * miss, ..Errors::default() });
        if example.moves == 0 {
            return (miss, Vec::new());
        }
        let (moves, cases) =
            (&example.spots[..example.moves], ROLES.map(|r| case(example.stance, r)));
        let mut plain = vec![0.0; moves.len()];
        for (role, case) in cases.into_iter().enumerate() {
            for (promise, spot) in plain.iter_mut().zip(moves) {
                *promise += self.promises[usize::from(spot.patterns[role])][case]
                    + weights[(DISTANCES, case)].0[usize::from(spot.distances[role])];
            }
        }
        let mut full: Vec<_> = plain.iter().zip(&pass.corrections).map(|(a, b)| a + b).collect();
        let order = to_slopes(&mut full, ORDER_SHARE);
        errors.add(Errors { choices: 1, order, ..Errors::default() });
        to_slopes(&mut plain, 1.0);
        for (role, case) in cases.into_iter().enumerate() {
            for (slope, spot) in plain.iter().zip(moves) {
                self.slopes[usize::from(spot.patterns[role])][case] += slope;
                slopes[(DISTANCES, case)].0[usize::from(spot.distances[role])] += slope;
            }
        }
        (miss, full)
    }

    /// Ends a batch.
    pub(super) fn finish(&self, slopes: &mut Sheet) {
        for (by_case, pairs) in self.slopes.iter().zip(&self.pairs) {
            for &pair in pairs {
                (0..CASES).for_each(|case| slopes[(PAIRS, pair)].0[case] += by_case[case]);
            }
        }
    }
}

/// Turns promises, of which the first should win, into `share` times the slopes of the loss by
/// them. Returns the loss.
///
/// Hopeless moves get a slope of zero, which spares most of the way back. The slopes must still add
/// up to zero: nothing resists a push on all promises at once, and they would grow without end.
fn to_slopes(promises: &mut [f32], share: f32) -> f32 {
    let top = promises.iter().copied().fold(f32::MIN, f32::max);
    let lag = top - promises[0];
    for promise in promises.iter_mut() {
        *promise = if top - *promise < HOPELESS { (*promise - top).exp() } else { 0.0 };
    }
    let total: f32 = promises.iter().sum();
    promises.iter_mut().for_each(|odds| *odds *= share / total);
    promises[0] -= share;
    total.ln() + lag
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_of_a_choice_cancel_out() {
        for mut promises in [[1.0, 1.0, -30.0, -30.0], [-30.0, 1.0, 1.0, -30.0]] {
            let expected = 2f32.ln() + 1.0 - promises[0];
            assert!((to_slopes(&mut promises, 0.1) - expected).abs() < 1e-5);
            assert!(promises[0] < 0.0 && promises[3] == 0.0, "{promises:?}");
            assert!(promises.iter().sum::<f32>().abs() < 1e-7, "{promises:?}");
        }
    }
}
