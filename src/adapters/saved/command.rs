//! The `save` command.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::document::Document;
use super::export::export;
use super::format::Format;
use super::game::SavedGame;
use super::typed_path::typed_path;
use crate::domain::{CommandRow, Effect, Executor, KeywordWithText, Rejection, SessionState};

/// The `save FILE` command. It writes SGF to a `.sgf` file, Piskvork's format to a `.psq` file, and
/// otherwise JSON. If the file holds another game, that is kept beside it under a free name.
pub fn save_command() -> CommandRow {
    Save::default().into_row()
}

/// As [`save_command`], for a session whose first game was loaded from a file.
pub(crate) fn save_command_after(loaded: &SavedGame) -> CommandRow {
    let mut save = Save::default();
    Format::ALL.into_iter().for_each(|format| save.remember(0, loaded, format));
    save.into_row()
}

#[derive(Default)]
struct Save {
    /// The stages at which each game of the session was loaded or saved. A file that holds one is
    /// that same game, even if moves have been taken back since.
    stages: HashSet<u64>,
}

impl Save {
    fn into_row(self) -> CommandRow {
        CommandRow::new(KeywordWithText::new("save"), self)
            .with_help("save FILE", "write the game to a file")
    }

    fn remember(&mut self, game_number: u64, saved: &SavedGame, format: Format) {
        let document = Document::new(saved, format);
        self.stages.extend(document.map(|document| stage(game_number, &document.text())));
    }
}

impl Executor<String> for Save {
    fn execute(&mut self, typed: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
        let path = typed_path(&typed, std::env::home_dir().as_deref());
        if path.as_os_str().is_empty() {
            return Err(Rejection::Other("Say which file to write, as in: save game.json".into()));
        }
        let (saved, number) = (SavedGame::of(state), state.game_number());
        let receipt = export(&saved, &path, |old| self.stages.contains(&stage(number, old)))
            .map_err(|error| Rejection::Other(format!("Could not save: {error}")))?;
        self.remember(number, &saved, Format::for_name(&path));
        let notes = receipt.notices.iter().map(|notice| format!("\nNote: {notice}"));
        Ok(vec![Effect::Say(receipt.summary + &notes.collect::<String>())])
    }
}

fn stage(game_number: u64, text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (game_number, text).hash(&mut hasher);
    hasher.finish()
}
