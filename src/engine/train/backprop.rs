//! The forward and the backward pass of the NNUE, in floating point.
//!
//! The forward pass mirrors `search/nnue/`, and a test checks that the two agree.

use super::example::{CellInput, Example};
use super::params::{FloatRow, Params};
use crate::engine::search::nnue::accumulator::{CellGroups, GROUP_COUNT, region};
use crate::engine::search::nnue::weights::{
    BIAS_ROWS, BIASES, EMBEDDINGS, LANES, LAYERS, LINE_GATES, LINE_THRESHOLD, OUTPUTS,
    POLICY_GATES, REGION_THRESHOLD, SECOND_LAYER,
};

/// The integer network reads a sum on the scale of the first layer, which multiplies it by this.
const INPUT_SCALE: f32 = EMBEDDINGS.scale as f32 / BIASES.scale as f32;
/// A region is the mean of its blocks.
const REGION_SCALE: f32 = EMBEDDINGS.scale as f32 / REGION_THRESHOLD.scale as f32;

/// What the forward pass computes, and the backward pass needs.
pub(super) struct Activations {
    embeddings: Vec<(CellGroups, [FloatRow; 2])>,
    lines: [FloatRow; GROUP_COUNT],
    /// Each region's mean, minus its threshold.
    regions: [FloatRow; GROUP_COUNT],
    inputs: [FloatRow; 4],
    /// The first layer.
    hidden: FloatRow,
    /// The value head's layer, and the three vectors of policy weights.
    heads: [FloatRow; 4],
    /// `ln(odds that the side to move wins)`.
    pub(super) value: f32,
    /// What the policy head adds to each move's pattern policy.
    pub(super) policy: Vec<f32>,
}

impl Activations {
    /// The forward pass, with the position shifted by `down` rows and `right` columns against the
    /// blocks.
    pub(super) fn forward(weights: &Params, example: &Example, [down, right]: [usize; 2]) -> Self {
        let mut lines = [FloatRow::ZERO; GROUP_COUNT];
        let mut blocks = [FloatRow::ZERO; GROUP_COUNT];
        let (mut inputs, mut regions) = ([FloatRow::ZERO; 4], [FloatRow::ZERO; GROUP_COUNT]);
        let mut cells = Vec::with_capacity(example.cells.len());
        // The embeddings, summed over the board, the lines and the blocks.
        for CellInput { features, place: [row, col], .. } in &example.cells {
            let groups = CellGroups::new(usize::from(*row) + down, usize::from(*col) + right);
            let ([own, other], mut cell) = (features.patterns(), [FloatRow::ZERO; 2]);
            for part in 0..2 {
                let theirs = weights[(EMBEDDINGS, 2 * other + part)].swapped();
                cell[part] = weights[(EMBEDDINGS, 2 * own + part)].plus(theirs).relu();
                inputs[part].add(cell[part].scaled(INPUT_SCALE));
            }
            for direction in 0..4 {
                let gate = weights[(LINE_GATES, features.gate_index(direction))];
                lines[groups.line(direction)].add(cell[0].times(gate));
            }
            blocks[groups.block()].add(cell[1]);
            cells.push((groups, cell));
        }
        // Pooling: what the lines and the regions hold above their thresholds.
        for group in 0..GROUP_COUNT {
            regions[group] = weights[(REGION_THRESHOLD, 0)].scaled(-1.0);
            for block in region(group) {
                regions[group].add(blocks[block].scaled(REGION_SCALE));
            }
            inputs[2].add(minus_threshold(lines[group], weights).relu().scaled(INPUT_SCALE));
            inputs[3].add(regions[group].relu().scaled(INPUT_SCALE));
        }
        // The dense layers, then the value, then the policy.
        let (bucket, mut heads) = (example.bucket, [FloatRow::ZERO; 4]);
        let mut hidden = weights[(BIASES, bucket * BIAS_ROWS)];
        for (part, input) in inputs.iter().enumerate() {
            hidden.add(dense(weights, (4 * bucket + part) * LANES, input));
        }
        hidden = hidden.relu();
        for (layer, output) in heads.iter_mut().enumerate() {
            let bias = weights[(BIASES, bucket * BIAS_ROWS + 1 + layer)];
            *output = dense(weights, SECOND_LAYER + layer * LANES, &hidden).plus(bias);
        }
        heads[0] = heads[0].relu();
        let terms = heads[0].times(weights[(OUTPUTS, 2 * bucket + 1)]);
        let value = terms.plus(hidden.times(weights[(OUTPUTS, 2 * bucket)])).sum();
        let mut policy = Vec::with_capacity(example.move_count);
        for (input, (groups, cell)) in example.cells[..example.move_count].iter().zip(&cells) {
            let terms = cell[0].times(heads[1]).plus(cell[1].times(heads[2]));
            let line_terms = line_features(weights, &lines, input, *groups).times(heads[3]);
            policy.push(terms.plus(line_terms).sum());
        }
        Self { embeddings: cells, lines, regions, inputs, hidden, heads, value, policy }
    }

