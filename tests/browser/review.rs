//! The page that `review --html` writes.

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
