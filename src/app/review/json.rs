//! A review for a program.

use serde::Serialize;

use super::judge::Mark;
use super::line::Line;
use super::report::{Move, Review};
use super::turn::TurnKind;
use crate::adapters::record::{pair, pairs};
use crate::adapters::view::values::{score, value_name};

impl Review<'_> {
    /// The object that `--json` prints.
    pub fn json(&self) -> serde_json::Result<String> {
        let entry = |moved: &Move| {
            let (played, better) =
                (moved.appraisal.played.as_ref(), moved.appraisal.better.as_ref());
            let best = better.or(played);
            MoveJson {
                cell: pair(moved.cell),
                player: self.state.symbol(moved.player).to_owned(),
                score: played.map(|played| score(played.outlook)),
                mark: moved.mark.map_or("", Mark::sign),
                best: best.map(|best| pair(best.cell())),
                value: value_name(played.map(|played| played.outlook)),
                line: pairs(best.map_or(&[], Line::moves)),
                comment: self.comment(moved),
            }
        };
        let loss = self.turn.filter(|turn| turn.kind != TurnKind::Swing);
        serde_json::to_string(&ReviewJson {
            moves: self.moves.iter().map(entry).collect(),
            lost_at: loss.map(|turn| turn.index + 1),
        })
    }
}

#[derive(Serialize)]
struct ReviewJson {
    moves: Vec<MoveJson>,
    lost_at: Option<usize>,
}

#[derive(Serialize)]
struct MoveJson {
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
