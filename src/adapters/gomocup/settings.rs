//! The settings that a manager sends with `INFO`, and the time manager that applies its time
//! limits.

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

/// A move takes at most `time_left / MOVES_TO_GO`.
const MOVES_TO_GO: u32 = 20;

/// A safety margin for the search's overrun and the delay in the pipes. A move with the time limit
/// `limit` is searched for `limit - MOVE_OVERHEAD - limit / 30`.
const MOVE_OVERHEAD: Duration = Duration::from_millis(15);

/// The latest value of each `INFO` key.
#[derive(Default)]
pub(super) struct Settings {
    time: TimeManager,
    rule: GomokuRule,
    memory: Option<usize>,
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
            "max_memory" => number.and_then(|bytes| self.set_memory(optional_limit(bytes))),
            "max_node" => number.map(|nodes| self.nodes = optional_limit(nodes)),
            "max_depth" => number.map(|depth| self.depth = optional_limit(depth)),
            "thread_num" => number.map(|threads| self.threads = optional_limit(threads)),
            "rule" => number.and_then(|rule| self.set_rule(rule)),
            _ => return,
        };
        match result {
            Ok(()) => self.errors.remove(&key),
            Err(error) => self.errors.insert(key, error),
        };
    }

    pub(super) fn rule(&self) -> GomokuRule {
        self.rule
    }

    pub(super) fn time_manager(&mut self) -> &mut TimeManager {
        &mut self.time
    }

    fn set_memory(&mut self, bytes: Option<usize>) -> Result<(), String> {
        if let Some(bytes @ ..MIN_MEMORY) = bytes {
            return Err(format!("max_memory {bytes} is too little: it takes {MIN_MEMORY} bytes"));
        }
        self.memory = bytes;
        Ok(())
    }

    fn set_rule(&mut self, number: i64) -> Result<(), String> {
        const SUPPORTED: &str = "only 0 (five or more), 1 (exactly five) and 4 (renju) are";
        let rule = rule_from_number(number);
        self.rule = rule.ok_or_else(|| format!("rule {number} is not supported: {SUPPORTED}"))?;
        Ok(())
    }

    /// The budget for the next move, or the error of a setting that is invalid.
    pub(super) fn budget(&self) -> Result<Budget, String> {
        if let Some(error) = self.errors.values().next() {
            return Err(error.clone());
        }
        let time = self.time.time_for_move().unwrap_or(DEFAULT_MOVE_TIME);
        let mut budget = Budget::default().with_time(time);
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes.saturating_sub(PROGRAM_MEMORY));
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

/// Decides how long to search, from the limits on one move and on the whole game.
#[derive(Default)]
pub(super) struct TimeManager {
    turn_limit: Option<Duration>,
    game_limit: Option<Duration>,
    /// The manager's latest `time_left`, less the time that we have spent since.
    time_left: Option<Duration>,
    /// Whether we have moved since the manager sent `time_left`.
    has_moved_since_update: bool,
    /// Whether `timeout_match` is 0. Then `time_left` need not be divided among future moves.
    is_game_unlimited: bool,
}

impl TimeManager {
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
            self.time_left =
                self.time_left.or(self.game_limit).map(|time_left| time_left.saturating_sub(time));
        }
    }

    /// How long to search for the next move, or `None` if the manager has set no time limit.
    pub(super) fn time_for_move(&self) -> Option<Duration> {
        let share = match self.is_game_unlimited {
            true => self.time_left.filter(|time_left| !time_left.is_zero()),
            false => self.time_left.or(self.game_limit).map(|time_left| time_left / MOVES_TO_GO),
        };
        let limit = [self.turn_limit, share].into_iter().flatten().min()?;
        Some(limit.saturating_sub(MOVE_OVERHEAD + limit / 30))
    }
}

fn duration(millis: i64) -> Duration {
    Duration::from_millis(millis.try_into().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time_for_move(
        turn_limit: Option<i64>,
        game_limit: Option<i64>,
        time_left: Option<i64>,
    ) -> Option<u128> {
        let mut time = TimeManager::default();
        if let Some(millis) = turn_limit {
            time.set_turn_limit(millis);
        }
        if let Some(millis) = game_limit {
            time.set_game_limit(millis);
        }
        if let Some(millis) = time_left {
            time.set_time_left(millis);
        }
        time.time_for_move().map(|time| time.as_millis())
    }

    #[test]
    fn each_limit_means_what_the_protocol_says() {
        assert_eq!(time_for_move(None, None, None), None);
        assert_eq!(time_for_move(Some(900), Some(0), Some(300)), Some(275));
        assert_eq!(time_for_move(Some(0), Some(60_000), None), Some(0));
        assert_eq!(time_for_move(Some(300), Some(0), Some(0)), Some(275));
        assert_eq!(time_for_move(None, None, Some(i32::MAX.into())), None);
        assert_eq!(time_for_move(Some(30_000), Some(60_000), None), Some(2885));
        assert_eq!(time_for_move(Some(30_000), Some(60_000), Some(6000)), Some(275));
        assert_eq!(time_for_move(Some(30_000), Some(60_000), Some(-5)), Some(0));
    }

    #[test]
    fn it_keeps_its_own_count_if_the_manager_does_not() {
        let mut time = TimeManager::default();
        time.set_game_limit(10_000);
        time.spend(Duration::from_secs(4));
        assert_eq!(time.time_for_move().unwrap().as_millis(), 275);
        time.new_game();
        assert_eq!(time.time_for_move().unwrap().as_millis(), 468);
    }
}
