//! What the manager sets with `INFO`.

use std::collections::BTreeMap;
use std::time::Duration;

use super::clock::Clock;
use crate::adapters::view::text::quoted;
use crate::domain::Budget;

/// The time for a move where the manager sets no limit: a second, less a margin.
const UNLIMITED_TURN: Duration = Duration::from_millis(950);

/// The part of `max_memory` that is kept for the program itself.
const PROGRAM_MEMORY: usize = 6 << 20;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) clock: Clock,
    pub(super) exact: bool,
    memory: Option<usize>,
    nodes: Option<u64>,
    /// The protocol gives `INFO` no reply, so each fault waits here until its key is set again.
    faults: BTreeMap<String, String>,
}

impl Settings {
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let key = key.to_ascii_lowercase();
        let number =
            value.parse::<i64>().map_err(|_| format!("{key} {} is not a number", quoted(value)));
        let positive = |number: i64| u64::try_from(number).ok().filter(|&number| number > 0);
        let result = match key.as_str() {
            "timeout_turn" => number.map(|millis| self.clock.set_turn(millis)),
            "timeout_match" => number.map(|millis| self.clock.set_game(millis)),
            "time_left" => number.map(|millis| self.clock.set_left(millis)),
            "max_memory" => number.map(|bytes| self.memory = positive(bytes).and_then(|n| n.try_into().ok())),
            "max_node" => number.map(|nodes| self.nodes = positive(nodes)),
            "rule" => number.and_then(|rule| {
                self.exact = rule == 1;
                matches!(rule, 0 | 1).then_some(()).ok_or_else(|| {
                    format!("rule {rule} is not supported: only 0 (five or more) and 1 (exactly five) are")
                })
            }),
            _ => return,
        };
        match result {
            Ok(()) => self.faults.remove(&key),
            Err(fault) => self.faults.insert(key, fault),
        };
    }

    /// The budget for the next move, or the setting that rules a move out.
    pub(super) fn budget(&self) -> Result<Budget, String> {
        if let Some(fault) = self.faults.values().next() {
            return Err(fault.clone());
        }
        let budget = Budget::default().with_time(self.clock.allowance().unwrap_or(UNLIMITED_TURN));
        let memory =
            self.memory.map_or(budget.memory(), |bytes| bytes.saturating_sub(PROGRAM_MEMORY));
        Ok(self.nodes.into_iter().fold(budget.with_memory(memory), Budget::with_nodes))
    }
}
