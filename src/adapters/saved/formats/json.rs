//! Reads and writes the saved game, Noughts's own format. `docs/saved-games.md` lists its keys.
//! Whatever one release has written, every later release must read.

use std::num::NonZeroU64;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::adapters::record::{self, OpeningRecord, RulesRecord};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::quoted;
use crate::domain::{
    Cell, Club, Ending, Game, GameClock, MoveError, Notation, OpeningError, Player, PlayerId,
    Rules, RulesError, SeatingError, SessionState, TimeControlError,
};

const LATEST_VERSION: u64 = 3;

/// The keys inside `clock`, and inside `opening`.
const CLOCK_KEYS: &str = "control left_ms";
const OPENING_KEYS: &str = "rule choices";

/// The values of `notation`. The default notation is not written.
const NOTATIONS: [(Notation, &str); 2] = [(Notation::Letters, "letters"), (Notation::Xy, "xy")];

/// Writes a JSON object with a line for each key.
pub(crate) fn write(saved: &SavedGame) -> String {
    let game = &saved.game;
    let RulesRecord { board, win, exact, gravity, renju } = RulesRecord::of(game.rules());
    let first_mover = game.first_mover().index();

    // A reader of version 1 would ignore these keys, and load a different game. A file without
    // them stays at version 1, so that such a reader can still open it.
    let mut version_2_lines = Vec::new();
    if gravity {
        version_2_lines.push(key_line("gravity", true));
    }
    if renju {
        version_2_lines.push(key_line("renju", true));
    }
    if first_mover > 0 {
        version_2_lines.push(key_line("first_mover", first_mover));
    }
    // An older reader may ignore a clock and a complete opening. But it does not know a loss on
    // time, and inside an opening it would give the turn to the wrong player.
    let Club { clock, opening } = &saved.club;
    let is_in_opening =
        opening.as_ref().and_then(|opening| opening.step(game.moves().len())).is_some();
    let version = if is_in_opening || matches!(game.ending(), Some(Ending::Timeout(_))) {
        3
    } else if version_2_lines.is_empty() {
        1
    } else {
        2
    };

    let mut lines = vec![
        key_line("version", version),
        key_line("board", board),
        key_line("win", win),
        key_line("exact", exact),
    ];
    lines.extend(version_2_lines);
    if let Some((_, name)) = NOTATIONS.iter().find(|(notation, _)| *notation == saved.notation) {
        lines.push(key_line("notation", name));
    }
    let players: Vec<_> = saved.players.iter().map(PlayerRecord::of).collect();
    lines.push(key_line("players", players));
    if let Some(clock) = clock {
        lines.push(key_line("clock", ClockRecord::of(clock, game)));
    }
    if let Some(opening) = opening {
        lines.push(key_line("opening", OpeningRecord::of(opening)));
    }
    if !game.setup().is_empty() {
        lines.push(key_line("setup", record::setup(game)));
    }
    lines.push(key_line("moves", record::pairs(game.moves())));
    if let Some(ending) = game.ending() {
        lines.push(key_line("end", EndRecord::of(ending, &saved.players)));
    }
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

fn key_line(key: &str, value: impl Serialize) -> String {
    // Serialising fails only for a map whose keys are not strings, and there is none here.
    format!("  \"{key}\": {}", serde_json::to_string(&value).unwrap_or_default())
}

/// Reads a game, and checks each move against the rules.
pub(crate) fn read(text: &str) -> Result<SavedGame, JsonError> {
    if text.trim().is_empty() {
        return Err(JsonError::Empty);
    }
    // The version is read first, so that a newer file is reported as newer, not as damaged.
    let version = parse::<VersionRecord>(text)?.version.get();
    if version > LATEST_VERSION {
        return Err(JsonError::Newer(version));
    }
    // Two passes, because with `#[serde(flatten)]` an error would not name its key.
    let rules: RulesRecord = parse(text)?;
    let game: GameRecord = parse(text)?;
    let club: ClubRecord = parse(text)?;
    let saved =
        game.replay(rules.to_rules().map_err(|(key, error)| JsonError::Rules(key, error))?)?;
    Ok(SavedGame { club: club.into_club(version, &saved.game)?, ..saved })
}

/// Whether a saved game has keys that [`read`] ignores, so that writing it again would drop them.
pub(crate) fn has_unknown_keys(text: &str) -> bool {
    const GAME_KEYS: &str = "version board win exact gravity renju first_mover notation players clock \
         opening setup moves end";
    let has_other = |value: &Value, known: &str| {
        let mut keys = value.as_object().into_iter().flat_map(|object| object.keys());
        keys.any(|key| !known.split(' ').any(|known| known == key))
    };
    // Only the value of an unknown key can be nested too deeply to parse.
    let Ok(game) = serde_json::from_str::<Value>(text) else { return true };
    let mut players = game["players"].as_array().into_iter().flatten();
    let is_foreign = |key, known| {
        game.get(key).is_some_and(|value| !has_any_key(value, known) || has_other(value, known))
    };
    has_other(&game, GAME_KEYS)
        || is_foreign("clock", CLOCK_KEYS)
        || is_foreign("opening", OPENING_KEYS)
        || has_other(&game["end"], "how who why")
        || players.any(|player| has_other(player, "symbol kind name"))
}

fn has_any_key(value: &Value, keys: &str) -> bool {
    keys.split(' ').any(|key| value.get(key).is_some())
}

/// Reads the keys that `T` has, and ignores the others. An error names its key or its line.
fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, JsonError> {
    let syntax_error = |error: serde_json::Error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        JsonError::Syntax(error, quoted(line.trim()))
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let parsed = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        match error.path().iter().collect::<Vec<_>>()[..] {
            [Segment::Map { key }, &Segment::Seq { index }, ..] if key == "moves" => {
                JsonError::MalformedMove(index + 1, error.into_inner())
            }
            _ if error.inner().is_data() => JsonError::Schema(error.to_string()),
            _ => syntax_error(error.into_inner()),
        }
    })?;
    reader.end().map_err(syntax_error)?;
    Ok(parsed)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a \"version\"")]
