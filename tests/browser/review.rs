//! The page that `review --html` writes.

use serde_json::json;

use crate::Browser;

/// O loses at move 4, where 3,3 or 2,2 would have held.
const LOST: &str = r#"{"version": 1, "board": "3", "win": 3,
    "players": [{"symbol": "X", "kind": "human", "name": "<script>alert(1)</script>"},
                {"symbol": "O", "kind": "human", "name": "</template>\"&amp;"}],
    "moves": [[1, 1], [1, 2], [3, 2], [1, 3], [3, 3], [2, 2], [3, 1]]}"#;

fn lost_game() -> Browser {
    Browser::showing_with(&[("lost.json", LOST)], "review lost.json --seed 1 --html page.html")
}

fn pieces(page: &Browser) -> u64 {
    page.count(".board .piece")
}

#[test]
#[ignore = "needs a browser"]
fn it_opens_on_the_turning_point_and_steps_by_keys_and_clicks() {
    let page = lost_game();
    assert_eq!(page.text(".players"), "<script>alert(1)</script> </template>\"&amp;");
    assert!(page.text(".now").starts_with("4. 1,3 ?? loss gave away a draw"));
    assert_eq!((pieces(&page), page.count(".board .better")), (4, 1));

    for (keys, shown) in [(Browser::LEFT, 3), (Browser::HOME, 0), (Browser::LEFT, 0), ("nn", 3)] {
        page.press(keys);
        assert_eq!(pieces(&page), shown);
    }
    page.press(&[Browser::END, Browser::RIGHT].concat());
    assert!(page.text(".now").ends_with("<script>alert(1)</script> wins"));
    assert_eq!(page.count(".board .won"), 1);

    for (target, shown) in [
        ("[data-do=back]", 6),
        (".moves [data-goto='1']", 1),
        (".chart [data-goto='5']", 5),
        (".faults [data-goto='2']", 2),
    ] {
        page.click(target);
        assert_eq!(pieces(&page), shown, "{target}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_better_line_is_played_out_and_left() {
    let page = lost_game();
    page.press(&[Browser::LEFT, "b"].concat());
    assert!(page.text(".now").contains("The better line: move 1 of 5"));
    assert_eq!((pieces(&page), page.count(".board .trial")), (3, 1));
    page.press(Browser::END);
    assert_eq!((page.count(".board .trial"), page.count(".board .won")), (5, 1));
    page.press(Browser::ESCAPE);
    assert!(page.text(".now").starts_with("3. 3,2 ??"));
    assert_eq!(page.count(".board .trial"), 0);

    page.click(".now [data-key=b]");
    assert_eq!(page.count(".board .trial"), 1);
    // The focus has moved on from the button that is gone, to the one that steps forward.
    page.press(Browser::ENTER);
    assert_eq!(page.count(".board .trial"), 2);
    page.press(&[Browser::TAB, Browser::ENTER].concat());
    assert_eq!(page.count(".board .trial"), 5);
    page.click("[data-do=leave]");
    assert_eq!(page.count(".board .trial"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn every_kind_of_board_fits_a_phone_and_a_desktop() {
    let set_up = r#"{"version": 1, "board": "5", "win": 4, "setup": [[1, 1, 2], [2, 2, 0]],
        "players": [{"symbol": "A", "kind": "human"}, {"symbol": "B", "kind": "human"},
                    {"symbol": "C", "kind": "human"}], "moves": [[3, 3], [3, 4], [5, 5]]}"#;
    for (game, last, shown, forbidden) in [
        ("--game connect4 --moves 4453", "4. 3", 4, 0),
        ("--game renju --moves 'h8 a1 i8 a3 j9 a5 j10 a7'", "8. a7", 8, 1),
        ("--board infinite --moves '0,0 -900000,70 -900001,71'", "3. -900001,71", 2, 0),
        ("three.json --notation xy", "3. C 5,5", 5, 0),
    ] {
        let arguments = format!("review {game} --nodes 500 --html page.html");
        let page = Browser::showing_with(&[("three.json", set_up)], &arguments);
        page.press(Browser::END);
        assert!(page.text(".now").starts_with(last), "{}", page.text(".now"));
        assert_eq!((pieces(&page), page.count(".board .forbidden")), (shown, forbidden), "{game}");
        for (width, height) in [(320, 640), (1280, 800)] {
            page.resize(width, height);
            assert!(!page.overflows(), "{game} at {width}");
        }
    }
}

fn review_of(game: &str) -> Browser {
    Browser::showing(&format!("review {game} --nodes 2000 --seed 1 --html page.html"))
}

#[test]
#[ignore = "needs a browser"]
fn a_line_shows_its_forbidden_cells_and_ends_with_its_result() {
    let page = review_of("--game renju --moves h8k7i8l6o3m5j9a1j10n4a15j8");
    page.click(".moves [data-goto='10']");
    page.press("l");
    assert_eq!((page.count(".board .trial"), page.count(".board .forbidden")), (1, 1));
    assert_eq!(page.text(".legend"), "j8 is forbidden to Black: a double three.");
    assert_eq!(page.count(".now output"), 0);
    page.press(Browser::END);
    assert_eq!(page.text(".now output"), "Player O wins");
}

#[test]
#[ignore = "needs a browser"]
fn without_scripts_it_shows_the_turning_position_and_the_advice() {
    let page = lost_game();
    page.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    page.resize(390, 664);
    page.go("refresh");
    assert_eq!((page.count(".still .symbol"), page.count(".still .better")), (4, 1));
    assert!(page.text(".now").contains("Better: "), "{}", page.text(".now"));
    assert!(page.shows(".still") && !page.shows(".controls") && !page.overflows());
    assert!(page.text(".faults").contains("2. 1,2 ?? Better: 2,2 holds the draw"));
}

#[test]
#[ignore = "needs a browser"]
fn a_phone_has_the_board_and_the_advice_in_view() {
    let page = review_of("--moves '1,1 1,2 2,2 3,3 2,1 2,3 3,1'");
    page.resize(390, 664);
    page.go("refresh");
    assert!(page.shows(".board") && page.shows(".now .advice"));
    page.tap(".moves [data-goto='6']");
    page.wait_for_count(".board .piece", 6);
    assert!(page.shows(".board") && page.shows(".now"));
}

#[test]
#[ignore = "needs a browser"]
fn a_double_click_stays_on_its_move_and_a_reload_keeps_it() {
    let page = review_of("--game connect4 --moves 121212343434565656777121212");
    for (width, height) in [(1280, 800), (390, 664)] {
        page.resize(width, height);
        page.press(Browser::HOME);
        let [x, y] = page.place(".moves [data-goto='23']").0;
        for count in [1, 2] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event =
                    json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": count});
                page.devtools("Input.dispatchMouseEvent", event);
            }
        }
        assert_eq!(pieces(&page), 23, "at {width}");
    }
    page.go("refresh");
    assert_eq!(pieces(&page), 23);
}

#[test]
#[ignore = "needs a browser"]
fn wide_symbols_fit_their_cells_and_stay_legible_in_text() {
    let game = LOST.replace(r#""X""#, r#""Mum""#).replace(r#""O""#, r#""👨‍👩‍👧""#);
    let page = Browser::showing_with(&[("g.json", &game)], "review g.json --html page.html");
    let cell = page.place(".layers").1 / 3.0;
    for player in ["p0", "p1"] {
        let width = page.place(&format!(".board .piece.{player} text")).1;
        assert!((0.4 * cell..0.9 * cell).contains(&width), "{player}: {width} of {cell}");
    }
    assert!(page.place(".players .chip text").1 > 30.0);

    page.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    page.go("refresh");
    assert!(page.place(".still .p0 text").1 < page.place(".still .lines").1);
}

#[test]
#[ignore = "needs a browser"]
fn a_better_move_far_away_and_the_move_played_point_to_each_other() {
    let page = review_of("--board infinite --win 3 --moves '0,0 0,1 1,0 1,1 500,500 2,1'");
    page.click(".moves [data-goto='5']");
    page.wait_for(".pointer.to-last");
    assert!(page.shows(".board .better"));
    page.click(".pointer.to-last");
    page.wait_for(".pointer.to-ring");
    assert!(page.shows(".board .latest"));
}
