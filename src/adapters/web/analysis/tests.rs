use serde_json::{Value, json};

use crate::adapters::web::WebAdapter;

/// The page's side of the analysis board. It stores each record that it is given.
#[derive(Default)]
struct Page {
    adapter: WebAdapter,
    record: Value,
    tree: Value,
    view: Value,
}

impl Page {
    fn attempt(&mut self, call: Value, bytes: &[u8]) -> Value {
        serde_json::from_str(&self.adapter.call(&call.to_string(), bytes)).unwrap()
    }

    fn call(&mut self, call: Value) -> Value {
        let mut reply = self.attempt(call, &[]);
        assert_eq!(reply["error"], Value::Null);
        reply["value"].take()
    }

    fn ask(&mut self, name: &str, arguments: Value) -> Value {
        self.call(json!({"analysis": { name: arguments }}))
    }

    fn game(link: &str) -> Value {
        Self::default().call(json!({"start": {"link": link, "seed": 1}}))
    }

    fn new(game: Value, of: Value, tree: Value) -> Self {
        let record = json!({"version": 1, "game": game, "of": of, "tree": tree["id"], "edits": []});
        let mut page = Self { record, tree: tree["record"].clone(), ..Self::default() };
        page.reload(json!({}));
        page
    }

    fn at(link: &str) -> Self {
        Self::new(Self::game(link), Value::Null, Value::Null)
    }

    fn with_file(name: &str, bytes: &[u8]) -> Self {
        let mut read = Self::default().attempt(json!({"read": {"name": name}}), bytes);
        assert_eq!(read["error"], Value::Null);
        Self::new(read["value"]["record"].take(), Value::Null, read["value"]["tree"].take())
    }

    /// Opens what is stored in a new worker.
    fn reload(&mut self, mut opening: Value) {
        (opening["record"], opening["tree"]) = (self.record.clone(), self.tree.clone());
        self.adapter = WebAdapter::new();
        let view = self.ask("open", opening)["view"].take();
        self.show(view);
    }

    fn show(&mut self, view: Value) -> &Value {
        if !view["record"].is_null() {
            self.record = view["record"].clone();
        }
        self.view = view;
        &self.view
    }

    fn act(&mut self, action: impl Into<Value>) -> &Value {
        let view = self.ask("act", json!({"action": action.into()}));
        self.show(view)
    }

    fn play(&mut self, row: i32, col: i32) -> &Value {
        self.act(json!({"play": [row, col]}))
    }

    fn comment(&mut self, text: &str) {
        self.act(json!({"comment": {"node": self.view["node"], "text": text}}));
    }

