//! The best lines of one position. The page asks again and again, each time for longer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{MEMORY, spoken};
use crate::adapters::record::pairs;
use crate::adapters::view::tactics::{reason, what_it_does};
use crate::adapters::view::wording::value_name;
use crate::adapters::web::Failure;
use crate::adapters::web::record::GameRecord;
use crate::adapters::web::think::timed;
use crate::app::analyse::expected_score;
use crate::domain::{Budget, Distance, Outlook};
use crate::engine::{Analysis, Variation};

const USUAL_LINES: usize = 3;
/// Where no more moves than this are legal, each gets its value.
const MAX_LINES: usize = 12;

/// What a move is worth to the player who makes it.
#[derive(Deserialize, Serialize)]
pub(super) struct Valuation {
    /// `win`, `draw` or `loss` for a proof, and otherwise `estimate`.
    kind: String,
    /// Short enough for a cell: `W3`, `=`, `L≤5` or `62%`. A distance counts the winner's moves.
    label: String,
    /// The expected score in percent.
    score: u8,
}

impl Valuation {
    pub(super) fn of(outlook: Outlook) -> Self {
        let moves = |distance| match distance {
            Distance::Exactly(plies) => plies.div_ceil(2).to_string(),
            Distance::AtMost(plies) => format!("≤{}", plies.div_ceil(2)),
            Distance::Unknown => String::new(),
        };
        let proved = value_name(Some(outlook));
        let (kind, label) = match outlook {
            Outlook::Win(distance) => (proved, format!("W{}", moves(distance))),
            Outlook::Draw => (proved, "=".into()),
            Outlook::Loss(distance) => (proved, format!("L{}", moves(distance))),
            Outlook::Estimate(percent) => ("estimate", format!("{percent}%")),
        };
        Self { kind: kind.into(), label, score: expected_score(outlook) }
    }
}

pub(super) fn search(
    engine: &mut Analysis,
    position: &GameRecord,
    ms: u32,
) -> Result<Value, Failure> {
    let (mut game, state) = (position.game().clone(), spoken(position)?);
    let has_few_moves = game.legal_moves().nth(MAX_LINES).is_none();
    let depth = Arc::new(AtomicU32::new(0));
    let deepest = Arc::clone(&depth);
    let budget = timed(Budget::default())
        .with_time(Duration::from_millis(ms.into()))
        .with_memory(MEMORY)
        .with_observer(move |progress| _ = deepest.fetch_max(progress.depth(), Ordering::Relaxed));
    let variations =
        engine.analyse(&game, if has_few_moves { MAX_LINES } else { USUAL_LINES }, &budget)?;
    let line = |variation: &Variation| {
        let (cell, outlook) = (variation.decision().cell(), variation.decision().outlook()?);
        let words = reason(what_it_does(&mut game, cell, &state).as_deref(), outlook);
        let moves = pairs(variation.moves());
        Some(json!({ "moves": moves, "value": Valuation::of(outlook), "words": words }))
    };
    let lines: Vec<_> = variations.iter().filter_map(line).collect();
    Ok(json!({ "lines": lines, "depth": depth.load(Ordering::Relaxed) }))
}
