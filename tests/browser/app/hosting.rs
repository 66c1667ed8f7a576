//! Installing, new releases, and browsers that cannot run the app.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::json;

use super::{App, PIECES, committed_site};
use crate::driver::Engine;

#[test]
#[ignore = "needs a browser"]
fn the_committed_site_has_the_version_of_the_crate_and_plays() {
    let mut app = App::on_disk(Engine::Chromium);
    app.url = format!("file://{}/index.html", committed_site().display());
    app.open("");
    app.wait_for_text(".home footer", concat!("Noughts ", env!("CARGO_PKG_VERSION"), "."));
    app.tap("[name=gomoku]");
    app.play("h8");
    app.wait_for_count(PIECES, 2);
}

#[test]
#[ignore = "needs a browser"]
fn a_hosted_site_can_be_installed_and_takes_up_a_new_release_with_its_games() {
    let mut app = App::hosted(Engine::Chromium);
    app.open("game=gomoku&moves=h8i9");
    app.wait_until_cached();
    let obstacles = app.devtools("Page.getInstallabilityErrors", json!({}));
    assert_eq!(obstacles["installabilityErrors"], json!([]));

    for (name, old, new) in [
        ("index.html", "<html lang", "<html data-release=next lang"),
        ("service-worker.js", "release-", "release-next-"),
    ] {
        let path = app.hosted_folder().join(name);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
        // The server tells versions apart by whole seconds.
        File::open(path).unwrap().set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
    }
    app.go("refresh");
    app.wait_for_text(".toast", "A new release is ready");
    app.server = None;
    app.click(".toast button");
    app.wait_for_count("[data-release=next] .board .piece", 2);
    assert_eq!(app.run("return caches.keys().then(names => names.length)", ""), 1);
    app.expect_kept(1);
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_without_webassembly_or_its_vector_instructions_is_told_so() {
    let app = App::on_disk(Engine::Chromium);
    for (script, lack) in [
        ("WebAssembly.validate = () => false", "lacks WebAssembly's vector instructions"),
        ("delete window.WebAssembly", "has no WebAssembly"),
    ] {
        app.preload(script);
        app.visit(&app.url);
        app.wait_for_text("[role=alert]", lack);
    }
}
