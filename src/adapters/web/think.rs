//! A request for a move, on its way to the worker that thinks, and the decision on its way back.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::record::GameRecord;
use super::{Failure, catalogue};
use crate::adapters::players::Ai;
use crate::adapters::record::pair;
use crate::domain::{
    Action, Budget, Cell, Decision, Distance, MoveRequest, MoveStrategy, OpeningError, Outlook,
    SessionState, ask_strategy,
};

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

    fn budget(&self, state: &SessionState) -> Budget {
        let mut budget = Budget::default();
        // However much time is on the clock, a hint is as quick as usual.
        if self.is_hint {
            budget = Budget::default().with_time(budget.time());
        }
        if let Some(clock) = state.clock() {
            budget = budget.with_time_left(clock.left(state.actor()), clock.control().increment());
        }
        if let Some(ms) = self.record.think_ms {
            budget = budget.with_time(Duration::from_millis(ms.into()));
        }
        if let Some(nodes) = self.record.nodes {
            budget = budget.with_nodes(nodes.into());
        }
        timed(budget)
    }
}

/// Gives a budget the browser's clock, since WebAssembly has none of its own.
pub(super) fn timed(budget: Budget) -> Budget {
    #[cfg(target_arch = "wasm32")]
    let budget = budget.with_clock(|| Duration::from_secs_f64(performance_now() / 1000.0));
    budget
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
    /// By the AI's name and the place that the player had at the start.
    strategies: HashMap<(&'static str, usize), Seeded>,
}

/// A strategy, and the seed that it was last given.
type Seeded = (Box<dyn MoveStrategy>, Option<u64>);

impl Thinker {
    pub(super) fn think(&mut self, task: &str) -> Result<Answer, Failure> {
        let task: Task = serde_json::from_str(task)?;
        let state = task.record.saved.to_state();
        let place = state.actor().index();
        let ai = match task.is_hint {
            true => Ai::EXPERT,
            false => catalogue::built_in(task.record.players()[place].kind())
                .ok_or("this release does not have that opponent")?,
        };
        let (strategy, seed) = self
            .strategies
            .entry((ai.name(), task.record.across_swap(place)))
            .or_insert_with(|| (ai.strategy(), None));
        if seed.replace(task.seed) != Some(task.seed) {
            strategy.new_game(task.seed);
        }
        Ok(ask_strategy(strategy, state.game(), state.opening_step(), &task.budget(&state))?.into())
    }
}

/// A strategy's [`Action`] as JSON.
#[derive(Deserialize, Serialize)]
pub(super) enum Answer {
    Move([i32; 2], Option<Claim>),
    Choice(String),
}

impl From<Action> for Answer {
    fn from(action: Action) -> Self {
        match action {
            Action::Move(it) => Self::Move(pair(it.cell()), it.outlook().map(Claim)),
            Action::Choice(choice) => Self::Choice(choice.name().into()),
        }
    }
}

impl TryFrom<Answer> for Action {
    type Error = OpeningError;

    fn try_from(answer: Answer) -> Result<Self, OpeningError> {
        match answer {
            Answer::Move([row, col], claim) => {
                let decision = Decision::new(Cell::new(row, col));
                Ok(Self::Move(claim.map_or(decision, |Claim(it)| decision.with_outlook(it))))
            }
            Answer::Choice(name) => name.parse().map(Self::Choice),
        }
    }
}

#[derive(Deserialize, Serialize)]
pub(super) struct Claim(#[serde(with = "OutlookJson")] Outlook);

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
