//! The `save` command.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf, is_separator};

use super::SavedGame;
use super::formats::{Document, Format};
use super::store::export;
use crate::domain::{CommandRow, Effect, Executor, KeywordWithText, Rejection, SessionState};

/// The `save FILE` command. It writes SGF to a `.sgf` file, Piskvork's format to a `.psq` file, and
/// otherwise JSON. If the file holds another game, that is kept beside it under a free name.
pub fn save_command() -> CommandRow {
    SaveCommand::default().into_row()
}

/// As [`save_command`], for a session whose first game was loaded from a file.
pub(crate) fn save_command_after(loaded: &SavedGame) -> CommandRow {
    let mut save = SaveCommand::default();
    Format::ALL.into_iter().for_each(|format| save.remember(0, loaded, format));
    save.into_row()
}

#[derive(Default)]
struct SaveCommand {
    /// The stages at which each game of the session was loaded or saved. A file that holds one is
    /// that same game, even if moves have been taken back since.
    known_versions: HashSet<u64>,
}

impl SaveCommand {
    fn into_row(self) -> CommandRow {
        CommandRow::new(KeywordWithText::new("save"), self)
            .with_help("save FILE", "write the game to a file")
    }

    fn remember(&mut self, game_number: u64, saved: &SavedGame, format: Format) {
        let document = Document::new(saved, format);
        self.known_versions.extend(document.map(|document| stage(game_number, &document.text())));
    }
}

impl Executor<String> for SaveCommand {
    fn execute(&mut self, typed: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
        let path = parse_path(&typed, std::env::home_dir().as_deref());
        if path.as_os_str().is_empty() {
            return Err(Rejection::Other("Say which file to write, as in: save game.json".into()));
        }
        let (saved, number) = (SavedGame::of(state), state.game_number());
        let report = export(&saved, &path, |old| self.known_versions.contains(&stage(number, old)))
            .map_err(|error| Rejection::Other(format!("Could not save: {error}")))?;
        self.remember(number, &saved, Format::for_name(&path));
        let notes = report.notices.iter().map(|notice| format!("\nNote: {notice}"));
        Ok(vec![Effect::Say(report.summary + &notes.collect::<String>())])
    }
}

fn stage(game_number: u64, text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (game_number, text).hash(&mut hasher);
    hasher.finish()
}

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The path that a shell's user means. Spaces and apostrophes need no quotes, and nothing is run.
pub(super) fn parse_path(text: &str, home: Option<&Path>) -> PathBuf {
    let name = unquoted(text);
    let in_home = ["~", "$HOME"].iter().find_map(|sign| {
        name.strip_prefix(sign).filter(|rest| rest.is_empty() || rest.starts_with(is_separator))
    });
    match home.zip(in_home) {
        Some((home, rest)) => home.join(rest.trim_start_matches(is_separator)),
        None => name.into(),
    }
}

fn unquoted(text: &str) -> String {
    // As in `~/"my game.json"`, or the `my\ game.json` of a file dropped on the terminal. On Windows
    // a backslash parts folders.
    let for_a_shell = cfg!(unix) && ["\\", "/\"", "/'"].iter().any(|sign| text.contains(sign));
    if for_a_shell && let Some([word]) = shlex::split(text).as_deref() {
        return word.clone();
    }
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().find_map(inside).unwrap_or(text).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_means(cases: &[(&str, &str)]) {
        for (typed, meant) in cases {
            assert_eq!(parse_path(typed, Some(Path::new("/home/a"))), Path::new(meant), "{typed}");
        }
    }

    #[test]
    fn quotes_come_off_and_a_tilde_is_the_home_folder() {
        assert_means(&[
            ("\"my game.json\"", "my game.json"),
            ("'my game.json'", "my game.json"),
            ("“my game.json”", "my game.json"),
            ("~/g.json", "/home/a/g.json"),
            ("~//g.json", "/home/a/g.json"),
            ("\"~/my game.json\"", "/home/a/my game.json"),
            ("$HOME/g.json", "/home/a/g.json"),
            ("\"\"", ""),
        ]);
    }

    #[test]
    fn anything_else_is_the_name_itself() {
        for name in ["My Game.json", "Ann's and Bo's.json", "game #1", "~g.json", "$(ls)", "\""] {
            assert_means(&[(name, name)]);
        }
    }

    #[test]
    fn a_backslash_is_what_it_is_to_the_systems_shell() {
        if cfg!(unix) {
            assert_means(&[
                (r"my\ game.json", "my game.json"),
                ("~/'my game.json'", "/home/a/my game.json"),
            ]);
        } else {
            assert_means(&[(r#""C:\my games\g.json""#, r"C:\my games\g.json")]);
        }
    }
}