struct VersionRecord {
    version: NonZeroU64,
}

/// Every key but the version, the rules, the clock and the opening.
#[derive(Deserialize)]
struct GameRecord {
    #[serde(default)]
    first_mover: u8,
    players: Vec<PlayerRecord>,
    /// Row, column and player.
    #[serde(default)]
    setup: Vec<(i32, i32, u8)>,
    moves: Vec<(i32, i32)>,
    end: Option<EndRecord>,
    /// Any value is accepted, because releases 1.0 and 1.1 ignore this key.
    #[serde(default)]
    notation: Value,
}

impl GameRecord {
    fn replay(self, rules: Rules) -> Result<SavedGame, JsonError> {
        let players: Vec<_> = self.players.into_iter().map(PlayerRecord::into_player).collect();
        let mut game = Game::with_players(rules, players.len())
            .map_err(|error| JsonError::Rules("players", error))?;
        // Check the players exactly as a session does, so that whatever a session saved will load.
        SessionState::new(game.clone(), players.clone())?;

        let setup = self.setup.into_iter();
        let marks = setup.map(|(row, col, player)| (Cell::new(row, col), PlayerId::new(player)));
        game = game.with_setup(marks).map_err(|error| JsonError::Illegal("setup", error))?;
        game = game
            .with_first_mover(PlayerId::new(self.first_mover))
            .map_err(|error| JsonError::Illegal("first_mover", error))?;
        for (number, cell) in (1..).zip(self.moves) {
            game.play(cell.into()).map_err(|error| JsonError::IllegalMove(number, error))?;
        }
        if let Some(end) = self.end {
            let ending = end.into_ending(&players)?;
            // An unbounded game that reached its move limit has already ended by itself.
            if game.ending() != Some(&ending) {
                game.end(ending).map_err(|error| JsonError::Illegal("end", error))?;
            }
        }
        let named = NOTATIONS.iter().find(|&&(_, name)| self.notation == name);
        let notation = named.map(|&(notation, _)| notation).unwrap_or_default();
        Ok(SavedGame::new(game, players, notation))
    }
}

#[derive(Deserialize)]
struct ClubRecord {
    clock: Option<Value>,
    opening: Option<Value>,
}

impl ClubRecord {
    fn into_club(self, version: u64, game: &Game) -> Result<Club, JsonError> {
        // Releases 1.0 and 1.1 ignore these keys, so an older file may have a user's note there.
        let is_ours = |value: &Value, keys| version >= 3 || has_any_key(value, keys);
        let mut club = Club::default();
        if let Some(value) = self.clock.filter(|value| is_ours(value, CLOCK_KEYS)) {
            club.clock = Some(parse_value::<ClockRecord>("clock", value)?.into_clock(game)?);
        }
        if let Some(value) = self.opening.filter(|value| is_ours(value, OPENING_KEYS)) {
            club.opening = Some(parse_value::<OpeningRecord>("opening", value)?.to_opening(game)?);
        }
        Ok(club)
    }
}