    /// The rows of moves, each after a `>` for each indent. Folded moves are in brackets.
    fn outline(&self) -> String {
        let row = |row: &Value| {
            let name = |entry: &Value| format!("{}{}", entry["cell"][0], entry["cell"][1]);
            let moves: Vec<_> = row["moves"].as_array().unwrap().iter().map(name).collect();
            let indent = ">".repeat(row["indent"].as_u64().unwrap() as usize);
            match row["folded"]["more"].as_u64() {
                Some(more) => format!("{indent}[{} +{more}]", moves.join(" ")),
                None => indent + &moves.join(" "),
            }
        };
        self.view["rows"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(" / ")
    }

    fn sgf(&mut self) -> String {
        self.ask("sgf", json!({}))["text"].as_str().unwrap().into()
    }

    fn review(&mut self) -> Value {
        let game = self.ask("gameToReview", json!({}));
        let review = Self::default().ask("review", json!({ "game": game }));
        self.act(json!({ "keepReview": review }));
        review
    }
}

/// The main line `1,1 2,2 3,3`, and the cursor at the end of the variation `1,1 1,2 2,1`.
fn branched() -> Page {
    let mut page = Page::at("moves=1,1;2,2;3,3");
    page.act("first");
    page.act("forward");
    page.play(1, 2);
    page.play(2, 1);
    page
}

#[test]
fn a_line_is_branched_promoted_and_deleted_and_each_edit_is_undone() {
    let mut page = branched();
    assert_eq!(page.outline(), "11 22 / >12 21 / 33");
    assert_eq!((&page.view["wayBack"], &page.view["canPromote"]), (&json!(1), &json!(true)));
    assert_eq!(page.view["link"], "game=tic-tac-toe&moves=1,1;1,2;2,1");
    assert_eq!(page.act("previousLine")["last"], json!([2, 2]));
    assert_eq!(page.act("nextLine")["last"], json!([1, 2]));
    page.act("promote");
    assert_eq!(page.outline(), "11 12 / >22 33 / 21");
    assert_eq!(page.act("delete")["moves"], 1);
    assert_eq!(page.outline(), "11 22 33");

    for before in ["11 12 / >22 33 / 21", "11 22 / >12 21 / 33", "11 22 / >12 / 33", "11 22 33"] {
        assert_eq!(page.view["canUndo"], true);
        page.act("undo");
        assert_eq!(page.outline(), before);
    }
    assert_eq!(page.act("undo")["canUndo"], false);
    assert_eq!(page.outline(), "11 22 33");
}

#[test]
fn the_tree_and_the_cursor_come_back_from_the_record_and_a_step_stores_nothing() {
    let mut page = branched();
    page.act("promote");
    for text in ["F", "Fo", "Fork ]\u{1b}<b>"] {
        page.comment(text);
    }
    assert_eq!(page.record["edits"].as_array().unwrap().len(), 5);
    let before = page.view.clone();
    page.reload(json!({"node": before["node"]}));
    assert_eq!((&page.view, &before["comment"]), (&before, &json!("Fork ]<b>")));
    assert!(page.sgf().ends_with("B[aa]\n(;W[ba];B[ab]C[Fork \\]<b>])\n(;W[bb];B[cc]))\n"));
    assert_eq!(page.act("back")["record"], Value::Null);
    assert_eq!(page.play(2, 1)["record"], Value::Null);
    page.reload(json!({"node": 99, "at": 2}));
    assert_eq!(page.view["last"], json!([2, 2]));
}

#[test]
fn an_illegal_move_or_line_is_named_and_changes_nothing() {
    let mut page = Page::at("game=renju&moves=h8a1i8a3j9a5j10a7");
    let record = page.record.clone();
    assert_eq!(page.play(8, 8)["refusal"], "Cell h8 is already marked.");
    assert!(page.play(8, 10)["refusal"].as_str().unwrap().contains("double three"));
    let line = json!({"line": {"after": 8, "moves": [[1, 2], [0, 0]], "stop": 1}});
    assert_eq!(page.act(line)["refusal"], "That cell is off the board.");
    assert_eq!((&page.record, &page.view["moves"]), (&record, &json!(8)));
    assert_eq!(
        Page::at("game=connect4&moves=111111").play(1, 1)["refusal"],
        "That column is full."
    );

    let mut page = Page::with_file("g.sgf", b"(;B[hh](;W[aa])(;W[hh]))");
    assert!(page.act("nextLine")["refusal"].as_str().unwrap().contains("h8 is already marked"));
}

#[test]
fn a_kept_game_that_went_on_becomes_the_main_line_and_cannot_be_deleted() {
    let mut page = Page::new(Page::game("moves=1,1"), json!("id"), Value::Null);
    page.play(1, 2);
    page.comment("Mine");
    page.reload(json!({"game": Page::game("moves=1,1;2,2&resigned")}));
    assert_eq!((page.outline().as_str(), &page.view["isGameEnd"]), ("11 22 / >12", &json!(true)));
    assert_eq!(page.act("delete")["moves"], 2);
    assert_eq!(page.play(3, 3)["canDelete"], true);
    assert_eq!(page.review()["moves"].as_array().unwrap().len(), 2);
    assert!(page.sgf().contains("RE[W+R]") && page.sgf().contains("C[Mine]"));
}

#[test]
fn a_file_keeps_its_variations_comments_and_labels_beside_the_edits() {
    let sgf = "(;C[Top](;B[hh]LB[ig:A](;W[ig]C[五];B[aa])(;W[hg]))(;B[oo]))";
    let mut page = Page::with_file("g.sgf", sgf.as_bytes());
    assert_eq!(page.tree["moves"], "hhigaa..hg..oo");
    assert_eq!(page.outline(), "88 / >1515 / 79 / >78 / 11");
    let view = page.act(json!({"go": 1}));
    assert_eq!(
        (&view["labels"], &view["next"]),
        (&json!([[[7, 9], "A"]]), &json!([[7, 9], [7, 8]]))
    );
    page.play(2, 2);
    page.reload(json!({}));
    let written = page.sgf().replace('\n', "");
    let tree = "C[Top](;B[hh]LB[ig:A](;W[ig]C[五];B[aa])(;W[hg])(;W[bb]))(;B[oo]))";
    assert!(written.ends_with(tree), "{written}");
}

#[test]
fn a_large_tree_is_folded_and_a_deep_one_is_listed_near_the_cursor() {
    let header = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], b"\x78\x00"].concat();
    let replies = (1..=15).flat_map(|col| [0x10 | col, 0x80, 0x21, 0xc0, 0x22, 0x40]);
    let deep = b"\x31\x00".repeat(100_000);
    let mut page = Page::with_file("g.lib", &[header, replies.collect(), deep].concat());
    assert_eq!(page.outline(), "88 21 / >[22 23 24 25 26 27 28 29 +7] / 31 / >[32 +0]");
    page.act("nextLine");
    assert_eq!(page.outline(), "88 21 / >[22 23 24 25 26 27 28 29 +7] / 31 / >32");
    assert_eq!(page.act(json!({"go": 1}))["rows"][1]["moves"].as_array().unwrap().len(), 15);
    let rows = &page.act(json!({"go": 47}))["rows"];
    assert_eq!(rows[2]["moves"].as_array().unwrap().len(), 251);
}

