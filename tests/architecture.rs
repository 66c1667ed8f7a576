//! Imports point inward: `bin` to `adapters` to `engine` to `domain`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each source file under a folder of `src`, without its comments and its tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)];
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
fn names(code: &str, name: &str) -> bool {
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

/// Every crate that the manifest depends on, as code spells it.
fn dependencies() -> Vec<String> {
    let tables = include_str!("../Cargo.toml").split("\n[");
    let tables = tables.filter(|table| table.lines().next().unwrap().ends_with("dependencies]"));
    let entries = tables.flat_map(|table| table.lines().filter_map(|line| line.split_once(" = ")));
    entries
        .filter(|(name, _)| !name.contains('('))
        .map(|(name, _)| name.replace('-', "_"))
        .collect()
}

fn assert_never_names(folder: &str, forbidden: &[&str], crates_allowed: &[&str]) {
    let crates = dependencies();
    let crates = crates.iter().map(String::as_str).filter(|name| !crates_allowed.contains(name));
    let forbidden: Vec<&str> = crates.chain(forbidden.iter().copied()).collect();
    for (path, code) in sources(folder) {
        for name in &forbidden {
            assert!(!names(&code, name), "{} uses {name}", path.display());
        }
        for print in ["print!", "println!", "dbg!"] {
            assert!(!code.contains(print), "{} uses {print}", path.display());
        }
        // The crate's root re-exports every layer, so a path through it could point anywhere.
        for (_, rest) in
            code.match_indices("crate::").map(|(at, found)| code.split_at(at + found.len()))
        {
            let inward = rest.starts_with("domain") || rest.starts_with(folder);
            assert!(inward, "{} imports from outside its layer", path.display());
        }
    }
}

const IO: [&str; 5] = ["io", "fs", "net", "process", "env"];

#[test]
fn the_domain_uses_std_alone_and_no_io_clock_or_randomness() {
    let outward = ["adapters", "engine", "thread", "Instant", "SystemTime", "RandomState"];
    assert_never_names("domain", &[&IO[..], &outward].concat(), &[]);
}

#[test]
fn the_engine_knows_the_domain_alone_and_does_no_io() {
    assert_never_names("engine", &[&IO[..], &["adapters"]].concat(), &["rand"]);
}

#[test]
fn the_adapters_know_nothing_of_the_command_line() {
    for (path, code) in sources("adapters") {
        for name in ["bin", "clap", "anyhow", "indicatif"] {
            assert!(!names(&code, name), "{} uses {name}", path.display());
        }
    }
}

#[test]
fn the_check_sees_each_way_of_importing() {
    assert!(dependencies().iter().any(|name| name == "serde_json"));
    for code in ["use std::{fmt,\n io};", "let x = std::io::stdin();", "pub use std::io as inout;"]
    {
        assert!(names(code, "io"), "{code}");
    }
    assert!(!names("let io = ratio::new();", "io"));
}
