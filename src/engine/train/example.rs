//! Turns recorded games into examples to learn from.

use super::selfplay::{GameRecord, SearchLabel, Turn};
use crate::domain::{Budget, Game};
use crate::engine::limits::SearchLimits;
use crate::engine::search::alphabeta::Searcher;
use crate::engine::search::frame::{Frame, Point};
use crate::engine::search::nnue::Network;
use crate::engine::search::nnue::accumulator::CellFeatures;
use crate::engine::search::nnue::weights::{self, distance_index};
use crate::engine::search::patterns::{SIDES, Stance};
use crate::engine::search::position::Position;
use crate::engine::search::tt::HashTables;
use crate::engine::search::value;

/// How much of a position's label comes from the positions after it.
const TD_LAMBDA: f32 = 0.7;

/// An empty cell, with the mover's point of view first.
#[derive(Clone, Copy)]
pub(super) struct CellInput {
    pub(super) features: CellFeatures,
    pub(super) place: [u8; 2],
    /// For each role, the number of the pattern, and of the distance from the latest move.
    pub(super) patterns: [u16; 2],
    pub(super) distances: [u8; 2],
}

pub(super) struct Example {
    pub(super) stance: Stance,
    pub(super) bucket: usize,
    /// The expected result for the mover, knowing how the game went on if it did.
    pub(super) label: f32,
    /// The cells that count. The first `moves` are those to choose from, and the very first is best.
    pub(super) cells: Box<[CellInput]>,
    pub(super) moves: usize,
}

/// The examples in a game, or `None` if it is not one that self-play could have written.
pub(super) fn examples(record: &GameRecord, network: &Network) -> Option<Vec<Example>> {
    let mut game = Game::new(record.variant.rules(record.side)?);
    record.opening.iter().try_for_each(|&cell| game.play(cell.into())).ok()?;
    let (frame, mut tables) = (Frame::whole(game.rules().size()), HashTables::default());
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(u64::MAX));
    let position = Position::new(&game, &frame, network, 0, &limits).ok()?;
    let mut tree = Searcher::new(position, &mut tables, &mut limits);
    let advance = |tree: &mut Searcher, game: &mut Game, cell: (i32, i32)| {
        game.play(cell.into()).ok().filter(|_| !game.is_over())?;
        frame.point(cell.into()).map(|point| tree.position.play(point))
    };
    let (mut examples, mut previous) = (Vec::new(), None);
    for (Turn(found, detour), label) in record.turns.iter().zip(labels(&record.turns)) {
        if let Some(cell) = previous.replace(found.0) {
            advance(&mut tree, &mut game, cell)?;
        }
        examples.extend(Example::new(&mut tree, &frame, *found, label));
        if let Some((moves, found)) = detour {
            moves.iter().try_for_each(|&cell| advance(&mut tree, &mut game, cell))?;
            examples.extend(Example::new(
                &mut tree,
                &frame,
                *found,
                value::win_probability(found.1),
            ));
            for _ in moves {
                tree.position.undo();
                game.undo();
            }
        }
    }
    Some(examples)
}

/// Each turn's expected result, mixed with the next one's unless it is proved.
fn labels(turns: &[Turn]) -> Vec<f32> {
    let mut labels: Vec<_> = turns.iter().map(|turn| value::win_probability(turn.0.1)).collect();
    for index in (1..turns.len()).rev() {
        if !value::is_proved(turns[index - 1].0.1) {
            labels[index - 1] += TD_LAMBDA * (1.0 - labels[index] - labels[index - 1]);
        }
    }
    labels
}

impl Example {
    /// The tree's position, if it is one in which the search would trust the network.
    pub(super) fn new(
        tree: &mut Searcher,
        frame: &Frame,
        found: SearchLabel,
        label: f32,
    ) -> Option<Self> {
        let quiet =
            tree.position.static_win_check().is_none() && tree.position.forced_block().is_none();
        if !quiet || tree.quick_vcf().ok()?.is_some() {
            return None;
        }
        let (position, best) = (&tree.position, frame.point(found.0.into())?);
        tree.moves.generate(position);
        let mut points: Vec<_> = tree.moves.drain(0).map(|next| next.point()).collect();
        match points.iter().position(|&point| point == best) {
            Some(index) if !value::is_loss(found.1) => points.swap(0, index),
            _ => points.clear(),
        }
        let moves = points.len();
        let mut is_move = vec![false; frame.len()];
        points.iter().for_each(|point| is_move[point.index()] = true);
        let is_active = |&point: &Point| position.features(point) != CellFeatures::default();
        points.extend(position.empty_points().filter(|p| !is_move[p.index()]).filter(is_active));
        let cell_input = |point: Point| CellInput {
            features: position.features(point),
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
            label,
            cells: points.into_iter().map(cell_input).collect(),
            moves,
        })
    }
}