#[test]
fn proofs_and_estimates_are_of_different_kinds() {
    let lines = |link| {
        let position = Page::at(link).view["position"].take();
        Page::default().ask("lines", json!({"position": position, "ms": 0}))["lines"].take()
    };
    let won = lines("moves=1,1;2,1;1,2;2,2");
    assert_eq!(won.as_array().unwrap().len(), 5);
    assert_eq!(won[0]["value"], json!({"kind": "win", "label": "W1", "score": 100}));
    assert_eq!((&won[0]["moves"], &won[0]["words"]), (&json!([[1, 3]]), &json!("wins now")));
    let open = lines("game=gomoku&moves=h8");
    assert_eq!(
        (open.as_array().unwrap().len(), &open[0]["value"]["kind"]),
        (3, &json!("estimate"))
    );
    assert_eq!(open[0]["value"]["label"], format!("{}%", open[0]["value"]["score"]));
}

#[test]
fn a_review_names_and_marks_the_threat_and_its_refutation_plays_out() {
    let mut page = Page::at("moves=1,1;2,2;3,3;1,3;3,1&nodes=20000&name=O=Mia");
    let review = page.review();
    assert_eq!(review["verdict"], "Mia (O) lost the game at move 4, by playing 1,3.");
    let mistake = &review["moves"][3]["mistake"];
    assert_eq!((&review["turning"], &mistake["mark"]), (&json!(3), &json!("??")));
    let cells = json!([[1, 1], [2, 1], [3, 1], [3, 2], [3, 3]]);
    let threat = json!({"text": "X can now play 3,1, which makes a fork.", "cells": cells});
    assert_eq!(mistake["threat"], threat);

    page.reload(json!({}));
    assert_eq!(
        (&page.record["review"], &page.view["reviewed"]),
        (&review, &json!([1, 2, 3, 4, 5]))
    );
    let line = json!({"line": {"after": 4, "moves": mistake["refutation"], "stop": 1}});
    assert_eq!(page.act(line)["line"], json!([5, 6, 7]));
    assert_eq!(page.act("last")["outcome"]["winner"], 0);
    page.act(json!({"go": 3}));
    page.play(1, 2);
    page.act("promote");
    let length = |game: Value| game["game"]["moves"].as_array().unwrap().len();
    assert_eq!(["gameToReview", "reviewedGame"].map(|it| length(page.ask(it, json!({})))), [4, 5]);
}

#[test]
fn a_game_with_a_clock_and_an_opening_is_reviewed_and_its_opening_is_not_blamed() {
    let link = "game=gomoku&clock=1m&opening-rule=swap2&name=O=Mia&nodes=300&resigned";
    let mut page = Page::at(&format!("{link}&moves=h8a1i8a3j8o1o15g8&choices=black"));
    let review = page.review();
    let is_marked = |index: usize| !review["moves"][index]["mistake"].is_null();
    assert_eq!([0, 1, 2, 6].map(is_marked), [false, false, false, true]);
    assert!(review["verdict"].as_str().unwrap().starts_with("Mia (Black) "), "{review}");
    page.act("first");
    assert_eq!(page.play(1, 1)["pieces"], json!([{"cell": [1, 1], "player": 0}]));
}

