//! The files that the page opens: a game in any format, or an export of My games.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::record::{GameRecord, KeptGame, club_game, usual_notation};
use super::{Failure, catalogue};

use crate::adapters::text::{decode_text, printable, quoted};
use crate::adapters::{GameReader, SavedGame};
use crate::domain::{Notation, Player};

const EXPORT_VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Export {
    noughts_export: u32,
    games: Vec<KeptGame>,
}

pub(super) fn export(games: Vec<KeptGame>) -> Result<String, Failure> {
    Ok(serde_json::to_string(&Export { noughts_export: EXPORT_VERSION, games })? + "\n")
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Value, Failure> {
    let export = read_export(bytes).map_err(|cause| format!("{}: {cause}", printable(name)));
    let read = || match export? {
        Some(kept) => Ok(json!({ "kept": kept })),
        None => read_game(name, bytes)
            .map(|(record, notices)| json!({ "record": record, "notices": notices })),
    };
    read().map_err(|cause: Failure| format!("cannot open {cause}").into())
}

/// The games of an export, or `None` for another kind of file.
fn read_export(bytes: &[u8]) -> Result<Option<Vec<KeptGame>>, Failure> {
    let is_export = |text: &String| text.contains("\"noughts_export\":");
    let Some(text) = decode_text(bytes).ok().filter(is_export) else { return Ok(None) };
    let export: Export =
        serde_json::from_str(&text).map_err(|error| format!("the export is damaged: {error}"))?;
    match export.noughts_export {
        EXPORT_VERSION => Ok(Some(export.games)),
        _ => Err("it is from a later release of Noughts".into()),
    }
}

/// One game, and what the player should know about how it was read.
pub(super) fn read_game(name: &str, bytes: &[u8]) -> Result<(GameRecord, Vec<String>), Failure> {
    let (saved, remarks) = GameReader::default().with_file_name(name).read(bytes)?;
    let (record, mut notices) = adopt(&saved)?;
    notices.extend(remarks.iter().map(|notice| format!("About the file: {notice}.")));
    Ok((record, notices))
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
