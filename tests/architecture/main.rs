//! The rules of the architecture, checked against the source.
//!
//! Imports point inward: from `bin` to `adapters`, `app`, `engine` and `domain`.

mod imports;
mod sources;

use std::collections::BTreeSet;

use imports::{Crate, Path};
use sources::{names, sources};

/// The library's layers, the innermost first.
const LAYERS: [&str; 4] = ["domain", "engine", "app", "adapters"];
const IO: [&str; 5] = ["io", "fs", "net", "process", "env"];
const CLOCKS: [&str; 2] = ["Instant", "SystemTime"];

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

/// Fails if a file under `folder` uses a module or a type with one of these names.
fn assert_never_uses(folder: &str, forbidden: &[&str]) {
    for (path, code) in sources(folder) {
        for name in forbidden {
            assert!(!names(&code, name), "{} uses {name}", path.display());
        }
    }
}

/// Fails if a file under `folder` does IO, or uses a crate that is not `allowed`.
fn assert_pure(folder: &str, allowed: &[&str]) {
    let crates = dependencies();
    let crates = crates.iter().map(String::as_str).filter(|name| !allowed.contains(name));
    assert_never_uses(folder, &crates.chain(IO).collect::<Vec<_>>());
    for (path, code) in sources(folder) {
        for print in ["print!", "println!", "dbg!"] {
            assert!(!code.contains(print), "{} uses {print}", path.display());
        }
    }
}

#[test]
fn each_layer_uses_only_itself_and_the_layers_inside_it() {
    for (depth, layer) in LAYERS.into_iter().enumerate() {
        for (path, code) in sources(layer) {
            // The crate's root re-exports every layer, so a path must name its layer to be checked.
            for rest in code.split("crate::").skip(1) {
                let is_inward = LAYERS[..=depth].iter().any(|inner| rest.starts_with(inner));
                assert!(is_inward, "{} imports from outside its layer", path.display());
            }
        }
        assert_never_uses(layer, &LAYERS[depth + 1..]);
    }
}

#[test]
fn the_domain_uses_std_alone_and_no_io_clock_or_randomness() {
    assert_pure("domain", &[]);
    assert_never_uses("domain", &[&CLOCKS[..], &["thread", "RandomState"]].concat());
}

#[test]
fn the_domain_is_the_same_under_every_feature() {
    for (path, code) in sources("domain") {
        assert!(!code.contains("feature ="), "{} names a feature", path.display());
    }
}

#[test]
fn the_engine_does_no_io_and_only_its_clock_reads_the_time() {
    assert_pure("engine", &["rand", "fearless_simd", "serde", "serde_json"]);
    for (path, code) in sources("engine") {
        let reads_time = CLOCKS.iter().any(|clock| names(&code, clock));
        assert!(!reads_time || path.ends_with("clock.rs"), "{} reads the time", path.display());
    }
}

#[test]
fn the_use_cases_do_no_io_and_know_no_format() {
    assert_pure("app", &["rand", "thiserror"]);
}

#[test]
fn only_the_binaries_know_the_command_line() {
    assert_never_uses("adapters", &["bin", "internal", "clap", "anyhow", "indicatif"]);
    for (path, code) in LAYERS.into_iter().flat_map(sources) {
        assert_eq!(flag_in(&code), None, "{} names a flag", path.display());
    }
}

/// The first word such as `--board`. A CSS property such as `--size:` is no flag.
fn flag_in(code: &str) -> Option<&str> {
    code.split([' ', '"', '`']).find(|word| {
        let name = word.strip_prefix("--").unwrap_or_default();
        name.starts_with(char::is_alphabetic) && !name.contains(':')
    })
}

#[test]
fn the_binaries_hold_no_format() {
    assert_never_uses("bin", &["serde", "serde_json", "maud", "csv"]);
}

/// A folder counts as one module. Only two things may form a cycle: a parent with its own children,
/// and the plain files of one folder.
#[test]
fn no_folder_is_part_of_an_import_cycle() {
    let library = Crate::read("", "lib.rs");
    let imports = between_siblings(library.imports());
    assert!(imports.len() > 100, "found too few imports");
    let in_cycles = imports.iter().filter(|(from, to)| {
        library.is_folder(from) && reachable_from(to, &imports).contains(from)
    });
    let lines: Vec<_> =
        in_cycles.map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/"))).collect();
    assert!(lines.is_empty(), "these imports lead back:\n{}", lines.join("\n"));
}

/// Cuts both ends of each import back to the first step at which their paths differ.
fn between_siblings(imports: BTreeSet<(Path, Path)>) -> BTreeSet<(Path, Path)> {
    let shorten = |(from, to): (Path, Path)| {
        let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
        Some((from[..=fork].to_vec(), to[..=fork].to_vec()))
    };
    imports.into_iter().filter_map(shorten).collect()
}

fn reachable_from<'a>(start: &'a Path, imports: &'a BTreeSet<(Path, Path)>) -> BTreeSet<&'a Path> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(module) = pending.pop() {
        if reached.insert(module) {
            pending.extend(imports.iter().filter(|(from, _)| from == module).map(|(_, to)| to));
        }
    }
    reached
}

#[test]
fn a_types_methods_are_in_the_file_that_defines_it() {
    for (folder, root) in [("", "lib.rs"), ("bin/noughts", "main.rs")] {
        assert_eq!(Crate::read(folder, root).stray_impls(), [""; 0]);
    }
}

#[test]
fn an_import_is_followed_through_re_exports() {
    let import = (path("adapters/scripted"), path("domain/game"));
    assert!(Crate::read("", "lib.rs").imports().contains(&import));
}

#[test]
fn the_checks_see_what_they_look_for() {
    assert!(dependencies().iter().any(|name| name == "serde_json"));
    for code in ["use std::{fmt,\n io};", "let x = std::io::stdin();", "pub use std::io as inout;"]
    {
        assert!(names(code, "io"), "{code}");
    }
    assert!(!names("let io = ratio::new();", "io"));
    assert_eq!(["\"use --win\"", "\"--size: 3\""].map(flag_in), [Some("--win"), None]);

    let imports = [("a/x", "b/y"), ("b/z", "c"), ("c", "a/w"), ("d", "a"), ("d/v", "d")];
    let imports = between_siblings(imports.map(|(from, to)| (path(from), path(to))).into());
    assert!(reachable_from(&path("b"), &imports).into_iter().eq(&["a", "b", "c"].map(path)));
}

fn path(text: &str) -> Path {
    text.split('/').map(String::from).collect()
}
