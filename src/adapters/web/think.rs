//! A request for a move, on its way to the worker that thinks, and the decision on its way back.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::record::GameRecord;
use super::{Failure, catalogue};
use crate::adapters::players::Ai;
use crate::adapters::record::pair;
use crate::domain::{Budget, Cell, Decision, Distance, MoveRequest, MoveStrategy, Outlook};

/// The page passes it on as text, in which JavaScript cannot round the seed.
#[derive(Deserialize, Serialize)]
pub(super) struct Task {
    record: GameRecord,
    seed: u64,
    is_hint: bool,
}

impl Task {
    /// `record` holds the request's position, and the budget that the player chose.
    pub(super) fn text(record: GameRecord, request: &MoveRequest) -> serde_json::Result<String> {
        serde_json::to_string(&Self { record, seed: request.seed(), is_hint: request.is_hint() })
    }

    fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        if let Some(ms) = self.record.think_ms {
            budget = budget.with_time(Duration::from_millis(ms.into()));
        }
        if let Some(nodes) = self.record.nodes {
            budget = budget.with_nodes(nodes.into());
        }
        #[cfg(target_arch = "wasm32")]
        let budget = budget.with_clock(|| Duration::from_secs_f64(performance_now() / 1000.0));
        budget
    }
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

/// Keeps each player's strategy from move to move, as a session does.
#[derive(Default)]
pub(super) struct Thinker {
    /// By the AI's name and the player's place.
    strategies: HashMap<(&'static str, usize), Seeded>,
}

/// A strategy, and the seed that it was last given.
type Seeded = (Box<dyn MoveStrategy>, Option<u64>);

impl Thinker {
    pub(super) fn think(&mut self, task: &str) -> Result<Answer, Failure> {
        let task: Task = serde_json::from_str(task)?;
        let (game, place) = (task.record.game(), task.record.game().to_move().index());
        let ai = match task.is_hint {
            true => Ai::EXPERT,
            false => catalogue::built_in(task.record.players()[place].kind())
                .ok_or("this release does not have that opponent")?,
        };
        let (strategy, seed) =
            self.strategies.entry((ai.name(), place)).or_insert_with(|| (ai.strategy(), None));
        if seed.replace(task.seed) != Some(task.seed) {
            strategy.new_game(task.seed);
        }
        let decision = strategy.choose(game, &task.budget())?;
        Ok(Answer { cell: pair(decision.cell()), outlook: decision.outlook().map(Claim) })
    }
}

/// A [`Decision`] as JSON.
#[derive(Deserialize, Serialize)]
pub(super) struct Answer {
    cell: [i32; 2],
    outlook: Option<Claim>,
}

impl From<Answer> for Decision {
    fn from(Answer { cell: [row, col], outlook }: Answer) -> Self {
        let decision = Self::new(Cell::new(row, col));
        outlook.map_or(decision, |Claim(outlook)| decision.with_outlook(outlook))
    }
}

#[derive(Deserialize, Serialize)]
struct Claim(#[serde(with = "OutlookJson")] Outlook);

#[derive(Deserialize, Serialize)]
#[serde(remote = "Outlook")]
enum OutlookJson {
    Win(#[serde(with = "DistanceJson")] Distance),
    Draw,
    Loss(#[serde(with = "DistanceJson")] Distance),
    Estimate(u8),
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Distance")]
enum DistanceJson {
    Exactly(u32),
    AtMost(u32),
    Unknown,
}
