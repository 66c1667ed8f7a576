//! `noughts review`, as text, as JSON and as a page.

use serde_json::{Value, json};

use crate::{Desk, output};

/// O gives away the draw at move 2, X gives away the win at move 3, and O loses at move 4.
const LOST: &str = "--moves '1,1 1,2 3,2 1,3 3,3 2,2 3,1'";

/// The value of `key` for each move of a review's JSON.
fn each_move(review: &Value, key: &str) -> Value {
    review["moves"].as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn it_says_where_the_game_was_lost_and_what_would_have_held() {
    let desk = Desk::new();
    desk.output(LOST, "save lost.json\n");
    let review = desk.output("review lost.json --seed 1", "");
    assert_eq!(review, output(&format!("review {LOST} --seed 1"), ""));
    for words in [
        "2. O 1,2 ?? loss  gave away a draw, and loses in 3 moves, to ",
        "better: 2,2 holds the draw\n",
        "3. X 3,2 ?? draw  gave away a win, and only draws\n",
        "5. X 3,3     win  makes a fork\n",
        "X │   ███   ████████████\n",
        "O: 2 blunders, 0 slips\n",
        "O lost the game at move 4, by playing 1,3:\n",
        " 1 │ X │ O │(O)│\n",
        "holds the draw.\nPlayer X wins\n",
    ] {
        assert!(review.contains(words), "no {words:?} in:\n{review}");
    }
}

#[test]
fn json_has_each_movers_score_and_mark() {
    let review = Desk::new().json(&format!("review --json {LOST}"));
    assert_eq!(each_move(&review, "score"), json!([0.5, 0.0, 0.5, 0.0, 1.0, 0.0, 1.0]));
    assert_eq!(each_move(&review, "mark"), json!(["", "??", "??", "??", "", "", ""]));
    assert_eq!(each_move(&review, "player"), json!(["X", "O", "X", "O", "X", "O", "X"]));
    assert_eq!(
        [&review["moves"][0]["best"], &review["moves"][1]["best"], &review["lost_at"]],
        [&json!([1, 1]), &json!([2, 2]), &json!(4)]
    );
}

#[test]
fn a_missed_five_is_a_blunder_and_every_move_has_a_score_on_any_budget() {
    let moves = "--board 15 --moves '8,8 8,7 8,9 7,7 8,10 7,9 8,11 9,9 2,2 8,12'";
    for nodes in [0, 2000] {
        let review = Desk::new().json(&format!("review --json {moves} --nodes {nodes} --seed 1"));
        let missed = &review["moves"][8];
        assert_eq!([&missed["mark"], &missed["best"]], [&json!("??"), &json!([8, 12])]);
        assert!(
            missed["comment"].as_str().unwrap().starts_with("passed up a win in one for an est")
        );
        assert!(each_move(&review, "score").as_array().unwrap().iter().all(Value::is_f64));
    }
}

#[test]
fn among_three_players_only_a_missed_win_is_marked() {
    let desk = Desk::new();
    let seats = "--player A=human --player B=human --player C=human";
    desk.output(&format!("--board 5 --win 2 {seats} --moves '1,1 3,3 5,5 1,5'"), "save 3.json\n");
    let review = desk.output("review 3.json", "");
    assert!(review.contains("4. A 1,5 ??") && review.contains("three or more players"), "{review}");
    let review = desk.json("review 3.json --json");
    assert_eq!(each_move(&review, "mark"), json!(["", "", "", "??"]));
    assert_eq!([&review["moves"][0]["score"], &review["lost_at"]], [&Value::Null; 2]);
}

#[test]
fn a_page_replaces_a_page_and_never_a_game() {
    let desk = Desk::new();
    desk.output(LOST, "save lost.json\n");
    let saved = desk.read("lost.json");
    desk.assert_fails("review lost.json --html lost.json", 1, "lost.json: it exists and is not");
    desk.assert_fails("review lost.json --html no/page.html", 1, "there is no such folder");
    assert_eq!(desk.read("lost.json"), saved);
    for (game, moves) in [("lost.json", "7 moves"), ("--moves 2,2", "1 move<")] {
        desk.output(&format!("review {game} --html page.html"), "");
        assert!(desk.read("page.html").contains(moves));
    }
}

#[test]
fn it_needs_one_game() {
    Desk::new().assert_fails("review --board 15", 2, "<FILE>");
    Desk::new().assert_fails("review lost.json --moves 1,1", 2, "--moves");
}

#[test]
fn names_reach_the_text_the_page_and_the_json() {
    let desk = Desk::new();
    desk.write("g.sgf", "(;GM[4]SZ[15]PB[<b>Mia]PW[<b>Mia]RE[B+R];B[hh];W[aa];B[hi])");
    let text = desk.output("review g.sgf --nodes 100 --html page.html", "");
    assert!(text.contains("<b>Mia (O): ") && text.ends_with("<b>Mia (X) wins\n"), "{text}");
    let page = desk.read("page.html");
    assert!(page.contains("&lt;b&gt;Mia (X) v &lt;b&gt;Mia (O)") && !page.contains("<b>Mia"));
    let json = desk.json("review g.sgf --nodes 100 --json");
    assert_eq!(json["names"], json!({"X": "<b>Mia", "O": "<b>Mia"}));
    desk.write("g.sgf", "(;GM[4]SZ[15]PW[<b>Mia];B[hh])");
    let analysis = desk.output("analyse --load g.sgf --nodes 100", "");
    assert!(analysis.starts_with("<b>Mia (O) to move"), "{analysis}");
}

#[test]
fn a_game_that_was_lost_at_once_was_not_lost_little_by_little() {
    let desk = Desk::new();
    desk.write("g.sgf", "(;SZ[15]AB[hh][hi][hj]AW[gg][ii]PL[W];W[aa];B[hg];W[hf];B[hk])");
    let review = desk.output("review g.sgf --nodes 2000 --seed 1", "");
    assert!(review.contains("lost the game at move 1, by playing a15"), "{review}");
}

#[test]
fn a_resignation_is_judged_by_the_position_that_was_given_up() {
    for (moves, verdict) in [
        ("1,1 1,2 2,2 3,3", "X resigned a won game. Before that, O went wrong at move 2"),
        ("1,1 2,2", "X resigned a drawn game.\n"),
        ("1,1 1,2 2,2", "O lost the game at move 2"),
    ] {
        let desk = Desk::new();
        desk.output(&format!("--moves '{moves}'"), "resign\nsave g.json\n");
        let review = desk.output("review g.json --seed 1", "");
        assert!(review.contains(verdict), "{review}");
    }
}

#[test]
fn a_loss_to_the_cell_that_was_better_says_who_takes_it() {
    let review = output("review --moves '1,1 2,2 1,2 3,3' --seed 1", "");
    assert!(review.contains("loses in 1 move, to X taking 1,3 first\n"), "{review}");
}
