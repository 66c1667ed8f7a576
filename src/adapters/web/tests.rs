mod club;
mod practice;

use serde_json::{Value, json};

use super::WebAdapter;

/// The page's side of the calls.
#[derive(Default)]
struct Page(WebAdapter);

impl Page {
    fn attempt(&mut self, name: &str, arguments: Value, bytes: &[u8]) -> Value {
        serde_json::from_str(&self.0.call(&json!({ name: arguments }).to_string(), bytes)).unwrap()
    }

    fn call(&mut self, name: &str, arguments: Value) -> Value {
        let mut reply = self.attempt(name, arguments, &[]);
        assert_eq!(reply["error"], Value::Null);
        reply["value"].take()
    }

    fn open(&mut self, record: &Value) -> Value {
        self.call("open", json!({"record": record, "seed": 1}))
    }

    fn start(&mut self, link: &str) -> Value {
        let record = self.call("start", json!({"link": link, "seed": 255}));
        self.open(&record)
    }

    fn act(&mut self, action: Value) -> Value {
        self.call("act", json!({ "action": action }))
    }

    /// The action that answers the view's job, as a second worker computes it.
    fn answer_to(view: &Value) -> Value {
        let decision = Self::default().call("think", json!({"task": view["job"]["task"]}));
        json!({"answer": {"id": view["job"]["id"], "decision": decision}})
    }
}

/// Rows for these links, with their places as ids.
fn kept(links: &[&str]) -> Value {
    let row = |(id, link): (usize, &&str)| json!({"id": id.to_string(), "updated": 0, "record": Page::default().start(link)["record"]});
    links.iter().enumerate().map(row).collect()
}

#[test]
fn an_ai_moves_through_a_job_and_an_answer_from_before_an_undo_is_dropped() {
    let mut page = Page::default();
    page.start("ai=expert");
    let thinking = page.act(json!({"play": [1, 1]}));
    assert_eq!((&thinking["canMove"], &thinking["canUndo"]), (&json!(false), &json!(true)));
    assert_eq!(page.act(json!({"play": [3, 3]}))["job"], thinking["job"]);
    assert_eq!(page.act(json!("undo"))["job"], Value::Null);

    let again = page.act(json!({"play": [1, 3]}));
    assert_eq!(page.act(Page::answer_to(&thinking))["moves"], 1);
    assert_eq!(
        page.act(Page::answer_to(&again))["link"],
        "game=tic-tac-toe&ai=expert&moves=1,3;2,2"
    );
}

#[test]
fn a_hint_keeps_its_proof_and_is_dropped_after_a_move() {
    let mut page = Page::default();
    page.start("moves=1,1;1,2");
    let asked = page.act(json!("hint"));
    let hint = page.act(Page::answer_to(&asked))["hint"].take();
    assert!(hint["reason"].as_str().unwrap().contains("wins in 3 moves"), "{hint}");

    page.start("moves=1,1");
    let asked = page.act(json!("hint"));
    page.act(json!({"play": [3, 3]}));
    assert_eq!(page.act(Page::answer_to(&asked))["hint"], Value::Null);
}

#[test]
fn a_link_is_written_in_one_way_however_it_was_typed() {
    for (typed, written) in [
        ("game=gomoku&moves=h8i9", "game=gomoku&moves=h8i9"),
        ("Game=Connect4&moves=4%204+5&", "game=four-in-a-row&moves=445"),
        ("renju&ai=Level+3&moves=8,8", "game=renju&ai=3&moves=h8"),
        ("board=4x12&win=3&gravity=yes&moves=12", "board=4x12&win=3&gravity&moves=4,12"),
        ("board=infinite&exact&moves=-5,0", "board=infinite&win=5&exact&moves=-5,0"),
        (
            "first=O&name=O=A%26B%3DC",
            "game=tic-tac-toe&player=O=human&player=X=human&name=O=A%26B%3DC",
        ),
        ("player===easy&player=%23", "game=tic-tac-toe&player=%3D=easy&player=%23=human"),
        (
            "resigned&score=2-0-1&think=1500ms",
            "game=tic-tac-toe&resigned=true&score=2-0-1&think=1s+500ms",
        ),
    ] {
        let view = Page::default().start(typed);
        assert_eq!(view["link"], written);
        assert_eq!(Page::default().start(written)["record"], view["record"], "{written}");
    }
}

