//! One example's way through the network in floating point, and the way of its errors back.
//!
//! The way forward mirrors `network/`, and a test holds the two together.

use super::example::{Example, Spot};
use super::floats::{Floats, Sheet};
use crate::engine::search::network::{GROUPS, Site, region};
use crate::engine::search::weights::{
    BIAS_ROWS, BIASES, CELLS, GATES, LANES, LAYERS, LINE_THRESHOLD, OUTPUTS, READS,
    REGION_THRESHOLD, SECOND_LAYER,
};

/// The integers of a sum are those of the head's input, on another scale.
const INPUT: f32 = CELLS.scale as f32 / BIASES.scale as f32;
/// A region is the mean of its blocks.
const SHARE: f32 = CELLS.scale as f32 / REGION_THRESHOLD.scale as f32;

/// What the way forward leaves for the way back.
pub(super) struct Pass {
    cells: Vec<(Site, [Floats; 2])>,
    lines: [Floats; GROUPS],
    /// Less their threshold.
    regions: [Floats; GROUPS],
    inputs: [Floats; 4],
    first: Floats,
    /// The second layer, and the three of order.
    later: [Floats; 4],
    /// The logarithm of the mover's odds.
    pub(super) value: f32,
    /// What the network adds to each move's plain promise.
    pub(super) corrections: Vec<f32>,
}

impl Pass {
    /// Judges an example that is moved by so many rows and columns against the blocks.
    pub(super) fn forward(w: &Sheet, example: &Example, [down, right]: [usize; 2]) -> Self {
        let (mut lines, mut blocks) = ([Floats::ZERO; GROUPS], [Floats::ZERO; GROUPS]);
        let (mut inputs, mut regions) = ([Floats::ZERO; 4], [Floats::ZERO; GROUPS]);
        let mut cells = Vec::with_capacity(example.spots.len());
        for Spot { view, place: [row, col], .. } in &example.spots {
            let site = Site::new(usize::from(*row) + down, usize::from(*col) + right);
            let ([own, other], mut cell) = (view.patterns(), [Floats::ZERO; 2]);
            for part in 0..2 {
                let theirs = w[(CELLS, 2 * other + part)].swapped();
                cell[part] = w[(CELLS, 2 * own + part)].plus(theirs).rectified();
                inputs[part].add(cell[part].scaled(INPUT));
            }
            for direction in 0..4 {
                lines[site.line(direction)].add(cell[0].times(w[(GATES, view.gate(direction))]));
            }
            blocks[site.block()].add(cell[1]);
            cells.push((site, cell));
        }
        for group in 0..GROUPS {
            regions[group] = w[(REGION_THRESHOLD, 0)].scaled(-1.0);
            for block in region(group) {
                regions[group].add(blocks[block].scaled(SHARE));
            }
            inputs[2].add(above(lines[group], w).rectified().scaled(INPUT));
            inputs[3].add(regions[group].rectified().scaled(INPUT));
        }
        let (context, mut later) = (example.context, [Floats::ZERO; 4]);
        let mut first = w[(BIASES, context * BIAS_ROWS)];
        for (part, input) in inputs.iter().enumerate() {
            first.add(dense(w, (4 * context + part) * LANES, input));
        }
        first = first.rectified();
        for (layer, output) in later.iter_mut().enumerate() {
            let bias = w[(BIASES, context * BIAS_ROWS + 1 + layer)];
            *output = dense(w, SECOND_LAYER + layer * LANES, &first).plus(bias);
        }
        later[0] = later[0].rectified();
        let terms = later[0].times(w[(OUTPUTS, 2 * context + 1)]);
        let value = terms.plus(first.times(w[(OUTPUTS, 2 * context)])).sum();
        let mut corrections = Vec::with_capacity(example.moves);
        for (spot, (site, cell)) in example.spots[..example.moves].iter().zip(&cells) {
            let terms = cell[0].times(later[1]).plus(cell[1].times(later[2]));
            corrections.push(terms.plus(read(w, &lines, spot, *site).times(later[3])).sum());
        }
        Self { cells, lines, regions, inputs, first, later, value, corrections }
    }

