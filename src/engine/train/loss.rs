//! The loss of an example. It adds up three cross-entropies: of the value, of the pattern policy
//! alone, and of the pattern policy plus the policy head. The upside and the downside add their
//! squared errors.

use std::array::from_fn;

use super::backprop::Activations;
use super::example::{Example, SIDES};
use super::params::Params;
use crate::engine::search::nnue::MAX_SWING;
use crate::engine::search::nnue::weights::{
    DISTANCE_POLICY, OUTPUT_COUNT, PAIR_POLICY, POLICY_CASES, pair_indices, policy_case,
};
use crate::engine::search::patterns::Pattern;
use crate::engine::search::value::LOGIT_SCALE;

/// The weight of each policy's loss. The value's loss has weight 1.
const POLICY_LOSS_WEIGHT: f32 = 0.1;
/// The weight of the squared errors of the upside and the downside.
const SWING_LOSS_WEIGHT: f32 = 0.01;
/// A move whose logit lies this far below the highest counts as having probability 0.
const NEGLIGIBLE_GAP: f32 = 8.0;

/// The loss, with the pattern policy of the current batch.
pub(super) struct Loss {
    /// Each pattern's six rows of `PAIR_POLICY`.
    pairs: Vec<[usize; 6]>,
    /// Each pattern's logit for each policy case.
    pattern_policy: Vec<[f32; POLICY_CASES]>,
    /// The gradients of those logits so far.
    gradients: Vec<[f32; POLICY_CASES]>,
}

impl Loss {
    pub(super) fn new() -> Self {
        let pairs = Pattern::all().map(|(_, shapes)| pair_indices(shapes)).collect();
        let zeros = vec![[0.0; POLICY_CASES]; Pattern::LIMIT];
        Self { pairs, pattern_policy: zeros.clone(), gradients: zeros }
    }

    /// Computes each pattern's logits from the current `weights`.
    pub(super) fn start_batch(&mut self, weights: &Params) {
        self.gradients.fill([0.0; POLICY_CASES]);
        for (policy, pairs) in self.pattern_policy.iter_mut().zip(&self.pairs) {
            *policy =
                from_fn(|case| pairs.iter().map(|&n| weights[(PAIR_POLICY, n)].0[case]).sum());
        }
    }

    /// Adds the example to `errors`, and accumulates the gradients of the pattern policy. Returns
    /// the loss's derivatives by the network's outputs and by each move's policy.
    pub(super) fn gradients(
        &mut self,
        weights: &Params,
        gradients: &mut Params,
        example: &Example,
        activations: &Activations,
        errors: &mut Errors,
    ) -> ([f32; OUTPUT_COUNT], Vec<f32>) {
        let [value, upside, downside] = activations.outputs;
        let value_gradient = 1.0 / (1.0 + (-value).exp()) - example.target;
        let max_swing = MAX_SWING as f32 / LOGIT_SCALE as f32;
        let swing = (example.searched_logit - value).clamp(-max_swing, max_swing);
        let by_output = [
            value_gradient,
            SWING_LOSS_WEIGHT * (upside - swing.max(0.0)),
            SWING_LOSS_WEIGHT * (downside - (-swing).max(0.0)),
        ];
        errors.add(Errors {
            positions: 1,
            value: value_gradient * value_gradient,
            ..Errors::default()
        });
        if example.move_count == 0 {
            return (by_output, Vec::new());
        }
        let moves = &example.cells[..example.move_count];
        let cases = SIDES.map(|side| policy_case(example.stance, side));
        let mut pattern_logits = vec![0.0; moves.len()];
        for (side, case) in cases.into_iter().enumerate() {
            for (policy, cell) in pattern_logits.iter_mut().zip(moves) {
                *policy += self.pattern_policy[usize::from(cell.patterns[side])][case]
                    + weights[(DISTANCE_POLICY, case)].0[usize::from(cell.distances[side])];
            }
        }
        let mut full_logits: Vec<_> =
            pattern_logits.iter().zip(&activations.policy).map(|(a, b)| a + b).collect();
        let policy = softmax_cross_entropy(&mut full_logits, POLICY_LOSS_WEIGHT);
        errors.add(Errors { policy_positions: 1, policy, ..Errors::default() });
        softmax_cross_entropy(&mut pattern_logits, POLICY_LOSS_WEIGHT);
        for (side, case) in cases.into_iter().enumerate() {
            for ((alone, with_head), cell) in pattern_logits.iter().zip(&full_logits).zip(moves) {
                // Learning from both losses leaves the head less of the pattern policy to undo.
                let gradient = alone + with_head;
                self.gradients[usize::from(cell.patterns[side])][case] += gradient;
                gradients[(DISTANCE_POLICY, case)].0[usize::from(cell.distances[side])] += gradient;
            }
        }
        (by_output, full_logits)
    }

    /// Passes each pattern's gradient on to its pairs of shapes.
    pub(super) fn finish_batch(&self, gradients: &mut Params) {
        for (by_case, pairs) in self.gradients.iter().zip(&self.pairs) {
            for &pair in pairs {
                for (case, gradient) in by_case.iter().enumerate() {
                    gradients[(PAIR_POLICY, pair)].0[case] += gradient;
                }
            }
        }
    }
}

/// The errors, summed over examples.
#[derive(Clone, Copy, Default)]
pub(super) struct Errors {
    pub(super) positions: usize,
    /// The squared error of the expected result.
    pub(super) value: f32,
    /// The positions that have a policy target.
    pub(super) policy_positions: usize,
    /// The cross-entropy of the full policy.
    pub(super) policy: f32,
}

impl Errors {
    pub(super) fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.policy_positions += other.policy_positions;
        self.policy += other.policy;
    }
}

/// Returns the softmax cross-entropy of `logits`, of which the first is the target. It replaces
/// each logit by `weight` times its gradient.
///
/// Negligible moves get a gradient of zero, which saves most of the backward pass. The gradients
/// must still sum to zero. Nothing resists a push on all logits at once, so they would grow without
/// end.
fn softmax_cross_entropy(logits: &mut [f32], weight: f32) -> f32 {
    let max_logit = logits.iter().copied().fold(f32::MIN, f32::max);
    let best_move_gap = max_logit - logits[0];
    for logit in logits.iter_mut() {
        *logit = if max_logit - *logit < NEGLIGIBLE_GAP { (*logit - max_logit).exp() } else { 0.0 };
    }
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds *= weight / total);
    logits[0] -= weight;
    total.ln() + best_move_gap
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_policy_gradients_sum_to_zero() {
        for mut logits in [[1.0, 1.0, -30.0, -30.0], [-30.0, 1.0, 1.0, -30.0]] {
            let expected = 2f32.ln() + 1.0 - logits[0];
            assert!((softmax_cross_entropy(&mut logits, 0.1) - expected).abs() < 1e-5);
            assert!(logits[0] < 0.0 && logits[3] == 0.0, "{logits:?}");
            assert!(logits.iter().sum::<f32>().abs() < 1e-7, "{logits:?}");
        }
    }
}
