//! A game as the browser stores it. Every later release must read this format, which
//! `docs/browser.md` describes.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::Failure;
use crate::adapters::SavedGame;
use crate::adapters::view::look::Look;
use crate::domain::{Ending, Game, Notation, Player, PlayerId, SessionState};

const VERSION: u32 = 1;

/// A row of the page's database.
#[derive(Deserialize, Serialize)]
pub(super) struct KeptGame {
    pub(super) id: String,
    /// In milliseconds since 1970.
    updated: u64,
    /// Left as JSON, so that a record from a later release spoils no other.
    record: Value,
}

impl KeptGame {
    /// The record, unless it is damaged or from a later release.
    pub(super) fn read(&self) -> Option<GameRecord> {
        GameRecord::deserialize(&self.record).ok()
    }
}

/// A saved game, and what else it takes to go on with it. Numbers are at most 32 bits wide, as
/// JavaScript would round larger ones.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct GameRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    #[serde(rename = "game", serialize_with = "write_game", deserialize_with = "read_game")]
    pub(super) saved: SavedGame,
    /// The results of the earlier games of this series.
    pub(super) score: SeriesScore,
    /// Whether the next player starts the next game.
    pub(super) alternates: bool,
    pub(super) think_ms: Option<u32>,
    pub(super) nodes: Option<u32>,
    pub(super) seed: Option<u32>,
    pub(super) by_link: Option<ByLink>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct SeriesScore {
    /// In turn order.
    pub(super) wins: Vec<u32>,
    pub(super) draws: u32,
}

/// What a game has whose players send each other links.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct ByLink {
    /// The same on every player's device.
    pub(super) id: String,
    /// The symbol of the player on this device.
    pub(super) here: String,
}

pub(super) const NOTATIONS: [(&str, Notation); 3] =
    [("row-column", Notation::RowColumn), ("xy", Notation::Xy), ("letters", Notation::Letters)];

impl GameRecord {
    pub(super) fn new(saved: SavedGame) -> Self {
        Self {
            version: VERSION,
            saved,
            score: SeriesScore::default(),
            alternates: false,
            think_ms: None,
            nodes: None,
            seed: None,
            by_link: None,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.saved.game()
    }

    pub(super) fn players(&self) -> &[Player] {
        self.saved.players()
    }

    pub(super) fn notation_name(&self) -> &'static str {
        let found = NOTATIONS.into_iter().find(|&(_, it)| it == self.saved.notation());
        found.unwrap_or(NOTATIONS[0]).0
    }

    /// In a game by link, the player on this device.
    pub(super) fn here(&self) -> Option<PlayerId> {
        let here = &self.by_link.as_ref()?.here;
        let place = self.players().iter().position(|player| player.symbol() == here)?;
        Some(PlayerId::new(place as u8))
    }

    pub(super) fn resigner(&self) -> Option<PlayerId> {
        self.game().ending().filter(|ending| matches!(ending, Ending::Resignation(_)))?.loser()
    }

    /// The score of the series, this game included.
    pub(super) fn score_now(&self) -> SeriesScore {
        let mut score = self.score.clone();
        score.wins.resize(self.players().len(), 0);
        let count = match self.game().winner() {
            Some(winner) => &mut score.wins[winner.index()],
            None if self.game().is_over()
                && self.game().ending().and_then(Ending::loser).is_none() =>
            {
                &mut score.draws
            }
            None => return score,
        };
        *count = count.saturating_add(1);
        score
    }

    /// The next game of the series, on an empty board.
    pub(super) fn next_game(self) -> Result<Self, Failure> {
        let (mut game, mut players) = (self.game().clone(), self.players().to_vec());
        let mut score = self.score_now();
        if self.alternates && game.is_over() {
            players.rotate_left(1);
            score.wins.rotate_left(1);
        }
        game.restart();
        Ok(Self { saved: saved_game(game, players, self.saved.notation())?, score, ..self })
    }

    /// Tells a new game by link apart from every other.
    pub(super) fn with_new_link_id(mut self, seed: u32) -> Self {
        if let Some(by_link) = &mut self.by_link {
            by_link.id = format!("{seed:08x}");
        }
        self
    }
}

pub(super) fn saved_game(
    game: Game,
    players: Vec<Player>,
    notation: Notation,
) -> Result<SavedGame, Failure> {
    Ok(SavedGame::of(&SessionState::new(game, players)?.with_notation(notation)))
}

/// Stones go by letters, as their players expect, wherever those fit the board.
pub(super) fn usual_notation(game: &Game) -> Notation {
    let fits = Notation::Letters.fits(game.rules().size());
    if fits && Look::of(game) == Look::Stones { Notation::Letters } else { Notation::RowColumn }
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        _ => Err(de::Error::custom("it is from a later release of Noughts")),
    }
}

fn write_game<S: Serializer>(saved: &SavedGame, to: S) -> Result<S::Ok, S::Error> {
    serde_json::from_str::<Value>(&saved.to_json()).map_err(ser::Error::custom)?.serialize(to)
}

fn read_game<'de, D: Deserializer<'de>>(from: D) -> Result<SavedGame, D::Error> {
    SavedGame::from_json(&Value::deserialize(from)?.to_string()).map_err(de::Error::custom)
}
