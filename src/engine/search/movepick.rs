//! The moves of a node, handed out most promising first.

use std::cmp::Reverse;

use super::frame::Point;
use super::params;
use super::patterns::Side::Us;
use super::position::Position;
use super::renju;
use super::threats;
use super::value::{self, INFINITE, Value};
use super::zobrist::hash64;

/// A node keeps no more moves than this, which bounds its time and memory on a crowded board.
const MAX_MOVES: usize = 256;

/// The lists of all nodes on the current path, one after another.
#[derive(Default)]
pub(crate) struct MovePicker {
    moves: Vec<ScoredMove>,
    defences: Vec<Point>,
    likely_moves: Vec<(Point, i32)>,
}

impl MovePicker {
    /// Where the next list will start.
    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    /// Pushes the legal moves of a position that has no forced block.
    pub(crate) fn generate(&mut self, position: &Position) -> Omitted {
        let (start, stance) = (self.len(), position.stance());
        self.defences.clear();
        let omitted = if let Some(plies) = threats::defences(position, &mut self.defences) {
            let scored = |point| ScoredMove::new(point, position.pattern_policy(point, stance));
            self.moves.extend(self.defences.iter().copied().map(scored));
            Omitted::Losing(-threats::win_in(position, plies))
        } else {
            for point in position.candidates() {
                self.moves.push(ScoredMove::new(point, position.pattern_policy(point, stance)));
            }
            let is_complete = position.empty_count_is(self.len() - start);
            if is_complete { Omitted::Nothing } else { Omitted::Unknown }
        };
        if position.black() == Some(Us) {
            let is_forbidden = |next: &mut ScoredMove| !renju::is_legal(position, next.point());
            self.moves.extract_if(start.., is_forbidden).for_each(drop);
        }
        if self.len() - start <= MAX_MOVES {
            return omitted;
        }
        self.moves[start..].select_nth_unstable_by(MAX_MOVES, |a, b| b.cmp(a));
        self.moves.truncate(start + MAX_MOVES);
        Omitted::Unknown
    }

    /// Has the network rate the list that begins at `start`, which is the last, and adds a `bonus`.
    /// Moves whose plain promise lags too far for that keep their lag.
    pub(crate) fn score_with_policy(
        &mut self,
        start: usize,
        position: &mut Position,
        bonus: impl Fn(Point) -> i32,
    ) {
        let list = &mut self.moves[start..];
        if list.len() < 2 || !position.has_nnue() {
            return;
        }
        let best_pattern_policy = list.iter().map(|next| next.policy()).max().unwrap_or(0);
        let mut likely_count = 0;
        for index in 0..list.len() {
            let is_likely =
                list[index].policy() >= best_pattern_policy - params::POLICY_HEAD_MAX_GAP;
            list.swap(likely_count, index);
            likely_count += usize::from(is_likely);
        }
        self.likely_moves.clear();
        self.likely_moves.extend(
            list[..likely_count]
                .iter()
                .map(|next| (next.point(), next.policy() + bonus(next.point()))),
        );
        position.apply_policy_head(&mut self.likely_moves);
        let best = self.likely_moves.iter().map(|&(_, policy)| policy).max().unwrap_or(0);
        for (next, &(point, policy)) in list.iter_mut().zip(&self.likely_moves) {
            *next = ScoredMove::new(point, policy - best + best_pattern_policy);
        }
    }

    /// As [`generate`](Self::generate) and [`score_with_policy`](Self::score_with_policy), but returns the moves, most
    /// promising first.
    pub(crate) fn sorted_moves(&mut self, position: &mut Position) -> (Vec<Point>, Omitted) {
        let start = self.len();
        let omitted = self.generate(position);
        self.score_with_policy(start, position, |_| 0);
        let mut moves = self.moves.split_off(start);
        // The key holds the seed, which so decides between moves that mirror each other.
        let tie_break = |point: Point| hash64(position.key() ^ u64::from(point.0));
        moves.sort_by_key(|next| (Reverse(next.policy()), tie_break(next.point())));
        (moves.into_iter().map(ScoredMove::point).collect(), omitted)
    }

    /// Pushes a move that needs no rating.
    pub(crate) fn push(&mut self, point: Point, policy: i32) {
        self.moves.push(ScoredMove::new(point, policy));
    }

    /// Takes the most promising move out of the list that begins at `start`, which is the last.
    #[inline]
    pub(crate) fn next(&mut self, start: usize) -> Option<ScoredMove> {
        let list = &self.moves[start..];
        let best = ScoredMove(list.iter().map(|candidate| candidate.0).max()?);
        let index = list.iter().position(|&candidate| candidate == best)?;
        Some(self.moves.swap_remove(start + index))
    }

    /// Takes out the list that begins at `start`, in no order.
    #[cfg(feature = "train")]
    pub(crate) fn drain(&mut self, start: usize) -> impl Iterator<Item = ScoredMove> {
        self.moves.drain(start..)
    }

    /// Drops the list that begins at `start`.
    pub(crate) fn truncate(&mut self, start: usize) {
        self.moves.truncate(start);
    }
}

/// A move and its promise, packed so that the more promising compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScoredMove(i32);

impl ScoredMove {
    fn new(point: Point, policy: i32) -> Self {
        Self(policy.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(point.0))
    }

    pub(crate) fn point(self) -> Point {
        Point(self.0 as u16)
    }

    pub(crate) fn policy(self) -> i32 {
        self.0 >> 16
    }
}

/// What is known of the legal moves that a list leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Omitted {
    /// There are none.
    Nothing,
    /// They ignore a threat, and have this value at best.
    Losing(Value),
    /// They merely look idle.
    Unknown,
}

impl Omitted {
    /// Whether the list is one of defences to a threat.
    pub(crate) fn is_losing(self) -> bool {
        matches!(self, Self::Losing(_))
    }

    /// The value of a node before any of its listed moves is tried.
    pub(crate) fn initial_value(self) -> Value {
        if let Self::Losing(value) = self { value } else { -INFINITE }
    }

    /// The value of a node whose listed moves came to `best`. A loss is proved only if no legal
    /// move went unrefuted.
    pub(crate) fn final_value(self, best: Value) -> Value {
        if self == Self::Unknown && value::is_loss(best) {
            value::without_proof(best)
        } else {
            best
        }
    }
}
