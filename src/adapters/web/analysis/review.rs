//! The review of a game, in the words and the form in which the page shows and stores it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::lines::Valuation;
use super::threat::Threat;
use super::{MEMORY, spoken};
use crate::adapters::analysis::commentary::{advice, comment, mark_symbol, verdict};
use crate::adapters::record::{pair, pairs};
use crate::adapters::web::Failure;
use crate::adapters::web::catalogue::sentence;
use crate::adapters::web::record::GameRecord;
use crate::adapters::web::think::timed;
use crate::app::review::{Review, ScoredLine};
use crate::domain::{Budget, Cell};

const TIME_PER_POSITION: Duration = Duration::from_millis(400);
/// The positions of a long game get less, so that their usual times add up to this at most.
const TIME_PER_GAME: Duration = Duration::from_secs(60);

#[derive(Deserialize, Serialize)]
pub(in crate::adapters::web) struct ReviewRecord {
    verdict: String,
    /// The index of the move on which the game turned.
    turning: Option<usize>,
    moves: Vec<MoveRecord>,
}

#[derive(Deserialize, Serialize)]
struct MoveRecord {
    cell: [i32; 2],
    player: usize,
    value: Option<Valuation>,
    mistake: Option<Mistake>,
}

#[derive(Deserialize, Serialize)]
struct Mistake {
    /// `?` or `??`.
    mark: String,
    /// What is wrong with the move, in words that follow its name.
    comment: Option<String>,
    /// The replies that show it.
    refutation: Vec<[i32; 2]>,
    threat: Option<Threat>,
    /// The line that was better, and why.
    better: Vec<[i32; 2]>,
    advice: Option<String>,
}

impl ReviewRecord {
    pub(super) fn moves(&self) -> impl Iterator<Item = Cell> {
        self.moves.iter().map(|&MoveRecord { cell: [row, col], .. }| Cell::new(row, col))
    }
}

pub(super) fn review(record: &GameRecord) -> Result<ReviewRecord, Failure> {
    let (game, state) = (record.game(), spoken(record)?);
    let total = game.moves().len() as u32;
    let time = TIME_PER_POSITION.min(TIME_PER_GAME / total.max(1));
    let budget = timed(Budget::default()).with_time(time).with_memory(MEMORY);
    let budget = record.nodes.into_iter().map(u64::from).fold(budget, Budget::with_nodes);
    let progress = |done| report_progress(done as f64 / f64::from(total));
    let seed = record.seed.unwrap_or(0).into();
    let review = Review::of(game, &budget, seed, progress).ok_or("the review was stopped")?;
    let review = review.with_opening(&state);

    let (mut position, mut moves) = (game.clone(), Vec::new());
    position.rewind(0);
    for reviewed in review.moves() {
        position.play(reviewed.cell())?;
        let replies = reviewed.played().map_or(&[][..], |line| &line.moves()[1..]);
        let mistake = reviewed.mark().map(|mark| Mistake {
            mark: mark_symbol(mark).into(),
            comment: comment(reviewed, &state),
            refutation: pairs(replies),
            threat: Threat::in_line(&position, replies, &state),
            better: pairs(reviewed.better().map_or(&[], ScoredLine::moves)),
            advice: advice(reviewed, &state),
        });
        let value = reviewed.played().map(|line| Valuation::of(line.outlook()));
        let (cell, player) = (pair(reviewed.cell()), reviewed.player().index());
        moves.push(MoveRecord { cell, player, value, mistake });
    }
    let turning = review.turning_point().map(|point| point.index);
    Ok(ReviewRecord { verdict: sentence(&verdict(&review, &state)), turning, moves })
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// Tells the page what fraction of the call is done. A busy worker can still send.
    #[wasm_bindgen(js_name = postMessage)]
    fn report_progress(fraction: f64);
}

#[cfg(not(target_arch = "wasm32"))]
fn report_progress(_fraction: f64) {}
