//! The weights, and the tables that let the search look a plain promise up.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use super::pattern::{Pattern, Patterns};
use super::weights::{self, CASES, DISTANCES, FAR, PAIRS, ROWS, Row, Weights};

pub(super) struct Model {
    pub(super) patterns: Patterns,
    /// Stands in for the shipped weights while they are fitted.
    fitted: Option<Box<[Row; ROWS]>>,
    orders: Box<[[i16; CASES]; Pattern::LIMIT]>,
    distances: [[[i16; FAR + 1]; FAR + 1]; CASES],
}

impl Model {
    /// The bytes that the shipped model takes, with a position's looks at the network.
    pub(super) const MEMORY: usize = 220_000;

    /// The model of the shipped weights, built once and shared.
    pub(super) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| Model::new(None));
        Arc::clone(&SHIPPED)
    }

    pub(super) fn new(fitted: Option<Box<[Row; ROWS]>>) -> Arc<Self> {
        let weights = fitted.as_deref().map_or(Weights::shipped(), Weights);
        let mut orders = Box::new([[0; CASES]; Pattern::LIMIT]);
        for (pattern, shapes) in Pattern::all() {
            orders[pattern.number()] = from_fn(|case| {
                let terms = weights::pairs(shapes).map(|pair| weights.number(PAIRS, pair, case));
                terms.into_iter().fold(0, i16::saturating_add)
            });
        }
        let distance = |case, steps| weights.number(DISTANCES, case, weights::distance(steps));
        let distances = from_fn(|case| from_fn(|row| from_fn(|col| distance(case, [row, col]))));
        Arc::new(Self { patterns: Patterns::new(), fitted, orders, distances })
    }

    #[inline]
    pub(super) fn weights(&self) -> Weights<'_> {
        self.fitted.as_deref().map_or(Weights::shipped(), Weights)
    }

    /// What this pattern adds to the promise of a move on its cell.
    #[inline]
    pub(super) fn order(&self, pattern: Pattern, case: usize) -> i32 {
        self.orders[pattern.number()][case].into()
    }

    /// What it adds to lie so many rows and columns, up to [`FAR`], from a player's latest move.
    #[inline]
    pub(super) fn nearness(&self, case: usize, [rows, cols]: [usize; 2]) -> i32 {
        self.distances[case][rows][cols].into()
    }
}
