use std::path::Path;

use super::game::SavedGame;
use crate::adapters::io::files::shown;
use crate::domain::{CommandRow, Effect, KeywordWithText, Rejection, SessionState};

/// The `save FILE` command.
pub fn save_command() -> CommandRow {
    let save = |file: String, state: &SessionState| {
        if file.is_empty() {
            return Err(Rejection::Other("Say which file to write, as in: save game.json".into()));
        }
        let path = Path::new(&file);
        match SavedGame::of(state).save(path) {
            Ok(()) => Ok(vec![Effect::Say(format!("Saved to {}", shown(path)))]),
            Err(error) => Err(Rejection::Other(format!("Could not save: {error}"))),
        }
    };
    CommandRow::new(KeywordWithText::new("save"), save)
        .with_help("save FILE", "write the game to a file")
}