#[test]
fn a_bad_link_gets_a_message_that_names_the_cause() {
    let crowd = "player=X&".repeat(20_000);
    for (link, cause) in [
        ("mvoes=h8", "did you mean moves?"),
        ("board=0", "sides are 1 to 100"),
        ("win=three", "cannot be \"three\""),
        ("game=renju&gravity", "Renju is five in a row for two"),
        ("moves=1,1;4,4", "Move 2"),
        ("player=X=bot:./mine&player=O", "A program cannot be seated here"),
        ("player=X", "2 to 100 players"),
        (&crowd, "2 to 100 players"),
        ("player=X&player=X", "X"),
        ("name=Mia", "as in X=Mia"),
        ("first=Z", "No player has the symbol"),
        ("moves=1,1;2,1;1,2;2,2;1,3&resigned", "already over"),
        ("load={", "JSON"),
    ] {
        let reply = Page::default().attempt("follow", json!({"link": link, "kept": []}), &[]);
        assert!(
            reply["error"].as_str().is_some_and(|it| it.contains(cause)),
            "{link:.50}: {reply}"
        );
    }
}

#[test]
fn a_link_continues_a_kept_game_only_if_it_holds_all_of_it() {
    let rows = kept(&["moves=1,1", "ai=5&moves=1,1;2,2", "friend&moves=1,1;2,2;3,3"]);
    for (link, continues, moves) in [
        ("moves=1,1", json!("0"), 1),
        ("moves=1,1;2,2", json!("0"), 2),
        ("moves=1,1;2,2;3,3", Value::Null, 3),
        ("moves=2,2", Value::Null, 1),
        ("moves=1,1&name=X=Mia", Value::Null, 1),
        ("ai=5&moves=1,1;2,2", json!("1"), 2),
        ("ai=5&moves=1,1;2,2;3,3", Value::Null, 3),
        ("friend=000000ff&moves=1,1;2,2;3,3;1,2", json!("2"), 4),
        ("friend=000000ff&moves=1,1", json!("2"), 3),
        ("friend=000000ff&moves=1,1;1,2", Value::Null, 2),
        ("friend=another&moves=1,1", Value::Null, 1),
    ] {
        let mut page = Page::default();
        let followed = page.call("follow", json!({"link": link, "kept": rows}));
        assert_eq!(followed["continues"], continues, "{link}");
        assert_eq!(page.open(&followed["record"])["moves"], moves, "{link}");
    }
}

#[test]
fn by_link_each_moves_and_takes_back_only_their_own() {
    let flags = |view: &Value| ["canMove", "canUndo", "isDueToSend"].map(|key| view[key] == true);
    let (mut mia, mut ben) = (Page::default(), Page::default());
    assert_eq!(flags(&mia.start("friend")), [true, false, false]);
    let sent = mia.act(json!({"play": [1, 1]}));
    assert_eq!(flags(&sent), [false, true, true]);
    assert_eq!(mia.act(json!({"play": [2, 2]}))["moves"], 1);

    let followed = ben.call("follow", json!({"link": sent["link"], "kept": []}));
    assert_eq!(flags(&ben.open(&followed["record"])), [true, false, false]);
    let resigned = ben.act(json!("resign"));
    assert_eq!(flags(&resigned), [false, true, true]);
    let followed = mia.call("follow", json!({"link": resigned["link"], "kept": []}));
    assert_eq!(flags(&mia.open(&followed["record"])), [false, false, false]);
}

