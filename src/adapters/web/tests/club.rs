//! The clock and Swap2.

use serde_json::{Value, json};

use super::{Page, kept};

const SWAP2: &str = "game=gomoku&opening-rule=swap2";

impl Page {
    fn act_after(&mut self, elapsed: u32, action: Value) -> Value {
        self.call("act", json!({ "action": action, "elapsed": elapsed }))
    }

    fn follow(&mut self, link: &Value, kept: &Value) -> (Value, Value) {
        let followed = self.call("follow", json!({"link": link, "kept": kept}));
        (self.open(&followed["record"]), followed["continues"].clone())
    }
}

/// One key of each player, in turn order.
fn each(view: &Value, key: &str) -> Value {
    view["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

#[test]
fn time_is_charged_to_the_actor_and_a_late_move_loses_for_good() {
    let mut page = Page::default();
    page.start("clock=10s+2s");
    let moved = page.act_after(3000, json!({"play": [1, 1]}));
    assert_eq!(moved["link"], "game=tic-tac-toe&clock=10s+2s&time-left=9000-10000&moves=1,1");
    assert_eq!(page.act_after(9999, json!("wait"))["outcome"], Value::Null);
    let late = page.act_after(1, json!({"play": [2, 2]}));
    assert_eq!(late["outcome"], json!({"winner": 0, "resigned": null, "timedOut": 1}));
    assert_eq!((&late["moves"], &late["canUndo"]), (&json!(1), &json!(false)));
    assert_eq!(page.act_after(500, json!("undo"))["record"], late["record"]);
    assert_eq!(page.start(late["link"].as_str().unwrap())["record"], late["record"]);

    let next = page.call("again", json!({"record": late["record"], "seed": 0}));
    assert_eq!(page.open(&next)["link"], "game=tic-tac-toe&clock=10s+2s&score=1-0-0");
}

#[test]
fn an_ai_loses_on_time_too_and_its_answer_is_dropped() {
    let mut page = Page::default();
    let thinking = page.start("clock=1m&ai=1&moves=1,1");
    assert_eq!(thinking["clock"]["isRunning"], true);
    let lost = page.act_after(60_000, Page::answer_to(&thinking));
    assert_eq!((&lost["outcome"]["timedOut"], &lost["moves"]), (&json!(1), &json!(1)));
    assert_eq!((&lost["job"], &lost["clock"]["isRunning"]), (&Value::Null, &json!(false)));
}

#[test]
fn a_link_has_the_players_as_they_began_and_restores_who_has_which_colour() {
    for (moves, names, actor) in [
        ("moves=h8", ["Mia", "Ben"], 0),
        ("moves=h8i9j7", ["Mia", "Ben"], 1),
        ("choices=black&moves=h8i9j7", ["Ben", "Mia"], 1),
        ("choices=white&moves=h8i9j7a1", ["Mia", "Ben"], 0),
        ("choices=more&moves=h8i9j7a1", ["Mia", "Ben"], 1),
        ("choices=more&moves=h8i9j7a1a2", ["Mia", "Ben"], 0),
        ("choices=more,white&moves=h8i9j7a1a2", ["Ben", "Mia"], 1),
    ] {
        let link = format!(
            "game=gomoku&name=X=Mia&name=O=Ben&opening-rule=swap2&clock=5m+3s&time-left=1000-2000&{moves}"
        );
        let view = Page::default().start(&link);
        assert_eq!((each(&view, "name"), &view["actor"]), (json!(names), &json!(actor)), "{moves}");
        let times = names.map(|name| if name == "Mia" { 1000 } else { 2000 });
        assert_eq!(view["clock"]["leftMs"], json!(times));
        assert_eq!(each(&view, "seat"), json!(names.map(|name| u8::from(name == "Ben"))));
        assert_eq!(view["link"], link);
    }
}

#[test]
fn a_clock_in_a_link_means_the_same_however_it_was_typed() {
    for typed in ["5m+3s", "5m%2B3s", "5+3", "5M%20+%203S", "5+min+%2B+3+s"] {
        let view = Page::default().start(&format!("Clock={typed}"));
        assert_eq!(view["clock"]["control"], "5m+3s", "{typed}");
    }
}

#[test]
fn a_bad_clock_or_opening_in_a_link_is_named() {
    for (link, cause) in [
        ("clock=5", "needs its unit"),
        ("clock=5m&time-left=1", "each player's milliseconds"),
        ("time-left=1-1", "no clock"),
        ("opening-rule=swap2", "five in a row"),
        ("game=gomoku&opening-rule=swap3", "the only opening rule is swap2"),
        ("game=gomoku&opening_rule=swap2", "did you mean opening-rule?"),
        ("game=gomoku&choices=black", "no opening-rule"),
        (&format!("{SWAP2}&choices=red"), "black, white or more"),
        (&format!("{SWAP2}&choices=black&moves=h8"), "does not offer black"),
    ] {
        let reply = Page::default().attempt("preview", json!({ "link": link }), &[]);
        assert!(reply["error"].as_str().is_some_and(|it| it.contains(cause)), "{link}: {reply}");
    }
}

#[test]
fn the_score_and_the_next_opening_follow_the_person() {
    let mut page = Page::default();
    page.start(&format!("{SWAP2}&name=X=Mia&name=O=Ben&score=5-1-0&first=alternate&moves=h8i9j7"));
    assert_eq!(page.act(json!({"play": [1, 1]}))["moves"], 3);
    let swapped = page.act(json!({"choose": "black"}));
    assert_eq!(swapped["score"]["wins"], json!([1, 5]));
    assert_eq!(swapped["opening"]["chosen"], json!({"player": 0, "choice": "black"}));
    assert_eq!(page.act(json!("undo"))["opening"]["choices"], json!(["black", "white", "more"]));
    page.act(json!({"choose": "black"}));
    let resigned = page.act(json!("resign"));
    assert_eq!(resigned["score"]["wins"], json!([2, 5]));

    let record = page.call("again", json!({"record": resigned["record"], "seed": 0}));
    let next = page.open(&record);
    assert_eq!(each(&next, "name"), json!(["Ben", "Mia"]));
    assert_eq!((&next["score"]["wins"], &next["opening"]["stones"]), (&json!([2, 5]), &json!(3)));
}

#[test]
fn an_ai_opens_and_a_hint_names_a_choice() {
    let mut page = Page::default();
    let mut view = page.start(&format!("{SWAP2}&ai=1&first=O&nodes=200"));
    for _ in 0..3 {
        view = page.act(Page::answer_to(&view));
    }
    assert_eq!((&view["moves"], &view["canMove"]), (&json!(3), &json!(true)));
    let asked = page.act(json!("hint"));
    let hinted = page.act(Page::answer_to(&asked));
    assert!(hinted["opening"]["choices"].as_array().unwrap().contains(&hinted["hint"]["choice"]));

    let swapped = page.act(json!({"choose": "black"}));
    assert_eq!(each(&swapped, "ai"), json!([null, "Level 1"]));
    let answered = page.act(Page::answer_to(&swapped));
    assert_eq!((&answered["moves"], &answered["canMove"]), (&json!(4), &json!(true)));
}

#[test]
fn by_link_a_swap_leaves_each_friend_their_device_their_clock_and_one_game() {
    let (mut mia, mut ben) = (Page::default(), Page::default());
    mia.start(&format!("{SWAP2}&friend&clock=1m&moves=h8i9"));
    let sent = mia.act_after(5000, json!({"play": [1, 1]}));
    assert_eq!((&sent["isDueToSend"], &sent["clock"]["isRunning"]), (&json!(true), &json!(false)));

    assert_eq!(ben.follow(&sent["link"], &json!([])).0["canMove"], true);
    let chosen = ben.act_after(7000, json!({"choose": "black"}));
    assert_eq!((&chosen["isDueToSend"], &chosen["here"]), (&json!(true), &json!(0)));

    let rows = json!([{"id": "mine", "updated": 0, "record": sent["record"]}]);
    let (back, continues) = mia.follow(&chosen["link"], &rows);
    assert_eq!((continues, &back["canMove"]), (json!("mine"), &json!(true)));
    assert_eq!(back["clock"]["leftMs"], json!([53_000, 55_000]));
    let lost = mia.act_after(55_000, json!("wait"));
    assert_eq!(lost["isDueToSend"], true);
    let told = ben.follow(&lost["link"], &json!([])).0;
    assert_eq!((&told["isDueToSend"], &told["here"]), (&json!(false), &told["outcome"]["winner"]));
}

#[test]
fn an_older_link_to_a_kept_position_gives_no_time_back() {
    let rows = kept(&["clock=1m&time-left=50000-20000&moves=1,1"]);
    let link = json!("clock=1m&time-left=50000-60000&moves=1,1");
    let (view, continues) = Page::default().follow(&link, &rows);
    assert_eq!((continues, &view["clock"]["leftMs"]), (json!("0"), &json!([50_000, 20_000])));
    assert_eq!(Page::default().follow(&json!("moves=1,1"), &rows).1, Value::Null);
}

#[test]
fn a_downloaded_game_opens_with_its_clocks_and_its_choices() {
    let mut page = Page::default();
    let view =
        page.start(&format!("{SWAP2}&ai=2&clock=1m&time-left=1-2&choices=black&moves=h8i9j7"));
    let file = page.call("write", json!({"record": view["record"]}));
    let read = page.attempt("read", json!({"name": "a.json"}), file.as_str().unwrap().as_bytes());
    assert_eq!(read["value"]["record"], view["record"]);
}

#[test]
fn a_result_after_a_swap_counts_for_the_person_and_the_next_level_keeps_the_club_rules() {
    let won = format!("{SWAP2}&clock=1m&ai=3&first=O&choices=black&moves=h8i9j7&resigned");
    let ladders = Page::default().call("ladders", json!({"kept": kept(&[&won, &won])}));
    assert_eq!(ladders[0]["link"], format!("{SWAP2}&clock=1m&ai=4&first=alternate"));
}
