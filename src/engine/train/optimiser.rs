//! Gradient descent in small batches, each parameter's step scaled by its recent slopes (AdamW).

use std::array::from_fn;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::backprop::Activations;
use super::example::Example;
use super::loss::{Errors, Loss};
use super::params::{Factoriser, FloatRow, Params};
use crate::engine::search::nnue::accumulator::BLOCK_SIZE;

pub(super) const BATCH_SIZE: usize = 512;
/// The largest step. It grows to this over the first few batches, and falls to zero by the last.
const LEARNING_RATE: f32 = 0.008;
const WARM_UP_SHARE: f32 = 0.01;
/// How much of the running means of the slope, and of its square, each batch replaces.
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.005;
/// Pulls parameters that few examples speak about towards zero.
const WEIGHT_DECAY: f32 = 0.03;
/// Adam's ε, which bounds the step where gradients are tiny.
const EPSILON: f32 = 1e-3;

pub(super) struct AdamW {
    factoriser: Factoriser,
    /// For each parameter, the running means of its slope and of the square.
    moments: Vec<[FloatRow; 2]>,
    weights: Params,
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

    /// Takes one step, and returns the errors from before it.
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
