//! The settings that a manager sends with `INFO`, and the budget that they come to.

use std::collections::BTreeMap;
use std::time::Duration;

use super::rule_from_number;
use crate::adapters::text::quoted;
use crate::domain::{Budget, GomokuRule};

/// The time for a move if the manager sets no limit: one second, less a safety margin.
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(950);

/// The part of `max_memory` that is reserved for the program itself. The search gets the rest.
const PROGRAM_MEMORY: usize = 6 << 20;

/// The smallest `max_memory` that the engine can stay under.
const MIN_MEMORY: usize = 8_000_000;

/// Yixin-Board's number for renju. To Gomocup it means a continuous game.
const YIXIN_RENJU: i64 = 2;

/// A safety margin for the search's overrun and the delay in the pipes. A move with the time limit
/// `limit` is searched for `limit - MOVE_OVERHEAD - limit / 30`. It comes off the game's time too.
const MOVE_OVERHEAD: Duration = Duration::from_millis(15);

/// The latest value of each `INFO` key.
#[derive(Default)]
pub(super) struct Settings {
    time: TimeLimits,
    /// As it was sent, since its meaning depends on the dialect.
    rule: i64,
    is_yixin: bool,
    shows_detail: bool,
    memory: Option<usize>,
    /// `hash_size`, in bytes.
    search_memory: Option<usize>,
    nodes: Option<u64>,
    depth: Option<u32>,
    threads: Option<usize>,
    /// Errors by key. `INFO` has no reply, so an invalid value is reported at each request for a
    /// move, until its key is set again.
    errors: BTreeMap<String, String>,
}

impl Settings {
    /// Applies `INFO key value`. An unknown key is ignored.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let key = key.to_ascii_lowercase();
        let number =
            value.parse::<i64>().map_err(|_| format!("{key} {} is not a number", quoted(value)));
        let result = match key.as_str() {
            "timeout_turn" => number.map(|millis| self.time.set_turn_limit(millis)),
            "timeout_match" => number.map(|millis| self.time.set_game_limit(millis)),
            "time_left" => number.map(|millis| self.time.set_time_left(millis)),
            "time_increment" => number.map(|millis| self.time.set_increment(millis)),
            "hash_size" => {
                number.map(|kib| self.search_memory = optional_limit(kib.saturating_mul(1024)))
            }
            "show_detail" => number.map(|level| self.shows_detail = matches!(level, 2 | 3)),
            "max_memory" => number.and_then(|bytes| self.set_memory(optional_limit(bytes))),
            "max_node" => number.map(|nodes| self.nodes = optional_limit(nodes)),
            "max_depth" => number.map(|depth| self.depth = optional_limit(depth)),
            "thread_num" => number.map(|threads| self.threads = optional_limit(threads)),
            "rule" => number.map(|rule| self.rule = rule),
            _ => return,
        };
        match result {
            Ok(()) => self.errors.remove(&key),
            Err(error) => self.errors.insert(key, error),
        };
    }

    /// From now on the manager is taken to be Yixin-Board.
    pub(super) fn use_yixin_dialect(&mut self) {
        self.is_yixin = true;
    }

    pub(super) fn is_yixin(&self) -> bool {
        self.is_yixin
    }

    /// Whether the manager has asked for a report at each depth.
    pub(super) fn shows_detail(&self) -> bool {
        self.shows_detail
    }

    pub(super) fn rule(&self) -> Result<GomokuRule, String> {
        const SUPPORTED: &str = "only 0 (five or more), 1 (exactly five) and 4 (renju) are";
        match self.rule {
            YIXIN_RENJU if self.is_yixin => Ok(GomokuRule::Renju),
            number => rule_from_number(number)
                .ok_or_else(|| format!("rule {number} is not supported: {SUPPORTED}")),
        }
    }

    pub(super) fn time_limits(&mut self) -> &mut TimeLimits {
        &mut self.time
    }

    fn set_memory(&mut self, bytes: Option<usize>) -> Result<(), String> {
        if let Some(bytes @ ..MIN_MEMORY) = bytes {
            return Err(format!("max_memory {bytes} is too little: it takes {MIN_MEMORY} bytes"));
        }
        self.memory = bytes;
        Ok(())
    }

    /// The budget for the next move, or the error of a setting that is invalid.
    pub(super) fn budget(&self) -> Result<Budget, String> {
        if let Some(error) = self.errors.values().next() {
            return Err(error.clone());
        }
        let mut budget = self.time.budget();
        let memory_limits = [
            self.memory.map(|bytes| bytes.saturating_sub(PROGRAM_MEMORY)),
            self.search_memory.map(|bytes| bytes.max(MIN_MEMORY - PROGRAM_MEMORY)),
        ];
        if let Some(bytes) = memory_limits.into_iter().flatten().min() {
            budget = budget.with_memory(bytes);
        }
        if let Some(depth) = self.depth {
            budget = budget.with_depth(depth);
        }
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads);
        }
        if let Some(nodes) = self.nodes {
            budget = budget.with_nodes(nodes);
        }
        Ok(budget)
    }
}

/// Reads a limit. There is none if `number` is zero, negative, or too large for `T`.
fn optional_limit<T: TryFrom<i64>>(number: i64) -> Option<T> {
    T::try_from(number).ok().filter(|_| number > 0)
}

