//! What the manager sets with `INFO`.

use std::collections::BTreeMap;
use std::time::Duration;

use super::clock::Clock;
use super::rule::Rule;
use crate::adapters::text::quoted;
use crate::domain::Budget;

/// The time for a move where the manager sets no limit: a second, less a margin.
const UNLIMITED_TURN: Duration = Duration::from_millis(950);

/// The part of `max_memory` that is kept for the program itself.
const PROGRAM_MEMORY: usize = 6 << 20;

/// The least `max_memory` that the engine can stay under.
const LEAST_MEMORY: usize = 8_000_000;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) clock: Clock,
    pub(super) rule: Rule,
    memory: Option<usize>,
    nodes: Option<u64>,
    depth: Option<u32>,
    threads: Option<usize>,
    /// The protocol gives `INFO` no reply, so each fault waits here until its key is set again.
    faults: BTreeMap<String, String>,
}

impl Settings {
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let key = key.to_ascii_lowercase();
        let number =
            value.parse::<i64>().map_err(|_| format!("{key} {} is not a number", quoted(value)));
        let result = match key.as_str() {
            "timeout_turn" => number.map(|millis| self.clock.set_turn(millis)),
            "timeout_match" => number.map(|millis| self.clock.set_game(millis)),
            "time_left" => number.map(|millis| self.clock.set_left(millis)),
            "max_memory" => number.and_then(|bytes| self.set_memory(positive(bytes))),
            "max_node" => number.map(|nodes| self.nodes = positive(nodes)),
            "max_depth" => number.map(|depth| self.depth = positive(depth)),
            "thread_num" => number.map(|threads| self.threads = positive(threads)),
            "rule" => number.and_then(|rule| self.set_rule(rule)),
            _ => return,
        };
        match result {
            Ok(()) => self.faults.remove(&key),
            Err(fault) => self.faults.insert(key, fault),
        };
    }

    fn set_memory(&mut self, bytes: Option<usize>) -> Result<(), String> {
        if let Some(bytes @ ..LEAST_MEMORY) = bytes {
            return Err(format!("max_memory {bytes} is too little: it takes {LEAST_MEMORY} bytes"));
        }
        self.memory = bytes;
        Ok(())
    }

    fn set_rule(&mut self, number: i64) -> Result<(), String> {
        const SUPPORTED: &str = "only 0 (five or more), 1 (exactly five) and 4 (renju) are";
        let rule = Rule::numbered(number);
        self.rule = rule.ok_or_else(|| format!("rule {number} is not supported: {SUPPORTED}"))?;
        Ok(())
    }

    /// The budget for the next move, or the setting that rules a move out.
    pub(super) fn budget(&self) -> Result<Budget, String> {
        if let Some(fault) = self.faults.values().next() {
            return Err(fault.clone());
        }
        let budget = Budget::default().with_time(self.clock.allowance().unwrap_or(UNLIMITED_TURN));
        let memory =
            self.memory.map_or(budget.memory(), |bytes| bytes.saturating_sub(PROGRAM_MEMORY));
        let budget = self.depth.into_iter().fold(budget.with_memory(memory), Budget::with_depth);
        let budget = self.threads.into_iter().fold(budget, Budget::with_threads);
        Ok(self.nodes.into_iter().fold(budget, Budget::with_nodes))
    }
}

/// A limit. Nought means none, and so in effect does a number too large for its type.
fn positive<T: TryFrom<i64>>(number: i64) -> Option<T> {
    T::try_from(number).ok().filter(|_| number > 0)
}
