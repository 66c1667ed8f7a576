//! The results of `analyse`, `solve` and `review`, each as one JSON object. `docs/analysis.md`
//! documents the keys, and other programs rely on them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::commentary::{comment, mark_symbol};
use crate::adapters::json::names_by_symbol;
use crate::adapters::record::{pair, pairs};
use crate::adapters::view::wording::value_name;
use crate::app::analyse::{Solution, expected_score, max_plies};
use crate::app::review::{Review, ReviewedMove, ScoredLine, TurningPointKind};
use crate::domain::{Decision, Distance, Outlook, SessionState};
use crate::engine::Variation;

/// The best moves of a position, with their lines.
pub fn analysis_json(variations: &[Variation]) -> serde_json::Result<String> {
    let lines = variations.iter().map(VariationJson::new).collect();
    serde_json::to_string(&AnalysisJson { lines })
}

/// A position's proved value, and the value of each move if those were solved.
pub fn solution_json(solution: &Solution) -> serde_json::Result<String> {
    let solved_move = |decision: &Decision| SolvedMoveJson {
        cell: pair(decision.cell()),
        value: ValueJson::new(decision.outlook()),
    };
    serde_json::to_string(&SolutionJson {
        value: ValueJson::new(solution.best.and_then(Decision::outlook)),
        best: solution.best.map(|best| pair(best.cell())),
        moves: solution.moves.as_ref().map(|moves| moves.iter().map(solved_move).collect()),
    })
}

/// The review of the game in `state`.
pub fn review_json(review: &Review, state: &SessionState) -> serde_json::Result<String> {
    let moves = review.moves().iter().map(|reviewed| ReviewedMoveJson::new(reviewed, state));
    let losing_move =
        review.turning_point().filter(|point| point.kind != TurningPointKind::LargestSwing);
    let lost_at = losing_move.map(|point| point.index + 1);
    serde_json::to_string(&ReviewJson {
        moves: moves.collect(),
        lost_at,
        names: names_by_symbol(state),
    })
}

#[derive(Serialize)]
struct AnalysisJson {
    lines: Vec<VariationJson>,
}

#[derive(Serialize)]
struct VariationJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    value: &'static str,
    /// An upper bound on the distance to the end of the game.
    plies: Option<u32>,
    score: Option<f64>,
    line: Vec<[i32; 2]>,
}

impl VariationJson {
    fn new(variation: &Variation) -> Self {
        let outlook = variation.decision().outlook();
        Self {
            cell: pair(variation.decision().cell()),
            value: value_name(outlook),
            plies: outlook.and_then(max_plies),
            score: outlook.map(score_fraction),
            line: pairs(variation.moves()),
        }
    }
}

#[derive(Serialize)]
struct SolutionJson {
    #[serde(flatten)]
    value: ValueJson,
    best: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<SolvedMoveJson>>,
}

#[derive(Serialize)]
struct SolvedMoveJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
struct ValueJson {
    value: &'static str,
    /// The exact distance to the end of the game. It is null if only a bound was proved.
    plies: Option<u32>,
}

impl ValueJson {
    fn new(outlook: Option<Outlook>) -> Self {
        let plies = match outlook {
            Some(Outlook::Win(Distance::Exactly(n)) | Outlook::Loss(Distance::Exactly(n))) => {
                Some(n)
            }
            _ => None,
        };
        Self { value: value_name(outlook), plies }
    }
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    moves: Vec<ReviewedMoveJson>,
    /// The number of the move that lost the game, counted from 1.
    lost_at: Option<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    names: BTreeMap<&'a str, String>,
}

#[derive(Serialize)]
struct ReviewedMoveJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    player: String,
    score: Option<f64>,
    mark: &'static str,
    best: Option<[i32; 2]>,
    value: &'static str,
    line: Vec<[i32; 2]>,
    comment: Option<String>,
}

impl ReviewedMoveJson {
    fn new(reviewed: &ReviewedMove, state: &SessionState) -> Self {
        let outlook = reviewed.played.as_ref().map(ScoredLine::outlook);
        let best = reviewed.better.as_ref().or(reviewed.played.as_ref());
        Self {
            cell: pair(reviewed.cell),
            player: state.symbol(reviewed.player).to_owned(),
            score: outlook.map(score_fraction),
            mark: reviewed.mark.map_or("", mark_symbol),
            best: best.map(|best| pair(best.cell())),
            value: value_name(outlook),
            line: pairs(best.map_or(&[], ScoredLine::moves)),
            comment: comment(reviewed, state),
        }
    }
}

/// The expected score, from 0 to 1.
fn score_fraction(outlook: Outlook) -> f64 {
    f64::from(expected_score(outlook)) / 100.0
}
