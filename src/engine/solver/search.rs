//! Depth-first proof-number search for one question: can the attacker win within so many moves?

use super::cells::{Cells, Index};
use super::finding::{Effort, Finding, Moves, Status};
use super::grid::Grid;
use super::moves::{self, Move};
use super::pairing;
use super::position::{Position, Role};
use super::table::Table;
use super::threats::{self, Tactics};
use crate::engine::meter::{Meter, Spent};

/// Efforts stop here, short of infinity, so that a bound can always be set above them.
const MOST_EFFORT: f32 = 1e30;

/// What outlives a search: the table, and buffers to use again.
pub(super) struct Store<C> {
    table: Table<C>,
    positions: Vec<Box<Position<C>>>,
    lists: Vec<Vec<Move>>,
}

impl<C: Cells> Store<C> {
    pub(super) fn new() -> Self {
        Self { table: Table::new(), positions: Vec::new(), lists: Vec::new() }
    }

    /// Gives the table what the deepest search on this grid leaves of `bytes`.
    pub(super) fn limit_to(&mut self, grid: &Grid<C>, bytes: usize) {
        let cells = grid.cell_count();
        let level = Position::bytes(grid) + cells * size_of::<Move>();
        self.table.limit_to(bytes.saturating_sub(cells * level));
    }
}

pub(super) struct Search<'a, C> {
    pub(super) grid: &'a Grid<C>,
    store: &'a mut Store<C>,
    meter: &'a mut Meter,
    pause_at: u64,
}

/// A position whose moves are being searched.
struct Node<'a, C> {
    position: &'a Position<C>,
    limit: Moves,
    /// The moves not refuted yet.
    moves: Vec<Move>,
    tried: C,
    /// The cells inside the zone of every refutation so far.
    unrefuted: C,
    /// What is proved once no move is left.
    refutation: Finding<C>,
}

