//! Rounds of self-play, each followed by a fit of the weights to its games.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::descent::descend;
use super::samples::Samples;
use super::selfplay::SelfPlay;
use crate::engine::search::model::Model;
use crate::engine::search::weights::{self, Weights};

const VALUE_PASSES: usize = 40;
const VALUE_STEP: f32 = 0.002;
const ORDER_PASSES: usize = 4;
const ORDER_STEP: f32 = 0.02;

/// Weights on their way to fitting the search's own play. The same calls give the same weights.
pub struct Fit {
    weights: Weights,
    rng: Xoshiro256PlusPlus,
}

/// How well one round's weights match its games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// The positions learnt from.
    pub positions: usize,
    /// The mean squared error of the expected result.
    pub value_error: f32,
    /// The mean negative logarithm of the chance given to the best move.
    pub order_error: f32,
}

impl Fit {
    /// Starts from the shipped weights, or from zeros if `fresh`.
    pub fn new(seed: u64, fresh: bool) -> Self {
        let weights = if fresh { Weights([0; weights::LEN]) } else { Weights::shipped() };
        Self { weights, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Plays `games` at `nodes` a move with the current weights, and fits the weights to them.
    pub fn round(&mut self, games: usize, nodes: u64) -> Round {
        let model = Model::new(self.weights.clone());
        let mut selfplay = SelfPlay::new(model.clone(), nodes);
        let mut samples = Samples::default();
        for _ in 0..games {
            selfplay.play(&mut self.rng).iter().for_each(|study| samples.add(study, &model));
        }
        let (unit, rng) = (weights::UNIT as f32, &mut self.rng);
        let mut fitted = self.weights.0.map(|weight| f32::from(weight) / unit);
        let value_error = descend(&mut fitted, &samples.values, VALUE_PASSES, VALUE_STEP, rng);
        let order_error = descend(&mut fitted, &samples.orders, ORDER_PASSES, ORDER_STEP, rng);
        self.weights = Weights(fitted.map(|weight| (weight * unit).round() as i16));
        Round { positions: samples.values.len(), value_error, order_error }
    }

    /// The weights, as the text of `weights.txt`.
    pub fn table(&self) -> String {
        self.weights.to_string()
    }
}
