use serde_json::json;

use crate::{Desk, output};

#[test]
fn json_has_the_value_the_distance_and_a_best_move() {
    for (arguments, expected) in [
        ("--board 3x4 --moves '2,1 1,2'", json!({"value": "win", "plies": 5, "best": [1, 1]})),
        ("--board 3x4 --moves 3,4", json!({"value": "loss", "plies": 8, "best": [2, 3]})),
        ("--moves 1,1", json!({"value": "draw", "plies": null, "best": [2, 2]})),
        ("--board 7 --nodes 3", json!({"value": "unknown", "plies": null, "best": null})),
        ("--board infinite", json!({"value": "unknown", "plies": null, "best": null})),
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
fn unknown_says_why() {
    assert!(
        output("solve --board 12 --all", "")
            .contains("unknown (the solver takes bounded boards of up to 128 cells)")
    );
    assert!(output("solve --board 11 --think 0s", "").contains("unknown (the budget ran out"));
}

#[test]
fn suggest_asks_expert_and_repeats_under_a_node_budget() {
    assert_eq!(output("suggest --moves 1,1", ""), "2 2\n");
    let arguments = "suggest --board infinite --moves '-1,0 0,0 -1,1' --nodes 3000 --seed 5";
    assert_eq!(output(arguments, ""), output(arguments, ""));
}
