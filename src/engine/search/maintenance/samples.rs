//! Turns searched positions into examples for the weights of value and of order.

use std::sync::LazyLock;

use super::descent::{Example, logistic};
use super::selfplay::{Study, with_tree};
use crate::engine::search::frame::{Frame, Point};
use crate::engine::search::model::Model;
use crate::engine::search::pattern::Pattern;
use crate::engine::search::position::Position;
use crate::engine::search::shape::Shape;
use crate::engine::search::tree::Tree;
use crate::engine::search::value;
use crate::engine::search::weights::{self, Purpose, ROLES, Stance, case};

/// The shapes of each pattern, by its number.
static SHAPES: LazyLock<Vec<[Shape; 4]>> =
    LazyLock::new(|| Pattern::all().map(|(_, shapes)| shapes).collect());

/// How often each weight counts towards a position's value, and the result to predict.
pub(super) struct ValueSample {
    counts: Vec<(u16, u16)>,
    label: f32,
}

/// The moves of a position, the best first.
pub(super) struct OrderSample {
    stance: Stance,
    /// For each role, the pattern on the cell and the weight for its distance.
    moves: Vec<[(Pattern, u16); 2]>,
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) values: Vec<ValueSample>,
    pub(super) orders: Vec<OrderSample>,
}

impl Samples {
    /// Adds a position, if it is one in which the search would ask the weights.
    pub(super) fn add(&mut self, study: &Study, model: &Model) {
        with_tree(&study.game, model, |tree, frame| {
            let quiet = tree.position.verdict().is_none() && tree.position.forced_block().is_none();
            if quiet && tree.win_by_fours().ok()?.is_none() {
                self.values.push(ValueSample::new(&tree.position, frame, study.label));
                if !value::is_loss(study.value) {
                    self.orders.extend(OrderSample::new(tree, frame.point(study.best)?));
                }
            }
            Some(())
        });
    }
}

impl ValueSample {
    fn new(position: &Position, frame: &Frame, label: f32) -> Self {
        let mut counts = [0; weights::LEN];
        position.overall_weights(|index| counts[index] += 1);
        for ((point, _), role) in frame.cells().flat_map(|cell| ROLES.map(|role| (cell, role))) {
            let shapes = SHAPES[position.pattern(point, role).number()];
            weights::pairs(Purpose::Value, case(position.stance(), role), shapes)
                .for_each(|index| counts[index] += 1);
        }
        Self { counts: (0..).zip(counts).filter(|&(_, count)| count > 0).collect(), label }
    }
}

impl Example for ValueSample {
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let terms = self.counts.iter().map(|&(index, n)| (usize::from(index), f32::from(n)));
        let guess = logistic(terms.clone().map(|(index, count)| weights[index] * count).sum());
        terms.for_each(|(index, count)| gradient[index] += (guess - self.label) * count);
        (guess - self.label).powi(2)
    }
}

impl OrderSample {
    fn new(tree: &mut Tree, best: Point) -> Option<Self> {
        let (moves, _) = tree.moves.ranked(&tree.position);
        let mut points: Vec<_> = moves.iter().map(|next| next.point()).collect();
        let index = points.iter().position(|&point| point == best)?;
        points.swap(0, index);
        let position = &tree.position;
        let features = |point, role| {
            let [rows, cols] = position.remoteness(point, role);
            (position.pattern(point, role), weights::distance(role, rows, cols) as u16)
        };
        let moves = points.iter().map(|&point| ROLES.map(|role| features(point, role))).collect();
        Some(Self { stance: position.stance(), moves })
    }

    fn weights_of(&self, features: [(Pattern, u16); 2], mut visit: impl FnMut(usize)) {
        for (role, (pattern, distance)) in ROLES.into_iter().zip(features) {
            let shapes = SHAPES[pattern.number()];
            weights::pairs(Purpose::Order, case(self.stance, role), shapes).for_each(&mut visit);
            visit(distance.into());
        }
    }
}

impl Example for OrderSample {
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let odds = |&features: &[(Pattern, u16); 2]| {
            let mut promise = 0.0;
            self.weights_of(features, |index| promise += weights[index]);
            f32::exp(promise)
        };
        let odds: Vec<f32> = self.moves.iter().map(odds).collect();
        let total: f32 = odds.iter().sum();
        for (rank, (&features, odds)) in self.moves.iter().zip(&odds).enumerate() {
            let error = odds / total - f32::from(rank == 0);
            self.weights_of(features, |index| gradient[index] += error);
        }
        (total / odds[0]).ln()
    }
}
