//! Games on the device, and in files.

use serde_json::{Value, json};

use super::{App, PIECES};
use crate::driver::Engine;
use crate::service::eventually;

const VERSION_1: &str = include_str!("../../fixtures/browser-storage-1.json");

/// Opens a new tab and turns to it. Returns the tab that was in front.
pub(super) fn new_tab(app: &App) -> Value {
    let before = app.driver.get("/window");
    let handle = app.send("/window/new", json!({"type": "tab"}))["handle"].take();
    app.send("/window", json!({"handle": handle}));
    before
}

/// Clicks a button, and returns the path of the file that it downloads.
pub(super) fn download(app: &App, button: &str) -> String {
    let folder = tempfile::tempdir_in(app.folder()).unwrap().keep();
    app.devtools(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": folder}),
    );
    app.click(button);
    let found = || {
        let mut paths = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|it| it == "json" || it == "sgf"))
    };
    assert!(eventually(|| found().is_some()));
    found().unwrap().to_str().unwrap().into()
}

#[test]
#[ignore = "needs a browser"]
fn a_game_goes_on_after_a_reload_during_a_think_and_in_another_tab() {
    let app = App::at("game=connect4&ai=5");
    app.play("1,4");
    app.go("refresh");
    app.wait_for_count(PIECES, 2);
    app.play("1,1");
    app.wait_for_count(PIECES, 4);
    new_tab(&app);
    app.open("");
    app.click(".continue button");
    app.wait_for_count(PIECES, 4);
    app.expect_kept(1);
}

#[test]
#[ignore = "needs a browser"]
fn two_tabs_that_go_different_ways_keep_both_games() {
    let app = App::at("moves=1,1");
    let first = new_tab(&app);
    app.open("");
    app.click(".continue button");
    app.click(&super::cell("2,2"));
    app.wait_for_count(PIECES, 2);
    app.send("/window", json!({"handle": first}));
    app.play("3,3");
    app.wait_for_text(".toast", "Both are kept");
    app.go("refresh");
    app.wait_for("[aria-label='3,3, O, last move']");
    app.expect_kept(2);
    app.click(".kept li:last-child .game");
    app.wait_for("[aria-label='2,2, O, last move']");
}

#[test]
#[ignore = "needs a browser"]
fn with_storage_refused_or_full_it_says_so_and_plays_on() {
    let refused = App::on_disk(Engine::Chromium);
    refused.preload(
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
    );
    let full = App::hosted(Engine::Chromium);
    let origin = full.url.trim_end_matches("/games/noughts/");
    full.devtools("Storage.overrideQuotaForOrigin", json!({"origin": origin, "quotaSize": 1}));
    for app in [refused, full] {
        app.open("ai=1");
        app.play("2,2");
        app.wait_for_count(PIECES, 2);
        app.wait_for_text("[role=alert]", "games are not being kept");
        app.go("refresh");
        app.wait_for_count(PIECES, 2);
        app.expect_kept(1);
    }
}

#[test]
#[ignore = "needs a browser"]
fn what_the_first_release_stored_opens_whole() {
    let app = App::hosted(Engine::Chromium);
    app.write("games/noughts/blank.html", "<link rel=icon href=data:,>");
    app.visit(&format!("{}blank.html", app.url));
    let script = "const {name, version, games, settings} = arguments[0];
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
            const kept = request.result.createObjectStore('games', {keyPath: 'id'});
            for (const game of games) kept.add(game);
            const store = request.result.createObjectStore('settings');
            for (const [key, value] of Object.entries(settings)) store.add(value, key);
        };
        return new Promise(done => request.onsuccess = () => done(request.result.close()))";
    app.run(script, serde_json::from_str::<Value>(VERSION_1).unwrap());

    app.open("");
    app.wait_for_text(".level", "Level 4");
    app.click(".continue button");
    app.wait_for_text(".status", "Over to Ben");
    assert!(app.text(".score").starts_with("Mia 2 Ben 1"));
    app.open("custom");
    app.wait_for_text("footer", "7×8 board, exactly 4 in a row");
    app.expect_kept(5);
    assert_eq!(app.count(".kept .game"), 5);
    app.wait_for_text(".ladder", "Level 4 2 0 0");
    app.click(".ladder button");
    app.wait_for_text(".score", "You 0 Level 5 0");
}

#[test]
#[ignore = "needs a browser"]
fn games_are_downloaded_exported_deleted_and_opened_again() {
    let app = App::at("game=gomoku&name=X=Mia&moves=h8i9");
    let saved = download(&app, "[aria-label^=Download]");
    app.noughts(&format!("convert {saved} game.sgf"));
    app.open("game=connect4&moves=445");
    app.expect_kept(2);
    let export = download(&app, "[name=export]");

    app.click("[aria-label=Delete]");
    app.wait_for_count(".kept li", 1);
    app.click(".toast button");
    app.wait_for_count(".kept li", 2);
    app.click("[aria-label=Delete]");
    app.wait_for_count(".kept li", 1);
    app.type_into("[type=file]", &export);
    app.wait_for_text(".toast", "Games added: 1. Here already: 1.");
    app.wait_for_count(".kept li", 2);

    app.type_into("[type=file]", app.write("cut.json", "{\"version\": 1, \"boa").to_str().unwrap());
    app.wait_for_text(".toast", "Cannot open cut.json");
    app.type_into("[type=file]", &saved);
    app.wait_for_text(".status", "Mia to move");
    app.expect_kept(2);
}
