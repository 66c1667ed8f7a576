//! The tree of the search. Each simulation selects a path by PUCT, expands its leaf, finishes with
//! a playout, and credits the result to the moves on the path.

use std::cmp::Reverse;
use std::ops::Range;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::position::{Index, Position, Rating};
use crate::domain::Cell;
use crate::engine::limits::{Aborted, SearchLimits};

/// The policy's best moves that the root gets as children, and that any other node gets.
const ROOT_MOVES: usize = 16;
const INNER_MOVES: usize = 8;
/// The weight of the prior in PUCT.
const EXPLORATION: f32 = 1.5;
/// A playout that is undecided after this number of moves counts as a draw.
const PLAYOUT_MOVES: usize = 12;
/// The search ends early once it has made this number of simulations for each node. Nearly all of
/// them then reach the end of the game within the tree, and find nothing new.
const SIMULATIONS_PER_NODE: usize = 8;
/// The most memory that the nodes take, in bytes.
const MAX_MEMORY: usize = 32_000_000;

/// A move in the tree.
#[derive(Default)]
struct Node {
    index: Index,
    wins: bool,
    /// The policy's probability that this is the best of its siblings.
    prior: f32,
    visits: u32,
    /// The sum of the visits' results for the player who makes the move: 1 for a win, 0 for a
    /// loss, and `1 / players` for a draw.
    reward: f32,
    /// Empty until the node is expanded.
    children: Range<usize>,
}

pub(super) struct Tree {
    /// The root is first.
    nodes: Vec<Node>,
    max_nodes: usize,
    draw_reward: f32,
    rng: Xoshiro256PlusPlus,
}

impl Tree {
    /// The move with the most visits when `limits` end, if `root` has any candidate.
    pub(super) fn search(
        root: &Position,
        rng: Xoshiro256PlusPlus,
        limits: &mut SearchLimits,
    ) -> Option<Cell> {
        let mut tree = Self {
            nodes: vec![Node::default()],
            // A vector that grows needs up to three times its length for a moment.
            max_nodes: (limits.memory() / 4).min(MAX_MEMORY) / size_of::<Node>(),
            draw_reward: 1.0 / root.player_count() as f32,
            rng,
        };
        tree.expand(0, root, ROOT_MOVES);
        let moves = tree.nodes[0].children.clone();
        while moves.len() > 1
            && (tree.nodes[0].visits as usize) < tree.nodes.len() * SIMULATIONS_PER_NODE
            && tree.simulate(root.clone(), limits).is_ok()
        {}
        let best = tree.nodes[moves].iter().min_by_key(|node| Reverse(node.visits))?;
        Some(root.cell(best.index))
    }

    fn simulate(
        &mut self,
        mut position: Position,
        limits: &mut SearchLimits,
    ) -> Result<(), Aborted> {
        let (mut node, mut path) = (0, vec![(0, position.mover())]);
        let winner = loop {
            let Node { visits, ref children, .. } = self.nodes[node];
            if visits > 0 && children.is_empty() && self.nodes.len() < self.max_nodes {
                self.expand(node, &position, INNER_MOVES);
            }
            let Some(child) = self.select(node) else { break self.play_out(position, limits)? };
            limits.tick()?;
            node = child;
            path.push((node, position.mover()));
            if self.nodes[node].wins {
                break Some(position.mover());
            }
            position.play(self.nodes[node].index);
        };
        for (node, player) in path {
            let reward = winner.map_or(self.draw_reward, |winner| f32::from(winner == player));
            self.nodes[node].visits += 1;
            self.nodes[node].reward += reward;
        }
        Ok(())
    }

    /// Gives `node` up to `count` children. Wins come alone, then blocks, and then safe moves.
    fn expand(&mut self, node: usize, position: &Position, count: usize) {
        let mut moves: Vec<_> = position.moves().collect();
        moves.sort_by_key(|&(_, rating)| Reverse(rating.order(1)));
        let Some(&(_, best)) = moves.first() else { return };
        let wins = best.win_turn == Some(0);
        moves.retain(|(_, other)| {
            other.win_turn == best.win_turn && other.is_safe() >= best.is_safe()
        });
        moves.truncate(if wins { 1 } else { count });

        let share = |rank: usize| 1.0 / (rank + 2) as f32;
        let total: f32 = (0..moves.len()).map(share).sum();
        let start = self.nodes.len();
        for (rank, (index, _)) in moves.into_iter().enumerate() {
            self.nodes.push(Node { index, wins, prior: share(rank) / total, ..Node::default() });
        }
        self.nodes[node].children = start..self.nodes.len();
    }

    /// The child with the highest PUCT score. Each starts as if it had one drawn visit.
    fn select(&self, node: usize) -> Option<usize> {
        let exploration = EXPLORATION * (self.nodes[node].visits as f32 + 1.0).sqrt();
        let score = |child: usize| {
            let Node { prior, visits, reward, .. } = self.nodes[child];
            (reward + self.draw_reward + exploration * prior) / (visits + 1) as f32
        };
        self.nodes[node].children.clone().max_by(|&a, &b| score(a).total_cmp(&score(b)))
    }

    /// Plays the policy's best moves, each weight raised at random by up to half. Returns the
    /// winner.
    fn play_out(
        &mut self,
        mut position: Position,
        limits: &mut SearchLimits,
    ) -> Result<Option<usize>, Aborted> {
        for _ in 0..PLAYOUT_MOVES {
            limits.tick()?;
            // Multiplicative hashing gives every cell its noise from one random number.
            let multiplier = self.rng.next_u32() | 1;
            let factor = |index: Index| 256 + (u32::from(index).wrapping_mul(multiplier) >> 25);
            match position.moves().max_by_key(|&(index, rating)| rating.order(factor(index))) {
                Some((_, Rating { win_turn: Some(0), .. })) => return Ok(Some(position.mover())),
                Some((index, _)) => position.play(index),
                None => break,
            }
        }
        Ok(None)
    }
}