#[test]
fn the_next_game_carries_the_score_and_each_players_colour() {
    let mut page = Page::default();
    let won = page.start("game=connect4&first=alternate&score=1-4-2&moves=4545454");
    let record = page.call("again", json!({"record": won["record"], "seed": 0}));
    let next = page.open(&record);
    assert_eq!(next["score"], json!({"wins": [4, 2], "draws": 2}));
    assert_eq!(next["players"][0], won["players"][1]);
    assert_eq!(next["isWorthKeeping"], false);
}

#[test]
fn the_next_level_follows_the_latest_results() {
    // The latest game is first. Each is a result and a level.
    for (results, next) in [
        ("W3", "3"),
        ("W3 L3 W3", "4"),
        ("D3 D3 D3", "4"),
        ("L3 W3 L3 W3 W3", "2"),
        ("L4 W3 W3 L4 L4", "4"),
        ("L1 L1", "1"),
        ("Weasy W2", "3"),
        ("W9 W9", "expert"),
        ("Wexpert Wexpert", "expert"),
    ] {
        let link = |result: &str| {
            let moves = match &result[..1] {
                "W" => "1,1;2,1;1,2;2,2;1,3",
                "L" => "1,1;2,1&resigned",
                _ => "1,1;2,2;1,2;1,3;3,1;2,1;2,3;3,2;3,3",
            };
            format!("ai={}&moves={moves}", &result[1..])
        };
        let links: Vec<_> = results.split(' ').map(link).collect();
        let uncounted = ["ai=7&moves=1,1", "resigned", "ai=chain&resigned"];
        let links: Vec<_> = uncounted.into_iter().chain(links.iter().map(String::as_str)).collect();
        let ladders = Page::default().call("ladders", json!({"kept": kept(&links)}));
        assert_eq!(ladders[0]["next"]["kind"], next, "{results}");
        assert_eq!(ladders.as_array().unwrap().len(), 1);
    }
}

#[test]
fn the_records_of_the_first_release_are_read_whole_and_a_later_one_spoils_none() {
    let fixture = include_str!("../../../tests/fixtures/browser-storage-1.json");
    let mut rows = serde_json::from_str::<Value>(fixture).unwrap()["games"].take();
    let mut page = Page::default();
    for row in rows.as_array().unwrap() {
        assert_eq!(page.open(&row["record"])["record"], row["record"]);
    }
    rows[0]["record"]["version"] = json!(99);
    let summaries = page.call("summaries", json!({ "kept": rows }));
    assert!(summaries[0].is_null() && summaries[1].is_object());

    let export = page.call("export", json!({ "games": rows }));
    let read =
        page.attempt("read", json!({"name": "all.json"}), export.as_str().unwrap().as_bytes());
    assert_eq!(read["value"]["stores"]["games"], rows);
}

#[test]
fn a_file_that_names_a_program_opens_with_a_person_in_its_seat() {
    let file = r#"{"version": 1, "board": "3", "win": 3, "setup": [[2, 2, 1]], "moves": [],
        "players": [{"symbol": "P1", "kind": "bot:./mine"}, {"symbol": "O", "kind": "5"}]}"#;
    let mut page = Page::default();
    let read = page.attempt("read", json!({"name": "game.json"}), file.as_bytes())["value"].take();
    assert_eq!(read["notices"], json!(["A person plays in place of \"bot:./mine\"."]));
    let view = page.open(&read["record"]);
    assert_eq!(view["canMove"], true);
    assert_eq!(page.start(view["link"].as_str().unwrap())["record"], read["record"]);
}

#[test]
fn the_catalogue_has_every_preset_and_level() {
    let catalogue = Page::default().call("catalogue", json!({}));
    let column = |table: &str, key: &str| -> Vec<_> {
        catalogue[table].as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
    };
    let presets: Vec<_> = crate::domain::Preset::ALL.iter().map(|preset| preset.name()).collect();
    assert_eq!(column("presets", "name"), presets);
    assert_eq!(column("opponents", "kind").join(" "), "1 2 3 4 5 6 7 8 9 expert");
}
