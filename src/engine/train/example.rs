//! Turns recorded games into training examples.

use super::selfplay::{GameRecord, RowCol, SearchLabel, Turn, square_board};
use crate::domain::{Budget, Game};
use crate::engine::limits::SearchLimits;
use crate::engine::search::frame::{Frame, Point};
use crate::engine::search::movepick::MovePicker;
use crate::engine::search::nnue::Network;
use crate::engine::search::nnue::accumulator::CellFeatures;
use crate::engine::search::nnue::weights::{self, distance_index};
use crate::engine::search::patterns::Side::{Them, Us};
use crate::engine::search::patterns::{Side, Stance};
use crate::engine::search::position::Position;
use crate::engine::search::threats;
use crate::engine::search::value::{self, LOGIT_SCALE};
use crate::engine::search::vcf;

/// The λ of TD(λ): the share of a position's value target that comes from the positions after it.
const TD_LAMBDA: f32 = 0.7;
/// The order of the sides in a cell's arrays.
pub(super) const SIDES: [Side; 2] = [Us, Them];

/// The examples in a game, or `None` if it is not one that self-play could have written.
pub(super) fn examples(record: &GameRecord, network: &Network) -> Option<Vec<Example>> {
    let mut game = Game::new(square_board(record.rule, record.side)?);
    record.opening.iter().try_for_each(|&cell| game.play(cell.into())).ok()?;
    let frame = Frame::whole(game.rules().size());
    let mut position = Position::new(&game, &frame, network, 0, &no_limits()).ok()?;
    let play = |position: &mut Position, game: &mut Game, cell: RowCol| {
        game.play(cell.into()).ok().filter(|_| !game.is_over())?;
        frame.point(cell.into()).map(|point| position.play(point))
    };
    let (mut examples, mut previous_move) = (Vec::new(), None);
    for (Turn(label, detour), target) in record.turns.iter().zip(value_targets(&record.turns)) {
        if let Some(cell) = previous_move.replace(label.best_move) {
            play(&mut position, &mut game, cell)?;
        }
        examples.extend(Example::new(&mut position, &frame, *label, target));
        if let Some((moves, label)) = detour {
            moves.iter().try_for_each(|&cell| play(&mut position, &mut game, cell))?;
            let target = value::win_probability(label.value);
            examples.extend(Example::new(&mut position, &frame, *label, target));
            for _ in moves {
                position.undo();
                game.undo();
            }
        }
    }
    Some(examples)
}

fn no_limits() -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(u64::MAX))
}

/// The expected result of each turn. Unless its value is proved,
/// `target = (1 - λ) * win probability + λ * (1 - next target)`.
fn value_targets(turns: &[Turn]) -> Vec<f32> {
    let values: Vec<_> = turns.iter().map(|Turn(label, _)| label.value).collect();
    let mut targets: Vec<_> = values.iter().map(|&value| value::win_probability(value)).collect();
    for index in (1..turns.len()).rev() {
        if !value::is_proved(values[index - 1]) {
            targets[index - 1] += TD_LAMBDA * (1.0 - targets[index] - targets[index - 1]);
        }
    }
    targets
}

/// One position, with the targets for its value and its policy.
pub(super) struct Example {
    pub(super) stance: Stance,
    pub(super) bucket: usize,
    /// The value target: the expected result for the side to move.
    pub(super) target: f32,
    /// The value that the search found, in logits.
    pub(super) searched_logit: f32,
    /// The active cells. The first `move_count` are the moves to choose from, and the very first is
    /// the best.
    pub(super) cells: Box<[CellInput]>,
    /// It is 0 if the position has no policy target.
    pub(super) move_count: usize,
}

impl Example {
    /// The example for `position`, if it is quiet: one in which the search would trust the NNUE.
    pub(super) fn new(
        position: &mut Position,
        frame: &Frame,
        label: SearchLabel,
        target: f32,
    ) -> Option<Self> {
        let mut picker = MovePicker::default();
        let is_quiet = threats::static_win_check(position).is_none()
            && position.forced_block().is_none()
            && vcf::quick_vcf(position, &mut picker, &mut no_limits()).ok()?.is_none();
        if !is_quiet {
            return None;
        }
        let (position, best) = (&*position, frame.point(label.best_move.into())?);
        picker.generate(position);
        let mut points: Vec<_> = picker.drain(0).map(|next| next.point()).collect();
        match points.iter().position(|&point| point == best) {
            Some(index) if !value::is_loss(label.value) => points.swap(0, index),
            _ => points.clear(),
        }
        let move_count = points.len();
        let mut is_move = vec![false; frame.len()];
        for point in &points {
            is_move[point.index()] = true;
        }
        let is_active = |&point: &Point| features(position, point) != CellFeatures::default();
        points.extend(
            position.empty_points().filter(|point| !is_move[point.index()]).filter(is_active),
        );
        let cell_input = |point: Point| CellInput {
            features: features(position, point),
            place: [point.index() / frame.stride(), point.index() % frame.stride()]
                .map(|n| n as u8),
            patterns: SIDES.map(|side| position.pattern(point, side).number() as u16),
            distances: SIDES
                .map(|side| distance_index(position.distance_from_last_move(point, side)) as u8),
        };
        let stance = position.stance();
        let bucket = weights::bucket(stance, position.black());
        Some(Self {
            stance,
            bucket,
            target,
            searched_logit: label.value as f32 / LOGIT_SCALE as f32,
            cells: points.into_iter().map(cell_input).collect(),
            move_count,
        })
    }
}

/// The inputs for one empty cell, with the side to move first.
#[derive(Clone, Copy)]
pub(super) struct CellInput {
    pub(super) features: CellFeatures,
    /// Its row and column in the frame.
    pub(super) place: [u8; 2],
    /// Each side's pattern number.
    pub(super) patterns: [u16; 2],
    /// The `distance_index` from each side's last move.
    pub(super) distances: [u8; 2],
}

/// A cell's features, with the side to move first.
fn features(position: &Position, point: Point) -> CellFeatures {
    let shapes = SIDES.map(|side| position.shapes(point, side));
    CellFeatures::new(shapes, SIDES.map(|side| position.pattern(point, side)))
}
