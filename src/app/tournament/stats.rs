//! What is measured about an entrant, apart from its score: its forfeits, its times and its output.

use std::time::Duration;

use crate::domain::{Ending, ForfeitCause, SessionState};

/// Why a game was forfeited, in the groups that a report counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ForfeitKind {
    /// It could not be started before the first game.
    NeverRan,
    /// It exited or panicked.
    Crash,
    /// It did not answer in time, or its clock ran out.
    Timeout,
    /// It named a move that the rules do not allow.
    IllegalMove,
    /// Its answer was not a move.
    BadReply,
    /// It had failed so often that it was no longer started.
    Dropped,
    /// Any other failure.
    Other,
}

impl ForfeitKind {
    /// The kind of forfeit that ended a game that was played, if one did.
    pub(super) fn of(state: &SessionState) -> Option<Self> {
        if let Some(Ending::Timeout(_)) = state.game().ending() {
            return Some(Self::Timeout);
        }
        Some(match state.forfeit_cause()? {
            ForfeitCause::Crash => Self::Crash,
            ForfeitCause::Timeout => Self::Timeout,
            ForfeitCause::IllegalMove(_) => Self::IllegalMove,
            ForfeitCause::BadReply => Self::BadReply,
            ForfeitCause::Other => Self::Other,
        })
    }
}

/// An entrant's forfeits of one kind.
#[derive(Clone, Debug)]
pub(crate) struct ForfeitGroup {
    pub(crate) kind: ForfeitKind,
    pub(crate) count: u64,
    /// The number of the first such game.
    pub(crate) first_game: u64,
    pub(crate) first_reason: String,
}

/// An amount of printed text.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutputSize {
    /// The number of lines.
    pub lines: u64,
    /// Their total length.
    pub bytes: u64,
}

/// How long some moves took.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveTimes {
    pub(crate) count: u64,
    pub(crate) total: Duration,
    pub(crate) longest: Duration,
}

impl MoveTimes {
    pub(super) fn record(&mut self, time: Duration) {
        self.merge(Self { count: 1, total: time, longest: time });
    }

    fn merge(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.total = self.total.saturating_add(other.total);
        self.longest = self.longest.max(other.longest);
    }
}

/// The measurements of one entrant.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerStats {
    /// In the order of their first games.
    forfeits: Vec<ForfeitGroup>,
    output: OutputSize,
    times: MoveTimes,
}

impl PlayerStats {
    pub(super) fn forfeit_groups(&self) -> &[ForfeitGroup] {
        &self.forfeits
    }

    /// How much it printed to standard error.
    pub(crate) fn output(&self) -> OutputSize {
        self.output
    }

    pub(crate) fn timed_moves(&self) -> u64 {
        self.times.count
    }

    /// The mean and the longest time for a move, if any move was timed.
    pub(crate) fn move_times(&self) -> Option<[Duration; 2]> {
        let MoveTimes { count, total, longest } = self.times;
        (count > 0).then(|| [total.div_f64(count as f64), longest])
    }

    pub(super) fn record_moves(&mut self, times: MoveTimes, output: OutputSize) {
        self.times.merge(times);
        self.output.lines = self.output.lines.saturating_add(output.lines);
        self.output.bytes = self.output.bytes.saturating_add(output.bytes);
    }

    #[cold]
    pub(super) fn record_forfeit(&mut self, game_number: u64, kind: ForfeitKind, reason: &str) {
        let first_reason = reason.to_owned();
        self.add_forfeits(ForfeitGroup { kind, count: 1, first_game: game_number, first_reason });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.record_moves(other.times, other.output);
        other.forfeits.into_iter().for_each(|group| self.add_forfeits(group));
    }

    /// Keeps the reason of the lowest game number, in whatever order the games finish.
    fn add_forfeits(&mut self, new: ForfeitGroup) {
        match self.forfeits.iter_mut().find(|group| group.kind == new.kind) {
            Some(old) if old.first_game < new.first_game => old.count += new.count,
            Some(old) => *old = ForfeitGroup { count: old.count + new.count, ..new },
            None => self.forfeits.push(new),
        }
        self.forfeits.sort_by_key(|group| group.first_game);
    }
}
