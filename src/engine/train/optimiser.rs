//! The optimiser: mini-batch gradient descent by AdamW, and by Muon for the dense layers.

use std::array::from_fn;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::backprop::{Activations, dense};
use super::example::Example;
use super::loss::{Errors, Loss};
use super::muon::orthogonalise;
use super::params::{Factoriser, FloatRow, Params};
use crate::engine::search::nnue::accumulator::BLOCK_SIZE;
use crate::engine::search::nnue::weights::{BIAS_ROWS, BIASES, BUCKETS, LANES, LAYERS};

pub(super) const BATCH_SIZE: usize = 512;
/// The peak learning rate. The rate rises to it during the warm-up, and falls linearly to zero.
const LEARNING_RATE: f32 = 0.008;
/// The share of all batches that the warm-up takes.
const WARM_UP_SHARE: f32 = 0.01;
/// From this share of all batches on, training allows for the quantisation. That slows it down.
const QUANTISE_FROM: f32 = 0.5;
/// Adam's `1 - β1` and `1 - β2`: the share of each running mean that one batch replaces.
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.005;
/// Pulls the parameters that few examples bear on towards zero.
const WEIGHT_DECAY: f32 = 0.03;
/// Adam's ε, which bounds the step where gradients are tiny.
const EPSILON: f32 = 1e-3;
/// The root mean square of Muon's update. It is about that of AdamW's, so one rate serves both.
const MUON_UPDATE_SIZE: f32 = 0.15;
/// The share of the inputs' running means that one example replaces.
const INPUT_MEAN_RATE: f32 = 0.0002;

pub(super) struct Optimiser {
    factoriser: Factoriser,
    /// For each parameter, the running means of its gradient and of the gradient's square.
    moments: Vec<[FloatRow; 2]>,
    /// The running means of the first layer's inputs.
    input_means: [FloatRow; 4],
    weights: Params,
    gradients: Params,
    loss: Loss,
    steps: usize,
    batches: usize,
}

impl Optimiser {
    /// An optimiser that starts from random weights, with a schedule for `batches` steps.
    pub(super) fn new(batches: usize, rng: Xoshiro256PlusPlus) -> Self {
        let (factoriser, mut weights) = (Factoriser::new(rng), Params::default());
        factoriser.expand(&mut weights);
        let moments = vec![[FloatRow::ZERO; 2]; factoriser.parameter_count()];
        Self {
            factoriser,
            moments,
            input_means: [FloatRow::ZERO; 4],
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
            for (mean, input) in self.input_means.iter_mut().zip(activations.inputs) {
                *mean = mean.zip_with(input, |m, x| m + INPUT_MEAN_RATE * (x - m));
            }
            let (by_output, by_policy) =
                self.loss.gradients(weights, gradients, example, &activations, &mut errors);
            activations.backward(weights, gradients, example, by_output, &by_policy);
        }
        self.loss.finish_batch(gradients);
        self.centre_gradients();
        self.step();
        self.factoriser.expand(&mut self.weights);
        if self.progress() >= QUANTISE_FROM {
            self.weights.round();
        }
        self.centre_biases();
        errors
    }

    /// The share of all batches that is done, from 0 to just under 1.
    fn progress(&self) -> f32 {
        self.steps as f32 / (self.batches + 1) as f32
    }

    /// The first layer learns as if it computed `W * (input - mean) + bias`. Its inputs are all
    /// positive, so without that a step moves a unit the same way for every position, and half of the
    /// units end up never firing.
    fn centre_gradients(&mut self) {
        for bucket in 0..BUCKETS {
            let by_bias = self.gradients[(BIASES, bucket * BIAS_ROWS)];
            for (input, mean) in self.input_means.iter().flat_map(|row| row.0).enumerate() {
                self.gradients[(LAYERS, 4 * bucket * LANES + input)].add(by_bias.scaled(-mean));
            }
        }
    }

    /// Moves `-W * mean` into the biases, so that the network need not subtract the means.
    fn centre_biases(&mut self) {
        for bucket in 0..BUCKETS {
            for (part, means) in self.input_means.iter().enumerate() {
                let offset = dense(&self.weights, (4 * bucket + part) * LANES, means);
                self.weights[(BIASES, bucket * BIAS_ROWS)].add(offset.scaled(-1.0));
            }
        }
    }

    /// With `g` the gradient, and `m` and `v` the running means of `g` and `g²`:
    /// `p -= rate * (update + WEIGHT_DECAY * p)`. AdamW's `update` is `m / (sqrt(v) + ε)`. A dense
    /// layer takes Muon's instead.
    fn step(&mut self) {
        self.steps += 1;
        let (steps, progress) = (self.steps as f32, self.progress());
        let rate = LEARNING_RATE * (progress / WARM_UP_SHARE).min(1.0 - progress);
        let square_rate = SECOND_MOMENT_RATE.max(1.0 / steps);
        let gradients = self.factoriser.gather(&self.gradients);
        let towards = |mean: f32, g: f32| mean + FIRST_MOMENT_RATE * (g - mean);
        let mut updates = Vec::with_capacity(gradients.len());
        for (gradient, [mean, square]) in gradients.iter().zip(&mut self.moments) {
            // The offset keeps unused means from shrinking to subnormal numbers, which are slow.
            let gradient = gradient.map(|g| g + 1e-9);
            *mean = mean.zip_with(gradient, towards);
            *square = square.zip_with(gradient, |v, g| v + square_rate * (g * g - v));
            updates.push(mean.zip_with(*square, |m, v| m / (v.sqrt() + EPSILON)));
        }
        for rows in self.factoriser.matrices() {
            // Nesterov momentum.
            for row in rows.clone() {
                updates[row] = self.moments[row][0].zip_with(gradients[row], towards);
            }
            let matrix = &mut updates[rows.clone()];
            orthogonalise(matrix);
            let scale = MUON_UPDATE_SIZE * (rows.len() as f32).sqrt();
            matrix.iter_mut().for_each(|row| *row = row.scaled(scale));
        }
        for (parameter, update) in self.factoriser.parameters_mut().iter_mut().zip(updates) {
            *parameter = parameter.zip_with(update, |p, u| p - rate * (u + WEIGHT_DECAY * p));
        }
    }
}
