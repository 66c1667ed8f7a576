//! Writes a game in the format that its file's name asks for, as `save` and `convert` do.

use std::path::Path;

use super::document::Document;
use super::error::SavedGameError;
use super::format::Format;
use super::game::SavedGame;
use super::store::{Fate, store};
use crate::adapters::io::files::shown;

/// What to tell the user of a write.
#[derive(Debug)]
pub struct Receipt {
    /// Where the game went, and where the one that was there has gone.
    pub summary: String,
    /// What the format does not record.
    pub notices: Vec<String>,
}

/// Writes the game. One that is in the way is kept beside it, unless it is an earlier stage of this
/// game, or `is_this_game` knows its text.
pub(crate) fn export(
    saved: &SavedGame,
    path: &Path,
    is_this_game: impl Fn(&str) -> bool,
) -> Result<Receipt, SavedGameError> {
    let new = Document::new(saved, Format::for_name(path)).map_err(|cause| cause.at(path))?;
    let fate = |old: &Document| {
        if old.leads_to(&new) || is_this_game(&old.text()) {
            Fate::Replaced
        } else {
            Fate::KeptBeside
        }
    };
    let kept = store(&new, path, fate).map_err(|cause| cause.at(path))?;
    let kept = kept.map(|kept| format!("; the game that was there is kept as {}", shown(&kept)));
    let summary = format!("Saved to {}{}", shown(path), kept.unwrap_or_default());
    Ok(Receipt { summary, notices: new.omissions(saved) })
}
