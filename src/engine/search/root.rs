//! Iterative deepening at the root, which always has a move ready.

use std::cmp::Reverse;

use super::frame::Point;
use super::key::mix;
use super::moves::Omitted;
use super::tree::{Node, Tree};
use super::tuning::{self, PLY};
use super::value::{self, INFINITE, Value};
use super::weights::Role;
use crate::engine::meter::Spent;

const MAX_ITERATIONS: i32 = 80;
/// Iterations spent on a shorter win, or a longer defence, once the result is proved.
const ITERATIONS_AFTER_PROOF: i32 = 4;

/// The moves of the root, best first, and what is known so far of its value.
struct Root {
    moves: Vec<Point>,
    omitted: Omitted,
    value: Value,
}

/// A move with its value. A proved value holds for that very move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice<Place> {
    pub(super) place: Place,
    pub(super) value: Value,
    /// The iterations that were finished, and the nodes that they took.
    pub(super) iterations: i32,
    pub(super) nodes: u64,
}

impl<Place> Choice<Place> {
    pub(super) fn unsearched(place: Place, value: Value) -> Self {
        Self { place, value, iterations: 0, nodes: 0 }
    }
}

/// The moves that the caller has in mind.
#[derive(Clone, Copy)]
pub(super) enum Advice {
    /// Every other move loses at once.
    Forced(Point),
    /// The move to play if the search cannot tell moves apart.
    Plain(Option<Point>),
}

impl Tree<'_> {
    /// Deepens until the meter is spent or the result is settled, and returns the best move,
    /// unless the frame offers none.
    pub(super) fn choose(&mut self, advice: Advice) -> Option<Choice<Point>> {
        let position = &self.position;
        if let (Advice::Plain(_), Some((threat, plies))) = (advice, position.winning_threat()) {
            let wins =
                position.candidates().filter(|&p| position.pattern(p, Role::Mover).is(threat));
            let best = wins.max_by_key(|&point| position.promise(point, position.stance()))?;
            return Some(Choice::unsearched(best, position.win_in(plies)));
        }
        let mut root = self.root(advice)?;
        let (mut iterations, mut nodes, mut proved_for) = (0, 0, 0);
        for iteration in 1..=MAX_ITERATIONS {
            if proved_for > ITERATIONS_AFTER_PROOF || self.iterate(&mut root, iteration).is_err() {
                break;
            }
            (iterations, nodes) = (iteration, self.meter.nodes());
            proved_for += i32::from(value::is_proved(root.value));
        }
        Some(Choice { place: root.moves[0], value: root.value, iterations, nodes })
    }

    fn root(&mut self, advice: Advice) -> Option<Root> {
        let (mut moves, mut omitted) = (Vec::new(), Omitted::Nothing);
        match advice {
            Advice::Forced(block) => moves.push(block),
            Advice::Plain(plain) => {
                omitted = self.moves.generate(&self.position);
                let mut rated: Vec<_> = std::iter::from_fn(|| self.moves.pop_best(0)).collect();
                // The key holds the seed, which so decides between moves that mirror each other.
                let lot = |point: Point| mix(self.position.key() ^ u64::from(point.0));
                rated.sort_by_key(|next| (Reverse(next.promise()), lot(next.point())));
                moves.extend(rated.iter().map(|next| next.point()));
                let threatened = matches!(omitted, Omitted::Losing(_));
                let wanted = moves.is_empty() || !(self.position.is_judged() || threatened);
                if let Some(plain) = plain.filter(|_| wanted) {
                    moves.retain(|&point| point != plain);
                    moves.insert(0, plain);
                }
            }
        }
        let value = self.position.evaluate();
        (!moves.is_empty()).then_some(Root { moves, omitted, value })
    }

    /// Searches `iteration` plies deep, in a window around the last value that widens as needed.
    fn iterate(&mut self, root: &mut Root, iteration: i32) -> Result<(), Spent> {
        let mut margin = tuning::ASPIRATION;
        loop {
            let (alpha, beta) = if iteration < 3 || value::is_decisive(root.value.abs() + margin) {
                (-INFINITE, INFINITE)
            } else {
                (root.value - margin, root.value + margin)
            };
            let mut node = Node::new(iteration * PLY, alpha, beta);
            self.try_all(root, &mut node)?;
            if alpha < node.value && node.value < beta {
                return Ok(());
            }
            margin *= 2;
        }
    }

    /// Tries the root's moves until one reaches beta. Each that raises alpha goes to the front at
    /// once, so that an unfinished pass counts too.
    fn try_all(&mut self, root: &mut Root, node: &mut Node) -> Result<(), Spent> {
        let won = |value: Value| value > 0 && value::is_proved(value);
        if won(root.value) {
            // A proof is only given up for a shorter one.
            (node.value, node.alpha) = (root.value, root.value);
        }
        for index in 0..root.moves.len() {
            let point = root.moves[index];
            self.try_root_move(node, point)?;
            if node.best == Some(point) {
                root.moves[..=index].rotate_right(1);
                let keeps_proof = value::is_proved(node.value) || !value::is_proved(root.value);
                if keeps_proof && !value::is_loss(node.value) {
                    root.value = node.value;
                }
            }
            if node.value >= node.beta {
                return Ok(());
            }
        }
        let value = root.omitted.settle(node.value.max(root.omitted.floor()));
        if value::is_proved(value) || !value::is_proved(root.value) {
            root.value = value;
        }
        Ok(())
    }
}