#[test]
fn each_kind_of_threat_has_its_cells() {
    for (link, does, cells) in [
        ("gomoku&moves=h8a1i8a3k8", "makes an open three", "8,8 8,9 8,11"),
        ("gomoku&moves=h8g8i8a3j8a5l8", "makes a four", "8,8 8,9 8,10 8,11 8,12"),
        ("gomoku&moves=h8a1i8a3j8a5k8", "makes an open four", "8,7 8,8 8,9 8,10 8,11 8,12"),
        ("gomoku&moves=h8a1i8a3j9a5j10a7j8", "makes a double three", "6,10 7,10 8,8 8,9 8,10"),
        (
            "gomoku&moves=h8g8i8a1j8a3k9a5k10a7k8",
            "makes a four-three",
            "6,11 7,11 8,8 8,9 8,10 8,11 8,12",
        ),
        ("connect4&moves=17171", "threatens to win in column 1", "3,1 4,1 5,1 6,1"),
        ("connect4&moves=11227373", "sets a trap in column 4", "5,1 5,2 5,3 5,4"),
        ("connect4&moves=445", "threatens a fork", "6,4 6,5"),
        ("connect4&moves=1212121", "wins now", "3,1 4,1 5,1 6,1"),
    ] {
        let view = Page::at(&format!("game={link}")).view;
        let mut found: Vec<(i32, i32)> = serde_json::from_value(view["threat"].clone()).unwrap();
        found.sort_unstable();
        let found: Vec<_> = found.iter().map(|(row, col)| format!("{row},{col}")).collect();
        assert_eq!((&view["does"], found.join(" ").as_str()), (&json!(does), cells));
    }
}

#[test]
fn a_set_up_takes_stones_on_and_off_and_its_discs_fall() {
    let (mut page, mut position) = (Page::default(), Page::game("game=connect4&moves=44"));
    let mut change = |change: Value| {
        let mut answer = page.ask("setUp", json!({"position": position, "change": change}));
        position = answer["position"].take();
        answer
    };
    change(json!({"place": [[1, 4], 1]}));
    change(json!({"place": [[6, 4], 0]}));
    change(json!({"place": [[5, 4], 0]}));
    let link = change(json!({"mover": 1}))["link"].take();
    let view = Page::at(link.as_str().unwrap()).view;
    let pieces = json!([{"cell": [6, 4], "player": 1}, {"cell": [5, 4], "player": 0}]);
    assert_eq!((&view["pieces"], &view["toMove"], &view["moves"]), (&pieces, &json!(1), &json!(0)));
    assert_eq!(change(json!({"erase": [6, 4]}))["summary"]["pieces"][0]["cell"], json!([6, 4]));
    assert_eq!(change(json!("clear"))["summary"]["pieces"], json!([]));
}

#[test]
fn pasted_text_opens_under_the_rules_that_it_shows_or_that_are_chosen() {
    let read = |text: &str, rules: Option<&str>| {
        let reply = Page::default().attempt(json!({"read": {"rules": rules}}), text.as_bytes());
        match reply["error"].as_str() {
            Some(error) => error.to_owned(),
            None => {
                let page = Page::new(reply["value"]["record"].clone(), Value::Null, Value::Null);
                page.view["link"].as_str().unwrap().into()
            }
        }
    };
    let discs = Page::at("game=connect4&moves=445").sgf();
    for (text, rules, link) in [
        (" H8 i9\n", None, "game=gomoku&moves=h8i9"),
        ("h8i9", Some("game=renju"), "game=renju&moves=h8i9"),
        ("445", None, "game=four-in-a-row&moves=445"),
        (&discs, None, "game=four-in-a-row&moves=445"),
        (
            "https://connect4.gamesolver.org/?pos=44",
            Some("game=renju"),
            "game=four-in-a-row&moves=44",
        ),
        ("2, 2 1,1", None, "game=tic-tac-toe&moves=2,2;1,1"),
        ("8,8", None, "game=gomoku&moves=h8"),
        ("-1,0", Some("game=infinite"), "game=infinite&moves=-1,0"),
        (
            "a1h8b1h9c1h11e1h12f1a9d1a11",
            None,
            "board=15x15&win=5&exact&moves=a1h8b1h9c1h11e1h12f1a9d1a11",
        ),
        ("1111111", None, "Cannot open the text: line 1: move 7: column 1 is full."),
    ] {
        assert_eq!(read(text, rules), link);
    }
}

#[test]
fn a_damaged_or_later_record_is_refused_by_name() {
    let open = |changes: Value, tree: Value| {
        let mut record = branched().record;
        record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let call = json!({"analysis": {"open": {"record": record, "tree": tree}}});
        Page::default().attempt(call, &[])["error"].as_str().unwrap().to_owned()
    };
    assert!(open(json!({"version": 2}), Value::Null).contains("later release"));
    assert!(open(json!({"edits": [{"delete": 7}]}), Value::Null).contains("is damaged"));
    for (moves, notes) in [(".", json!([])), ("a", json!([])), ("aa", json!([[2, "", []]]))] {
        let tree = json!({"version": 1, "moves": moves, "notes": notes});
        assert_eq!(open(json!({}), tree), "Its variations are damaged.");
    }
}
