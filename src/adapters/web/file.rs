//! What the page opens: a game in any format, as a file or as pasted text, or an export of My games.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::record::{GameRecord, KeptGame, club_game, saved_game, usual_notation};
use super::variations::TreeRecord;
use super::{Failure, catalogue, link, value};
use crate::adapters::saved::move_list::play_list;
use crate::adapters::saved::open::{OpenError, open_bytes};
use crate::adapters::text::{decode_text, printable, quoted};
use crate::adapters::{GameReader, SavedGame};
use crate::app::rules::{RuleChoice, RuleOption};
use crate::domain::{Game, Notation, Player, Preset, Rules};

const EXPORT_VERSION: u32 = 1;
/// Room for a byte-order mark and blank lines. RenLib's header is this long, and has no brace.
const EXPORT_STARTS_WITHIN_BYTES: usize = 20;

/// The rows of each store.
#[derive(Deserialize, Serialize)]
pub(super) struct Export {
    #[serde(default)]
    noughts_export: u32,
    games: Vec<KeptGame>,
    #[serde(default)]
    analyses: Vec<KeptGame>,
    #[serde(default)]
    trees: Vec<KeptGame>,
    #[serde(default)]
    puzzles: Vec<KeptGame>,
}

/// A file's name, and what the player has said about it.
#[derive(Deserialize)]
pub(super) struct Source {
    /// `None` for pasted text.
    name: Option<String>,
    /// A link with the rules for a file that records none. Without it they are guessed.
    rules: Option<String>,
    /// Which game to take from a file of several, counted from 0.
    index: Option<usize>,
}

/// One game, with its variations and what the player should know about how it was read.
#[derive(Serialize)]
pub(super) struct OpenedGame {
    pub(super) record: GameRecord,
    pub(super) tree: Option<KeyedTree>,
    notices: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct KeyedTree {
    id: String,
    record: TreeRecord,
}

impl OpenedGame {
    pub(super) fn new(saved: &SavedGame, remarks: &[String]) -> Result<Self, Failure> {
        let (record, mut notices) = adopt(saved)?;
        notices.extend(remarks.iter().map(|notice| format!("About the file: {notice}.")));
        let tree = match saved.variations().map(TreeRecord::of).transpose()? {
            Some(record) => Some(KeyedTree { id: record.id()?, record }),
            None => None,
        };
        Ok(Self { record, tree, notices })
    }
}

pub(super) fn export(stores: Export) -> Result<String, Failure> {
    Ok(serde_json::to_string(&Export { noughts_export: EXPORT_VERSION, ..stores })? + "\n")
}

pub(super) fn read(source: &Source, bytes: &[u8]) -> Result<Value, Failure> {
    let name = source.name.as_deref().unwrap_or("the text");
    let named = |cause| format!("{}: {cause}", printable(name));
    let read = || {
        if let Some(stores) = read_export(bytes).map_err(named)? {
            return Ok(json!({ "stores": stores }));
        }
        let rules = source.rules.as_deref().map(link::read).transpose()?;
        let rules = rules.map(|record| record.game().rules());
        let text = str::from_utf8(bytes).unwrap_or_default();
        let (saved, remarks) = match source.name.is_none() && is_list_of_pairs(text) {
            true => (play_pairs(text, rules).map_err(named)?, Vec::new()),
            false => read_file(name, bytes, rules, source.index)?,
        };
        value(OpenedGame::new(&saved, &remarks)?)
    };
    read().map_err(|cause: Failure| format!("cannot open {cause}").into())
}

/// The rows of an export, or `None` for another kind of file.
fn read_export(bytes: &[u8]) -> Result<Option<Export>, Failure> {
    // Decoding a large binary file as text would take longer than reading its game.
    if !bytes.iter().take(EXPORT_STARTS_WITHIN_BYTES).any(|&byte| byte == b'{') {
        return Ok(None);
    }
    let is_export = |text: &String| text.contains("\"noughts_export\":");
    let Some(text) = decode_text(bytes).ok().filter(is_export) else { return Ok(None) };
    let export: Export =
        serde_json::from_str(&text).map_err(|error| format!("the export is damaged: {error}"))?;
    match export.noughts_export {
        EXPORT_VERSION => Ok(Some(export)),
        _ => Err("it is from a later release of Noughts".into()),
    }
}

/// Reads a game in any format. With no `rules`, a file that records none is five in a row, unless
/// its moves show otherwise.
fn read_file(
    name: &str,
    bytes: &[u8],
    rules: Option<Rules>,
    index: Option<usize>,
) -> Result<(SavedGame, Vec<String>), Failure> {
    let reader = GameReader::default().with_file_name(name);
    let reader = index.into_iter().fold(reader, GameReader::with_index);
    let under = |rules| reader.clone().with_rules(rules).read(bytes);
    if let Some(rules) = rules {
        return Ok(under(rules)?);
    }
    let (plain, discs) = (reader.read(bytes), Preset::FourInARow.rules());
    match &plain {
        // SGF cannot record gravity, and no other game is played on that board.
        Ok((saved, _)) if saved.game().rules().size() == discs.size() => {
            Ok(under(discs).or(plain)?)
        }
        Ok(_) => Ok(plain?),
        Err(_) => match open_bytes(bytes, Path::new(name), &RuleChoice::default(), None) {
            Err(OpenError::Unplayable { missing_option: Some(option), .. }) => {
                Ok(under(match option {
                    RuleOption::Gravity => discs,
                    _ => Preset::Gomoku.rules().with_exact(true),
                })?)
            }
            _ => Ok(plain?),
        },
    }
}

/// Whether text starts as `1,1 2,2` does. People type that, but no program's file holds it.
fn is_list_of_pairs(text: &str) -> bool {
    let is_number = |first: &str| first.trim().parse::<i32>().is_ok();
    text.split_once(',').is_some_and(|(first, _)| is_number(first))
}

/// With no `rules`, the game is the first of the usual ones in which the moves are legal.
fn play_pairs(text: &str, rules: Option<Rules>) -> Result<SavedGame, Failure> {
    let under = |rules| {
        let mut game = Game::new(rules);
        play_list(&mut game, text).map(|()| game)
    };
    let game = match rules {
        Some(rules) => under(rules)?,
        None => under(Rules::default()).or_else(|_| under(Preset::Gomoku.rules()))?,
    };
    saved_game(game, ["X", "O"].map(Player::human).into(), Notation::default())
}

/// The game that a link holds whole.
pub(super) fn read_game(name: &str, bytes: &[u8]) -> Result<GameRecord, Failure> {
    Ok(adopt(&GameReader::default().with_file_name(name).read(bytes)?.0)?.0)
}

/// A game from elsewhere, made fit for the page, and a notice for each seat that had to change.
pub(super) fn adopt(saved: &SavedGame) -> Result<(GameRecord, Vec<String>), Failure> {
    let (mut players, mut notices) = (saved.players().to_vec(), Vec::new());
    for player in &mut players {
        if !player.is_human() && catalogue::built_in(player.kind()).is_none() {
            notices.push(format!("A person plays in place of {}.", quoted(player.kind())));
            *player = Player::human(player.symbol()).with_name(player.label());
        }
    }
    let notation = match saved.notation() {
        Notation::RowColumn => usual_notation(saved.game()),
        chosen => chosen,
    };
    let adopted = club_game(saved.game().clone(), players, notation, saved.club().clone())?;
    Ok((GameRecord::new(adopted), notices))
}
