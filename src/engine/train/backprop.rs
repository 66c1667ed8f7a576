//! The forward and the backward pass of the NNUE, in floating point.
//!
//! The forward pass mirrors `search/nnue/`, and a test checks that the two agree.

use std::array::from_fn;

use super::example::{CellInput, Example};
use super::params::{FloatRow, Params, combine};
use crate::engine::search::nnue::accumulator::{CellFeatures, CellGroups, GROUP_COUNT, region};
use crate::engine::search::nnue::weights::{
    BIAS_ROWS, BIASES, BLOCK_GATES, CONTEXT_GATES, CONTEXT_THRESHOLD, EMBEDDINGS, HEAD_LAYERS,
    LANES, LAYERS, LINE_GATES, OUTPUT_COUNT, OUTPUTS, REGION_THRESHOLD, SECOND_LAYER,
};

/// The integer network reads a sum on the scale of the first layer, which multiplies it by this.
const INPUT_SCALE: f32 = EMBEDDINGS.scale as f32 / BIASES.scale as f32;
/// A region is the mean of its blocks.
const REGION_SCALE: f32 = EMBEDDINGS.scale as f32 / REGION_THRESHOLD.scale as f32;
/// The integer network halves each context that it sums.
const CONTEXT_SUM_SCALE: f32 = 0.5;

