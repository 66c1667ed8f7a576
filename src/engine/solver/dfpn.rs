//! Depth-first proof-number search (df-pn) for one question: can the attacker win within `limit`
//! moves?
//!
//! Each node keeps searching the child that looks cheapest to prove, until the node is solved or
//! its [`ProofNumbers`] reach the threshold that its parent gave it.

use super::moves::{self, Candidates, ThreatStatus};
use super::pairing::PairingFinder;
use super::pn_init::PnInit;
use super::position::{Grid, LinePosition, Role};
use super::proof::{MoveCount, NodeStatus, ProofNumbers, ProofResult};
use super::tt::TranspositionTable;
use crate::engine::bitboard::{Bitboard, CellIndex};
use crate::engine::limits::{Aborted, SearchLimits};

/// Proof numbers are capped here, short of infinity, so that a threshold can always be set above
/// them.
const MAX_PROOF_NUMBER: f32 = 1e30;
/// The 1+ε trick: a child is searched until `phi >= second_best_phi * PHI_SLACK[role]`. Switching
/// to the second best at once would waste the time on going up and down the tree. The attacker's
/// factor comes first.
const PHI_SLACK: [f32; 2] = [3.7, 1.5];
/// A child's threshold for `delta` is at least its current `delta * MIN_DELTA_GROWTH`.
const MIN_DELTA_GROWTH: f32 = 1.2;

#[derive(Clone, Copy)]
struct Child {
    cell: CellIndex,
    /// For the player who makes the move.
    numbers: ProofNumbers,
}

/// What is kept from one search to the next: the transposition table, and buffers for reuse.
pub(super) struct DfpnState<C: Bitboard> {
    table: TranspositionTable<C>,
    pairing: PairingFinder<C>,
    positions: Vec<LinePosition<C>>,
    child_lists: Vec<Vec<Child>>,
}

impl<C: Bitboard> DfpnState<C> {
    pub(super) fn new() -> Self {
        Self {
            table: TranspositionTable::new(),
            pairing: PairingFinder::new(),
            positions: vec![],
            child_lists: vec![],
        }
    }

    /// Keeps the state under `bytes`. The table gets what the buffers of the deepest possible
    /// search leave.
    pub(super) fn set_memory(&mut self, grid: &Grid<C>, bytes: usize) {
        let cells = grid.cell_count();
        let level = LinePosition::bytes(grid) + cells * size_of::<Child>();
        let buffers = cells * level + PairingFinder::<C>::bytes(grid.windows.len());
        self.table.set_memory(bytes.saturating_sub(buffers));
    }
}

/// One run of the search.
pub(super) struct Dfpn<'a, C: Bitboard> {
    pub(super) grid: &'a Grid<C>,
    state: &'a mut DfpnState<C>,
    limits: &'a mut SearchLimits,
    /// The node count at which the current call of `prove` gives up.
    pause_at: u64,
}

/// A position whose moves are being searched.
struct Node<'a, C> {
    position: &'a LinePosition<C>,
    limit: MoveCount,
    candidates: Candidates<C>,
    /// The candidates that are not refuted yet.
    children: Vec<Child>,
    /// The moves that have been searched, on this visit to the node or an earlier one.
    tried: C,
}

impl<'a, C: Bitboard> Dfpn<'a, C> {
    pub(super) fn new(
        grid: &'a Grid<C>,
        state: &'a mut DfpnState<C>,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { grid, state, limits, pause_at: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.limits.nodes()
    }

    pub(super) fn is_aborted(&self) -> bool {
        self.limits.check().is_err()
    }

    /// Decides whether the attacker wins within `limit`. It returns `None` if about `nodes` do not
    /// suffice. Calling it again resumes the work, as far as the table has kept it.
    pub(super) fn prove(
        &mut self,
        position: &LinePosition<C>,
        limit: MoveCount,
        nodes: u64,
    ) -> Result<Option<ProofResult<C>>, Aborted> {
        self.pause_at = self.nodes().saturating_add(nodes);
        Ok(match self.search_node(position, limit, ProofNumbers::INFINITE)? {
            NodeStatus::Solved(result) => Some(result),
            NodeStatus::Unsolved(_) => None,
        })
    }

    /// Searches until the position is solved, `phi` or `delta` reaches `threshold`, or the node
    /// count reaches `pause_at`. A solved result is a win within `limit`, or a defence that lasts
    /// at least that long.
    fn search_node(
        &mut self,
        position: &LinePosition<C>,
        limit: MoveCount,
        threshold: ProofNumbers,
    ) -> Result<NodeStatus<C>, Aborted> {
        self.limits.tick()?;

        // 1. Wins, blocks and forks.
        let fork_defence = match moves::read_threats(self.grid, position, limit) {
            ThreatStatus::Solved(result) => return Ok(NodeStatus::Solved(result)),
            ThreatStatus::Block(cell) => {
                return self.search_block(position, cell, limit, threshold);
            }
            ThreatStatus::Choice(fork_defence) => fork_defence,
        };

        // 2. Transposition table.
        let key = position.key(self.grid);
        let entry = self.state.table.probe(&key);
        let tried = match entry.and_then(|entry| Some((entry.status(limit)?, entry.tried()))) {
            Some((NodeStatus::Unsolved(numbers), tried)) if !numbers.reaches(threshold) => tried,
            Some((status, _)) => return Ok(status),
            None => C::EMPTY,
        };

        // 3. Pairing strategy. If the position has an entry, this has been tried already.
        if entry.is_none() {
            // On a large board a pairing costs far more than the one node that was counted.
            self.limits.check()?;
            let lines = position.lines(self.grid, position.side(Role::Attacker));
            if let Some(zone) = self.state.pairing.find(lines) {
                return Ok(NodeStatus::Solved(ProofResult::no_win(zone)));
            }
        }

        // 4. Search the candidate moves, and store the outcome.
        let started = self.nodes();
        let candidates = Candidates::new(self.grid, position, fork_defence, limit);
        let children = self.children(position, candidates.cells);
        let mut node = Node { position, limit, candidates, children, tried };
        let status = self.search_children(&mut node, threshold)?;
        let entry = self.state.table.entry(&key, self.limits.nodes() - started);
        match status {
            NodeStatus::Solved(result) => entry.store_result(result),
            NodeStatus::Unsolved(numbers) => entry.store_numbers(limit, numbers, node.tried),
        }
        self.state.child_lists.push(node.children);
        Ok(status)
    }

