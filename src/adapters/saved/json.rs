//! Version 1 of the file format. Whatever a release has written, every later one must read.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_path_to_error::Segment;

use super::game::SavedGame;
use crate::adapters::view::text::{check_symbols, quoted};
use crate::domain::{
    Cell, Ending, Game, MoveError, Player, PlayerId, Rules, RulesError, SeatingError,
};

const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub(super) enum JsonError {
    #[error("not a saved game: the file is empty")]
    Empty,
    #[error("not a saved game: it is not valid JSON: {0}; that line is {1}")]
    NotJson(serde_json::Error, String),
    #[error("not a saved game: {0}")]
    Shape(String),
    #[error("it is a version {0} file, from a newer Noughts; this one reads version {VERSION}")]
    Newer(u64),
    #[error("\"{0}\": {1}")]
    Rules(&'static str, RulesError),
    #[error("\"players\": {0}")]
    Players(#[from] SeatingError),
    #[error("move {0} is not a [row, column] pair of integers: {1}")]
    MoveShape(usize, serde_json::Error),
    #[error("move {0}: {1}")]
    Move(usize, MoveError),
    #[error("\"{0}\": {1}")]
    Refused(&'static str, MoveError),
    #[error("\"end\": \"who\" must be a player's symbol, not {0}")]
    Who(String),
}

/// Read first and alone, so that a newer file is named as that, whatever else has changed.
#[derive(Deserialize)]
#[serde(expecting = "an object with a \"version\"")]
struct Head {
    version: std::num::NonZeroU64,
}

#[derive(Deserialize)]
struct Record {
    board: String,
    win: usize,
    #[serde(default)]
    exact: bool,
    players: Vec<PlayerRecord>,
    /// Row, column and place in the turn order.
    #[serde(default)]
    setup: Vec<(i32, i32, u8)>,
    moves: Vec<(i32, i32)>,
    end: Option<End>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a \"symbol\" and a \"kind\"")]
struct PlayerRecord {
    symbol: String,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with \"how\", \"who\" and \"why\"")]
struct End {
    how: How,
    who: Option<String>,
    why: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum How {
    Forfeit,
    Resignation,
    MoveLimit,
}

pub(super) fn write(saved: &SavedGame) -> String {
    let (game, rules) = (&saved.game, saved.game.rules());
    let setup = game.setup().iter().map(|(cell, player)| (cell.row, cell.col, player.index()));
    let moves = game.moves().iter().map(|cell| (cell.row, cell.col));
    let keys = [
        ("version", json!(VERSION)),
        ("board", json!(rules.size().to_string())),
        ("win", json!(rules.win_length())),
        ("exact", json!(rules.is_exact())),
        ("players", players_json(&saved.players)),
        ("setup", json!((setup.len() > 0).then(|| setup.collect::<Vec<_>>()))),
        ("moves", json!(moves.collect::<Vec<_>>())),
        ("end", json!(game.ending().map(|ending| End::of(ending, &saved.players)))),
    ];
    let present = keys.iter().filter(|(_, value)| !value.is_null());
    let lines: Vec<_> = present.map(|(key, value)| format!("  \"{key}\": {value}")).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

fn players_json(players: &[Player]) -> Value {
    let record = |player: &Player| PlayerRecord {
        symbol: player.symbol().into(),
        kind: player.kind().into(),
        name: player.name().map(Into::into),
    };
    players.iter().map(|player| json!(record(player))).collect()
}

pub(super) fn read(text: &str) -> Result<SavedGame, JsonError> {
    if text.trim().is_empty() {
        return Err(JsonError::Empty);
    }
    match parse::<Head>(text)?.version.get() {
        VERSION => parse::<Record>(text)?.replay(),
        newer => Err(JsonError::Newer(newer)),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, JsonError> {
    let not_json = |error: serde_json::Error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        JsonError::NotJson(error, quoted(line.trim()))
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let parsed = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        match error.path().iter().collect::<Vec<_>>()[..] {
            [Segment::Map { key }, &Segment::Seq { index }, ..] if key == "moves" => {
                JsonError::MoveShape(index + 1, error.into_inner())
            }
            _ if error.inner().is_data() => JsonError::Shape(error.to_string()),
            _ => not_json(error.into_inner()),
        }
    })?;
    reader.end().map(|()| parsed).map_err(not_json)
}

impl Record {
    fn replay(self) -> Result<SavedGame, JsonError> {
        let under = |key| move |error| JsonError::Rules(key, error);
        let rules = Rules::new(self.board.parse().map_err(under("board"))?).with_exact(self.exact);
        let rules = rules.with_win_length(self.win).map_err(under("win"))?;
        let game = Game::with_players(rules, self.players.len()).map_err(under("players"))?;

        check_symbols(self.players.iter().map(|player| player.symbol.as_str()))?;
        let players: Vec<Player> = (self.players.into_iter())
            .map(|p| p.name.into_iter().fold(Player::new(p.symbol, p.kind), Player::with_name))
            .collect();

        let setup =
            self.setup.iter().map(|&(row, col, at)| (Cell::new(row, col), PlayerId::new(at)));
        let mut game =
            game.with_setup(setup).map_err(|error| JsonError::Refused("setup", error))?;
        for (number, cell) in (1..).zip(self.moves) {
            game.play(cell.into()).map_err(|error| JsonError::Move(number, error))?;
        }
        // An unbounded game that reached its move limit has ended by itself.
        let ending = self.end.map(|end| end.into_ending(&players)).transpose()?;
        if let Some(ending) = ending.filter(|ending| Some(ending) != game.ending()) {
            game.end(ending).map_err(|error| JsonError::Refused("end", error))?;
        }
        Ok(SavedGame { game, players })
    }
}

impl End {
    fn of(ending: &Ending, players: &[Player]) -> Self {
        let (how, why) = match ending {
            Ending::MoveLimit => (How::MoveLimit, "the moves allowed ran out"),
            Ending::Resignation(_) => (How::Resignation, "the player gave up"),
            Ending::Forfeit { reason, .. } => (How::Forfeit, reason.as_str()),
        };
        let who = ending.loser().map(|loser| players[loser.index()].symbol().into());
        Self { how, who, why: Some(why.into()) }
    }

    fn into_ending(self, players: &[Player]) -> Result<Ending, JsonError> {
        let who = self.who.as_deref();
        let loser = (players.iter().position(|player| Some(player.symbol()) == who))
            .map(|index| PlayerId::new(index as u8))
            .ok_or_else(|| JsonError::Who(who.map_or("missing".into(), quoted)));
        Ok(match self.how {
            How::MoveLimit => Ending::MoveLimit,
            How::Resignation => Ending::Resignation(loser?),
            How::Forfeit => {
                Ending::Forfeit { player: loser?, reason: self.why.unwrap_or_default() }
            }
        })
    }
}
