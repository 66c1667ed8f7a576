//! Iterative deepening, which always has a move ready.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use super::state::Root;
use super::task::{Advice, Choice, Task};
use crate::engine::limits::Aborted;
use crate::engine::search::frame::Point;
use crate::engine::search::moves::Omitted;
use crate::engine::search::node::Node;
use crate::engine::search::prove::Prover;
use crate::engine::search::screen::Screen;
use crate::engine::search::tree::Tree;
use crate::engine::search::tuning::{self, MAX_ITERATIONS, PLY};
use crate::engine::search::value::{self, INFINITE, Value};

/// Iterations spent on a shorter win, or a longer defence, once the result is proved.
const ITERATIONS_AFTER_PROOF: i32 = 4;
/// Where every likely move loses, the others are tried too if there are no more than this.
const MAX_UNLIKELY: usize = 1000;

impl Tree<'_> {
    /// Deepens until the meter is spent or the result is settled. It skips the iterations that
    /// another thread has `finished`.
    pub(super) fn deepen(
        &mut self,
        prover: &mut Prover,
        root: &mut Root,
        task: Task,
        finished: &AtomicI32,
    ) -> Choice<Point> {
        let deepest = self.limits.depth().map_or(MAX_ITERATIONS, |depth| {
            depth.clamp(1, MAX_ITERATIONS.unsigned_abs()).cast_signed()
        });
        let (mut iterations, mut nodes, mut proved_for) = (0, 0, 0);
        while iterations < deepest && proved_for <= ITERATIONS_AFTER_PROOF {
            let iteration = deepest.min(finished.load(Relaxed) + 1);
            let before = self.limits.nodes();
            if self.iterate(root, iteration).is_err() {
                break;
            }
            finished.fetch_max(iteration, Relaxed);
            (iterations, nodes) = (iteration, self.limits.nodes());
            if self.consult(prover, root, task, nodes - before).is_err() {
                break;
            }
            proved_for += i32::from(value::is_proved(root.value));
            if value::is_loss(root.value) && root.omitted == Omitted::Unknown {
                self.widen(root, task.left_out);
            }
        }
        // The meter may end before any move that holds has been searched.
        let holds = |point: &&Point| value::is_decisive(root.value) || !root.screen.loses(**point);
        let place = *root.moves.iter().find(holds).unwrap_or(&root.moves[0]);
        Choice { place, value: root.value, iterations, nodes }
    }

    /// Adds the moves that looked idle: one may save the game, and otherwise the loss is proved.
    fn widen(&self, root: &mut Root, left_out: &[Point]) {
        let empty: Vec<_> = self.position.empty_points().take(MAX_UNLIKELY + 1).collect();
        if empty.len() > MAX_UNLIKELY {
            return;
        }
        if self.position.has_empty_cells(empty.len()) {
            root.omitted = Omitted::Nothing;
        }
        for point in empty {
            let is_new = !root.moves.contains(&point) && !left_out.contains(&point);
            if is_new && self.position.is_legal(point) {
                root.moves.push(point);
            }
        }
    }

    pub(super) fn root(&mut self, task: Task) -> Root {
        let (value, screen) = (self.position.evaluate(), Screen::default());
        let plain = match task.advice {
            Advice::Forced(block) => {
                return Root {
                    moves: vec![block],
                    omitted: Omitted::Nothing,
                    value,
                    reached: 0,
                    screen,
                };
            }
            Advice::Plain(plain) => plain,
        };
        let (ranked, omitted) = self.moves.ranked(&mut self.position);
        let mut moves: Vec<_> = ranked.iter().map(|next| next.point()).collect();
        moves.retain(|&point| task.allows(point));
        if moves.is_empty() || !(self.position.is_judged() || omitted.is_losing()) {
            moves.retain(|&point| point != plain);
            moves.insert(0, plain);
        }
        Root { moves, omitted, value, reached: 0, screen }
    }

    /// Searches `iteration` plies deep, in a window around the last value that widens as needed.
    fn iterate(&mut self, root: &mut Root, iteration: i32) -> Result<(), Aborted> {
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
    fn try_all(&mut self, root: &mut Root, node: &mut Node) -> Result<(), Aborted> {
        let won = |value: Value| value > 0 && value::is_proved(value);
        if won(root.value) {
            // A proof is only given up for a shorter one.
            (node.value, node.alpha) = (root.value, root.value);
        }
        for index in 0..root.moves.len() {
            let point = root.moves[index];
            root.screen.try_move(self, node, point)?;
            if node.best == Some(point) {
                root.moves[..=index].rotate_right(1);
                root.reached = node.depth / PLY;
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
