//! Gradient descent in small batches, each weight's step scaled by its recent gradients (Adam).

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

const BATCH: usize = 256;
/// How much of the running means of the gradient, and of its square, each batch replaces.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.002;
/// Pulls weights that few examples speak about towards zero.
const DECAY: f32 = 0.01;

pub(super) trait Example {
    /// Adds the gradient of this example's loss, and returns its error for the report.
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32;
}

pub(super) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Draws `passes` times as many examples as there are, with a step that falls from `step` to
/// zero. Moves only the weights that the examples use. Returns the mean error of the last pass.
pub(super) fn descend(
    weights: &mut [f32],
    examples: &[impl Example],
    passes: usize,
    step: f32,
    rng: &mut Xoshiro256PlusPlus,
) -> f32 {
    let per_pass = examples.len().div_ceil(BATCH);
    let batches = passes * per_pass;
    let mut moments = vec![(0.0, 0.0); weights.len()];
    let mut error = 0.0;
    for batch in 0..batches {
        let mut gradient = vec![0.0; weights.len()];
        let draw = |_| examples[rng.random_range(0..examples.len())].learn(weights, &mut gradient);
        let batch_error: f32 = (0..BATCH).map(draw).sum();
        if batch + per_pass >= batches {
            error += batch_error / (per_pass * BATCH) as f32;
        }
        let step = step * (1.0 - batch as f32 / batches as f32);
        let square_rate = SQUARE_RATE.max(1.0 / (batch + 1) as f32);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut moments)
        {
            if slope != 0.0 || *square > 0.0 {
                let slope = slope + DECAY * *weight;
                *mean += MEAN_RATE * (slope - *mean);
                *square += square_rate * (slope * slope - *square);
                *weight -= step * *mean / (square.sqrt() + f32::EPSILON);
            }
        }
    }
    error
}
