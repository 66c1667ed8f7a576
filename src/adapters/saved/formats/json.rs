//! The saved game's own format. Whatever a release has written, every later one must read.

use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use crate::adapters::record;
use crate::adapters::saved::SavedGame;
use crate::adapters::text::quoted;
use crate::domain::{
    Cell, Ending, Game, MoveError, Player, PlayerId, Rules, RulesError, SeatingError, SessionState,
};

const LATEST_VERSION: u64 = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum JsonError {
    #[error("not a saved game: the file is empty")]
    Empty,
    #[error("not a saved game: it is not valid JSON: {0}; that line is {1}")]
    NotJson(serde_json::Error, String),
    #[error("not a saved game: {0}")]
    Shape(String),
    #[error(
        "it is a version {0} file, from a newer Noughts; this one reads up to version {LATEST_VERSION}"
    )]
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
struct VersionRecord {
    version: std::num::NonZeroU64,
}

#[derive(Deserialize)]
struct GameRecord {
    board: String,
    win: usize,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    gravity: bool,
    #[serde(default)]
    renju: bool,
    #[serde(default)]
    first_mover: u8,
    players: Vec<PlayerRecord>,
    /// Row, column and place in the turn order.
    #[serde(default)]
    setup: Vec<(i32, i32, u8)>,
    moves: Vec<(i32, i32)>,
    end: Option<EndRecord>,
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
struct EndRecord {
    how: EndKind,
    who: Option<String>,
    why: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum EndKind {
    Forfeit,
    Resignation,
    MoveLimit,
}

pub(crate) fn write(saved: &SavedGame) -> String {
    let (game, rules) = (&saved.game, saved.game.rules());
    let players: Vec<_> = saved.players.iter().map(PlayerRecord::of).collect();
    let first_mover = game.first_mover().index();
    // A reader of version 1 would ignore these keys, and play another game.
    let since_version_2 = [
        rules.has_gravity().then(|| line("gravity", true)),
        rules.is_renju().then(|| line("renju", true)),
        (first_mover > 0).then(|| line("first_mover", first_mover)),
    ];
    let version = if since_version_2.iter().any(Option::is_some) { 2 } else { 1 };
    let head = [
        line("version", version),
        line("board", rules.size().to_string()),
        line("win", rules.win_length()),
        line("exact", rules.is_exact()),
    ];
    let play = [
        Some(line("players", players)),
        (!game.setup().is_empty()).then(|| line("setup", record::setup(game))),
        Some(line("moves", record::pairs(game.moves()))),
        game.ending().map(|ending| line("end", EndRecord::of(ending, &saved.players))),
    ];
    let lines = head.into_iter().chain(since_version_2.into_iter().chain(play).flatten());
    format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
}

fn line(key: &str, value: impl Serialize) -> String {
    // Only a map whose keys are not text can fail, and there is none.
    format!("  \"{key}\": {}", serde_json::to_string(&value).unwrap_or_default())
}

pub(crate) fn read(text: &str) -> Result<SavedGame, JsonError> {
    if text.trim().is_empty() {
        return Err(JsonError::Empty);
    }
    match parse::<VersionRecord>(text)?.version.get() {
        ..=LATEST_VERSION => parse::<GameRecord>(text)?.replay(),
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

impl GameRecord {
    fn empty_game(&self) -> Result<Game, JsonError> {
        let under = |key| move |error| JsonError::Rules(key, error);
        let rules = Rules::new(self.board.parse().map_err(under("board"))?).with_exact(self.exact);
        let mut rules = rules.with_win_length(self.win).map_err(under("win"))?;
        if self.gravity {
            rules = rules.with_gravity().map_err(under("gravity"))?;
        }
        if self.renju {
            rules = rules.with_renju().map_err(under("renju"))?;
        }
        Game::with_players(rules, self.players.len()).map_err(under("players"))
    }

    fn replay(self) -> Result<SavedGame, JsonError> {
        let game = self.empty_game()?;
        let players: Vec<_> = self.players.into_iter().map(PlayerRecord::into_player).collect();
        // The check that a session made before it wrote them, and no stricter.
        SessionState::new(game.clone(), players.clone())?;

        let under = |key| move |error| JsonError::Refused(key, error);
        let setup =
            self.setup.iter().map(|&(row, col, at)| (Cell::new(row, col), PlayerId::new(at)));
        let mut game = (game.with_setup(setup).map_err(under("setup"))?)
            .with_first_mover(PlayerId::new(self.first_mover))
            .map_err(under("first_mover"))?;
        for (number, cell) in (1..).zip(self.moves) {
            game.play(cell.into()).map_err(|error| JsonError::Move(number, error))?;
        }
        // An unbounded game that reached its move limit has ended by itself.
        let ending = self.end.map(|end| end.into_ending(&players)).transpose()?;
        if let Some(ending) = ending.filter(|ending| Some(ending) != game.ending()) {
            game.end(ending).map_err(under("end"))?;
        }
        Ok(SavedGame { game, players })
    }
}

impl PlayerRecord {
    fn of(player: &Player) -> Self {
        let name = player.name().map(Into::into);
        Self { symbol: player.symbol().into(), kind: player.kind().into(), name }
    }

    fn into_player(self) -> Player {
        self.name.into_iter().fold(Player::new(self.symbol, self.kind), Player::with_name)
    }
}

impl EndRecord {
    fn of(ending: &Ending, players: &[Player]) -> Self {
        let (how, why) = match ending {
            Ending::MoveLimit => (EndKind::MoveLimit, "the moves allowed ran out"),
            Ending::Resignation(_) => (EndKind::Resignation, "the player gave up"),
            Ending::Forfeit { reason, .. } => (EndKind::Forfeit, reason.as_str()),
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
            EndKind::MoveLimit => Ending::MoveLimit,
            EndKind::Resignation => Ending::Resignation(loser?),
            EndKind::Forfeit => {
                Ending::Forfeit { player: loser?, reason: self.why.unwrap_or_default() }
            }
        })
    }
}
