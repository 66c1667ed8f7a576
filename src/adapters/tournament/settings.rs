//! The settings that decide a match's results, as its journal stores them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::adapters::record::pairs;
use crate::adapters::text::{counted, printable};
use crate::app::tournament::{Plan, SprtBounds};

/// What must be the same for a match to be resumed.
#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) seed: u64,
    /// Each as `NAME=KIND`.
    entrants: Vec<String>,
    openings: Vec<Vec<[i32; 2]>>,
    /// By the names that users know them by. One that is missing counts as null.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

/// A setting that has changed, with its two values in words.
#[derive(Debug)]
pub enum Difference {
    /// An entrant, by its place from 1.
    Entrant(usize, [String; 2]),
    /// Any other setting, by its name.
    Setting(String, [String; 2]),
}

impl Settings {
    pub(super) fn of(plan: &Plan) -> Self {
        let (rules, budget) = (plan.rules, &plan.budget);
        let think = budget.time_cap().or(plan.time_control.is_none().then(|| budget.time()));
        let others = [
            ("board", json!(rules.size().to_string())),
            ("win", json!(rules.win_length())),
            ("exact", json!(rules.is_exact())),
            ("gravity", json!(rules.has_gravity())),
            ("renju", json!(rules.is_renju())),
            ("clock", json!(plan.time_control.map(|control| control.to_string()))),
            ("opening-rule", json!(plan.opening_rule.map(|rule| rule.name()))),
            ("gauntlet", json!(plan.is_gauntlet)),
            ("games", json!(plan.games_per_pair)),
            ("max-moves", json!(plan.move_limit)),
            ("sprt", json!(plan.sprt.map(SprtBounds::elo).map(|[a, b]| format!("{a},{b}")))),
            ("think", json!(think.map(|time| format!("{}ms", time.as_nanos() as f64 / 1e6)))),
            ("nodes", json!(budget.nodes())),
            ("threads", json!(budget.threads())),
        ];
        let openings = plan.openings.iter().filter(|moves| !moves.is_empty());
        let entrants = plan.entrants.iter();
        Self {
            seed: plan.seed,
            entrants: entrants
                .map(|entrant| format!("{}={}", entrant.name, entrant.kind))
                .collect(),
            openings: openings.map(|moves| pairs(moves)).collect(),
            others: others.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        }
    }

    /// How `now` differs from these settings. Of the entrants, only the first that differs is given.
    pub(super) fn differences(&self, now: &Self, ignores_seed: bool) -> Vec<Difference> {
        let both = [self, now];
        let mut differences = Vec::new();
        let mut places = 0..self.entrants.len().max(now.entrants.len());
        if let Some(at) = places.find(|&at| self.entrants.get(at) != now.entrants.get(at)) {
            let entrants = both.map(|side| side.entrants.get(at).map_or("nobody", String::as_str));
            differences.push(Difference::Entrant(at + 1, entrants.map(printable)));
        }
        let mut add =
            |name: &str, values| differences.push(Difference::Setting(name.into(), values));
        if self.seed != now.seed && !ignores_seed {
            add("seed", both.map(|side| side.seed.to_string()));
        }
        if self.openings != now.openings {
            let [was, is] = both.map(|side| counted(side.openings.len(), "opening"));
            let is = if was == is { "different".into() } else { is };
            add("openings", [was, is]);
        }
        for name in now.others.keys() {
            let values = both.map(|side| side.others.get(name).unwrap_or(&Value::Null));
            if values[0] != values[1] {
                add(name, values.map(value_in_words));
            }
        }
        differences
    }
}

fn value_in_words(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => "not given".into(),
        Value::Bool(true) => "given".into(),
        Value::String(text) => printable(text),
        other => other.to_string(),
    }
}