    /// The df-pn loop: searches the most promising child again and again. It stops as `search_node`
    /// says.
    fn search_children(
        &mut self,
        node: &mut Node<C>,
        threshold: ProofNumbers,
    ) -> Result<NodeStatus<C>, Aborted> {
        // Children from an earlier visit come first, with a threshold of zero. That replaces their
        // initial proof numbers by those in the table.
        let mut revisits = node.tried.iter();
        while !node.children.is_empty() {
            let revisit =
                revisits.find_map(|cell| node.children.iter().position(|child| child.cell == cell));
            let (index, threshold) = match revisit {
                Some(index) => (index, ProofNumbers::ZERO),
                None => {
                    let (numbers, best, child_threshold) = node.select_child(threshold);
                    if numbers.reaches(threshold) || self.nodes() >= self.pause_at {
                        return Ok(NodeStatus::Unsolved(numbers));
                    }
                    (best, child_threshold)
                }
            };
            let cell = node.children[index].cell;
            node.tried |= C::single(cell);
            match self.search_move(node.position, cell, node.limit, threshold)? {
                NodeStatus::Unsolved(numbers) => node.children[index].numbers = numbers,
                NodeStatus::Solved(reply) if reply.winner != node.position.role => {
                    node.candidates.refute(node.position, cell, reply);
                    node.children.retain(|child| !node.candidates.is_refuted(child.cell));
                }
                success => return Ok(success),
            }
        }
        Ok(NodeStatus::Solved(node.candidates.conclude(self.grid, node.position)))
    }

    /// A child for each of `cells`, with its initial proof numbers.
    fn children(&mut self, position: &LinePosition<C>, cells: C) -> Vec<Child> {
        let pn_init = PnInit::new(self.grid, position, cells);
        let mut moves = self.state.child_lists.pop().unwrap_or_default();
        moves.clear();
        moves.reserve_exact(self.grid.cell_count());
        for cell in cells.iter() {
            moves.push(Child { cell, numbers: pn_init.numbers(cell) });
        }
        moves
    }

    /// Searches the position after the move on `cell`. The threshold and the result are from the
    /// point of view of the player who makes that move.
    fn search_move(
        &mut self,
        position: &LinePosition<C>,
        cell: CellIndex,
        limit: MoveCount,
        threshold: ProofNumbers,
    ) -> Result<NodeStatus<C>, Aborted> {
        let mut next = self.state.positions.pop().unwrap_or_default();
        next.set_after_move(self.grid, position, cell);
        let status = self.search_node(&next, limit.after(position.role), threshold.flipped());
        self.state.positions.push(next);
        Ok(match status? {
            NodeStatus::Unsolved(numbers) => NodeStatus::Unsolved(numbers.flipped()),
            NodeStatus::Solved(result) if result.winner == position.role => {
                NodeStatus::Solved(result.by_playing(cell))
            }
            refuted => refuted,
        })
    }

    /// As `search_node`, where every move but the block on `cell` loses at once.
    fn search_block(
        &mut self,
        position: &LinePosition<C>,
        cell: CellIndex,
        limit: MoveCount,
        threshold: ProofNumbers,
    ) -> Result<NodeStatus<C>, Aborted> {
        Ok(match self.search_move(position, cell, limit, threshold)? {
            NodeStatus::Solved(reply) if reply.winner != position.role => {
                let mut result = ProofResult::line_within(reply.winner, 1, C::single(cell));
                result.include(reply);
                if result.zone != C::ALL {
                    let lines = position.lines(self.grid, &position.mover);
                    result.zone = moves::widen_zone(result.zone, lines, 2);
                }
                NodeStatus::Solved(result)
            }
            status => status,
        })
    }
}

impl<C: Bitboard> Node<'_, C> {
    /// Returns the node's proof numbers, the index of the child to search next, and that child's
    /// threshold.
    ///
    /// One move has to succeed, but all have to fail. So the node's `phi` is the least of its
    /// children's, and its `delta` is the sum of theirs.
    fn select_child(&self, threshold: ProofNumbers) -> (ProofNumbers, usize, ProofNumbers) {
        let (mut best, mut least, mut second, mut sum) = (0, f32::INFINITY, f32::INFINITY, 0.0);
        for (index, Child { numbers, .. }) in self.children.iter().enumerate() {
            sum += numbers.delta;
            if numbers.phi < least {
                (best, least, second) = (index, numbers.phi, least);
            } else if numbers.phi < second {
                second = numbers.phi;
            }
        }
        let numbers = ProofNumbers { phi: least, delta: sum.min(MAX_PROOF_NUMBER) };
        let own = self.children[best].numbers.delta;
        let child_threshold = ProofNumbers {
            phi: threshold.phi.min(second * PHI_SLACK[self.position.role as usize]),
            delta: (threshold.delta - numbers.delta + own).max(own * MIN_DELTA_GROWTH),
        };
        (numbers, best, child_threshold)
    }
}