    /// Adds the slope of the loss to `g`, given its slopes by the value and by each correction.
    pub(super) fn backward(&self, w: &Sheet, g: &mut Sheet, example: &Example, by: (f32, &[f32])) {
        let (mut lines, mut blocks) = ([Floats::ZERO; GROUPS], [Floats::ZERO; GROUPS]);
        let mut later = [Floats::ZERO; 4];
        for ((spot, (site, cell)), &slope) in example.spots.iter().zip(&self.cells).zip(by.1) {
            if slope == 0.0 {
                continue;
            }
            later[1].add(cell[0].scaled(slope));
            later[2].add(cell[1].scaled(slope));
            later[3].add(read(w, &self.lines, spot, *site).scaled(slope));
            let wish = self.later[3].scaled(slope);
            for direction in 0..4 {
                let (line, gate) = (site.line(direction), spot.view.gate(direction));
                lines[line].add(wish.times(w[(READS, gate)]));
                g[(READS, gate)].add(wish.times(self.lines[line]));
            }
        }
        let inputs = self.head_backward(w, g, example.context, by.0, later);
        for (group, sum) in lines.iter_mut().enumerate() {
            let line = inputs[2].gated(above(self.lines[group], w));
            sum.add(line);
            g[(LINE_THRESHOLD, 0)].add(line.scaled(-1.0));
            let slope = inputs[3].gated(self.regions[group]);
            g[(REGION_THRESHOLD, 0)].add(slope.scaled(-1.0));
            for block in region(group) {
                blocks[block].add(slope.scaled(SHARE));
            }
        }
        for (index, (spot, (site, cell))) in example.spots.iter().zip(&self.cells).enumerate() {
            let slope = by.1.get(index).copied().unwrap_or(0.0);
            let mut slopes = [inputs[0], inputs[1].plus(blocks[site.block()])];
            for direction in 0..4 {
                let (line, gate) = (lines[site.line(direction)], spot.view.gate(direction));
                slopes[0].add(line.times(w[(GATES, gate)]));
                g[(GATES, gate)].add(line.times(cell[0]));
            }
            let [own, other] = spot.view.patterns();
            for part in 0..2 {
                let slope = slopes[part].plus(self.later[1 + part].scaled(slope)).gated(cell[part]);
                g[(CELLS, 2 * own + part)].add(slope);
                g[(CELLS, 2 * other + part)].add(slope.swapped());
            }
        }
    }

    /// The slopes by the four sums, from those by the value and by the layers of order.
    fn head_backward(
        &self,
        w: &Sheet,
        g: &mut Sheet,
        context: usize,
        value: f32,
        mut later: [Floats; 4],
    ) -> [Floats; 4] {
        g[(OUTPUTS, 2 * context)].add(self.first.scaled(value));
        g[(OUTPUTS, 2 * context + 1)].add(self.later[0].scaled(value));
        later[0] = w[(OUTPUTS, 2 * context + 1)].scaled(value).gated(self.later[0]);
        let mut first = w[(OUTPUTS, 2 * context)].scaled(value);
        for (layer, slope) in later.into_iter().enumerate() {
            g[(BIASES, context * BIAS_ROWS + 1 + layer)].add(slope);
            first.add(dense_backward(w, g, SECOND_LAYER + layer * LANES, &self.first, slope));
        }
        first = first.gated(self.first);
        g[(BIASES, context * BIAS_ROWS)].add(first);
        let mut inputs = self.inputs;
        for (part, input) in inputs.iter_mut().enumerate() {
            *input = dense_backward(w, g, (4 * context + part) * LANES, input, first).scaled(INPUT);
        }
        inputs
    }
}

fn above(line: Floats, w: &Sheet) -> Floats {
    line.with(w[(LINE_THRESHOLD, 0)], |line, threshold| line - threshold)
}

fn read(w: &Sheet, lines: &[Floats; GROUPS], spot: &Spot, site: Site) -> Floats {
    let mut sum = Floats::ZERO;
    for direction in 0..4 {
        sum.add(lines[site.line(direction)].times(w[(READS, spot.view.gate(direction))]));
    }
    sum
}

fn dense(w: &Sheet, start: usize, input: &Floats) -> Floats {
    let mut sum = Floats::ZERO;
    for lane in 0..LANES {
        sum.add(w[(LAYERS, start + lane)].scaled(input.0[lane]));
    }
    sum
}

fn dense_backward(w: &Sheet, g: &mut Sheet, start: usize, input: &Floats, slope: Floats) -> Floats {
    let mut back = Floats::ZERO;
    for lane in (0..LANES).filter(|&lane| input.0[lane] > 0.0) {
        g[(LAYERS, start + lane)].add(slope.scaled(input.0[lane]));
        back.0[lane] = w[(LAYERS, start + lane)].times(slope).sum();
    }
    back
}
