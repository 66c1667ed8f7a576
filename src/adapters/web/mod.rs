//! The browser's adapter: the page sends a call as JSON, and gets JSON to draw.
//!
//! Compiled to WebAssembly, one [`WebAdapter`] runs in each of the page's workers. The first holds
//! the session and the analysis board. The others only think, so the page can end them at any moment.
//! `src/web/engine/protocol.ts` has the page's side of each call.

mod analysis;
mod catalogue;
mod file;
mod ladder;
mod link;
mod play;
mod practice;
mod record;
mod summary;
#[cfg(test)]
mod tests;
mod think;
mod variations;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use self::analysis::Analyser;
use self::catalogue::sentence;
use self::file::{Export, OpenedGame, Source};
use self::play::{Action, GameInPlay};
use self::practice::Practice;
use self::record::{GameRecord, KeptGame};
use self::summary::Summary;
use self::think::Thinker;
use crate::adapters::SavedGame;
use crate::adapters::view::clocks::{time_control_in_words, usual_time_controls};
use crate::domain::Notation;

/// Why a call failed, in words for the player.
type Failure = Box<dyn std::error::Error>;

/// `seed` is a random number from the page, as WebAssembly has no source of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Catalogue {},
    Preview {
        link: String,
    },
    Start {
        link: String,
        seed: u32,
    },
    Follow {
        link: String,
        kept: Vec<KeptGame>,
    },
    Again {
        record: GameRecord,
        seed: u32,
    },
    Open {
        record: GameRecord,
        seed: u32,
    },
    Act {
        action: Action,
        #[serde(default)]
        elapsed: u32,
    },
    Think {
        task: String,
    },
    Summaries {
        kept: Vec<KeptGame>,
    },
    Ladders {
        kept: Vec<KeptGame>,
    },
    Read(Source),
    Write {
        record: GameRecord,
    },
    Export(Export),
    Analysis(analysis::Call),
    Practice(Box<practice::Call>),
}

/// Answers the page's calls.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
#[derive(Default)]
pub struct WebAdapter {
    game: Option<GameInPlay>,
    thinker: Thinker,
    analyser: Analyser,
    practice: Practice,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl WebAdapter {
    /// An adapter with no game open.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(constructor))]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns `{"value": ...}` or `{"error": "..."}`. `bytes` is the file of a `read` call.
    pub fn call(&mut self, call: &str, bytes: &[u8]) -> String {
        match self.answer(call, bytes) {
            Ok(value) => json!({ "value": value }),
            Err(failure) => json!({ "error": sentence(&failure.to_string()) }),
        }
        .to_string()
    }
}

impl WebAdapter {
    fn answer(&mut self, call: &str, bytes: &[u8]) -> Result<Value, Failure> {
        match serde_json::from_str(call)? {
            Call::Catalogue {} => catalogue(),
            Call::Preview { link } => value(Summary::of(&link::read(&link)?)),
            Call::Start { link, seed } => value(link::read(&link)?.with_new_link_id(seed)),
            Call::Follow { link, kept } => value(link::follow(&link, &kept)?),
            Call::Again { record, seed } => value(record.next_game()?.with_new_link_id(seed)),
            Call::Open { record, seed } => self.game.insert(GameInPlay::open(record, seed)?).view(),
            Call::Act { action, elapsed } => {
                let game = self.game.as_mut().ok_or("no game is open")?;
                game.act(action, Duration::from_millis(elapsed.into()))
            }
            Call::Think { task } => value(self.thinker.think(&task)?),
            Call::Summaries { kept } => {
                let summary = |kept: &KeptGame| kept.read().as_ref().map(Summary::of);
                value(kept.iter().map(summary).collect::<Vec<_>>())
            }
            Call::Ladders { kept } => value(ladder::ladders(&kept)),
            Call::Read(source) => file::read(&source, bytes),
            Call::Write { record } => value(record.saved.to_json()),
            Call::Export(stores) => value(file::export(stores)?),
            Call::Analysis(call) => self.analyser.answer(call),
            Call::Practice(call) => self.practice.answer(*call),
        }
    }
}

/// The fragment of an address that opens this game in the app.
///
/// # Errors
/// If the game is too long for a link.
pub fn game_link(saved: &SavedGame) -> Result<String, Failure> {
    let too_long = "the game is too long for a link, so open its file from My games in the app";
    Ok(link::write(&file::adopt(saved)?.0).ok_or(too_long)?)
}

/// How the app is handed a game for its analysis board.
pub struct Handover {
    /// The fragment of the address that opens it.
    pub link: String,
    /// JSON for the page to hold, if the link cannot carry the whole of the game and its variations.
    pub data: Option<String>,
}

/// Prepares a game with its variations for the analysis board. `notation` replaces the game's own.
///
/// # Errors
/// If the game cannot be shown in the app.
pub fn hand_over(saved: &SavedGame, notation: Option<Notation>) -> Result<Handover, Failure> {
    let mut game = OpenedGame::new(saved, &[])?;
    if let Some(notation) = notation {
        game.record.reseat(game.record.players().to_vec(), notation)?;
    }
    let link = link::write(&game.record);
    if let (Some(link), None) = (&link, &game.tree) {
        return Ok(Handover { link: format!("analysis&{link}"), data: None });
    }
    // A later `noughts web` replaces the page. The id tells that, and the link is then the fallback.
    let id = variations::fingerprint(&serde_json::to_vec(&game)?);
    let link = link.map(|link| format!("&{link}")).unwrap_or_default();
    let data = Some(json!({ "id": id, "game": game }).to_string());
    Ok(Handover { link: format!("analysis&file={id}{link}"), data })
}

/// What the first screen offers.
fn catalogue() -> Result<Value, Failure> {
    let mut presets = Vec::new();
    for row in catalogue::PRESETS {
        let (name, rules) = (row.preset.name(), row.preset.rules());
        let sample = link::read(&format!("game={name}&moves={}", row.sample))?;
        presets.push(json!({
            "name": name,
            "about": row.about,
            "sample": Summary::of(&sample),
            "rules": {
                "board": rules.size().to_string(),
                "win": rules.win_length(),
                "exact": rules.is_exact(),
                "gravity": rules.has_gravity(),
                "renju": rules.is_renju(),
            },
        }));
    }
    let opponents: Vec<_> = (0..catalogue::LEVELS).map(catalogue::opponent).collect();
    let clocks: Vec<_> = usual_time_controls()
        .map(|it| json!({ "control": it.to_string(), "label": time_control_in_words(it) }))
        .collect();
    let version = env!("CARGO_PKG_VERSION");
    Ok(json!({ "version": version, "presets": presets, "opponents": opponents, "clocks": clocks }))
}

fn value(answer: impl Serialize) -> Result<Value, Failure> {
    Ok(serde_json::to_value(answer)?)
}
