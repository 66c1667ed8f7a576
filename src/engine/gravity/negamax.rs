//! A depth-first search for one question: does the mover's score reach a goal?

use super::claimeven;
use super::position::{Grid, Key, Position, Score};
use super::tt::{Entry, Table};
use crate::engine::bitboard::{Cells, Index};
use crate::engine::limits::{Aborted, SearchLimits};

/// Mirror images share an entry until one part in so many of the board is full. Later they seldom
/// meet.
const MIRRORED_PART: usize = 3;

/// A position that takes a search: the mover has a choice, and no rule gives the answer.
#[derive(Clone, Copy)]
struct Node<C> {
    position: Position<C>,
    goal: Score,
    key: Key<C>,
}

/// Where a move leads, once the forced moves after it have been made.
enum Sequel<C> {
    /// An answer for the player who moved.
    Settled(Score),
    /// With what its answer is multiplied by to give that player's.
    Open(Node<C>, Score),
}

#[derive(Clone, Copy)]
struct Move<C> {
    node: Node<C>,
    sign: Score,
    entry: Entry,
    /// `None` once the move has its answer.
    merit: Option<i32>,
}

pub(super) struct Search<'a, C, const CLASSIC: bool> {
    pub(super) grid: &'a Grid<C, CLASSIC>,
    table: &'a mut Table<C>,
    limits: &'a mut SearchLimits,
    /// The moves still to try, of each node from the root down.
    moves: Vec<Move<C>>,
    pause_at: u64,
}

impl<'a, C: Cells, const CLASSIC: bool> Search<'a, C, CLASSIC> {
    pub(super) fn new(
        grid: &'a Grid<C, CLASSIC>,
        table: &'a mut Table<C>,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { grid, table, limits, moves: Vec::new(), pause_at: 0 }
    }

    /// The most memory that a search takes beside its table.
    pub(super) fn bytes(grid: &Grid<C, CLASSIC>) -> usize {
        grid.cell_count() * grid.bottom.count() as usize * size_of::<Move<C>>()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.limits.nodes()
    }

    /// Answers, on the terms of `visit`, for the player who makes the move `at`. That must be a
    /// safe move which does not end the game. It gives up after `nodes`, and asking again resumes
    /// the work, as far as the table has kept it.
    pub(super) fn ask(
        &mut self,
        position: &Position<C>,
        at: Index,
        goal: Score,
        nodes: u64,
    ) -> Result<Option<Score>, Aborted> {
        self.limits.tick()?;
        self.pause_at = self.nodes().saturating_add(nodes);
        self.moves.clear();
        match self.resolve(position.after(self.grid, C::only(at)), goal) {
            Sequel::Settled(score) => Ok(Some(score)),
            Sequel::Open(node, sign) => match self.visit(&node) {
                Ok(score) => Ok(Some(sign * score)),
                Err(Aborted) => self.limits.check().map(|()| None),
            },
        }
    }

    /// Decides whether the mover's score reaches the node's goal. The answer is a bound:
    ///
    /// - if `answer >= goal`, then `score >= answer`;
    /// - if `answer < goal`, then `score <= answer`.
    ///
    /// The mover must have no win at once, which holds because only safe moves are ever made. It
    /// fails if the meter is spent or it is time to pause, and then records nothing unfinished.
    fn visit(&mut self, node: &Node<C>) -> Result<Score, Aborted> {
        if let Some(score) = self.table.get(node.key).answer(node.goal) {
            return Ok(score);
        }
        let (started, base) = (self.nodes(), self.moves.len());
        if started >= self.pause_at {
            return Err(Aborted);
        }
        self.limits.tick()?;
        let score = self.explore(&node.position, node.goal)?;
        self.moves.truncate(base);
        self.table.put(node.key, node.goal, score, self.nodes() - started);
        Ok(score)
    }

