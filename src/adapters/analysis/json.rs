//! The results as JSON.

use serde::Serialize;

use super::commentary::value_name;
use crate::adapters::record::{pair, pairs};
use crate::app::analyse::{Lines, Solution, max_plies, percent};
use crate::app::review::{Mark, Review, ReviewedMove, TurningPointKind, line::ScoredLine};
use crate::domain::{Decision, Distance, Outlook};
use crate::engine::Variation;

impl Lines<'_> {
    /// The object that `--json` prints.
    pub fn json(&self) -> serde_json::Result<String> {
        let entry = |line: &Variation| {
            let outlook = line.decision().outlook();
            LineJson {
                cell: pair(line.decision().cell()),
                value: value_name(outlook),
                plies: outlook.and_then(max_plies),
                score: outlook.map(score),
                line: pairs(line.moves()),
            }
        };
        serde_json::to_string(&LinesJson { lines: self.lines.iter().map(entry).collect() })
    }
}

#[derive(Serialize)]
struct LinesJson {
    lines: Vec<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    value: &'static str,
    plies: Option<u32>,
    score: Option<f64>,
    line: Vec<[i32; 2]>,
}

impl Solution<'_> {
    /// The object that `--json` prints.
    pub fn json(&self) -> serde_json::Result<String> {
        let valued = |&candidate: &Decision| MoveJson {
            cell: pair(candidate.cell()),
            proof: Proof::of(Some(candidate)),
        };
        serde_json::to_string(&SolutionJson {
            proof: Proof::of(self.best),
            best: self.best.map(|best| pair(best.cell())),
            moves: self.moves.as_ref().map(|moves| moves.iter().map(valued).collect()),
        })
    }
}

#[derive(Serialize)]
struct SolutionJson {
    #[serde(flatten)]
    proof: Proof,
    best: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
}

#[derive(Serialize)]
struct MoveJson {
    #[serde(rename = "move")]
    cell: [i32; 2],
    #[serde(flatten)]
    proof: Proof,
}

#[derive(Serialize)]
struct Proof {
    value: &'static str,
    /// Exact, or absent.
    plies: Option<u32>,
}

impl Proof {
    fn of(decision: Option<Decision>) -> Self {
        let outlook = decision.and_then(Decision::outlook);
        let plies = match outlook {
            Some(Outlook::Win(Distance::Exactly(n)) | Outlook::Loss(Distance::Exactly(n))) => {
                Some(n)
            }
            _ => None,
        };
        Self { value: value_name(outlook), plies }
    }
}

impl Review<'_> {
    /// The object that `--json` prints.
    pub fn json(&self) -> serde_json::Result<String> {
        let entry = |moved: &ReviewedMove| {
            let (played, better) =
                (moved.appraisal.played.as_ref(), moved.appraisal.better.as_ref());
            let best = better.or(played);
            ReviewedMoveJson {
                cell: pair(moved.cell),
                player: self.state.symbol(moved.player).to_owned(),
                score: played.map(|played| score(played.outlook)),
                mark: moved.mark.map_or("", Mark::sign),
                best: best.map(|best| pair(best.cell())),
                value: value_name(played.map(|played| played.outlook)),
                line: pairs(best.map_or(&[], ScoredLine::moves)),
                comment: self.comment(moved),
            }
        };
        let loss = self.turn.filter(|turn| turn.kind != TurningPointKind::Swing);
        serde_json::to_string(&ReviewJson {
            moves: self.moves.iter().map(entry).collect(),
            lost_at: loss.map(|turn| turn.index + 1),
        })
    }
}

#[derive(Serialize)]
struct ReviewJson {
    moves: Vec<ReviewedMoveJson>,
    lost_at: Option<usize>,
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

/// The expected score, from 0 to 1.
pub(crate) fn score(outlook: Outlook) -> f64 {
    f64::from(percent(outlook)) / 100.0
}
