//! The optimiser: mini-batch gradient descent by AdamW.

use std::array::from_fn;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::backprop::Activations;
use super::example::Example;
use super::loss::{Errors, Loss};
use super::params::{Factoriser, FloatRow, Params};
use crate::engine::search::nnue::accumulator::BLOCK_SIZE;

pub(super) const BATCH_SIZE: usize = 512;
/// The peak learning rate. The rate rises to it during the warm-up, and falls linearly to zero.
const LEARNING_RATE: f32 = 0.008;
/// The share of all batches that the warm-up takes.
const WARM_UP_SHARE: f32 = 0.01;
/// Adam's `1 - β1` and `1 - β2`: the share of each running mean that one batch replaces.
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.005;
/// Pulls the parameters that few examples bear on towards zero.
const WEIGHT_DECAY: f32 = 0.03;
/// Adam's ε, which bounds the step where gradients are tiny.
const EPSILON: f32 = 1e-3;

pub(super) struct AdamW {
    factoriser: Factoriser,
    /// For each parameter, the running means of its gradient and of the gradient's square.
    moments: Vec<[FloatRow; 2]>,
    weights: Params,
    gradients: Params,
    loss: Loss,
    steps: usize,
    batches: usize,
}

impl AdamW {
    /// An optimiser that starts from random weights, with a schedule for `batches` steps.
    pub(super) fn new(batches: usize, rng: Xoshiro256PlusPlus) -> Self {
        let (factoriser, mut weights) = (Factoriser::new(rng), Params::default());
        factoriser.expand(&mut weights);
        let moments = vec![[FloatRow::ZERO; 2]; factoriser.parameter_count()];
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

    pub(super) fn weights(&self) -> &Params {
        &self.weights
    }

    /// Takes one step, and returns the batch's errors from before that step.
    pub(super) fn train_batch(
        &mut self,
        batch: &[&Example],
        rng: &mut Xoshiro256PlusPlus,
    ) -> Errors {
        let (weights, gradients) = (&self.weights, &mut self.gradients);
        let mut errors = Errors::default();
        gradients.0.fill(FloatRow::ZERO);
        self.loss.start_batch(weights);
        for example in batch {
            // Data augmentation: a random shift against the grid of blocks.
            let shift = from_fn(|_| rng.random_range(0..BLOCK_SIZE));
            let activations = Activations::forward(weights, example, shift);
            let (by_value, by_policy) =
                self.loss.gradients(weights, gradients, example, &activations, &mut errors);
            activations.backward(weights, gradients, example, by_value, &by_policy);
        }
        self.loss.finish_batch(gradients);
        self.step();
        self.factoriser.expand(&mut self.weights);
        errors
    }

    /// With `g` the gradient, and `m` and `v` the running means of `g` and `g²`:
    /// `p -= rate * (m / (sqrt(v) + ε) + WEIGHT_DECAY * p)`.
    fn step(&mut self) {
        self.steps += 1;
        let steps = self.steps as f32;
        let progress = steps / (self.batches + 1) as f32;
        let rate = LEARNING_RATE * (progress / WARM_UP_SHARE).min(1.0 - progress);
        let square_rate = SECOND_MOMENT_RATE.max(1.0 / steps);
        let gradients = self.factoriser.gather(&self.gradients);
        let parameters = self.factoriser.parameters_mut().iter_mut();
        for ((parameter, gradient), [mean, square]) in
            parameters.zip(gradients).zip(&mut self.moments)
        {
            // The offset keeps unused means from shrinking to subnormal numbers, which are slow.
            let gradient = gradient.map(|g| g + 1e-9);
            *mean = mean.zip_with(gradient, |m, g| m + FIRST_MOMENT_RATE * (g - m));
            *square = square.zip_with(gradient, |v, g| v + square_rate * (g * g - v));
            let update = mean.zip_with(*square, |m, v| m / (v.sqrt() + EPSILON));
            *parameter = parameter.zip_with(update, |p, u| p - rate * (u + WEIGHT_DECAY * p));
        }
    }
}
