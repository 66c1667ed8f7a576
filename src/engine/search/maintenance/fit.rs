//! Self-play, and the fit of a network to the games so far.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::descent::{BATCH, Descent};
use super::example::{Example, examples};
use super::factors::export;
use super::floats::Sheet;
use super::loss::Errors;
use super::selfplay::SelfPlay;
use crate::engine::search::model::Model;

/// Weights on their way to fitting the search's own play. The same calls give the same weights.
pub struct Fit {
    pub(super) model: Arc<Model>,
    pub(super) examples: Vec<Example>,
    rng: Xoshiro256PlusPlus,
}

/// How well a network matched its games in the last pass over them.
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
    /// Plays at first by the shipped weights, or by zeros if `fresh`.
    pub fn new(seed: u64, fresh: bool) -> Self {
        let model = Model::new(fresh.then(|| export(&Sheet::default())));
        Self { model, examples: Vec::new(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Games at about `nodes` a move by the current weights, without end, each as a line of text.
    pub fn games(&mut self, nodes: u64) -> impl Iterator<Item = String> + use<> {
        let mut selfplay = SelfPlay::new(self.model.clone(), nodes, self.rng.random());
        std::iter::from_fn(move || serde_json::to_string(&selfplay.play()?).ok())
    }

    /// Adds one of the [`games`](Self::games) to those to learn from, and says whether it was one.
    #[must_use]
    pub fn add(&mut self, game: &str) -> bool {
        let found = serde_json::from_str(game).ok().and_then(|game| examples(&game, &self.model));
        found.map(|examples| self.examples.extend(examples)).is_some()
    }

    /// Fits new weights in so many passes over all the games that were added.
    pub fn round(&mut self, passes: usize) -> Round {
        let mut order: Vec<_> = self.examples.iter().collect();
        let batches = passes.saturating_mul(order.len().div_ceil(BATCH));
        let mut descent = Descent::new(batches, Xoshiro256PlusPlus::from_rng(&mut self.rng));
        let mut errors = Errors::default();
        for _ in 0..passes {
            order.shuffle(&mut self.rng);
            errors = Errors::default();
            order.chunks(BATCH).for_each(|batch| errors.add(descent.learn(batch, &mut self.rng)));
        }
        self.model = Model::new(Some(export(&descent.weights)));
        Round {
            positions: order.len(),
            value_error: errors.value / errors.positions.max(1) as f32,
            order_error: errors.order / errors.choices.max(1) as f32,
        }
    }

    /// The current weights, as the bytes of `weights.bin`.
    pub fn weights(&self) -> &[u8] {
        self.model.weights().0.as_flattened()
    }
}
