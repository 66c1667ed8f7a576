//! Gradient descent in small batches, each parameter's step scaled by its recent slopes (AdamW).

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::example::Example;
use super::factors::Factors;
use super::floats::{Floats, Sheet};
use super::loss::{Errors, Loss};
use super::pass::Pass;
use crate::engine::search::network::BLOCK;

pub(super) const BATCH: usize = 512;
/// The largest step. It grows to this over the first few batches, and falls to zero by the last.
const STEP: f32 = 0.008;
const WARM_UP_SHARE: f32 = 0.01;
/// How much of the running means of the slope, and of its square, each batch replaces.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.005;
/// Pulls parameters that few examples speak about towards zero.
const DECAY: f32 = 0.03;

pub(super) struct Descent {
    factors: Factors,
    /// For each parameter, the running means of its slope and of the square.
    means: Vec<[Floats; 2]>,
    pub(super) weights: Sheet,
    slopes: Sheet,
    loss: Loss,
    done: usize,
    batches: usize,
}

impl Descent {
    /// A descent from random weights that is to take so many batches.
    pub(super) fn new(batches: usize, rng: Xoshiro256PlusPlus) -> Self {
        let (factors, mut weights) = (Factors::new(rng), Sheet::default());
        factors.spread(&mut weights);
        let means = vec![[Floats::ZERO; 2]; factors.parameters.len()];
        Self {
            factors,
            means,
            weights,
            slopes: Sheet::default(),
            loss: Loss::new(),
            done: 0,
            batches,
        }
    }

    /// Takes one step, and returns the errors from before it.
    pub(super) fn learn(&mut self, batch: &[&Example], rng: &mut Xoshiro256PlusPlus) -> Errors {
        let (weights, slopes, mut errors) = (&self.weights, &mut self.slopes, Errors::default());
        slopes.0.fill(Floats::ZERO);
        self.loss.prepare(weights);
        for example in batch {
            let pass =
                Pass::forward(weights, example, [(); 2].map(|()| rng.random_range(0..BLOCK)));
            let by = self.loss.slopes(weights, slopes, example, &pass, &mut errors);
            pass.backward(weights, slopes, example, (by.0, &by.1));
        }
        self.loss.finish(slopes);
        self.step();
        self.factors.spread(&mut self.weights);
        errors
    }

    fn step(&mut self) {
        self.done += 1;
        let done = self.done as f32;
        let progress = done / (self.batches + 1) as f32;
        let step = STEP * (progress / WARM_UP_SHARE).min(1.0 - progress);
        let square_rate = SQUARE_RATE.max(1.0 / done);
        let slopes = self.factors.gather(&self.slopes);
        let parameters = self.factors.parameters.iter_mut();
        for ((parameter, slope), [mean, square]) in parameters.zip(slopes).zip(&mut self.means) {
            // The offset keeps unused means from shrinking to subnormal numbers, which are slow.
            let slope = slope.with(slope, |slope, _| slope + 1e-9);
            *mean = mean.with(slope, |mean, slope| mean + MEAN_RATE * (slope - mean));
            *square = square.with(slope, |sum, slope| sum + square_rate * (slope * slope - sum));
            let pull = mean.with(*square, |mean, square| mean / (square.sqrt() + 1e-3));
            *parameter = parameter.with(pull, |now, pull| now - step * (pull + DECAY * now));
        }
    }
}
