//! The weights, summed for each pattern so that the search only looks them up.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use super::pattern::{Pattern, Patterns};
use super::weights::{self, FAR, Purpose, ROLES, Role, Weights};

/// A number for each of the [`weights::CASES`].
pub(super) type ByCase<T> = [T; weights::CASES.len()];

pub(super) struct Model {
    pub(super) patterns: Patterns,
    weights: Weights,
    values: Box<[ByCase<i32>; Pattern::LIMIT]>,
    orders: Box<[ByCase<i32>; Pattern::LIMIT]>,
    distances: [[[i16; FAR + 1]; FAR + 1]; 2],
}

impl Model {
    /// The bytes that a model takes.
    pub(super) const MEMORY: usize = 270_000;

    /// The model of the shipped weights, built once and shared.
    pub(super) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| Model::new(Weights::shipped()));
        Arc::clone(&SHIPPED)
    }

    pub(super) fn new(weights: Weights) -> Arc<Self> {
        let [values, orders] = [Purpose::Value, Purpose::Order].map(|purpose| {
            let mut table = Box::new([ByCase::default(); Pattern::LIMIT]);
            for (pattern, shapes) in Pattern::all() {
                table[pattern.number()] = from_fn(|case| {
                    let pairs = weights::pairs(purpose, case, shapes);
                    pairs.map(|index| i32::from(weights.0[index])).sum()
                });
            }
            table
        });
        let distances = ROLES.map(|role| {
            from_fn(|rows| from_fn(|cols| weights.0[weights::distance(role, rows, cols)]))
        });
        Arc::new(Self { patterns: Patterns::new(), weights, values, orders, distances })
    }

    #[inline]
    pub(super) fn weight(&self, index: usize) -> i32 {
        self.weights.0[index].into()
    }

    /// What an empty cell with this pattern adds to the value of a position.
    #[inline]
    pub(super) fn value(&self, pattern: Pattern) -> ByCase<i32> {
        self.values[pattern.number()]
    }

    /// What this pattern adds to the promise of a move on its cell.
    #[inline]
    pub(super) fn order(&self, pattern: Pattern, case: usize) -> i32 {
        self.orders[pattern.number()][case]
    }

    /// What it adds to lie so many rows and columns, up to [`FAR`], from a player's latest move.
    #[inline]
    pub(super) fn nearness(&self, role: Role, [rows, cols]: [usize; 2]) -> i32 {
        self.distances[role as usize][rows][cols].into()
    }
}
