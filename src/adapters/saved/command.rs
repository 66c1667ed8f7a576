//! The `save FILE` command, and the parsing of the path that is typed after it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use super::SavedGame;
use super::formats::{Document, GameFormat, Omission};
use super::store::export_replacing;
use crate::domain::{
    CommandRow, Effect, Executor, KeywordWithText, MoveTree, Rejection, SessionState,
};

/// The `save FILE` command. It writes SGF to a `.sgf` file, Piskvork's format to a `.psq` file, and
/// otherwise JSON. If the file holds another game, that game is kept under a numbered name, such as
/// `game.1.json`.
pub fn save_command() -> CommandRow {
    save_command_with(None, Omission::to_string)
}

/// As [`save_command`]. `loaded` is the session's first game, if it came from a file: saving over
/// that file makes no backup. `describe_omission` words each thing that a format leaves out.
pub(crate) fn save_command_with(
    loaded: Option<&SavedGame>,
    describe_omission: fn(&Omission) -> String,
) -> CommandRow {
    let loaded_tree = loaded.and_then(|loaded| loaded.tree.clone());
    let mut command = SaveCommand { fingerprints: HashSet::new(), loaded_tree, describe_omission };
    if let Some(loaded) = loaded {
        for format in GameFormat::BY_EXTENSION {
            command.remember(0, loaded, format);
        }
    }
    CommandRow::new(KeywordWithText::new("save"), command)
        .with_help("save FILE", "write the game to a file")
}

struct SaveCommand {
    /// The [`fingerprint`] of each file that this session loaded or saved. It identifies a file as
    /// the current game's own even after an undo, when the file is no longer a prefix of the game.
    fingerprints: HashSet<u64>,
    /// The variations and comments of the session's first game.
    loaded_tree: Option<Arc<MoveTree>>,
    describe_omission: fn(&Omission) -> String,
}

impl SaveCommand {
    fn remember(&mut self, game_number: u64, saved: &SavedGame, format: GameFormat) {
        if let Ok(document) = Document::new(saved, format) {
            self.fingerprints.insert(fingerprint(game_number, &document));
        }
    }
}

impl Executor<String> for SaveCommand {
    fn execute(&mut self, typed: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
        let path = parse_path(&typed, std::env::home_dir().as_deref());
        if path.as_os_str().is_empty() {
            return Err(Rejection::Other("Say which file to write, as in: save game.json".into()));
        }
        let game_number = state.game_number();
        let tree = self.loaded_tree.clone().filter(|_| game_number == 0);
        let saved = SavedGame { tree, ..SavedGame::of(state) };
        let is_same_game =
            |old: &Document| self.fingerprints.contains(&fingerprint(game_number, old));
        let report = export_replacing(&saved, &path, None, is_same_game)
            .map_err(|error| Rejection::Other(format!("Could not save: {error}")))?;
        self.remember(game_number, &saved, GameFormat::for_writing(&path));

        let mut text = report.summary();
        for omission in &report.omissions {
            text += &format!("\nNote: {}", (self.describe_omission)(omission));
        }
        Ok(vec![Effect::Say(text)])
    }
}

/// A hash of a file's text, and of which game of the session it holds.
fn fingerprint(game_number: u64, document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    (game_number, document.text()).hash(&mut hasher);
    hasher.finish()
}

/// Reads a path that was typed at the prompt, where no shell has removed its quotes or expanded
/// `~` and `$HOME`. Spaces and apostrophes need no quotes, and nothing is ever run.
fn parse_path(text: &str, home: Option<&Path>) -> PathBuf {
    let name = unquote(text);
    let inside_home = ["~", "$HOME"].iter().find_map(|prefix| {
        name.strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with(is_separator))
    });
    match (home, inside_home) {
        (Some(home), Some(rest)) => home.join(rest.trim_start_matches(is_separator)),
        _ => name.into(),
    }
}

fn unquote(text: &str) -> String {
    const QUOTE_PAIRS: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

    // Shell quoting is `~/"my game.json"`, or the `my\ game.json` that a terminal inserts when a
    // file is dropped on it. On Windows a backslash separates folders instead.
    let has_shell_quoting =
        cfg!(unix) && ["\\", "/\"", "/'"].iter().any(|sign| text.contains(sign));
    if has_shell_quoting && let Some([word]) = shlex::split(text).as_deref() {
        return word.clone();
    }
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTE_PAIRS.iter().find_map(inside).unwrap_or(text).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_paths(cases: &[(&str, &str)]) {
        for (typed, meant) in cases {
            assert_eq!(parse_path(typed, Some(Path::new("/home/a"))), Path::new(meant), "{typed}");
        }
    }

    #[test]
    fn quotes_come_off_and_a_tilde_is_the_home_folder() {
        assert_paths(&[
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
    fn any_other_text_is_taken_literally() {
        for name in ["My Game.json", "Ann's and Bo's.json", "game #1", "~g.json", "$(ls)", "\""] {
            assert_paths(&[(name, name)]);
        }
    }

    #[test]
    fn a_backslash_escapes_on_unix_and_separates_on_windows() {
        if cfg!(unix) {
            assert_paths(&[
                (r"my\ game.json", "my game.json"),
                ("~/'my game.json'", "/home/a/my game.json"),
            ]);
        } else {
            assert_paths(&[(r#""C:\my games\g.json""#, r"C:\my games\g.json")]);
        }
    }
}
