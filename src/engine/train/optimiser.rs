//! Gradient descent in small batches, each parameter's step scaled by its recent slopes (AdamW).

use std::array::from_fn;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::backprop::Activations;
use super::example::Example;
use super::params::{Factoriser, FloatRow, Params};
use crate::engine::search::nnue::accumulator::BLOCK_SIZE;
use crate::engine::search::nnue::weights::{
    DISTANCE_POLICY, PAIR_POLICY, POLICY_CASES, pair_indices, policy_case,
};
use crate::engine::search::patterns::{Pattern, SIDES};

pub(super) const BATCH_SIZE: usize = 512;
/// The largest step. It grows to this over the first few batches, and falls to zero by the last.
const LEARNING_RATE: f32 = 0.008;
const WARM_UP_SHARE: f32 = 0.01;
/// How much of the running means of the slope, and of its square, each batch replaces.
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.005;
/// Pulls parameters that few examples speak about towards zero.
const WEIGHT_DECAY: f32 = 0.03;

pub(super) struct AdamW {
    factoriser: Factoriser,
    /// For each parameter, the running means of its slope and of the square.
    moments: Vec<[FloatRow; 2]>,
    pub(super) weights: Params,
    gradients: Params,
    loss: Loss,
    steps: usize,
    batches: usize,
}

impl AdamW {
    /// A descent from random weights that is to take so many batches.
    pub(super) fn new(batches: usize, rng: Xoshiro256PlusPlus) -> Self {
        let (factoriser, mut weights) = (Factoriser::new(rng), Params::default());
        factoriser.expand(&mut weights);
        let moments = vec![[FloatRow::ZERO; 2]; factoriser.parameters.len()];
        Self {
            factoriser,
            moments,
            weights,
            gradients: Params::default(),
            loss: Loss::new(),
            steps: 0,
            batches,
        }
    }

    /// Takes one step, and returns the errors from before it.
    pub(super) fn train_batch(
        &mut self,
        batch: &[&Example],
        rng: &mut Xoshiro256PlusPlus,
    ) -> Errors {
        let (weights, gradients, mut errors) =
            (&self.weights, &mut self.gradients, Errors::default());
        gradients.0.fill(FloatRow::ZERO);
        self.loss.start_batch(weights);
        for example in batch {
            let activations = Activations::forward(
                weights,
                example,
                [(); 2].map(|()| rng.random_range(0..BLOCK_SIZE)),
            );
            let (by_value, by_policy) =
                self.loss.gradients(weights, gradients, example, &activations, &mut errors);
            activations.backward(weights, gradients, example, by_value, &by_policy);
        }
        self.loss.finish_batch(gradients);
        self.step();
        self.factoriser.expand(&mut self.weights);
        errors
    }

    fn step(&mut self) {
        self.steps += 1;
        let steps = self.steps as f32;
        let progress = steps / (self.batches + 1) as f32;
        let step = LEARNING_RATE * (progress / WARM_UP_SHARE).min(1.0 - progress);
        let square_rate = SECOND_MOMENT_RATE.max(1.0 / steps);
        let gradients = self.factoriser.gather(&self.gradients);
        let parameters = self.factoriser.parameters.iter_mut();
        for ((parameter, gradient), [mean, square]) in
            parameters.zip(gradients).zip(&mut self.moments)
        {
            // The offset keeps unused means from shrinking to subnormal numbers, which are slow.
            let gradient = gradient.with(gradient, |gradient, _| gradient + 1e-9);
            *mean =
                mean.with(gradient, |mean, gradient| mean + FIRST_MOMENT_RATE * (gradient - mean));
            *square = square
                .with(gradient, |sum, gradient| sum + square_rate * (gradient * gradient - sum));
            let update = mean.with(*square, |mean, square| mean / (square.sqrt() + 1e-3));
            *parameter =
                parameter.with(update, |now, update| now - step * (update + WEIGHT_DECAY * now));
        }
    }
}

/// How much the order of moves counts in the network, where the value counts 1.
const POLICY_LOSS_WEIGHT: f32 = 0.1;
/// A move is hopeless if the logarithm of its odds lags the best by this much.
const NEGLIGIBLE_GAP: f32 = 8.0;

/// Sums over examples.
#[derive(Clone, Copy, Default)]
pub(super) struct Errors {
    pub(super) positions: usize,
    pub(super) value: f32,
    pub(super) policy_positions: usize,
    pub(super) policy: f32,
}

impl Errors {
    pub(super) fn add(&mut self, other: Self) {
        (self.positions, self.value) = (self.positions + other.positions, self.value + other.value);
        (self.policy_positions, self.policy) =
            (self.policy_positions + other.policy_positions, self.policy + other.policy);
    }
}

