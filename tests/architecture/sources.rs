//! The crate's sources, as text.

use std::fs;
use std::path::{Path, PathBuf};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each source file under a folder of `src`, without its comments and its tests.
pub fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let mut pending = vec![root().join(folder)];
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().map(|line| line.split("//").next().unwrap());
            found.push((path, lines.collect::<Vec<_>>().join("\n")));
        }
    }
    assert!(found.len() > 5, "found too few sources in {folder}");
    found
}

/// Whether the code has this name as a step in a path, or in a `use`.
pub fn names(code: &str, name: &str) -> bool {
    let has_word = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    };
    let is_use = |statement: &&str| statement.split_whitespace().any(|word| word == "use");
    let mut steps = code.split("::").collect::<Vec<_>>();
    steps.pop();
    let last_word =
        |text: &str| text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next() == Some(name);
    steps.into_iter().any(last_word) || code.split(';').filter(is_use).any(has_word)
}
