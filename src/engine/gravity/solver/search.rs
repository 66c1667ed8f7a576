//! A depth-first search for one question: does the mover's score reach a goal?

use super::follow;
use super::grid::Grid;
use super::order::Judge;
use super::position::{Key, Position, Score};
use super::table::{Entry, Table};
use crate::engine::cells::{Cells, Index};
use crate::engine::meter::{Meter, Spent};

/// Mirror images share an entry until one part in so many of the board is full. Later they seldom
/// meet.
const MIRRORED_PART: usize = 3;

/// A position that takes a search: the mover has a choice, and no rule gives the answer.
#[derive(Clone, Copy)]
struct Node<C> {
    position: Position<C>,
    goal: Score,
    key: Key<C>,
    /// Whether `key` is that of the mirror image.
    mirrored: bool,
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
    at: Index,
    node: Node<C>,
    sign: Score,
    entry: Entry,
    merit: i32,
}

pub(super) struct Search<'a, C, const CLASSIC: bool> {
    pub(super) grid: &'a Grid<C, CLASSIC>,
    table: &'a mut Table<C>,
    meter: &'a mut Meter,
    /// The moves still to try, of each node from the root down.
    moves: Vec<Move<C>>,
    pause_at: u64,
}

impl<'a, C: Cells, const CLASSIC: bool> Search<'a, C, CLASSIC> {
    pub(super) fn new(
        grid: &'a Grid<C, CLASSIC>,
        table: &'a mut Table<C>,
        meter: &'a mut Meter,
    ) -> Self {
        Self { grid, table, meter, moves: Vec::new(), pause_at: 0 }
    }

    /// The most memory that a search takes beside its table.
    pub(super) fn bytes(grid: &Grid<C, CLASSIC>) -> usize {
        grid.cell_count() * grid.bottom.count() as usize * size_of::<Move<C>>()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.meter.nodes()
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
    ) -> Result<Option<Score>, Spent> {
        self.meter.tick()?;
        self.pause_at = self.nodes().saturating_add(nodes);
        self.moves.clear();
        match self.play(position, at, goal) {
            Sequel::Settled(score) => Ok(Some(score)),
            Sequel::Open(node, sign) => match self.visit(&node) {
                Ok(score) => Ok(Some(sign * score)),
                Err(Spent) => self.meter.check().map(|()| None),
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
    fn visit(&mut self, node: &Node<C>) -> Result<Score, Spent> {
        let entry = self.table.get(node.key);
        if let Some(score) = entry.answer(node.goal) {
            return Ok(score);
        }
        let (started, base) = (self.nodes(), self.moves.len());
        if started >= self.pause_at {
            return Err(Spent);
        }
        self.meter.tick()?;
        let oriented = |at| if node.mirrored { self.grid.opposite(at) } else { at };
        let (score, best) = self.explore(node, entry.best().map(oriented))?;
        self.moves.truncate(base);
        self.table.put(node.key, score, best.map(oriented), self.nodes() - started);
        Ok(score)
    }

    /// The answer, with the move that reaches the goal if one does. The cheap ways come first: the
    /// rules for every move, then the table for every move, and only then a search.
    #[inline]
    fn explore(
        &mut self,
        node: &Node<C>,
        favourite: Option<Index>,
    ) -> Result<(Score, Option<Index>), Spent> {
        let (position, goal, base) = (&node.position, node.goal, self.moves.len());
        let mut most = -position.left;
        for at in position.safe_moves(self.grid).iter() {
            match self.play(position, at, goal) {
                Sequel::Settled(score) if score >= goal => return Ok((score, Some(at))),
                Sequel::Settled(score) => most = most.max(score),
                Sequel::Open(node, sign) => {
                    self.moves.push(Move { at, node, sign, entry: Entry::UNKNOWN, merit: 0 });
                }
            }
        }
        for next in &mut self.moves[base..] {
            next.entry = self.table.get(next.node.key);
        }
        let mut open = C::NONE;
        for next in &self.moves[base..] {
            match next.entry.answer(next.node.goal).map(|score| next.sign * score) {
                Some(score) if score >= goal => return Ok((score, Some(next.at))),
                Some(score) => most = most.max(score),
                None => open |= C::only(next.at),
            }
        }
        if open.has_several() {
            let judge = Judge::new(self.grid, position);
            for next in self.moves[base..].iter_mut().filter(|next| open.has(next.at)) {
                next.merit =
                    if favourite == Some(next.at) { i32::MAX } else { judge.merit(next.at) };
            }
        }
        while let Some(&next) =
            self.moves[base..].iter().filter(|next| open.has(next.at)).max_by_key(|next| next.merit)
        {
            let score = next.sign * self.visit(&next.node)?;
            if score >= goal {
                return Ok((score, Some(next.at)));
            }
            most = most.max(score);
            open &= !C::only(next.at);
        }
        Ok((most, None))
    }

    /// Makes a safe move and the forced moves after it, and applies the rules that need no search.
    #[inline]
    fn play(&self, position: &Position<C>, at: Index, goal: Score) -> Sequel<C> {
        let grid = self.grid;
        let (mut position, mut goal, mut sign) = (position.after(grid, C::only(at)), 1 - goal, -1);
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
        if let Some(ceiling) = follow::ceiling(grid, &position, goal) {
            return Sequel::Settled(sign * ceiling);
        }
        let key = position.key(grid);
        let early =
            (grid.cell_count() - position.left as usize) * MIRRORED_PART < grid.cell_count();
        let least = if early { key.min(key.map(|cells| grid.mirrored(cells))) } else { key };
        Sequel::Open(Node { position, goal, key: least, mirrored: least != key }, sign)
    }
}
