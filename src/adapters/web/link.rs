//! A game as the fragment of an address, such as `game=gomoku&moves=h8i9`. Its keys are the names
//! of the flags, and `docs/browser.md` lists them.

use std::fmt::Display;
use std::num::ParseIntError;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;

use super::record::{
    ByLink, GameRecord, KeptGame, NOTATIONS, SeriesScore, across_swap, club_game, usual_notation,
};
use super::{Failure, file};
use crate::adapters::SavedGame;
use crate::adapters::play::check_name;
use crate::adapters::players::{AllowedKinds, PlayerKind};
use crate::adapters::saved::move_list::play_list;
use crate::adapters::text::{check_symbols, closest, quoted};
use crate::adapters::view::wording::no_such_game;
use crate::app::rules::RuleChoice;
use crate::domain::{
    Club, ClubRules, Ending, Game, GameClock, Notation, Opening, Player, PlayerId, Preset, Rules,
};

/// Room for a full board of 100x100, and far less than a browser takes.
const MAX_LINK_BYTES: usize = 200_000;

const KEYS: [&str; 23] = [
    "game",
    "board",
    "win",
    "exact",
    "gravity",
    "renju",
    "player",
    "ai",
    "name",
    "first",
    "moves",
    "load",
    "notation",
    "think",
    "nodes",
    "seed",
    "resigned",
    "score",
    "friend",
    "clock",
    "time-left",
    "opening-rule",
    "choices",
];

/// The game in a link. In a game by link, the first person listed plays on this device.
pub(super) fn read(link: &str) -> Result<GameRecord, Failure> {
    let fields = Fields::of(link)?;
    let seated = fields.players()?;
    let mut record = match fields.get("load") {
        Some(json) => file::read_game("load", json.as_bytes())?,
        None => fields.game(seated.clone())?,
    };
    record.alternates = fields.get("first") == Some("alternate");
    if let Some(notation) = fields.notation()? {
        record.reseat(record.players().to_vec(), notation)?;
    }
    record.think_ms = fields.think_ms()?;
    record.nodes = fields.parsed("nodes")?;
    record.seed = fields.parsed("seed")?;
    record.score = fields.score()?;
    if let Some(id) = fields.get("friend") {
        let seated = if fields.get("load").is_some() { record.starting_players() } else { seated };
        let here = seated.iter().find(|player| player.is_human()).map(Player::symbol);
        record.by_link = here.map(|here| ByLink { id: id.into(), here: here.into() });
    }
    Ok(record)
}

/// The key and the value of one field. A `+` stands for a space, except in a clock such as `5m+3s`.
fn decoded(field: &str) -> Option<(String, String)> {
    let decode = |field: &str| {
        let (key, value) = form_urlencoded::parse(field.as_bytes()).next()?;
        Some((key.trim().to_lowercase(), value.trim().to_owned()))
    };
    match decode(field)? {
        (key, value) if key == "clock" && !value.contains('+') => {
            decode(&field.replace('+', "%2B"))
        }
        plain => Some(plain),
    }
}

struct Fields(Vec<(String, String)>);

impl Fields {
    fn of(link: &str) -> Result<Self, Failure> {
        if link.len() > MAX_LINK_BYTES {
            return Err(format!("it is over {MAX_LINK_BYTES} characters long").into());
        }
        let fields: Vec<_> = link.split('&').filter_map(decoded).collect();
        let Some((key, _)) = fields.iter().find(|(key, _)| !KEYS.contains(&key.as_str())) else {
            return Ok(Self(fields));
        };
        let advice = match closest(key, KEYS) {
            Some(key) => format!("did you mean {key}? A link"),
            None => "a link".into(),
        };
        let key = quoted(key);
        Err(format!("{key} means nothing here; {advice} ends as in #game=gomoku&moves=h8i9").into())
    }

    fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.all(key).last()
    }

    fn parsed<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, String> {
        self.get(key).map(|text| text.parse().map_err(|why| refusal(key, text, why))).transpose()
    }

    /// A switch is on if its key stands alone.
    fn switch(&self, key: &str) -> Result<bool, String> {
        match self.get(key).map(str::to_lowercase).as_deref() {
            None | Some("false" | "no" | "0") => Ok(false),
            Some("" | "true" | "yes" | "1") => Ok(true),
            Some(text) => Err(refusal(key, text, "it is true or false")),
        }
    }

    fn rules(&self) -> Result<Rules, Failure> {
        let preset = |name: &str| name.parse().map_err(|_| no_such_game(name));
        let choice = RuleChoice {
            preset: self.get("game").map(preset).transpose()?,
            board: self.get("board").map(str::parse).transpose()?,
            win: self.parsed("win")?,
            exact: self.switch("exact")?,
            gravity: self.switch("gravity")?,
            renju: self.switch("renju")?,
        };
        Ok(choice.rules().map_err(|invalid| invalid.cause)?)
    }

    /// In the order that the link lists them.
    fn players(&self) -> Result<Vec<Player>, Failure> {
        let mut players = Vec::new();
        for text in self.all("player") {
            let (symbol, kind) = text.rsplit_once('=').unwrap_or((text, Player::HUMAN));
            players.push(seat(symbol, kind)?);
        }
        if players.is_empty() {
            players = vec![Player::human("X"), Player::human("O")];
        }
        // Comparing the symbols takes quadratic time, so their number is checked first.
        Game::with_players(Rules::default(), players.len())?;
        check_symbols(players.iter().map(Player::symbol))?;
        if let Some(kind) = self.get("ai") {
            let place = place_of("O", &players).unwrap_or(1);
            players[place] = seat(players[place].symbol(), kind)?;
        }
        for text in self.all("name") {
            let named = players.iter_mut().find_map(|player| {
                Some((text.strip_prefix(player.symbol())?.strip_prefix('=')?, player))
            });
            let (name, player) =
                named.ok_or_else(|| refusal("name", text, "it is written as in X=Mia"))?;
            *player = player.clone().with_name(check_name(name)?);
        }
        Ok(players)
    }

    fn game(&self, mut players: Vec<Player>) -> Result<GameRecord, Failure> {
        if let Some(first) = self.get("first").filter(|&first| first != "alternate") {
            let place = place_of(first, &players)?;
            players.rotate_left(place);
        }
        let mut game = Game::with_players(self.rules()?, players.len())?;
        play_list(&mut game, self.get("moves").unwrap_or_default())?;
        let (club, notation) = (self.club(&game)?, usual_notation(&game));
        let mut state = club_game(game, across_swap(&players, &club), notation, club)?.to_state();
        let actor = state.actor();
        if self.switch("resigned")? {
            state.game_mut().end(Ending::Resignation(actor))?;
        } else if state.clock().is_some_and(|clock| clock.left(actor).is_zero()) {
            state.game_mut().end(Ending::Timeout(actor))?;
        }
        Ok(GameRecord::new(SavedGame::of(&state)))
    }

    fn club(&self, game: &Game) -> Result<Club, Failure> {
        let mut club = Club { clock: None, opening: self.opening(game)? };
        let Some(control) = self.parsed("clock")? else {
            return self.refuse_alone("time-left", "clock").map(|()| club);
        };
        let players = game.player_count();
        let mut clock = GameClock::new(control, players);
        if let Some(text) = self.get("time-left") {
            let times = numbers(text).ok().filter(|times| times.len() == players);
            let why = "it is each player's milliseconds, as in 287500-300000";
            for (place, millis) in (0..).zip(times.ok_or_else(|| refusal("time-left", text, why))?)
            {
                let player = PlayerId::new(place ^ u8::from(club.is_swapped()));
                clock = clock.with_left(player, Duration::from_millis(millis.into()));
            }
        }
        club.clock = Some(clock);
        Ok(club)
    }

    fn opening(&self, game: &Game) -> Result<Option<Opening>, Failure> {
        let Some(rule) = self.parsed("opening-rule")? else {
            return self.refuse_alone("choices", "opening-rule").map(|()| None);
        };
        let text = self.get("choices").unwrap_or_default();
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        let choices: Result<Vec<_>, _> = words.map(str::parse).collect();
        let choices = choices.map_err(|why| refusal("choices", text, why))?;
        Ok(Some(Opening::resume(rule, &choices, game)?))
    }

    /// Fails if the link has `key`, which means nothing without the key that is `missing`.
    fn refuse_alone(&self, key: &str, missing: &str) -> Result<(), Failure> {
        self.get(key).map_or(Ok(()), |_| Err(format!("it has {key}, but no {missing}").into()))
    }

    fn notation(&self) -> Result<Option<Notation>, String> {
        let Some(text) = self.get("notation") else { return Ok(None) };
        match NOTATIONS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            Some((_, notation)) => Ok(Some(notation)),
            None => Err(refusal("notation", text, "it is row-column, xy or letters")),
        }
    }

    fn think_ms(&self) -> Result<Option<u32>, String> {
        let time = self.parsed::<humantime::Duration>("think")?;
        Ok(time.map(|time| time.as_millis().try_into().unwrap_or(u32::MAX)))
    }

    /// Each player's wins in turn order, and then the draws: `2-1-0`.
    fn score(&self) -> Result<SeriesScore, String> {
        let Some(text) = self.get("score") else { return Ok(SeriesScore::default()) };
        let mut wins = numbers(text).map_err(|why| refusal("score", text, why))?;
        Ok(SeriesScore { draws: wins.pop().unwrap_or(0), wins })
    }
}