    /// The backward pass. It adds the gradient of the loss to `grads`, given the loss's derivatives
    /// by the value and by each move's policy.
    ///
    /// Each local holds the gradient for the activation of the same name.
    pub(super) fn backward(
        &self,
        weights: &Params,
        grads: &mut Params,
        example: &Example,
        by_value: f32,
        by_policy: &[f32],
    ) {
        let mut lines = [FloatRow::ZERO; GROUP_COUNT];
        let mut blocks = [FloatRow::ZERO; GROUP_COUNT];
        let mut heads = [FloatRow::ZERO; 4];
        // The policy head.
        for ((input, (groups, cell)), &gradient) in
            example.cells.iter().zip(&self.embeddings).zip(by_policy)
        {
            if gradient == 0.0 {
                continue;
            }
            heads[1].add(cell[0].scaled(gradient));
            heads[2].add(cell[1].scaled(gradient));
            heads[3].add(line_features(weights, &self.lines, input, *groups).scaled(gradient));
            let line_gradient = self.heads[3].scaled(gradient);
            for direction in 0..4 {
                let line = groups.line(direction);
                let gate_index = input.features.gate_index(direction);
                lines[line].add(line_gradient.times(weights[(POLICY_GATES, gate_index)]));
                grads[(POLICY_GATES, gate_index)].add(line_gradient.times(self.lines[line]));
            }
        }
        // The dense layers, and then the pooling.
        let inputs = self.head_backward(weights, grads, example.bucket, by_value, heads);
        for (group, sum) in lines.iter_mut().enumerate() {
            let line = inputs[2].where_positive(minus_threshold(self.lines[group], weights));
            sum.add(line);
            grads[(LINE_THRESHOLD, 0)].add(line.scaled(-1.0));
            let gradient = inputs[3].where_positive(self.regions[group]);
            grads[(REGION_THRESHOLD, 0)].add(gradient.scaled(-1.0));
            for block in region(group) {
                blocks[block].add(gradient.scaled(REGION_SCALE));
            }
        }
        // The line gates and the embeddings.
        for (index, (input, (groups, cell))) in
            example.cells.iter().zip(&self.embeddings).enumerate()
        {
            let gradient = by_policy.get(index).copied().unwrap_or(0.0);
            let mut gradients = [inputs[0], inputs[1].plus(blocks[groups.block()])];
            for direction in 0..4 {
                let line = lines[groups.line(direction)];
                let gate_index = input.features.gate_index(direction);
                gradients[0].add(line.times(weights[(LINE_GATES, gate_index)]));
                grads[(LINE_GATES, gate_index)].add(line.times(cell[0]));
            }
            let [own, other] = input.features.patterns();
            for part in 0..2 {
                let gradient = gradients[part]
                    .plus(self.heads[1 + part].scaled(gradient))
                    .where_positive(cell[part]);
                grads[(EMBEDDINGS, 2 * own + part)].add(gradient);
                grads[(EMBEDDINGS, 2 * other + part)].add(gradient.swapped());
            }
        }
    }

    /// The backward pass through the dense layers. Returns the gradients for their four inputs.
    fn head_backward(
        &self,
        weights: &Params,
        grads: &mut Params,
        bucket: usize,
        by_value: f32,
        mut heads: [FloatRow; 4],
    ) -> [FloatRow; 4] {
        grads[(OUTPUTS, 2 * bucket)].add(self.hidden.scaled(by_value));
        grads[(OUTPUTS, 2 * bucket + 1)].add(self.heads[0].scaled(by_value));
        heads[0] =
            weights[(OUTPUTS, 2 * bucket + 1)].scaled(by_value).where_positive(self.heads[0]);
        let mut hidden = weights[(OUTPUTS, 2 * bucket)].scaled(by_value);
        for (layer, gradient) in heads.into_iter().enumerate() {
            grads[(BIASES, bucket * BIAS_ROWS + 1 + layer)].add(gradient);
            let start = SECOND_LAYER + layer * LANES;
            hidden.add(dense_backward(weights, grads, start, &self.hidden, gradient));
        }
        hidden = hidden.where_positive(self.hidden);
        grads[(BIASES, bucket * BIAS_ROWS)].add(hidden);
        let mut inputs = self.inputs;
        for (part, input) in inputs.iter_mut().enumerate() {
            *input = dense_backward(weights, grads, (4 * bucket + part) * LANES, input, hidden)
                .scaled(INPUT_SCALE);
        }
        inputs
    }
}

fn minus_threshold(line: FloatRow, weights: &Params) -> FloatRow {
    line.zip_with(weights[(LINE_THRESHOLD, 0)], |line, threshold| line - threshold)
}

/// The policy head's input for a move: the gated sum of the four lines through its cell.
fn line_features(
    weights: &Params,
    lines: &[FloatRow; GROUP_COUNT],
    input: &CellInput,
    groups: CellGroups,
) -> FloatRow {
    let mut sum = FloatRow::ZERO;
    for direction in 0..4 {
        let gate = weights[(POLICY_GATES, input.features.gate_index(direction))];
        sum.add(lines[groups.line(direction)].times(gate));
    }
    sum
}

/// A dense layer without its bias. Its weights begin at row `start` of `LAYERS`.
fn dense(weights: &Params, start: usize, input: &FloatRow) -> FloatRow {
    let mut sum = FloatRow::ZERO;
    for lane in 0..LANES {
        sum.add(weights[(LAYERS, start + lane)].scaled(input.0[lane]));
    }
    sum
}

/// Adds the layer's gradient to `grads`, and returns the gradient for its `input`.
fn dense_backward(
    weights: &Params,
    grads: &mut Params,
    start: usize,
    input: &FloatRow,
    gradient: FloatRow,
) -> FloatRow {
    let mut input_gradient = FloatRow::ZERO;
    for lane in (0..LANES).filter(|&lane| input.0[lane] > 0.0) {
        grads[(LAYERS, start + lane)].add(gradient.scaled(input.0[lane]));
        input_gradient.0[lane] = weights[(LAYERS, start + lane)].times(gradient).sum();
    }
    input_gradient
}
