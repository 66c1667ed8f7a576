//! The trainer of the search's NNUE. It is built only with the `train` feature.
//!
//! 1. `selfplay` plays games, and records what the search found in each position.
//! 2. `example` turns those records into training examples.
//! 3. `backprop` runs an example through the network in floating point, and `loss` scores the
//!    result.
//! 4. `optimiser` updates the parameters by AdamW, and the dense layers by `muon`.
//! 5. `params` sums the parameters into weights, and quantises them.

mod backprop;
mod example;
mod loss;
mod muon;
mod optimiser;
mod params;
mod selfplay;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use self::example::{Example, examples};
use self::loss::Errors;
use self::optimiser::{BATCH_SIZE, Optimiser};
use self::params::{Params, quantise};
use self::selfplay::SelfPlay;
use crate::engine::search::nnue::Network;

/// Trains a network on the search's own games. The same calls give the same weights.
pub struct Trainer {
    network: Arc<Network>,
    examples: Vec<Example>,
    rng: Xoshiro256PlusPlus,
}

impl Trainer {
    /// A trainer that first plays with the shipped weights, or with zeros if `fresh`.
    pub fn new(seed: u64, fresh: bool) -> Self {
        let network = Network::new(fresh.then(|| quantise(&Params::default())));
        Self { network, examples: Vec::new(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// An endless series of self-play games with the current weights, at about `nodes` a move. Each
    /// game is one line of JSON.
    pub fn games(&mut self, nodes: u64) -> impl Iterator<Item = String> + use<> {
        let mut selfplay = SelfPlay::new(self.network.clone(), nodes, self.rng.random());
        std::iter::from_fn(move || serde_json::to_string(&selfplay.play()?).ok())
    }

    /// Adds one of the [`games`](Self::games) to the training set. Returns false if `game` is not
    /// such a game.
    #[must_use]
    pub fn add(&mut self, game: &str) -> bool {
        let Ok(record) = serde_json::from_str(game) else { return false };
        let Some(examples) = examples(&record, &self.network) else { return false };
        self.examples.extend(examples);
        true
    }

    /// Trains new weights from scratch, in `passes` epochs over all the games that were added.
    pub fn round(&mut self, passes: usize) -> RoundStats {
        let mut shuffled: Vec<_> = self.examples.iter().collect();
        let batches = passes.saturating_mul(shuffled.len().div_ceil(BATCH_SIZE));
        let mut optimiser = Optimiser::new(batches, Xoshiro256PlusPlus::from_rng(&mut self.rng));
        let mut errors = Errors::default();
        for _ in 0..passes {
            shuffled.shuffle(&mut self.rng);
            errors = Errors::default();
            for batch in shuffled.chunks(BATCH_SIZE) {
                errors.add(optimiser.train_batch(batch, &mut self.rng));
            }
        }
        self.network = Network::new(Some(quantise(optimiser.weights())));
        RoundStats {
            positions: shuffled.len(),
            value_error: errors.value / errors.positions.max(1) as f32,
            policy_loss: errors.policy / errors.policy_positions.max(1) as f32,
        }
    }

    /// The current weights, as the bytes of `weights.bin`.
    pub fn weights(&self) -> &[u8] {
        self.network.weights().0.as_flattened()
    }
}

/// How well a network matched its games in the last epoch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundStats {
    /// The positions learnt from.
    pub positions: usize,
    /// The mean squared error of the expected result.
    pub value_error: f32,
    /// The policy's cross-entropy: the mean of `-ln(probability given to the best move)`.
    pub policy_loss: f32,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::GomokuRule;
    use crate::engine::search::frame::{Frame, Point};
    use crate::engine::search::nnue::weights::POLICY_SCALE;
    use crate::engine::search::nnue::{Evaluation, MAX_SWING};
    use crate::engine::search::position::Position;
    use crate::engine::search::tests::{limits, random_game, rng};
    use crate::engine::search::value::LOGIT_SCALE;
    use crate::engine::train::backprop::Activations;
    use crate::engine::train::selfplay::{SearchLabel, row_col, square_board};

    fn trainer_with_games(fresh: bool, games: usize) -> Trainer {
        let mut trainer = Trainer::new(1, fresh);
        for game in trainer.games(20).take(games) {
            assert!(trainer.add(&game), "{game}");
        }
        trainer
    }

    #[test]
    fn training_repeats_and_learns() {
        let (mut trainer, mut again) = (trainer_with_games(false, 1), trainer_with_games(false, 1));
        let first = trainer.round(1);
        assert_eq!((first, trainer.weights()), (again.round(1), again.weights()));
        let longer = trainer.round(15);
        assert!(longer.value_error < first.value_error * 0.8, "{first:?} {longer:?}");
        assert!(longer.policy_loss < first.policy_loss * 0.9, "{first:?} {longer:?}");
    }

    #[test]
    fn training_can_start_from_zeros() {
        let mut trainer = trainer_with_games(true, 3);
        assert!(trainer.weights().iter().all(|&byte| byte == 0));
        assert!(trainer.round(1).positions > 0);
        assert!(trainer.weights().iter().any(|&byte| byte != 0));
    }

    #[test]
    fn only_games_within_the_rules_are_learnt_from() {
        let game = |side, opening, turns| {
            format!(r#"{{"variant":"Renju","side":{side},"opening":{opening},"turns":{turns}}}"#)
        };
        let mut trainer = Trainer::new(0, false);
        assert!(trainer.add(&game(15, "[[8,8]]", "[[[[7,7],5],null]]")));
        for bad in [
            "{".into(),
            game(0, "[]", "[]"),
            game(15, "[[8,8],[8,8]]", "[]"),
            game(15, "[[8,8]]", "[[[[8,8],5],null],[[[1,1],5],null]]"),
            game(15, "[[8,8]]", "[[[[7,7],5],[[[16,1]],[[1,1],0]]]]"),
        ] {
            assert!(!trainer.add(&bad), "{bad}");
        }
        assert_eq!(trainer.examples.len(), 1);
    }

    #[test]
    fn the_quantised_network_agrees_with_the_float_one() {
        let (mut optimiser, rng) = (Optimiser::new(8, rng(1)), &mut rng(2));
        let trainer = trainer_with_games(false, 1);
        for _ in 0..6 {
            optimiser.train_batch(&trainer.examples.iter().collect::<Vec<_>>(), rng);
        }
        let (network, mut compared) = (Network::new(Some(quantise(optimiser.weights()))), 0);
        for (marks, rule) in (5..25)
            .zip([GomokuRule::Freestyle, GomokuRule::Exact, GomokuRule::Renju].iter().cycle())
        {
            let game = random_game(square_board(*rule, 11).unwrap(), marks, rng);
            let (frame, limits) = (Frame::whole(game.rules().size()), limits(u64::MAX));
            let mut position = Position::new(&game, &frame, &network, 0, &limits).unwrap();
            let best = frame.cell(position.candidates().next().unwrap()).unwrap();
            let label = SearchLabel { best_move: row_col(best), value: 0 };
            let Some(example) = Example::new(&mut position, &frame, label, 0.5) else { continue };
            let activations = Activations::forward(optimiser.weights(), &example, [0, 0]);
            let Evaluation { value, upside, downside } = position.nnue_eval();
            let mut floats = activations.outputs.map(|output| output * LOGIT_SCALE as f32);
            floats[1..].iter_mut().for_each(|swing| *swing = swing.clamp(0.0, MAX_SWING as f32));
            for (integer, float) in [value, upside, downside].into_iter().zip(floats) {
                assert!((integer as f32 - float).abs() < 8.0, "{integer} {float}");
            }
            let point = |[row, col]: [u8; 2]| {
                Point(u16::from(row) * frame.stride() as u16 + u16::from(col))
            };
            let mut moves: Vec<_> =
                example.cells.iter().map(|cell| (point(cell.place), 0)).collect();
            position.apply_policy_head(&mut moves);
            for ((_, integer), float) in moves.iter().zip(&activations.policy) {
                assert!(
                    (*integer as f32 / POLICY_SCALE as f32 - float).abs() < 0.2,
                    "{integer} {float}"
                );
                compared += 1;
            }
        }
        assert!(compared > 500, "{compared}");
    }
}
