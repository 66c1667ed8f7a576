//! `noughts solve` and `noughts suggest`.

use serde_json::json;

use crate::{Desk, output};

#[test]
fn json_has_the_value_the_distance_and_a_best_move() {
    for (arguments, expected) in [
        ("--board 3x4 --moves '2,1 1,2'", json!({"value": "win", "plies": 5, "best": [1, 1]})),
        ("--board 3x4 --moves 3,4", json!({"value": "loss", "plies": 8, "best": [2, 3]})),
        ("--moves 1,1", json!({"value": "draw", "plies": null, "best": [2, 2]})),
        ("--board 7 --nodes 3", json!({"value": "unknown", "plies": null, "best": null})),
        ("--board infinite --nodes 500", json!({"value": "unknown", "plies": null, "best": null})),
    ] {
        assert_eq!(Desk::new().json(&format!("solve --json {arguments}")), expected);
    }
}

#[test]
fn all_draws_each_moves_value() {
    insta::assert_snapshot!(output("solve --all --moves '1,1 2,1 1,2 2,2'", ""));
    let all = Desk::new().json("solve --all --json --moves 1,1");
    assert_eq!(all["moves"][0], json!({"move": [1, 2], "value": "loss", "plies": 6}));
}

#[test]
fn all_gives_each_columns_value_under_gravity() {
    let position = "--board 4x4 --gravity --moves 121213";
    insta::assert_snapshot!(output(&format!("solve --all {position}"), ""));
    let all = Desk::new().json(&format!("solve --all --json {position}"));
    let cells: Vec<_> = all["moves"].as_array().unwrap().iter().map(|m| &m["move"]).collect();
    assert_eq!(json!(cells), json!([[1, 1], [2, 2], [3, 3], [4, 4]]));
}

#[test]
fn a_large_board_gets_a_bound_in_words_and_plies_only_if_exact() {
    let solve =
        |moves, flags| format!("solve --game gomoku --nodes 20000 --moves '{moves}' {flags}");
    let five = "h8 g8 i8 a1 j8 a3 k8 a5";
    assert_eq!(output(&solve(five, ""), ""), "X to move: win in 1 ply\nBest move: l8\n");
    assert!(output(&solve(five, "--notation xy"), "").ends_with("Best move: 12,8\n"));
    let four_three = "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1";
    assert!(output(&solve(four_three, ""), "").starts_with("X to move: win in 5 plies or fewer\n"));
    let answer = Desk::new().json(&solve(four_three, "--json"));
    assert_eq!(answer, json!({"value": "win", "plies": null, "best": [8, 11]}));
}

#[test]
fn unknown_says_why() {
    assert!(
        output("solve --board 12 --all --nodes 500", "")
            .contains("unknown (the search found no forced win or loss")
    );
    assert!(output("solve --board 11 --think 0s", "").contains("unknown (the budget ran out"));
}

#[test]
fn suggest_asks_expert_and_repeats_under_a_node_budget() {
    assert_eq!(output("suggest --moves 1,1", ""), "2 2\n");
    let arguments = "suggest --board infinite --moves '-1,0 0,0 -1,1' --nodes 3000 --seed 5";
    assert_eq!(output(arguments, ""), output(arguments, ""));
}

#[test]
fn threads_prove_the_same_and_change_nothing_under_a_node_budget() {
    let solve = "solve --game gomoku --moves 'h8 a1 i8 a15 j9 o1 j10 o15' --threads 1000000";
    assert!(output(solve, "").starts_with("X to move: win in 5 plies or fewer\n"));
    let analyse = "analyse --game gomoku --moves h8i9 --nodes 30000 --seed 1 --json";
    assert_eq!(output(&format!("{analyse} --threads 4"), ""), output(analyse, ""));
}

/// The puzzle is from the collections of github.com/lfz084/renju.
#[test]
fn a_set_up_with_a_side_to_move_is_won_by_threats() {
    let desk = Desk::new();
    desk.write(
        "puzzle.sgf",
        "(;GM[4]SZ[15]AB[ge][jg][hh][ih][gi][ii][ji][hj]AW[ff][hg][ig][hi][gj][ij][ik]PL[W])",
    );
    let answer = desk.json("solve --load puzzle.sgf --renju --nodes 100000 --json");
    assert_eq!(answer["value"], "win");
}
