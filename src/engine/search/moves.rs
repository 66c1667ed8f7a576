//! The moves of a node, handed out most promising first.

use std::cmp::Reverse;

use super::frame::Point;
use super::key::mix;
use super::position::Position;
use super::tuning;
use super::value::{self, INFINITE, Value};
use super::weights::Role;

/// A node keeps no more moves than this, which bounds its time and memory on a crowded board.
const MAX_MOVES: usize = 256;

/// A move and its promise, packed so that the more promising compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move(i32);

impl Move {
    fn new(point: Point, promise: i32) -> Self {
        Self(promise.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(point.0))
    }

    pub(super) fn point(self) -> Point {
        Point(self.0 as u16)
    }

    pub(super) fn promise(self) -> i32 {
        self.0 >> 16
    }
}

/// What is known of the legal moves that a list leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Omitted {
    /// There are none.
    Nothing,
    /// They ignore a threat, and have this value at best.
    Losing(Value),
    /// They merely look idle.
    Unknown,
}

impl Omitted {
    /// Whether the list is one of defences to a threat.
    pub(super) fn is_losing(self) -> bool {
        matches!(self, Self::Losing(_))
    }

    /// The value of a node before any of its listed moves is tried.
    pub(super) fn floor(self) -> Value {
        if let Self::Losing(value) = self { value } else { -INFINITE }
    }

    /// The value of a node whose listed moves came to `best`. A loss is proved only if no legal
    /// move went unrefuted.
    pub(super) fn settle(self, best: Value) -> Value {
        if self == Self::Unknown && value::is_loss(best) { value::presumed(best) } else { best }
    }
}

/// The lists of all nodes on the current path, one after another.
#[derive(Default)]
pub(super) struct MoveStack {
    moves: Vec<Move>,
    points: Vec<Point>,
    rated: Vec<(Point, i32)>,
}

impl MoveStack {
    /// Where the next list will start.
    pub(super) fn top(&self) -> usize {
        self.moves.len()
    }

    /// Pushes the legal moves of a position that has no forced block.
    pub(super) fn generate(&mut self, position: &Position) -> Omitted {
        let (start, stance) = (self.top(), position.stance());
        self.points.clear();
        let omitted = if let Some(plies) = position.defences(&mut self.points) {
            let rated = |point| Move::new(point, position.promise(point, stance));
            self.moves.extend(self.points.iter().copied().map(rated));
            Omitted::Losing(-position.win_in(plies))
        } else {
            for point in position.candidates() {
                self.moves.push(Move::new(point, position.promise(point, stance)));
            }
            let all = position.has_empty_cells(self.top() - start);
            if all { Omitted::Nothing } else { Omitted::Unknown }
        };
        if position.black() == Some(Role::Mover) {
            self.moves.extract_if(start.., |next| !position.is_legal(next.point())).for_each(drop);
        }
        if self.top() - start <= MAX_MOVES {
            return omitted;
        }
        self.moves[start..].select_nth_unstable_by(MAX_MOVES, |a, b| b.cmp(a));
        self.moves.truncate(start + MAX_MOVES);
        Omitted::Unknown
    }

    /// Has the network rate the list that begins at `start`, which is the last, and adds a `bonus`.
    /// Moves whose plain promise lags too far for that keep their lag.
    pub(super) fn refine(
        &mut self,
        start: usize,
        position: &mut Position,
        bonus: impl Fn(Point) -> i32,
    ) {
        let list = &mut self.moves[start..];
        if list.len() < 2 || !position.is_judged() {
            return;
        }
        let plain = list.iter().map(|next| next.promise()).max().unwrap_or(0);
        let mut likely = 0;
        for index in 0..list.len() {
            let is_likely = list[index].promise() >= plain - tuning::RATED_LAG;
            list.swap(likely, index);
            likely += usize::from(is_likely);
        }
        self.rated.clear();
        self.rated.extend(
            list[..likely].iter().map(|next| (next.point(), next.promise() + bonus(next.point()))),
        );
        position.correct(&mut self.rated);
        let best = self.rated.iter().map(|&(_, promise)| promise).max().unwrap_or(0);
        for (next, &(point, promise)) in list.iter_mut().zip(&self.rated) {
            *next = Move::new(point, promise - best + plain);
        }
    }

    /// As [`generate`](Self::generate) and [`refine`](Self::refine), but returns the moves, most
    /// promising first.
    pub(super) fn ranked(&mut self, position: &mut Position) -> (Vec<Move>, Omitted) {
        let start = self.top();
        let omitted = self.generate(position);
        self.refine(start, position, |_| 0);
        let mut moves = self.moves.split_off(start);
        // The key holds the seed, which so decides between moves that mirror each other.
        let lot = |point: Point| mix(position.key() ^ u64::from(point.0));
        moves.sort_by_key(|next| (Reverse(next.promise()), lot(next.point())));
        (moves, omitted)
    }

    /// Pushes a move that needs no rating.
    pub(super) fn push(&mut self, point: Point, promise: i32) {
        self.moves.push(Move::new(point, promise));
    }

    /// Takes the most promising move out of the list that begins at `start`, which is the last.
    #[inline]
    pub(super) fn pop_best(&mut self, start: usize) -> Option<Move> {
        let list = &self.moves[start..];
        let best = Move(list.iter().map(|candidate| candidate.0).max()?);
        let index = list.iter().position(|&candidate| candidate == best)?;
        Some(self.moves.swap_remove(start + index))
    }

    /// Takes out the list that begins at `start`, in no order.
    pub(super) fn drain(&mut self, start: usize) -> impl Iterator<Item = Move> {
        self.moves.drain(start..)
    }

    /// Drops the list that begins at `start`.
    pub(super) fn discard(&mut self, start: usize) {
        self.moves.truncate(start);
    }
}
