//! The `save` command.

use super::game::SavedGame;
use super::store::{Fate, store};
use super::typed_path::typed_path;
use crate::adapters::io::files::shown;
use crate::domain::{CommandRow, Effect, KeywordWithText, Rejection, SessionState};

/// The `save FILE` command. If the file holds another game, that is kept beside it under a free
/// name.
pub fn save_command() -> CommandRow {
    CommandRow::new(KeywordWithText::new("save"), save)
        .with_help("save FILE", "write the game to a file")
}

fn save(typed: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let path = typed_path(&typed, std::env::home_dir().as_deref());
    if path.as_os_str().is_empty() {
        return Err(Rejection::Other("Say which file to write, as in: save game.json".into()));
    }
    let game = SavedGame::of(state);
    let fate = |old: &SavedGame| if old.leads_to(&game) { Fate::Replaced } else { Fate::KeptBeside };
    let kept = store(&game, &path, fate)
        .map_err(|cause| Rejection::Other(format!("Could not save: {}", cause.at(&path))))?;
    let kept = kept.map(|kept| format!("; the game that was there is kept as {}", shown(&kept)));
    Ok(vec![Effect::Say(format!("Saved to {}{}", shown(&path), kept.unwrap_or_default()))])
}