    /// Tries the moves until one reaches the goal. The cheap ways come first: the rules for every
    /// move, then the table for every move, and only then a search.
    #[inline]
    fn explore(&mut self, position: &Position<C>, goal: Score) -> Result<Score, Aborted> {
        let (base, mut most) = (self.moves.len(), -position.left);
        for at in position.safe_moves(self.grid).iter() {
            let next = position.after(self.grid, C::only(at));
            match self.resolve(next, goal) {
                Sequel::Settled(score) if score >= goal => return Ok(score),
                Sequel::Settled(score) => most = most.max(score),
                Sequel::Open(node, sign) => {
                    let merit = Some(merit(self.grid, position, at, &next));
                    self.moves.push(Move { node, sign, entry: Entry::UNKNOWN, merit });
                }
            }
        }
        // A loop of their own lets the look-ups wait for memory together.
        for next in &mut self.moves[base..] {
            next.entry = self.table.get(next.node.key);
        }
        for next in &mut self.moves[base..] {
            if let Some(score) = next.entry.answer(next.node.goal) {
                (most, next.merit) = (most.max(next.sign * score), None);
            }
        }
        while most < goal
            && let Some(next) = self.moves[base..].iter_mut().max_by_key(|next| next.merit)
            && next.merit.take().is_some()
        {
            let Move { node, sign, .. } = *next;
            most = most.max(sign * self.visit(&node)?);
        }
        Ok(most)
    }

    /// Takes the position after a safe move, with the goal of the player who made that. It makes
    /// any forced moves, and applies the rules that need no search.
    #[inline(always)]
    fn resolve(&self, mut position: Position<C>, goal: Score) -> Sequel<C> {
        let (grid, mut goal, mut sign) = (self.grid, 1 - goal, -1);
        loop {
            let moves = position.safe_moves(grid);
            if moves.is_empty() {
                return Sequel::Settled(sign * (1 - position.left));
            }
            let (lower, upper) = position.quiet_bounds();
            if lower >= goal || upper < goal {
                return Sequel::Settled(sign * if lower >= goal { lower } else { upper });
            }
            if moves.has_several() {
                break;
            }
            (position, goal, sign) = (position.after(grid, moves), 1 - goal, -sign);
        }
        if let Some(ceiling) = claimeven::ceiling(grid, &position, goal) {
            return Sequel::Settled(sign * ceiling);
        }
        let mut key = position.key(grid);
        if (grid.cell_count() - position.left as usize) * MIRRORED_PART < grid.cell_count() {
            key = key.min(key.map(|cells| grid.mirrored(cells)));
        }
        Sequel::Open(Node { position, goal, key }, sign)
    }
}

/// For a new threat that has to be blocked at once.
const FORCING: i32 = 180;
/// For each other new threat: in a row that falls to the mover in the end, and in any other.
const THREAT: [i32; 2] = [128, 80];
/// For building up to a threat of one's own.
const APPROACH: i32 = 30;
/// For playing just under it, which lets the opponent block it.
const SQUANDER: i32 = -70;
/// For each window that holds the cell.
const WINDOW: i32 = 4;
/// For each cell above it. Filling a column leaves fewer moves to search.
const HEADROOM: i32 = -3;

/// The higher it is, the sooner the move `at`, which leads from `position` to `next`, is tried.
#[inline]
pub(super) fn merit<C: Cells, const CLASSIC: bool>(
    grid: &Grid<C, CLASSIC>,
    position: &Position<C>,
    at: Index,
    next: &Position<C>,
) -> i32 {
    let place = grid.place(at);
    let mut merit = WINDOW * i32::from(place.windows) + HEADROOM * i32::from(place.headroom);
    let own = position.mover_threats & place.column;
    if !own.is_empty() {
        merit += if own.meets(next.playable) { SQUANDER } else { APPROACH };
    }
    let new = next.waiter_threats & !position.mover_threats;
    if !new.is_empty() {
        let rows = if position.left % 2 == 1 { grid.even_rows } else { !grid.even_rows };
        let among = |rows: C| (new & !next.playable & rows).count().cast_signed();
        merit += THREAT[0] * among(rows) + THREAT[1] * among(!rows);
        merit += FORCING * i32::from(new.meets(next.playable));
    }
    merit
}
