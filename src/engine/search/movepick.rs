//! Move generation and ordering: the moves of a node, handed out best first by policy score.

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

/// The move lists of all nodes on the current path, one after another in one stack.
///
/// A node notes [`len`](Self::len) before it pushes its moves, and passes that as `start`. Only the
/// top list may be used.
#[derive(Default)]
pub(crate) struct MovePicker {
    moves: Vec<ScoredMove>,
    /// Scratch space for `generate`.
    defences: Vec<Point>,
    /// Scratch space for `score_with_policy`.
    likely_moves: Vec<(Point, i32)>,
}

impl MovePicker {
    /// The number of moves in all lists, which is where the next list will start.
    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    /// Pushes a list of legal moves with their pattern policy: the defences if there is a threat,
    /// and otherwise the candidates. There must be no forced block.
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

    /// Adds the NNUE's policy head and a `bonus` to the scores of the likely moves from `start` on.
    ///
    /// The best score stays what it was, so the other moves keep their gap to it.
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
        // Move the likely moves to the front. There is no branch, as none could be predicted.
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

    /// Generates and scores the moves of a position, and returns them best first.
    pub(crate) fn sorted_moves(&mut self, position: &mut Position) -> (Vec<Point>, Omitted) {
        let start = self.len();
        let omitted = self.generate(position);
        self.score_with_policy(start, position, |_| 0);
        let mut moves = self.moves.split_off(start);
        // The key depends on the seed, so the seed decides between moves that mirror each other.
        let tie_break = |point: Point| hash64(position.key() ^ u64::from(point.0));
        moves.sort_by_key(|next| (Reverse(next.policy()), tie_break(next.point())));
        (moves.into_iter().map(ScoredMove::point).collect(), omitted)
    }

    /// Pushes a move with the caller's own score.
    pub(crate) fn push(&mut self, point: Point, policy: i32) {
        self.moves.push(ScoredMove::new(point, policy));
    }

    /// Removes and returns the best move of the list that begins at `start`.
    #[inline]
    pub(crate) fn next(&mut self, start: usize) -> Option<ScoredMove> {
        let list = &self.moves[start..];
        let best = ScoredMove(list.iter().map(|candidate| candidate.0).max()?);
        let index = list.iter().position(|&candidate| candidate == best)?;
        Some(self.moves.swap_remove(start + index))
    }

    /// Removes and returns the list that begins at `start`, unsorted.
    #[cfg(feature = "train")]
    pub(crate) fn drain(&mut self, start: usize) -> impl Iterator<Item = ScoredMove> {
        self.moves.drain(start..)
    }

    /// Drops the list that begins at `start`.
    pub(crate) fn truncate(&mut self, start: usize) {
        self.moves.truncate(start);
    }
}

/// A policy score in the high 16 bits and a point in the low 16, so a better move compares greater.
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
    /// They are far from the marks, or scored too low to be tried. Their value is unknown.
    Unknown,
}

impl Omitted {
    /// Whether the list holds the defences to a threat.
    pub(crate) fn is_losing(self) -> bool {
        matches!(self, Self::Losing(_))
    }

    /// The value of a node before any of its listed moves is tried.
    pub(crate) fn initial_value(self) -> Value {
        if let Self::Losing(value) = self { value } else { -INFINITE }
    }

    /// The value of a node whose best listed move is worth `best`. A loss is proved only if every
    /// legal move has been refuted.
    pub(crate) fn final_value(self, best: Value) -> Value {
        if self == Self::Unknown && value::is_loss(best) {
            value::without_proof(best)
        } else {
            best
        }
    }
}
