//! The board and its commands.

use serde_json::{Value, json};

use super::{App, MY_TURN, PIECES, cell};
use crate::service::eventually;

#[test]
#[ignore = "needs a browser"]
fn two_taps_make_the_first_move_of_every_preset_and_the_computer_replies() {
    let app = App::at("");
    for (preset, middle) in [
        ("tic-tac-toe", "2,2"),
        ("four-in-a-row", "2,4"),
        ("gomoku", "h8"),
        ("renju", "h8"),
        ("infinite", "2,2"),
    ] {
        app.open("");
        app.tap(&format!("[name={preset}]"));
        app.tap(&cell(middle));
        app.wait_for_count(PIECES, 2);
        app.wait_for_text(".status", "Level 2 played");
    }
}

#[test]
#[ignore = "needs a browser"]
fn on_small_cells_a_finger_aims_and_only_a_second_tap_plays() {
    let app = App::at("game=gomoku&moves=h8");
    for name in ["i9", "j9", "a1", "o15"] {
        app.tap(&cell(name));
        app.wait_for_text("[name=confirm]", &format!("Play {name}"));
    }
    app.touch(&[&["c3", "d4", "e4"].map(|name| app.place(&cell(name)).0)]);
    app.wait_for_text("[name=confirm]", "Play e4");
    assert_eq!(app.count(PIECES), 1);
    app.tap(&cell("e4"));
    app.wait_for("[aria-label='e4, white, last move']");
    assert_eq!(app.count("[aria-label='h8, black']"), 1);
    assert_eq!(app.fragment(), "game=gomoku&moves=h8e4");
}

#[test]
#[ignore = "needs a browser"]
fn a_refused_move_says_why() {
    let app = App::at("game=renju&moves=h8a1i8a3j9a5j10a7");
    app.tap("[aria-label='j8, forbidden: a double three']");
    app.wait_for_text(".status", "That move is forbidden: it makes a double three.");
    assert_eq!((app.count(PIECES), app.count(".board .forbidden")), (8, 1));

    app.open("game=connect4&moves=444444");
    app.tap(&cell("3,4"));
    app.wait_for_text(".status", "That column is full.");
}

#[test]
#[ignore = "needs a browser"]
fn hints_undo_and_resigning_keep_the_score_right() {
    let app = App::at("name=X=Mia&name=O=Dad&first=alternate&moves=1,1;2,1;1,2;2,2");
    app.tap("[name=hint]");
    app.wait_for_text(".status", "Hint: row 1 and column 3 wins");
    assert_eq!(app.count(".board .better"), 1);
    app.play("1,3");
    app.wait_for_text(".score", "Mia 1 Dad 0");
    app.tap("[name=undo]");
    app.wait_for_text(".score", "Mia 0 Dad 0");
    app.play("1,3");
    app.tap("[name=rematch]");
    app.wait_for_text(".status", "Dad to move");
    app.tap("[name=resign]");
    app.wait_for_text(".status", "Mia wins Dad resigned.");
    app.go("refresh");
    app.wait_for_text(".score", "Mia 2 Dad 0");
}

#[test]
#[ignore = "needs a browser"]
fn undo_a_new_game_and_leaving_each_end_a_long_think() {
    let app = App::at("game=gomoku&ai=expert&think=1h&moves=h8i9");
    let workers = || {
        let targets = app.devtools("Target.getTargets", json!({}));
        targets["targetInfos"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["type"] == "worker")
            .count()
    };
    for (button, then) in [("[name=undo]", MY_TURN), ("[name=again]", MY_TURN)] {
        app.play("j7");
        app.wait_for_text(".status", "Expert is thinking");
        assert!(eventually(|| workers() == 2));
        app.tap(button);
        app.wait_for(then);
        assert!(eventually(|| workers() == 1), "{button}");
    }
    app.open("game=gomoku&ai=expert&think=1h&moves=h8i9j7");
    assert!(eventually(|| workers() == 2));
    app.tap("[aria-label=Home]");
    app.wait_for(".home");
    assert!(eventually(|| workers() == 1));
}

