//! The analysis board: a tree that the page walks and edits, and the engine's view of it.
//!
//! | Module | Job |
//! |---|---|
//! | `board` | the open analysis: takes the page's actions, and returns what it shows |
//! | `record` | the stored form: a game and a list of edits |
//! | `outline` | the list of moves, with a bound on its size |
//! | `lines`, `review` | the engine's work, which runs in a worker that can be ended |
//! | `threat` | the cells of a threat, and its name |
//! | `setup` | a position that is set up by hand |

mod board;
mod lines;
mod outline;
mod record;
mod review;
mod setup;
#[cfg(test)]
mod tests;
mod threat;

use serde::Deserialize;
use serde_json::{Value, json};

use self::board::{Action, AnalysisBoard, Opening};
use self::record::AnalysisRecord;
use super::record::{GameRecord, KeptGame, saved_game};
use super::{Failure, value};
use crate::adapters::view::look::Look;
use crate::domain::{Game, Player, SessionState};
use crate::engine::Analysis;

/// The most memory for the engine's tables, in bytes. A phone closes a tab that takes much more.
const MEMORY: usize = 96_000_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Call {
    Open(Box<Opening>),
    Act { action: Action },
    GameToReview {},
    ReviewedGame {},
    Sgf {},
    Lines { position: GameRecord, ms: u32 },
    Review { game: GameRecord },
    SetUp { position: GameRecord, change: Option<setup::Change> },
    Summaries { kept: Vec<KeptGame> },
}

/// Answers the calls of the analysis board.
#[derive(Default)]
pub(super) struct Analyser {
    board: Option<AnalysisBoard>,
    /// Its tables carry each search on from the one before.
    engine: Analysis,
}

impl Analyser {
    pub(super) fn answer(&mut self, call: Call) -> Result<Value, Failure> {
        match call {
            Call::Open(opening) => self.board.insert(AnalysisBoard::open(*opening)?).first_view(),
            Call::Act { action } => self.board()?.act(action),
            Call::GameToReview {} => value(self.board()?.game_to_review()),
            Call::ReviewedGame {} => value(self.board()?.reviewed_game()?),
            Call::Sgf {} => self.board()?.sgf(),
            Call::Lines { position, ms } => lines::search(&mut self.engine, &position, ms),
            Call::Review { game } => value(review::review(&game)?),
            Call::SetUp { position, change } => setup::change(&position, change),
            Call::Summaries { kept } => Ok(kept.iter().map(|row| json!(summary(row))).collect()),
        }
    }

    fn board(&mut self) -> Result<&mut AnalysisBoard, Failure> {
        Ok(self.board.as_mut().ok_or("no analysis is open")?)
    }
}

/// The picture of a kept analysis, unless it is damaged or from a later release. That is its game
/// or, if it began without one, its main line.
fn summary(row: &KeptGame) -> Option<super::Summary> {
    let record: AnalysisRecord = row.read_as()?;
    if record.tree.is_some() || !record.game.game().moves().is_empty() {
        return Some(super::Summary::of(&record.game));
    }
    let main = record.replay(None).ok()?.main_game();
    Some(super::Summary::of(&position_of(&record.game, main).ok()?))
}

/// Another position between the same players. It has no clock, and no choice of colour is due.
fn position_of(record: &GameRecord, game: Game) -> Result<GameRecord, Failure> {
    Ok(GameRecord::new(saved_game(game, record.players().to_vec(), record.saved.notation())?))
}

/// The game as a sentence should speak of it. The board shows the usual two symbols as colours, so
/// they are named so.
fn spoken(record: &GameRecord) -> Result<SessionState, Failure> {
    let look = Look::of(record.game());
    let is_usual = record.players().iter().all(|player| matches!(player.symbol(), "X" | "O"));
    let rename = |(place, player): (usize, &Player)| {
        let symbol = match (look, place, player.symbol()) {
            (Look::Stones, 0, _) => "Black",
            (Look::Stones, 1, _) => "White",
            (Look::Discs, _, "X") if is_usual => "Red",
            (Look::Discs, _, "O") if is_usual => "Yellow",
            (.., symbol) => symbol,
        };
        player.name().into_iter().fold(Player::new(symbol, player.kind()), Player::with_name)
    };
    let players = record.players().iter().enumerate().map(rename).collect();
    let state = SessionState::new(record.game().clone(), players)?;
    Ok(state.with_notation(record.saved.notation()).with_club(record.saved.club().clone()))
}
