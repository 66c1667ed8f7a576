//! Each row of weights is a sum of parameters that it shares with rows like it, so that a rare
//! pattern or context learns from the common ones.

use std::array::from_fn;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::floats::{Floats, Sheet};
use crate::engine::search::pattern::Pattern;
use crate::engine::search::shape::Shape;
use crate::engine::search::weights::{self, *};

const SHAPES: usize = Shape::ALL.len();
#[rustfmt::skip]
const TABLES: [Table; 10] = [
    CELLS, GATES, READS, LINE_THRESHOLD, REGION_THRESHOLD, BIASES, OUTPUTS, LAYERS, PAIRS, DISTANCES,
];

/// A parameter's part in a row.
struct Term {
    row: u32,
    parameter: u32,
    swapped: bool,
}

pub(super) struct Factors {
    pub(super) parameters: Vec<Floats>,
    terms: Vec<Term>,
    rng: Xoshiro256PlusPlus,
}

impl Factors {
    /// Small random parameters.
    pub(super) fn new(rng: Xoshiro256PlusPlus) -> Self {
        let mut factors = Self { parameters: Vec::new(), terms: Vec::new(), rng };
        factors.cells(0);
        factors.cells(1);
        factors.by_shapes(GATES);
        factors.by_shapes(READS);
        for table in [LINE_THRESHOLD, REGION_THRESHOLD] {
            // Both players' points of view must be alike.
            let parameter = factors.draw(1, 0.05);
            factors.parameters[parameter].add(Floats([0.1; LANES]));
            factors.tie(table, 0, parameter, false);
            factors.tie(table, 0, parameter, true);
        }
        factors.by_context(BIASES, BIAS_ROWS, 0.2);
        factors.by_context(OUTPUTS, 2, 0.2);
        factors.by_context(LAYERS, 4 * LANES, 0.15);
        factors.plain(LAYERS, SECOND_LAYER, 0.15);
        factors.plain(PAIRS, 0, 0.0);
        factors.plain(DISTANCES, 0, 0.0);
        factors
    }

    /// A pattern is its shapes and each two of them. One without any stays zero.
    fn cells(&mut self, part: usize) {
        let (singles, pairs) = (self.draw(SHAPES, 0.03), self.draw(PAIR_COUNT, 0.03));
        for (pattern, shapes) in Pattern::all().skip(1) {
            let singles = shapes.map(|shape| singles + shape as usize);
            for parameter in weights::pairs(shapes).map(|n| pairs + n).into_iter().chain(singles) {
                self.tie(CELLS, 2 * pattern.number() + part, parameter, false);
            }
        }
        let suspect = self.draw(1, 0.1);
        self.tie(CELLS, 2 * (Pattern::LIMIT - 1) + part, suspect, false);
    }

    /// A row for two shapes is one player's shape, and the other's from their point of view.
    fn by_shapes(&mut self, table: Table) {
        let start = self.draw(SHAPES, 0.3);
        for row in 0..table.rows {
            self.tie(table, row, start + row / SHAPES, false);
            self.tie(table, row, start + row % SHAPES, true);
        }
    }

    /// A context's rows are those of all, those of its stance, and under renju its colour's.
    fn by_context(&mut self, table: Table, rows: usize, spread: f32) {
        let common = self.draw(rows, spread);
        let [stances, colours] = [(); 2].map(|()| self.draw(2 * rows, 0.0));
        for (context, row) in (0..CONTEXTS * rows).map(|index| (index / rows, index % rows)) {
            let colour = (context / 2).checked_sub(1).map(|colour| colours + colour * rows);
            for start in [common, stances + context % 2 * rows].into_iter().chain(colour) {
                self.tie(table, context * rows + row, start + row, false);
            }
        }
    }

    fn plain(&mut self, table: Table, first: usize, spread: f32) {
        for row in first..table.rows {
            let parameter = self.draw(1, spread);
            self.tie(table, row, parameter, false);
        }
    }

    /// Adds parameters, and returns the number of the first.
    fn draw(&mut self, count: usize, spread: f32) -> usize {
        let mut row = || Floats(from_fn(|_| self.rng.random_range(-1.0..1.0) * spread));
        self.parameters.extend((0..count).map(|_| row()));
        self.parameters.len() - count
    }

    fn tie(&mut self, table: Table, row: usize, parameter: usize, swapped: bool) {
        let (row, parameter) = ((table.start + row) as u32, parameter as u32);
        self.terms.push(Term { row, parameter, swapped });
    }

    /// Sums the weights, rounded as their integers will be, so that the fit allows for that.
    pub(super) fn spread(&self, weights: &mut Sheet) {
        weights.0.fill(Floats::ZERO);
        for term in &self.terms {
            let part = self.parameters[term.parameter as usize];
            weights.0[term.row as usize].add(if term.swapped { part.swapped() } else { part });
        }
        for table in TABLES {
            let scale = f32::from(table.scale);
            for row in &mut weights.0[table.start..][..table.rows] {
                *row = row.with(*row, |weight, _| (weight * scale).round_ties_even() / scale);
            }
        }
    }

    /// The slope by each parameter, from that by each weight.
    pub(super) fn gather(&self, slopes: &Sheet) -> Vec<Floats> {
        let mut sums = vec![Floats::ZERO; self.parameters.len()];
        for term in &self.terms {
            let slope = slopes.0[term.row as usize];
            sums[term.parameter as usize].add(if term.swapped { slope.swapped() } else { slope });
        }
        sums
    }
}

/// The weights as the search reads them.
pub(super) fn export(weights: &Sheet) -> Box<[Row; ROWS]> {
    let number = |table: Table, row: usize, lane: usize| match table {
        LAYERS => weights[(table, row / 2 * 2 + lane % 2)].0[(row % 2 * LANES + lane) / 2],
        _ => weights[(table, row)].0[lane],
    };
    let row = |table: Table, row: usize| -> Row {
        let integer = |lane| (number(table, row, lane) * f32::from(table.scale)).round() as i16;
        from_fn(|byte| integer(byte / 2).to_le_bytes()[byte % 2])
    };
    let rows = TABLES.into_iter().flat_map(|table| (0..table.rows).map(move |n| row(table, n)));
    rows.collect::<Vec<_>>().try_into().expect("the tables make up all rows")
}