impl<'a, C: Cells> Search<'a, C> {
    pub(super) fn new(grid: &'a Grid<C>, store: &'a mut Store<C>, meter: &'a mut Meter) -> Self {
        Self { grid, store, meter, pause_at: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Decides whether the attacker wins within `limit`, or gives up after about `nodes`. Asking
    /// again resumes the work, as far as the table has kept it.
    pub(super) fn ask(
        &mut self,
        position: &Position<C>,
        limit: Moves,
        nodes: u64,
    ) -> Result<Option<Finding<C>>, Spent> {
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
    ) -> Result<Status<C>, Spent> {
        self.meter.tick()?;
        let parry = match threats::read(self.grid, position, limit) {
            Tactics::Settled(finding) => return Ok(Status::Settled(finding)),
            Tactics::Block(cell) => return self.block(position, cell, limit, bound),
            Tactics::Parry { moves, zone } => Some((moves, zone)),
            Tactics::Quiet => None,
        };
        let key = position.key(self.grid);
        let entry = self.store.table.get(&key);
        let hint = entry.and_then(|entry| entry.best());
        let tried = match entry.and_then(|entry| Some((entry.status(limit)?, entry.tried()))) {
            Some((Status::Open(effort), tried)) if !effort.reaches(bound) => tried,
            Some((status, _)) => return Ok(status),
            None => C::NONE,
        };
        if entry.is_none()
            && position.role == Role::Attacker
            && let Some(zone) = pairing::find(position.lines(self.grid, &position.mover))
        {
            return Ok(Status::Settled(Finding::safe(zone)));
        }

        let started = self.nodes();
        let mut list =
            self.store.lists.pop().unwrap_or_else(|| Vec::with_capacity(self.grid.cell_count()));
        let allowed = parry.map_or(position.playable(), |(moves, _)| moves);
        let skipped = moves::list(self.grid, position, allowed, hint, &mut list);
        let refutation =
            Finding::line(position.role.other(), 2, parry.map_or(C::NONE, |(_, zone)| zone));
        let mut node = Node { position, limit, moves: list, tried, unrefuted: C::ALL, refutation };
        let mut status = self.explore(&mut node, bound)?;
        if let Status::Settled(finding) = &mut status
            && finding.victor != position.role
        {
            if !skipped.mirrored.is_empty() {
                finding.zone = C::ALL;
            }
            if finding.zone != C::ALL && position.monotone {
                let dominated = skipped.dominated & node.unrefuted;
                finding.zone = moves::with_dominators(
                    self.grid,
                    position,
                    finding.zone,
                    dominated,
                    allowed & !skipped.dominated,
                );
                if parry.is_some() {
                    finding.zone =
                        threats::widen(finding.zone, position.lines(self.grid, &position.mover), 3);
                }
            }
        }
        let spent = self.nodes() - started;
        let entry = self.store.table.entry(&key, spent);
        match status {
            Status::Settled(finding) => entry.settle(finding),
            Status::Open(effort) => entry.suspend(limit, effort, node.tried),
        }
        self.store.lists.push(node.moves);
        Ok(status)
    }

    /// Visits the position after a move. Efforts, given and returned, are the mover's.
    fn play(
        &mut self,
        position: &Position<C>,
        cell: Index,
        limit: Moves,
        bound: Effort,
    ) -> Result<Status<C>, Spent> {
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
    ) -> Result<Status<C>, Spent> {
        Ok(match self.play(position, cell, limit, bound)? {
            Status::Settled(reply) if reply.victor != position.role => {
                let mut finding = Finding::line(reply.victor, 1, C::only(cell));
                finding.include(reply);
                if finding.zone != C::ALL {
                    let lines = position.lines(self.grid, &position.mover);
                    finding.zone = threats::widen(finding.zone, lines, 2);
                }
                Status::Settled(finding)
            }
            status => status,
        })
    }

    /// Keeps searching the move that looks cheapest to prove, on the terms of `visit`.
    fn explore(&mut self, node: &mut Node<C>, bound: Effort) -> Result<Status<C>, Spent> {
        let mut stale = node.tried;
        loop {
            let (at, bound) = if let Some(at) = node.moves.iter().position(|m| stale.has(m.cell)) {
                stale &= !C::only(node.moves[at].cell);
                (at, Effort::NONE)
            } else {
                if node.moves.is_empty() {
                    return Ok(Status::Settled(node.refutation));
                }
                let (mut at, mut least, mut second, mut sum, mut most) =
                    (0, f32::INFINITY, f32::INFINITY, 0.0, 0.0f32);
                for (i, m) in node.moves.iter().enumerate() {
                    sum += m.effort.fail;
                    most = most.max(m.effort.fail);
                    second = second.min(m.effort.succeed.max(least));
                    if m.effort.succeed < least {
                        (at, least) = (i, m.effort.succeed);
                    }
                }
                let w = 1.0_f32.min(1.0);
                let effort =
                    Effort { succeed: least, fail: (most + w * (sum - most)).min(MOST_EFFORT) };
                if effort.reaches(bound) || self.nodes() >= self.pause_at {
                    return Ok(Status::Open(effort));
                }
                let own = node.moves[at].effort;
                (
                    at,
                    Effort {
                        succeed: bound.succeed.min(second * (1.0 + 1.0_f32)),
                        fail: (bound.fail - effort.fail + own.fail)
                            .max(own.fail * (1.0 + 0.25_f32)),
                    },
                )
            };
            let cell = node.moves[at].cell;
            node.tried |= C::only(cell);
            match self.play(node.position, cell, node.limit, bound)? {
                Status::Open(effort) => node.moves[at].effort = effort,
                Status::Settled(finding) if finding.victor == node.position.role => {
                    return Ok(Status::Settled(finding));
                }
                Status::Settled(reply) => {
                    node.refutation.include(reply);
                    if node.position.monotone {
                        node.unrefuted &= reply.zone;
                    }
                    node.unrefuted &= !C::only(cell);
                    node.moves.retain(|m| node.unrefuted.has(m.cell));
                }
            }
        }
    }
}