fn numbers(text: &str) -> Result<Vec<u32>, ParseIntError> {
    text.split('-').map(|number| number.trim().parse()).collect()
}

fn refusal(key: &str, value: &str, why: impl Display) -> String {
    format!("{key} cannot be {}: {why}", quoted(value))
}

fn seat(symbol: &str, kind: &str) -> Result<Player, String> {
    if kind.trim().eq_ignore_ascii_case(Player::HUMAN) {
        return Ok(Player::human(symbol));
    }
    // This refuses a program, so a link can name none.
    let kind: PlayerKind = AllowedKinds::AiOrOff.parse(kind)?;
    Ok(Player::new(symbol, kind.to_string()))
}

fn place_of(symbol: &str, players: &[Player]) -> Result<usize, String> {
    let place = players.iter().position(|player| player.symbol() == symbol);
    place.ok_or_else(|| format!("no player has the symbol {}", quoted(symbol)))
}

/// The shortest link that [`read`] takes back to this game, unless that is too long.
pub(super) fn write(record: &GameRecord) -> Option<String> {
    let mut fields = Vec::new();
    let mut add = |key: &str, value: Option<String>| {
        fields.extend(value.map(|value| format!("{key}={}", encoded(&value))));
    };
    let SeriesScore { wins, draws } = &record.score;
    let counts: Vec<_> = wins.iter().chain([draws]).map(u32::to_string).collect();
    add("friend", record.by_link.as_ref().map(|by_link| by_link.id.clone()));
    add("score", counts.iter().any(|count| count != "0").then(|| counts.join("-")));
    add("first", record.alternates.then(|| "alternate".into()));
    let is_unusual = record.saved.notation() != usual_notation(record.game());
    add("notation", is_unusual.then(|| record.notation_name().into()));
    let time = |ms: u32| humantime::format_duration(Duration::from_millis(ms.into())).to_string();
    add("think", record.think_ms.map(time));
    add("nodes", record.nodes.map(|nodes| nodes.to_string()));
    add("seed", record.seed.map(|seed| seed.to_string()));

    let with_game = |game: Vec<String>, moves: Option<String>| {
        game.into_iter().chain(fields.iter().cloned()).chain(moves).collect::<Vec<_>>().join("&")
    };
    let moves = Some(move_list(record)).filter(|moves| !moves.is_empty());
    let plain = with_game(game_fields(record), moves.map(|moves| format!("moves={moves}")));
    // A set-up, a forfeit or a symbol of several letters has no key, and takes the whole file.
    let link = if read(&plain).is_ok_and(|back| is_same_stage(&back, record)) {
        plain
    } else {
        let compact = serde_json::from_str::<serde_json::Value>(&record.saved.to_json()).ok()?;
        with_game(vec![format!("load={}", encoded(&compact.to_string()))], None)
    };
    (link.len() <= MAX_LINK_BYTES).then_some(link)
}

pub(super) fn rule_fields(rules: Rules) -> Vec<String> {
    if let Some(preset) = Preset::ALL.iter().find(|preset| preset.rules() == rules) {
        return vec![format!("game={}", preset.name())];
    }
    let switches = [
        ("exact", rules.is_exact()),
        ("gravity", rules.has_gravity()),
        ("renju", rules.is_renju()),
    ];
    let on = switches.into_iter().filter(|&(_, on)| on).map(|(key, _)| key.to_owned());
    [format!("board={}", rules.size()), format!("win={}", rules.win_length())]
        .into_iter()
        .chain(on)
        .collect()
}

fn game_fields(record: &GameRecord) -> Vec<String> {
    let mut fields = rule_fields(record.game().rules());
    let players = &record.starting_players()[..];
    let field = |key, player: &Player, text| {
        format!("{key}={}={}", encoded(player.symbol()), encoded(text))
    };
    match players {
        [x, o] if (x.symbol(), o.symbol()) == ("X", "O") && x.is_human() => {
            fields.extend((!o.is_human()).then(|| format!("ai={}", encoded(o.kind()))));
        }
        _ => fields.extend(players.iter().map(|player| field("player", player, player.kind()))),
    }
    fields.extend(players.iter().filter_map(|it| Some(field("name", it, it.name()?))));
    fields.extend(record.resigner().map(|_| "resigned=true".into()));
    fields.extend(club_fields(record));
    fields
}

pub(super) fn club_rule_fields(rules: ClubRules) -> Vec<String> {
    let opening_rule = rules.opening_rule.map(|rule| format!("opening-rule={}", rule.name()));
    opening_rule.into_iter().chain(rules.time_control.map(|it| format!("clock={it}"))).collect()
}

