//! A file's name as it is typed at a prompt, where no shell has been at it.

use std::path::{Path, PathBuf, is_separator};

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The path that a shell's user means. Spaces and apostrophes need no quotes, and nothing is run.
pub(super) fn typed_path(text: &str, home: Option<&Path>) -> PathBuf {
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
            assert_eq!(typed_path(typed, Some(Path::new("/home/a"))), Path::new(meant), "{typed}");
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
