//! `noughts analyse`, as text and as JSON.

use noughts::{Cell, Game, PlayerId, Preset};
use serde_json::json;

use crate::{Desk, output};

/// X wins by playing k8, which makes a four and an open three at once.
const FOUR_THREE: &str = "--game gomoku --moves 'h8 g8 i8 a1 j8 a3 k9 a5 k10 o1' --nodes 20000";

#[test]
fn a_win_is_explained_and_drawn_in_the_notation_in_force() {
    let text = output(&format!("analyse {FOUR_THREE} --lines 1"), "");
    assert!(text.contains("\n1. k8  makes a four-three, and wins in 3 moves"), "{text}");
    assert!(text.contains("\n       k8 l8 k"), "{text}");
    let text = output("analyze --moves '1,1 1,2 2,2 3,3' --notation letters --lines 9", "");
    assert!(text.contains("makes a fork, and wins in 2 moves\n") && text.contains("\n5. "));
    assert!(text.contains("     a   b   c\n") && text.contains("│ 3 │"), "{text}");
    assert!(text.ends_with("X plays the odd numbers\n"));
}

#[test]
fn a_winning_line_in_json_plays_out_to_the_win() {
    let lines = Desk::new().json(&format!("analyse --json {FOUR_THREE}"))["lines"].take();
    assert_eq!(lines.as_array().unwrap().len(), 3);
    let best = &lines[0];
    assert_eq!(
        [&best["move"], &best["value"], &best["plies"], &best["score"]],
        [&json!([8, 11]), &json!("win"), &json!(5), &json!(1.0)]
    );

    let mut game = Game::new("gomoku".parse::<Preset>().unwrap().rules());
    noughts::internal::play_list(&mut game, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1").unwrap();
    for cell in serde_json::from_value::<Vec<(i32, i32)>>(best["line"].clone()).unwrap() {
        game.play(Cell::from(cell)).unwrap();
    }
    assert_eq!(game.winner(), Some(PlayerId::FIRST));
}

#[test]
fn an_estimate_has_a_score_and_no_value() {
    let answer = Desk::new().json("analyse --json --board infinite --moves 0,0 --nodes 2000");
    let line = &answer["lines"][0];
    assert_eq!([&line["value"], &line["plies"]], [&json!("unknown"), &json!(null)]);
    assert!((0.01..=0.99).contains(&line["score"].as_f64().unwrap()));
}

#[test]
fn it_needs_a_line_to_show_and_a_position_that_the_game_has() {
    Desk::new().assert_fails("analyse --lines 0", 2, "--lines");
    Desk::new().assert_fails("analyse --moves 1,1 --at 2", 2, "the game has only 1 move");
    Desk::new().assert_fails("analyse --at -1", 2, "--at");
}

#[test]
fn a_finished_game_is_analysed_at_its_last_open_position_or_at_any_other() {
    let desk = Desk::new();
    desk.write("won.sgf", "(;SZ[3];B[aa];W[ab];B[ba];W[bb];B[ca])");
    desk.write("resigned.sgf", "(;SZ[3]RE[B+R];B[aa];W[ab];B[ba])");
    let lines = |flags| desk.json(&format!("analyse --json --nodes 9000 {flags}"))["lines"].take();
    assert_eq!(lines("won.sgf")[0]["line"], json!([[1, 3]]));
    assert_eq!(lines("--load won.sgf --at 1")[0]["move"], json!([2, 2]));
    assert_eq!(lines("won.sgf --at 0 --lines 9").as_array().unwrap().len(), 9);
    assert_eq!(lines("resigned.sgf")[0]["value"], "loss");
    assert_eq!(lines("won.sgf --at 5"), json!([]));
    let text = output("analyse --moves '1,1 2,1 1,2 2,2 1,3' --at 5", "");
    assert!(text.contains("│[X]│[X]│[X]│") && text.contains("X wins"), "{text}");
}