fn parse_value<T: DeserializeOwned>(key: &str, value: Value) -> Result<T, JsonError> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| JsonError::Schema(format!("{key}: {error}")))
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a \"control\" and \"left_ms\"")]
struct ClockRecord {
    control: String,
    /// In turn order.
    left_ms: Vec<u64>,
}

impl ClockRecord {
    fn of(clock: &GameClock, game: &Game) -> Self {
        let players = (0..).map(PlayerId::new).take(game.player_count());
        let left_ms = players.map(|player| clock.left_ms(player)).collect();
        Self { control: clock.control().to_string(), left_ms }
    }

    fn into_clock(self, game: &Game) -> Result<GameClock, JsonError> {
        if self.left_ms.len() != game.player_count() {
            return Err(JsonError::ClockCount);
        }
        let mut clock = GameClock::new(self.control.parse()?, game.player_count());
        for (milliseconds, player) in self.left_ms.into_iter().zip(0..) {
            clock = clock.with_left(PlayerId::new(player), Duration::from_millis(milliseconds));
        }
        Ok(clock.as_recorded(game.moves().len()))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a \"symbol\" and a \"kind\"")]
struct PlayerRecord {
    symbol: String,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

impl PlayerRecord {
    fn of(player: &Player) -> Self {
        let name = player.name().map(Into::into);
        Self { symbol: player.symbol().into(), kind: player.kind().into(), name }
    }

    fn into_player(self) -> Player {
        let player = Player::new(self.symbol, self.kind);
        match self.name {
            Some(name) => player.with_name(name),
            None => player,
        }
    }
}

/// How a game was cut short.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with \"how\", \"who\" and \"why\"")]
struct EndRecord {
    how: EndKind,
    /// The loser's symbol.
    who: Option<String>,
    why: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum EndKind {
    Forfeit,
    Resignation,
    MoveLimit,
    Timeout,
}

impl EndRecord {
    fn of(ending: &Ending, players: &[Player]) -> Self {
        let (how, why) = match ending {
            Ending::MoveLimit => (EndKind::MoveLimit, "the moves allowed ran out"),
            Ending::Resignation(_) => (EndKind::Resignation, "the player gave up"),
            Ending::Timeout(_) => (EndKind::Timeout, "the player's time ran out"),
            Ending::Forfeit { reason, .. } => (EndKind::Forfeit, reason.as_str()),
        };
        let who = ending.loser().map(|loser| players[loser.index()].symbol().into());
        Self { how, who, why: Some(why.into()) }
    }

    fn into_ending(self, players: &[Player]) -> Result<Ending, JsonError> {
        Ok(match self.how {
            EndKind::MoveLimit => Ending::MoveLimit,
            EndKind::Resignation => Ending::Resignation(self.loser(players)?),
            EndKind::Timeout => Ending::Timeout(self.loser(players)?),
            EndKind::Forfeit => Ending::Forfeit {
                player: self.loser(players)?,
                reason: self.why.unwrap_or_default(),
            },
        })
    }

    fn loser(&self, players: &[Player]) -> Result<PlayerId, JsonError> {
        let who = self.who.as_deref();
        match players.iter().position(|player| Some(player.symbol()) == who) {
            Some(index) => Ok(PlayerId::new(index as u8)),
            None => Err(JsonError::UnknownLoser(who.map_or("missing".into(), quoted))),
        }
    }
}

/// Why a text is not a saved game. A `&str` is the key at fault, and a `usize` a move's number.
#[derive(Debug, thiserror::Error)]
pub(crate) enum JsonError {
    #[error("not a saved game: the file is empty")]
    Empty,
    #[error("not a saved game: it is not valid JSON: {0}; that line is {1}")]
    Syntax(serde_json::Error, String),
    #[error("not a saved game: {0}")]
    Schema(String),
    #[error(
        "it is a version {0} file, from a newer Noughts; this one reads up to version {LATEST_VERSION}"
    )]
    Newer(u64),
    #[error("\"{0}\": {1}")]
    Rules(&'static str, RulesError),
    #[error("\"players\": {0}")]
    Players(#[from] SeatingError),
    #[error("move {0} is not a [row, column] pair of integers: {1}")]
    MalformedMove(usize, serde_json::Error),
    #[error("move {0}: {1}")]
    IllegalMove(usize, MoveError),
    #[error("\"{0}\": {1}")]
    Illegal(&'static str, MoveError),
    #[error("\"end\": \"who\" must be a player's symbol, not {0}")]
    UnknownLoser(String),
    #[error("\"clock\": {0}")]
    Clock(#[from] TimeControlError),
    #[error("\"clock\": \"left_ms\" must have one time for each player")]
    ClockCount,
    #[error("\"opening\": {0}")]
    Opening(#[from] OpeningError),
}