#[test]
#[ignore = "needs a browser"]
fn animations_end_and_reduced_motion_has_none() {
    let app = App::at("game=connect4&moves=454545");
    let running = || {
        app.run(
            "return document.getAnimations().filter(it => it.playState === 'running').length",
            "",
        )
    };
    let falling =
        || app.run("return getComputedStyle(document.querySelector('.latest')).animationName", "");
    app.play("1,4");
    assert_eq!(falling(), "fall");
    assert!(eventually(|| running() == 0));
    let reduced = json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]});
    app.devtools("Emulation.setEmulatedMedia", reduced);
    assert_eq!(falling(), "none");
}

#[test]
#[ignore = "needs a browser"]
fn the_unbounded_board_pans_and_zooms_without_playing() {
    let app = App::at("game=infinite&moves=2,2");
    let ([x, y], width) = app.place(&cell("2,2"));
    app.touch(&[&[[x, y], [x - 30, y - 20], [x - 96, y - 64]]]);
    let is_under_the_finger = |zoom: f64| {
        let (point, now) = app.place(&cell("4,5"));
        (point[0] - x).abs() + (point[1] - y).abs() <= 2 && now == zoom * width
    };
    assert!(eventually(|| is_under_the_finger(1.0)));
    app.touch(&[
        &[[x - 20, y], [x - 30, y], [x - 40, y]],
        &[[x + 20, y], [x + 30, y], [x + 40, y]],
    ]);
    assert!(eventually(|| is_under_the_finger(2.0)));
    assert_eq!(app.count("[name=confirm]"), 0);
    app.play("4,5");
    assert_eq!(app.fragment(), "game=infinite&moves=2,2;4,5");

    app.open("game=infinite&moves=0,0;-900000,70");
    app.play("-899999,70");
}

#[test]
#[ignore = "needs a browser"]
fn the_corner_of_a_large_board_is_in_reach_and_the_focus_survives_a_jump() {
    let app = App::at("board=100&moves=50,50;2,99");
    app.play("1,100");
    app.run("document.querySelector(arguments[0]).focus()", cell("1,100"));
    app.press("u");
    app.wait_for("[aria-label='2,99, white, last move']");
    app.press("u");
    app.wait_for("[aria-label='50,50, black, last move']");
    app.wait_for("[role=gridcell]:focus");
}

#[test]
#[ignore = "needs a browser"]
fn six_players_with_names_and_symbols_play_on_a_custom_board() {
    let app = App::at("custom");
    app.retype("[name='In a row']", "9");
    app.wait_for_text("footer", "A line on this board takes 2 to 6 marks.");
    assert_eq!(app.count("footer button:disabled"), 1);
    app.retype("[name='In a row']", "3");
    app.retype("[name=Columns]", "7");
    for _ in 0..4 {
        app.click("[name=add]");
    }
    assert_eq!(app.count("[name=add]"), 0);
    app.retype("[aria-label='Symbol of player 6']", "#");
    app.retype("[aria-label='Name of player 6']", "Zoë & co");
    app.click("[name=first] [value='5']");
    app.wait_for_text("footer", "6×7 board, 3 in a row");
    assert!(!app.overflows());
    app.click("footer button");

    app.wait_for_text(".status", "Zoë & co to move");
    app.play("1,7");
    app.play("6,1");
    app.wait_for_text(".status", "Player △ to move");
    assert_eq!((app.count(PIECES), app.count("[aria-label='1,7, #']")), (3, 1));
    assert!(!app.overflows());
}

#[test]
#[ignore = "needs a browser"]
fn under_a_node_budget_expert_plays_as_the_native_build_does() {
    let app = App::at("");
    for (game, moves) in
        [("gomoku", "h8i9j7"), ("renju", "h8i9j8i8i7"), ("connect4", "445"), ("infinite", "0,0")]
    {
        let flags = format!("--game {game} --moves {moves} --ai expert --nodes 20000 --seed 1");
        let native = app.noughts(&format!("{flags} --io json"));
        let reply = native.lines().find(|line| line.contains(r#""type":"move""#)).unwrap();
        let reply: Value = serde_json::from_str(reply).unwrap();
        app.open(&format!(
            "game={game}&moves={moves}&ai=expert&nodes=20000&seed=1&notation=row-column"
        ));
        app.wait_for(MY_TURN);
        let played = cell(&format!("{},{}", reply["row"], reply["col"]));
        assert_eq!(app.count(&format!("{played}[aria-label$='last move']")), 1, "{game}");
    }
}
