//! Depth-first proof-number search for one question: can the attacker win within so many moves?

use super::moves::{self, Candidates, Tactics};
use super::pairing::Pairer;
use super::pn_init::Outlook;
use super::position::{Grid, Position, Role};
use super::proof::{Effort, Finding, Moves, Status};
use super::tt::Table;
use crate::engine::bitboard::{Cells, Index};
use crate::engine::limits::{Aborted, SearchLimits};

/// Efforts stop here, short of infinity, so that a bound can always be set above them.
const MOST_EFFORT: f32 = 1e30;
/// The attacker, and the defender, stay with a move until it looks so many times dearer than the
/// next best. Changing at once would spend the time on going up and down the tree.
const PATIENCE: [f32; 2] = [3.7, 1.5];
/// A move is searched until its effort to fail has grown by this factor at least.
const LEAST_GROWTH: f32 = 1.2;

#[derive(Clone, Copy)]
struct Move {
    cell: Index,
    /// For the player who makes the move.
    effort: Effort,
}

/// What outlives a search: the table, and buffers to use again.
pub(super) struct Store<C: Cells> {
    table: Table<C>,
    pairer: Pairer<C>,
    positions: Vec<Position<C>>,
    lists: Vec<Vec<Move>>,
}

impl<C: Cells> Store<C> {
    pub(super) fn new() -> Self {
        Self { table: Table::new(), pairer: Pairer::new(), positions: vec![], lists: vec![] }
    }

    /// Gives the table what the deepest search on this grid leaves of `bytes`.
    pub(super) fn limit_to(&mut self, grid: &Grid<C>, bytes: usize) {
        let cells = grid.cell_count();
        let level = Position::bytes(grid) + cells * size_of::<Move>();
        let buffers = cells * level + Pairer::<C>::bytes(grid.windows.len());
        self.table.limit_to(bytes.saturating_sub(buffers));
    }
}

pub(super) struct Search<'a, C: Cells> {
    pub(super) grid: &'a Grid<C>,
    store: &'a mut Store<C>,
    limits: &'a mut SearchLimits,
    pause_at: u64,
}

/// A position whose moves are being searched.
struct Node<'a, C> {
    position: &'a Position<C>,
    limit: Moves,
    candidates: Candidates<C>,
    /// The candidates not refuted yet.
    moves: Vec<Move>,
    /// The moves visited, now or on an earlier visit.
    tried: C,
}

impl<'a, C: Cells> Search<'a, C> {
    pub(super) fn new(
        grid: &'a Grid<C>,
        store: &'a mut Store<C>,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { grid, store, limits, pause_at: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.limits.nodes()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.limits.check().is_err()
    }

    /// Decides whether the attacker wins within `limit`, or gives up after about `nodes`. Asking
    /// again resumes the work, as far as the table has kept it.
    pub(super) fn ask(
        &mut self,
        position: &Position<C>,
        limit: Moves,
        nodes: u64,
    ) -> Result<Option<Finding<C>>, Aborted> {
        self.pause_at = self.nodes().saturating_add(nodes);
        Ok(match self.visit(position, limit, Effort::ENDLESS)? {
            Status::Settled(finding) => Some(finding),
            Status::Open(_) => None,
        })
    }

    /// Searches until the position is settled, either effort reaches `bound`, or it is time to
    /// pause. A finding is a win within `limit`, or a defence for at least that long.
    fn visit(
        &mut self,
        position: &Position<C>,
        limit: Moves,
        bound: Effort,
    ) -> Result<Status<C>, Aborted> {
        self.limits.tick()?;
        let parry = match moves::read(self.grid, position, limit) {
            Tactics::Settled(finding) => return Ok(Status::Settled(finding)),
            Tactics::Block(cell) => return self.block(position, cell, limit, bound),
            Tactics::Choice(parry) => parry,
        };
        let key = position.key(self.grid);
        let entry = self.store.table.get(&key);
        let tried = match entry.and_then(|entry| Some((entry.status(limit)?, entry.tried()))) {
            Some((Status::Open(effort), tried)) if !effort.reaches(bound) => tried,
            Some((status, _)) => return Ok(status),
            None => C::NONE,
        };
        // A position with an entry has been through this already.
        if entry.is_none() {
            // On a large board this is far dearer than the node that the meter counted.
            self.limits.check()?;
            let lines = position.lines(self.grid, position.side(Role::Attacker));
            if let Some(zone) = self.store.pairer.find(lines) {
                return Ok(Status::Settled(Finding::safe(zone)));
            }
        }

        let started = self.nodes();
        let candidates = Candidates::new(self.grid, position, parry, limit);
        let moves = self.list(position, candidates.cells);
        let mut node = Node { position, limit, candidates, moves, tried };
        let status = self.explore(&mut node, bound)?;
        let entry = self.store.table.entry(&key, self.limits.nodes() - started);
        match status {
            Status::Settled(finding) => entry.settle(finding),
            Status::Open(effort) => entry.suspend(limit, effort, node.tried),
        }
        self.store.lists.push(node.moves);
        Ok(status)
    }

