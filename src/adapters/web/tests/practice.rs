use serde_json::{Value, json};

use super::Page;

const DAY: u64 = 24 * 60 * 60;

impl Page {
    fn practise(&mut self, name: &str, arguments: Value) -> Value {
        self.call("practice", json!({ name: arguments }))
    }

    /// The puzzle from the move at `index` of the game at `link`.
    fn puzzle(&mut self, link: &str, index: usize, later: &Value) -> Value {
        let record = self.start(link)["record"].take();
        self.practise("find", json!({"record": record, "index": index, "later": later}))
    }

    /// The list's entries for the player's own puzzles.
    fn own_puzzles(&mut self, kept: Value, now: u64) -> Vec<Value> {
        let list = self.practise("list", json!({"kept": kept, "now": now}));
        list["puzzles"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["isMine"] == true)
            .cloned()
            .collect()
    }
}

#[test]
fn a_puzzle_keeps_its_games_symbols_and_a_hint_holds_nothing_of_a_later_stage() {
    let mut page = Page::default();
    let found = page.puzzle("first=O&moves=1,1;1,2;3,2", 2, &Value::Null);
    let at = json!({"record": found["record"], "moves": []});
    assert_eq!(
        page.practise("view", json!({"at": at}))["task"],
        "Player O to move and win in 3 moves"
    );
    for (stage, shown) in [(0, [false, false]), (1, [true, false]), (2, [false, true])] {
        let hint = page.practise("hint", json!({"at": at, "stage": stage}));
        assert_eq!([&hint["area"], &hint["cell"]].map(|it| !it.is_null()), shown);
    }
    let wrong = page.practise("judge", json!({"at": at, "cell": [3, 2]}));
    assert_eq!((&wrong["kind"], wrong["line"].as_array().unwrap().len()), (&json!("wrong"), 7));
    let taken = page.attempt("practice", json!({"judge": {"at": at, "cell": [1, 1]}}), &[]);
    assert!(taken["error"].is_string());
}

#[test]
fn a_win_that_is_missed_twice_running_is_one_puzzle() {
    let (mut page, game) = (Page::default(), "moves=1,1;2,2;1,2;2,1;3,3;3,1;3,2");
    let later = page.puzzle(game, 6, &Value::Null);
    assert_eq!(later["isRepeat"], false);
    assert_eq!(page.puzzle(game, 4, &later["record"])["isRepeat"], true);
}

#[test]
fn a_failed_puzzle_is_due_until_it_is_solved_and_again_a_day_later() {
    let mut page = Page::default();
    let found = page.puzzle("moves=1,1;1,2;3,2", 2, &Value::Null);
    let mut record = found["record"].clone();
    for (solved, now, status) in [(false, 0, "due"), (true, 0, "solved"), (true, 2 * DAY, "due")] {
        record = page.practise("grade", json!({"record": record, "solved": solved, "now": 0}));
        assert_eq!(page.own_puzzles(json!([[found["id"], record]]), now)[0]["status"], status);
    }
}

#[test]
fn stored_puzzles_open_and_one_from_a_later_release_spoils_no_other() {
    let export = include_str!("../../../../tests/fixtures/browser-puzzles-1.json");
    let rows = serde_json::from_str::<Value>(export).unwrap()["puzzles"].take();
    let pair = |row: &Value| json!([row["id"], row["record"]]);
    let mut kept: Vec<_> = rows.as_array().unwrap().iter().map(pair).collect();
    let (mut page, count) = (Page::default(), kept.len());
    let own = page.own_puzzles(json!(kept), 0);
    assert!(count > 1 && own.len() == count);
    assert!(
        own.iter().any(|it| it["status"] == "due") && own.iter().any(|it| it["status"] == "new")
    );

    kept[0][1]["version"] = json!(2);
    assert_eq!(page.own_puzzles(json!(kept), 0).len(), count - 1);
}
