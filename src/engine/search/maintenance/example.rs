//! Turns recorded games into examples to learn from.

use super::record::{Finding, Record, Turn};
use crate::domain::{Budget, Game};
use crate::engine::limits::SearchLimits;
use crate::engine::search::frame::{Frame, Point};
use crate::engine::search::model::Model;
use crate::engine::search::network::View;
use crate::engine::search::position::Position;
use crate::engine::search::table::Tables;
use crate::engine::search::tree::Tree;
use crate::engine::search::value;
use crate::engine::search::weights::{self, ROLES, Stance};

/// How much of a position's label comes from the positions after it.
const HINDSIGHT: f32 = 0.7;

/// An empty cell, with the mover's point of view first.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) view: View,
    pub(super) place: [u8; 2],
    /// For each role, the number of the pattern, and of the distance from the latest move.
    pub(super) patterns: [u16; 2],
    pub(super) distances: [u8; 2],
}

pub(super) struct Example {
    pub(super) stance: Stance,
    pub(super) context: usize,
    /// The expected result for the mover, knowing how the game went on if it did.
    pub(super) label: f32,
    /// The cells that count. The first `moves` are those to choose from, and the very first is best.
    pub(super) spots: Box<[Spot]>,
    pub(super) moves: usize,
}

/// The examples in a game, or `None` if it is not one that self-play could have written.
pub(super) fn examples(record: &Record, model: &Model) -> Option<Vec<Example>> {
    let mut game = Game::new(record.variant.rules(record.side)?);
    record.opening.iter().try_for_each(|&cell| game.play(cell.into())).ok()?;
    let (frame, mut tables) = (Frame::whole(game.rules().size()), Tables::default());
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(u64::MAX));
    let position = Position::new(&game, &frame, model, 0, &limits).ok()?;
    let mut tree = Tree::new(position, &mut tables, &mut limits);
    let advance = |tree: &mut Tree, game: &mut Game, cell: (i32, i32)| {
        game.play(cell.into()).ok().filter(|_| !game.is_over())?;
        frame.point(cell.into()).map(|point| tree.position.play(point))
    };
    let (mut examples, mut last) = (Vec::new(), None);
    for (Turn(finding, detour), label) in record.turns.iter().zip(labels(&record.turns)) {
        if let Some(cell) = last.replace(finding.0) {
            advance(&mut tree, &mut game, cell)?;
        }
        examples.extend(Example::new(&mut tree, &frame, *finding, label));
        if let Some((moves, finding)) = detour {
            moves.iter().try_for_each(|&cell| advance(&mut tree, &mut game, cell))?;
            examples.extend(Example::new(
                &mut tree,
                &frame,
                *finding,
                value::expectation(finding.1),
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
    let mut labels: Vec<_> = turns.iter().map(|turn| value::expectation(turn.0.1)).collect();
    for index in (1..turns.len()).rev() {
        if !value::is_proved(turns[index - 1].0.1) {
            labels[index - 1] += HINDSIGHT * (1.0 - labels[index] - labels[index - 1]);
        }
    }
    labels
}

impl Example {
    /// The tree's position, if it is one in which the search would trust the network.
    pub(super) fn new(
        tree: &mut Tree,
        frame: &Frame,
        finding: Finding,
        label: f32,
    ) -> Option<Self> {
        let quiet = tree.position.verdict().is_none() && tree.position.forced_block().is_none();
        if !quiet || tree.win_by_fours().ok()?.is_some() {
            return None;
        }
        let (position, best) = (&tree.position, frame.point(finding.0.into())?);
        tree.moves.generate(position);
        let mut points: Vec<_> = tree.moves.drain(0).map(|next| next.point()).collect();
        match points.iter().position(|&point| point == best) {
            Some(index) if !value::is_loss(finding.1) => points.swap(0, index),
            _ => points.clear(),
        }
        let moves = points.len();
        let mut is_move = vec![false; frame.len()];
        points.iter().for_each(|point| is_move[point.index()] = true);
        let counts = |&point: &Point| position.view(point) != View::default();
        points.extend(position.empty_points().filter(|p| !is_move[p.index()]).filter(counts));
        let spot = |point: Point| Spot {
            view: position.view(point),
            place: [point.index() / frame.stride(), point.index() % frame.stride()]
                .map(|n| n as u8),
            patterns: ROLES.map(|role| position.pattern(point, role).number() as u16),
            distances: ROLES.map(|role| weights::distance(position.remoteness(point, role)) as u8),
        };
        let stance = position.stance();
        let context = weights::context(stance, position.black());
        Some(Self { stance, context, label, spots: points.into_iter().map(spot).collect(), moves })
    }
}