/// For each pattern and case, its plain promise and the slope by that, within one batch.
pub(super) struct Loss {
    pairs: Vec<[usize; 6]>,
    policies: Vec<[f32; POLICY_CASES]>,
    gradients: Vec<[f32; POLICY_CASES]>,
}

impl Loss {
    pub(super) fn new() -> Self {
        let pairs = Pattern::all().map(|(_, shapes)| pair_indices(shapes)).collect();
        let zeros = vec![[0.0; POLICY_CASES]; Pattern::LIMIT];
        Self { pairs, policies: zeros.clone(), gradients: zeros }
    }

    /// Starts a batch.
    pub(super) fn start_batch(&mut self, weights: &Params) {
        self.gradients.fill([0.0; POLICY_CASES]);
        for (policy, pairs) in self.policies.iter_mut().zip(&self.pairs) {
            *policy =
                from_fn(|case| pairs.iter().map(|&n| weights[(PAIR_POLICY, n)].0[case]).sum());
        }
    }

    /// Notes the errors and the slopes of the plain promises. Returns the slopes by the network's
    /// value and by its corrections.
    pub(super) fn gradients(
        &mut self,
        weights: &Params,
        gradients: &mut Params,
        example: &Example,
        activations: &Activations,
        errors: &mut Errors,
    ) -> (f32, Vec<f32>) {
        let value_gradient = 1.0 / (1.0 + (-activations.value).exp()) - example.target;
        errors.add(Errors {
            positions: 1,
            value: value_gradient * value_gradient,
            ..Errors::default()
        });
        if example.move_count == 0 {
            return (value_gradient, Vec::new());
        }
        let (moves, cases) =
            (&example.cells[..example.move_count], SIDES.map(|r| policy_case(example.stance, r)));
        let mut pattern_logits = vec![0.0; moves.len()];
        for (side, case) in cases.into_iter().enumerate() {
            for (policy, cell_input) in pattern_logits.iter_mut().zip(moves) {
                *policy += self.policies[usize::from(cell_input.patterns[side])][case]
                    + weights[(DISTANCE_POLICY, case)].0[usize::from(cell_input.distances[side])];
            }
        }
        let mut full_logits: Vec<_> =
            pattern_logits.iter().zip(&activations.policy).map(|(a, b)| a + b).collect();
        let policy = softmax_cross_entropy(&mut full_logits, POLICY_LOSS_WEIGHT);
        errors.add(Errors { policy_positions: 1, policy, ..Errors::default() });
        softmax_cross_entropy(&mut pattern_logits, 1.0);
        for (side, case) in cases.into_iter().enumerate() {
            for (gradient, cell_input) in pattern_logits.iter().zip(moves) {
                self.gradients[usize::from(cell_input.patterns[side])][case] += gradient;
                gradients[(DISTANCE_POLICY, case)].0[usize::from(cell_input.distances[side])] +=
                    gradient;
            }
        }
        (value_gradient, full_logits)
    }

    /// Ends a batch.
    pub(super) fn finish_batch(&self, gradients: &mut Params) {
        for (by_case, pairs) in self.gradients.iter().zip(&self.pairs) {
            for &pair in pairs {
                (0..POLICY_CASES)
                    .for_each(|case| gradients[(PAIR_POLICY, pair)].0[case] += by_case[case]);
            }
        }
    }
}

/// Turns promises, of which the first should win, into `weight` times the slopes of the loss by
/// them. Returns the loss.
///
/// Hopeless moves get a slope of zero, which spares most of the way back. The slopes must still add
/// up to zero: nothing resists a push on all promises at once, and they would grow without end.
fn softmax_cross_entropy(policies: &mut [f32], weight: f32) -> f32 {
    let max_logit = policies.iter().copied().fold(f32::MIN, f32::max);
    let policy_gap = max_logit - policies[0];
    for policy in policies.iter_mut() {
        *policy =
            if max_logit - *policy < NEGLIGIBLE_GAP { (*policy - max_logit).exp() } else { 0.0 };
    }
    let total: f32 = policies.iter().sum();
    policies.iter_mut().for_each(|odds| *odds *= weight / total);
    policies[0] -= weight;
    total.ln() + policy_gap
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_policy_gradients_sum_to_zero() {
        for mut policies in [[1.0, 1.0, -30.0, -30.0], [-30.0, 1.0, 1.0, -30.0]] {
            let expected = 2f32.ln() + 1.0 - policies[0];
            assert!((softmax_cross_entropy(&mut policies, 0.1) - expected).abs() < 1e-5);
            assert!(policies[0] < 0.0 && policies[3] == 0.0, "{policies:?}");
            assert!(policies.iter().sum::<f32>().abs() < 1e-7, "{policies:?}");
        }
    }
}