fn club_fields(record: &GameRecord) -> Vec<String> {
    let club = record.saved.club();
    let mut fields = club_rule_fields(club.rules());
    if let Some(clock) = &club.clock {
        let places = (0..record.players().len()).map(|place| record.across_swap(place));
        let times: Vec<_> = places.map(|place| clock.left(PlayerId::new(place as u8))).collect();
        if times.iter().any(|&time| time != clock.control().main()) {
            let times: Vec<_> = times.iter().map(|time| time.as_millis().to_string()).collect();
            fields.push(format!("time-left={}", times.join("-")));
        }
    }
    let choices: Vec<_> = club.choices().iter().map(|choice| choice.name()).collect();
    fields.extend((!choices.is_empty()).then(|| format!("choices={}", choices.join(","))));
    fields
}

fn move_list(record: &GameRecord) -> String {
    let (rules, moves) = (record.game().rules(), record.game().moves().iter());
    let area = rules.size().area();
    if rules.has_gravity() && *area.cols().end() <= 9 {
        moves.map(|cell| cell.col.to_string()).collect()
    } else if record.saved.notation() == Notation::Letters {
        moves.map(|&cell| Notation::Letters.format(cell, area)).collect()
    } else {
        moves.map(|&cell| Notation::RowColumn.format(cell, area)).collect::<Vec<_>>().join(";")
    }
}

fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

/// What to open for a link.
#[derive(Serialize)]
pub(super) struct Followed<'a> {
    record: GameRecord,
    /// The kept game that `record` takes the place of. It holds every move of that game.
    continues: Option<&'a str>,
    notice: Option<&'static str>,
}

/// Reads a link that has arrived. One that goes on from a kept game continues it, so that a game
/// sent back and forth is kept once.
pub(super) fn follow<'a>(link: &str, kept: &'a [KeptGame]) -> Result<Followed<'a>, Failure> {
    let mut record = for_the_receiver(read(link)?);
    let link_id = |record: &GameRecord| record.by_link.as_ref().map(|by_link| by_link.id.clone());
    let mut notice = None;
    for (id, old) in kept.iter().filter_map(|kept| Some((kept.id.as_str(), kept.read()?))) {
        if link_id(&old) != link_id(&record) || old.game().rules() != record.game().rules() {
            continue;
        }
        let is_by_link = old.by_link.is_some();
        let ahead = record.game().moves().len().saturating_sub(old.game().moves().len());
        // With no id to go by, only a friend's one reply counts as the same game.
        let is_reply = ahead < old.players().len() && old.players().iter().all(Player::is_human);
        let is_same = is_same_stage(&old, &record);
        if (is_by_link || is_reply || is_same) && leads_to(&old, &record) {
            let is_own = is_same && old.here() != record.here();
            if is_same {
                // An older link to this position must not give back the time used since.
                record.saved = old.saved;
            }
            let notice =
                is_own.then_some("This is the link that you sent, as your friend sees it.");
            return Ok(Followed { record, continues: Some(id), notice });
        } else if is_by_link && leads_to(&record, &old) {
            let notice = Some("That link is from earlier in this game. This is where it stands.");
            return Ok(Followed { record: old, continues: Some(id), notice });
        } else if is_by_link {
            notice = Some("That link differs from the game on this device. Both are in My games.");
        }
    }
    Ok(Followed { record, continues: None, notice })
}

/// A link is for the next person to move.
fn for_the_receiver(mut record: GameRecord) -> GameRecord {
    let (players, loser) = (record.players(), record.resigner().or(record.loser_on_time()));
    let order = [record.saved.to_state().actor()].into_iter().chain(record.game().turn_order());
    let next = order.filter(|&it| Some(it) != loser).find(|it| players[it.index()].is_human());
    let symbol = next.map(|it| players[record.across_swap(it.index())].symbol().into());
    if let (Some(symbol), Some(by_link)) = (symbol, &mut record.by_link) {
        by_link.here = symbol;
    }
    record
}

/// Whether `later` is the same game with the same options, at the same stage or a later one.
fn leads_to(earlier: &GameRecord, later: &GameRecord) -> bool {
    let mut game = later.game().clone();
    if game != *earlier.game() {
        game.rewind(earlier.game().moves().len());
    }
    let start = |record: &GameRecord| write(&record.restarted().ok()?);
    game == *earlier.game()
        && later.choices().starts_with(earlier.choices())
        && start(earlier) == start(later)
}

/// Whether both have the same players, moves, choices and result, whatever their clocks show.
fn is_same_stage(a: &GameRecord, b: &GameRecord) -> bool {
    (a.game(), a.players(), a.choices()) == (b.game(), b.players(), b.choices())
}