    /// Keeps searching the move that looks cheapest to prove, on the terms of `visit`.
    fn explore(&mut self, node: &mut Node<C>, bound: Effort) -> Result<Status<C>, Aborted> {
        // The table knows more about these than the first guesses do.
        let mut recalled = node.tried.iter();
        while !node.moves.is_empty() {
            let recall = recalled.find_map(|cell| node.moves.iter().position(|m| m.cell == cell));
            let (at, bound) = match recall {
                Some(at) => (at, Effort::NONE),
                None => {
                    let (effort, at, narrowed) = node.plan(bound);
                    if effort.reaches(bound) || self.nodes() >= self.pause_at {
                        return Ok(Status::Open(effort));
                    }
                    (at, narrowed)
                }
            };
            let cell = node.moves[at].cell;
            node.tried |= C::only(cell);
            match self.play(node.position, cell, node.limit, bound)? {
                Status::Open(effort) => node.moves[at].effort = effort,
                Status::Settled(answer) if answer.victor != node.position.role => {
                    node.candidates.refute(node.position, cell, answer);
                    node.moves.retain(|m| !node.candidates.is_refuted(m.cell));
                }
                success => return Ok(success),
            }
        }
        Ok(Status::Settled(node.candidates.conclude(self.grid, node.position)))
    }

    fn list(&mut self, position: &Position<C>, cells: C) -> Vec<Move> {
        let outlook = Outlook::new(self.grid, position, cells);
        let mut moves = self.store.lists.pop().unwrap_or_default();
        moves.clear();
        moves.reserve_exact(self.grid.cell_count());
        cells.iter().for_each(|cell| moves.push(Move { cell, effort: outlook.effort(cell) }));
        moves
    }

    /// Visits the position after a move. Efforts, given and returned, are the mover's.
    fn play(
        &mut self,
        position: &Position<C>,
        cell: Index,
        limit: Moves,
        bound: Effort,
    ) -> Result<Status<C>, Aborted> {
        let mut next = self.store.positions.pop().unwrap_or_default();
        next.follow(self.grid, position, cell);
        let status = self.visit(&next, limit.after(position.role), bound.flipped());
        self.store.positions.push(next);
        Ok(match status? {
            Status::Open(effort) => Status::Open(effort.flipped()),
            Status::Settled(finding) if finding.victor == position.role => {
                Status::Settled(finding.by_playing(cell))
            }
            refuted => refuted,
        })
    }

    /// As `visit`, where only one move does not lose at once.
    fn block(
        &mut self,
        position: &Position<C>,
        cell: Index,
        limit: Moves,
        bound: Effort,
    ) -> Result<Status<C>, Aborted> {
        Ok(match self.play(position, cell, limit, bound)? {
            Status::Settled(reply) if reply.victor != position.role => {
                let mut finding = Finding::line(reply.victor, 1, C::only(cell));
                finding.include(reply);
                if finding.zone != C::ALL {
                    let lines = position.lines(self.grid, &position.mover);
                    finding.zone = moves::widen(finding.zone, lines, 2);
                }
                Status::Settled(finding)
            }
            status => status,
        })
    }
}

impl<C: Cells> Node<'_, C> {
    /// The position's own effort, the place of the move to search next, and that move's share of
    /// `bound`. One move has to succeed, but all have to fail.
    fn plan(&self, bound: Effort) -> (Effort, usize, Effort) {
        let (mut at, mut least, mut second, mut sum) = (0, f32::INFINITY, f32::INFINITY, 0.0);
        for (place, Move { effort, .. }) in self.moves.iter().enumerate() {
            sum += effort.fail;
            if effort.succeed < least {
                (at, least, second) = (place, effort.succeed, least);
            } else if effort.succeed < second {
                second = effort.succeed;
            }
        }
        let effort = Effort { succeed: least, fail: sum.min(MOST_EFFORT) };
        let own = self.moves[at].effort.fail;
        let narrowed = Effort {
            succeed: bound.succeed.min(second * PATIENCE[self.position.role as usize]),
            fail: (bound.fail - effort.fail + own).max(own * LEAST_GROWTH),
        };
        (effort, at, narrowed)
    }
}
