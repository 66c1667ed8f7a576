//! The clock and Swap2.

use super::{App, DESKTOP, MY_TURN, PIECES};
use crate::driver::Engine;
use crate::service::eventually;

const RUNNING: &str = "[aria-current=true] .clock";

/// The minutes and seconds on the running clock, as seconds.
fn seconds_left(app: &App) -> u32 {
    app.wait_for(RUNNING);
    app.text(RUNNING).split(':').fold(0, |sum, part| 60 * sum + part.parse::<u32>().unwrap())
}

#[test]
#[ignore = "needs a browser"]
fn the_flag_falls_without_a_tap_and_the_loss_is_kept() {
    let app = App::at("clock=1s&name=O=Ben&moves=1,1");
    app.wait_for_text(".status", "Ben ran out of time");
    assert_eq!(app.text(".clock.low[role=timer]"), "0:01.0");
    assert_eq!(app.count("[name=undo][aria-disabled=true]"), 1);
    app.go("refresh");
    app.wait_for_text(".score", "Ben 0:00.0");
    app.expect_kept(1);
}

#[test]
#[ignore = "needs a browser"]
fn an_ai_that_never_answers_loses_on_time() {
    let app = App::on_disk(Engine::Chromium);
    app.preload(
        "const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
            if (!message.call?.startsWith('{\"think')) post.call(this, message);
        }",
    );
    app.open("clock=1s&ai=3&moves=1,1");
    app.wait_for_text(".status", "Level 3 ran out of time");
}

#[test]
#[ignore = "needs a browser"]
fn a_turn_goes_on_from_where_it_was_left_and_ticks_are_not_announced() {
    let app = App::at("clock=30m&moves=1,1");
    let announced = app.text(".status [role=status]");
    assert!(eventually(|| seconds_left(&app) <= 1798));
    assert_eq!(app.text(".status [role=status]"), announced);
    assert_eq!(app.count("[role=status] .clock, .score [role=status]:not(:empty)"), 0);
    app.go("refresh");
    assert!(seconds_left(&app) <= 1798);

    app.tap("[aria-label=Home]");
    app.wait_for(".continue");
    app.run(
        "const now = performance.now.bind(performance); performance.now = () => now() + 36e5",
        "",
    );
    app.tap(".continue button");
    assert!((1500..=1798).contains(&seconds_left(&app)));
}

#[test]
#[ignore = "needs a browser"]
fn two_people_play_swap2_by_touch_and_the_choices_are_remembered() {
    let app = App::at("");
    app.tap("[value=person]");
    app.type_into("[aria-label='First player']", "Mia");
    app.type_into("[aria-label='Second player']", "Ben");
    app.tap("[name=swap2]");
    app.click("[name=clock] [value='30m+30s']");
    app.tap("[name=gomoku]");
    app.wait_for_text(".status h2", "Mia: place 3 stones");
    ["h8", "i9", "j7"].into_iter().for_each(|cell| app.play(cell));
    app.wait_for_text(".status h2", "Ben: choose a colour");
    assert!(!app.overflows());
    app.tap("[name=more]");
    app.wait_for_text(".status h2", "Ben: place 2 stones");
    ["g7", "k9"].into_iter().for_each(|cell| app.play(cell));
    app.tap("[name=white]");
    app.wait_for_text(".status", "Mia took white. Ben plays black.");

    let friend = App::at(&app.fragment());
    friend.wait_for_text(".score li:has([aria-label=white])", "Mia");
    friend.wait_for_text(".status h2", "Mia to move");

    app.open("");
    app.wait_for_text("[name=renju]", "Swap2 · 30m+30s");
    app.tap("[name=tic-tac-toe]");
    app.wait_for(".clock");
    assert!(!app.fragment().contains("swap2"));
}

#[test]
#[ignore = "needs a browser"]
fn an_ai_opens_and_the_keyboard_chooses_and_takes_the_choice_back() {
    let app = App::on_disk(Engine::Chromium);
    app.resize(DESKTOP.0, DESKTOP.1);
    app.open("game=gomoku&opening-rule=swap2&ai=1&first=O&nodes=200");
    app.wait_for_text(".status h2", "Choose a colour");
    app.press("h");
    app.wait_for(".choice.hinted");
    app.press("b");
    app.wait_for_count(PIECES, 4);
    app.wait_for(MY_TURN);
    app.wait_for_text(".score li:has([aria-label=black])", "You");
    assert_eq!(app.count("[role=gridcell]:focus"), 1);
    app.press("u");
    app.wait_for("[name=more]");
    assert_eq!(app.count(PIECES), 3);
}

#[test]
#[ignore = "needs a browser"]
fn custom_takes_any_clock_and_offers_swap2_only_for_five_in_a_row() {
    let app = App::at("custom");
    app.click("[name=clock] [value=other]");
    app.type_into("[name=control]", "7");
    app.wait_for_text(".custom footer", "needs its unit");
    app.type_into("[name=control]", " min + 5 s");
    assert_eq!(app.count("[name=swap2]"), 0);
    app.retype("[name='In a row']", "5");
    app.click("[name=swap2]");
    app.click(".custom footer button");
    app.wait_for_text(".bar", "Swap2 · 7m+5s");
}