/// The limits on one move and on the whole game. The engine's time manager divides the game's time.
#[derive(Default)]
pub(super) struct TimeLimits {
    turn_limit: Option<Duration>,
    game_limit: Option<Duration>,
    increment: Duration,
    /// The manager's latest `time_left`, less the time that we have spent since.
    time_left: Option<Duration>,
    /// Whether we have moved since the manager sent `time_left`.
    has_moved_since_update: bool,
    /// Whether `timeout_match` is 0. Then `time_left` need not be divided among future moves.
    is_game_unlimited: bool,
}

impl TimeLimits {
    /// `timeout_turn`: 0 means move at once.
    fn set_turn_limit(&mut self, millis: i64) {
        self.turn_limit = Some(duration(millis));
    }

    /// `timeout_match`: 0 means no limit.
    fn set_game_limit(&mut self, millis: i64) {
        self.is_game_unlimited = millis == 0;
        self.game_limit = (!self.is_game_unlimited).then(|| duration(millis));
    }

    /// `time_left`: it may be negative, and the largest 32-bit number means no limit.
    fn set_time_left(&mut self, millis: i64) {
        self.time_left = (millis < i64::from(i32::MAX)).then(|| duration(millis));
        self.has_moved_since_update = false;
    }

    /// `time_increment`: what the game's time gains with each move.
    fn set_increment(&mut self, millis: i64) {
        self.increment = duration(millis);
    }

    /// Forgets the previous game's `time_left`. A value sent since our last move is meant for the
    /// new game, and is kept.
    pub(super) fn new_game(&mut self) {
        if self.has_moved_since_update {
            self.time_left = None;
        }
    }

    /// Charges a move's time to the game, in case the manager sends no new `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        self.has_moved_since_update = true;
        if !self.is_game_unlimited {
            let after_move =
                |left: Duration| left.saturating_sub(time).saturating_add(self.increment);
            self.time_left = self.game_time_left().map(after_move);
        }
    }

    /// The longest search for the next move, apart from the game's time.
    pub(super) fn turn(&self) -> Option<Duration> {
        let time_left = self.time_left.filter(|left| self.is_game_unlimited && !left.is_zero());
        let limit = [self.turn_limit, time_left].into_iter().flatten().min()?;
        Some(limit.saturating_sub(MOVE_OVERHEAD + limit / 30))
    }

    /// Whether the manager has set any limit.
    pub(super) fn has_any(&self) -> bool {
        self.turn().or(self.game_time_left()).is_some()
    }

    fn game_time_left(&self) -> Option<Duration> {
        self.time_left.or(self.game_limit).filter(|_| !self.is_game_unlimited)
    }

    fn budget(&self) -> Budget {
        let Some(left) = self.game_time_left() else {
            return Budget::default().with_time(self.turn().unwrap_or(DEFAULT_MOVE_TIME));
        };
        let capped =
            self.turn().map_or_else(Budget::default, |cap| Budget::default().with_time(cap));
        capped.with_time_left(left.saturating_sub(MOVE_OVERHEAD), self.increment)
    }
}

fn duration(millis: i64) -> Duration {
    Duration::from_millis(millis.try_into().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(lines: &str) -> Settings {
        let mut settings = Settings::default();
        for (key, value) in lines.split(", ").filter_map(|line| line.split_once(' ')) {
            settings.set(key, value);
        }
        settings
    }

    /// The budget's cap and its game clock, in milliseconds.
    fn times(settings: &Settings) -> [Option<u128>; 2] {
        let budget = settings.budget().unwrap();
        [budget.time_cap(), budget.time_left()].map(|time| time.map(|time| time.as_millis()))
    }

    #[test]
    fn each_limit_means_what_the_protocol_says() {
        for (lines, expected) in [
            ("", [Some(950), None]),
            ("time_left 2147483647", [Some(950), None]),
            ("timeout_turn 900, timeout_match 0, time_left 300", [Some(275), None]),
            ("timeout_turn 300, timeout_match 0, time_left 0", [Some(275), None]),
            ("timeout_turn 0, timeout_match 60000", [Some(0), Some(59_985)]),
            ("timeout_turn 300, timeout_match 60000, time_left 6000", [Some(275), Some(5985)]),
            ("timeout_match 60000, time_left -5", [None, Some(0)]),
        ] {
            assert_eq!(times(&set(lines)), expected, "{lines}");
        }
    }

    #[test]
    fn it_keeps_its_own_count_if_the_manager_does_not() {
        let mut settings = set("timeout_match 10015, time_increment 500");
        settings.time_limits().spend(Duration::from_secs(4));
        assert_eq!(times(&settings), [None, Some(6500)]);
        settings.time_limits().new_game();
        assert_eq!(times(&settings), [None, Some(10_000)]);
    }

    #[test]
    fn the_lower_of_the_two_limits_on_memory_holds() {
        let memory = |lines| set(lines).budget().unwrap().memory();
        assert_eq!(memory("hash_size 32768, max_memory 100000000"), 32 << 20);
        assert_eq!(memory("hash_size 32768, max_memory 16777216"), 10 << 20);
        assert_eq!(memory("hash_size 1"), MIN_MEMORY - PROGRAM_MEMORY);
    }
}