/// What the forward pass computes, and the backward pass needs.
pub(super) struct Activations {
    embeddings: Vec<(CellGroups, [FloatRow; 2])>,
    /// The context of each move and each threat, with the index of its cell. The moves come first.
    contexts: Vec<(usize, FloatRow)>,
    lines: [FloatRow; GROUP_COUNT],
    blocks: [FloatRow; GROUP_COUNT],
    /// Each region's mean, minus its threshold.
    regions: [FloatRow; GROUP_COUNT],
    /// The inputs of the first layer: the board, the regions, and the sum and the maximum of the
    /// threats' contexts.
    pub(super) inputs: [FloatRow; 4],
    /// The first layer.
    hidden: FloatRow,
    /// The value head's layer, and the four vectors of policy weights.
    heads: [FloatRow; HEAD_LAYERS],
    /// The value, the upside and the downside, in logits.
    pub(super) outputs: [f32; OUTPUT_COUNT],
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
        let mut embeddings = Vec::with_capacity(example.cells.len());
        // The embeddings, summed over the board, the lines and the blocks.
        for CellInput { features, place: [row, col], .. } in &example.cells {
            let groups = CellGroups::new(usize::from(*row) + down, usize::from(*col) + right);
            let ([own, other], mut cell) = (features.patterns(), [FloatRow::ZERO; 2]);
            for part in 0..2 {
                let theirs = weights[(EMBEDDINGS, 2 * other + part)].swapped();
                cell[part] = weights[(EMBEDDINGS, 2 * own + part)].plus(theirs).relu();
            }
            inputs[0].add(cell[0].scaled(INPUT_SCALE));
            for direction in 0..4 {
                let gate = weights[(LINE_GATES, features.gate_index(direction))];
                lines[groups.line(direction)].add(cell[0].times(gate));
            }
            blocks[groups.block()].add(cell[1]);
            embeddings.push((groups, cell));
        }
        // What the regions hold above their threshold.
        for (group, sum) in regions.iter_mut().enumerate() {
            *sum = weights[(REGION_THRESHOLD, 0)].scaled(-1.0);
            for block in region(group) {
                sum.add(blocks[block].scaled(REGION_SCALE));
            }
            inputs[1].add(sum.relu().scaled(INPUT_SCALE));
        }
        // The contexts, and their pooling over the threats.
        let mut contexts = Vec::with_capacity(example.cells.len());
        for (index, (input, (groups, cell))) in example.cells.iter().zip(&embeddings).enumerate() {
            if index >= example.move_count && !input.features.is_threat() {
                continue;
            }
            let mut context = weights[(CONTEXT_THRESHOLD, 0)].scaled(-1.0);
            context.add(cell[1].times(weights[(BLOCK_GATES, 0)]));
            context.add(blocks[groups.block()].times(weights[(BLOCK_GATES, 1)]));
            for direction in 0..4 {
                let gate = weights[(CONTEXT_GATES, input.features.gate_index(direction))];
                context.add(lines[groups.line(direction)].times(gate));
            }
            if input.features.is_threat() {
                inputs[2].add(context.relu().scaled(CONTEXT_SUM_SCALE));
                inputs[3] =
                    inputs[3].zip_with(context, |max, new| if new > max { new } else { max });
            }
            contexts.push((index, context));
        }
        // The dense layers, then the value, then the policy.
        let (bucket, mut heads) = (example.bucket, [FloatRow::ZERO; HEAD_LAYERS]);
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
        let outputs = from_fn(|output| {
            let row = 2 * (bucket * OUTPUT_COUNT + output);
            let terms = heads[0].times(weights[(OUTPUTS, row + 1)]);
            terms.plus(hidden.times(weights[(OUTPUTS, row)])).sum()
        });
        let mut policy = Vec::with_capacity(example.move_count);
        for ((_, cell), (_, context)) in embeddings.iter().zip(&contexts).take(example.move_count) {
            let own = cell[0].times(heads[1]).plus(cell[1].times(heads[2]));
            let around = context.times(heads[3]).plus(context.relu().times(heads[4]));
            policy.push(own.plus(around).sum());
        }
        Self {
            embeddings,
            contexts,
            lines,
            blocks,
            regions,
            inputs,
            hidden,
            heads,
            outputs,
            policy,
        }
    }

    /// The backward pass. It adds the gradient of the loss to `grads`, given the loss's derivatives
    /// by the outputs and by each move's policy.
    ///
    /// Each local holds the gradient for the activation of the same name.
    pub(super) fn backward(
        &self,
        weights: &Params,
        grads: &mut Params,
        example: &Example,
        by_output: [f32; OUTPUT_COUNT],
        by_policy: &[f32],
    ) {
        let mut lines = [FloatRow::ZERO; GROUP_COUNT];
        let mut blocks = [FloatRow::ZERO; GROUP_COUNT];
        let mut heads = [FloatRow::ZERO; HEAD_LAYERS];
        let policy_of = |index: usize| by_policy.get(index).copied().unwrap_or(0.0);
        // The policy weights, and then the dense layers.
        for &(index, context) in self.contexts.iter().filter(|(index, _)| policy_of(*index) != 0.0)
        {
            let [first, second] = self.embeddings[index].1;
            for (head, input) in heads[1..].iter_mut().zip([first, second, context, context.relu()])
            {
                head.add(input.scaled(policy_of(index)));
            }
        }
        let inputs = self.head_backward(weights, grads, example.bucket, by_output, heads);
        // The contexts.
        for &(index, activation) in &self.contexts {
            let (features, policy) = (example.cells[index].features, policy_of(index));
            if policy == 0.0 && !features.is_threat() {
                continue;
            }
            let mut context = self.heads[4].scaled(policy);
            if features.is_threat() {
                let is_max = activation.zip_with(self.inputs[3], |a, max| f32::from(a >= max));
                context.add(inputs[2].scaled(CONTEXT_SUM_SCALE).plus(inputs[3].times(is_max)));
            }
            context = context.where_positive(activation).plus(self.heads[3].scaled(policy));
            let (groups, [_, second]) = self.embeddings[index];
            grads[(CONTEXT_THRESHOLD, 0)].add(context.scaled(-1.0));
            grads[(BLOCK_GATES, 0)].add(context.times(second));
            grads[(BLOCK_GATES, 1)].add(context.times(self.blocks[groups.block()]));
            blocks[groups.block()].add(context.times(weights[(BLOCK_GATES, 1)]));
            let by_second =
                context.times(weights[(BLOCK_GATES, 0)]).plus(self.heads[2].scaled(policy));
            add_to_embedding(grads, features, 1, by_second.where_positive(second));
            for direction in 0..4 {
                let (line, gate) = (groups.line(direction), features.gate_index(direction));
                lines[line].add(context.times(weights[(CONTEXT_GATES, gate)]));
                grads[(CONTEXT_GATES, gate)].add(context.times(self.lines[line]));
            }
        }
        // The regions.
        for (group, activation) in self.regions.iter().enumerate() {
            let gradient = inputs[1].scaled(INPUT_SCALE).where_positive(*activation);
            grads[(REGION_THRESHOLD, 0)].add(gradient.scaled(-1.0));
            for block in region(group) {
                blocks[block].add(gradient.scaled(REGION_SCALE));
            }
        }
        // The line gates and the embeddings.
        let board = inputs[0].scaled(INPUT_SCALE);
        for (index, (groups, cell)) in self.embeddings.iter().enumerate() {
            let features = example.cells[index].features;
            let mut first = board.plus(self.heads[1].scaled(policy_of(index)));
            for direction in 0..4 {
                let (line, gate) = (lines[groups.line(direction)], features.gate_index(direction));
                first.add(line.times(weights[(LINE_GATES, gate)]));
                grads[(LINE_GATES, gate)].add(line.times(cell[0]));
            }
            add_to_embedding(grads, features, 0, first.where_positive(cell[0]));
            add_to_embedding(grads, features, 1, blocks[groups.block()].where_positive(cell[1]));
        }
    }

    /// The backward pass through the dense layers. Returns the gradients for their four inputs.
    fn head_backward(
        &self,
        weights: &Params,
        grads: &mut Params,
        bucket: usize,
        by_output: [f32; OUTPUT_COUNT],
        mut heads: [FloatRow; HEAD_LAYERS],
    ) -> [FloatRow; 4] {
        let mut hidden = FloatRow::ZERO;
        for (output, gradient) in by_output.into_iter().enumerate() {
            let row = 2 * (bucket * OUTPUT_COUNT + output);
            grads[(OUTPUTS, row)].add(self.hidden.scaled(gradient));
            grads[(OUTPUTS, row + 1)].add(self.heads[0].scaled(gradient));
            hidden.add(weights[(OUTPUTS, row)].scaled(gradient));
            heads[0].add(weights[(OUTPUTS, row + 1)].scaled(gradient));
        }
        heads[0] = heads[0].where_positive(self.heads[0]);
        for (layer, gradient) in heads.into_iter().enumerate() {
            grads[(BIASES, bucket * BIAS_ROWS + 1 + layer)].add(gradient);
            let start = SECOND_LAYER + layer * LANES;
            hidden.add(dense_backward(weights, grads, start, &self.hidden, gradient));
        }
        hidden = hidden.where_positive(self.hidden);
        grads[(BIASES, bucket * BIAS_ROWS)].add(hidden);
        let mut inputs = self.inputs;
        for (part, input) in inputs.iter_mut().enumerate() {
            *input = dense_backward(weights, grads, (4 * bucket + part) * LANES, input, hidden);
        }
        inputs
    }
}

/// Passes the gradient for one of a cell's two embeddings on to both players' patterns.
#[inline(always)]
fn add_to_embedding(grads: &mut Params, features: CellFeatures, part: usize, gradient: FloatRow) {
    let [own, other] = features.patterns();
    grads[(EMBEDDINGS, 2 * own + part)].add(gradient);
    grads[(EMBEDDINGS, 2 * other + part)].add(gradient.swapped());
}

/// A dense layer without its bias. Its weights begin at row `start` of `LAYERS`.
pub(super) fn dense(weights: &Params, start: usize, input: &FloatRow) -> FloatRow {
    combine(&weights.0[LAYERS.start + start..][..LANES], input.0)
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
