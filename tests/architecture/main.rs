//! Imports point inward, from `bin` to `app`, `adapters`, `engine` and `domain`, and never both
//! ways between two files.

mod imports;
mod sources;

use imports::Crate;
use sources::{names, sources};

/// Every crate that the manifest depends on, as code spells it.
fn dependencies() -> Vec<String> {
    let tables = include_str!("../../Cargo.toml").split("\n[");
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
    let outward = ["app", "adapters", "engine", "thread", "Instant", "SystemTime", "RandomState"];
    assert_never_names("domain", &[&IO[..], &outward].concat(), &[]);
}

#[test]
fn the_engine_knows_the_domain_alone_and_does_no_io() {
    let crates = ["rand", "fearless_simd", "serde", "serde_json"];
    assert_never_names("engine", &[&IO[..], &["app", "adapters"]].concat(), &crates);
}

const COMMAND_LINE: [&str; 5] = ["bin", "internal", "clap", "anyhow", "indicatif"];

fn assert_knows_nothing_of(folder: &str, forbidden: &[&str]) {
    for (path, code) in sources(folder) {
        for name in forbidden {
            assert!(!names(&code, name), "{} uses {name}", path.display());
        }
    }
}

#[test]
fn the_adapters_know_no_use_case_and_nothing_of_the_command_line() {
    assert_knows_nothing_of("adapters", &[&COMMAND_LINE[..], &["app"]].concat());
    for (from, to) in Crate::read("", "lib.rs").imports() {
        assert!(from[0] != "adapters" || to[0] != "app", "{from:?} imports {to:?}");
    }
}

#[test]
fn the_use_cases_know_nothing_of_the_command_line() {
    assert_knows_nothing_of("app", &COMMAND_LINE);
}

#[test]
fn the_binaries_hold_no_format() {
    assert_knows_nothing_of("bin", &["serde", "serde_json", "maud", "csv"]);
}

#[test]
fn no_two_files_import_each_other() {
    for (folder, root) in [("", "lib.rs"), ("bin/noughts", "main.rs")] {
        let imports = Crate::read(folder, root).imports();
        assert!(imports.len() > 10, "found too few imports in {root}");
        let mutual =
            imports.iter().filter(|(a, b)| a < b && imports.contains(&(b.clone(), a.clone())));
        let pairs: Vec<_> =
            mutual.map(|(a, b)| format!("{} and {}", a.join("/"), b.join("/"))).collect();
        assert!(pairs.is_empty(), "under src/{folder}:\n{}", pairs.join("\n"));
    }
}

#[test]
fn an_import_is_followed_through_re_exports() {
    let path = |text: &str| text.split('/').map(String::from).collect::<Vec<_>>();
    let import = (path("adapters/scripted"), path("domain/game"));
    assert!(Crate::read("", "lib.rs").imports().contains(&import));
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
