//! `--clock` and `--opening-rule` at the console, in JSON and in files.

use serde_json::{Value, json};

use crate::terminal::Terminal;
use crate::{Desk, output};

const SWAP2: &str = "--game gomoku --opening-rule swap2 --name X=Mia --name O=Bo";

fn events(arguments: &str, input: &str, kind: &str) -> Vec<Value> {
    let lines = output(&format!("--io json {arguments}"), input);
    let events = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.filter(|event| event["type"] == kind).collect()
}

#[test]
fn on_a_terminal_the_flag_falls_with_no_key_pressed() {
    let mut terminal = Terminal::start(&Desk::new(), "--clock 100ms");
    terminal
        .expect("[X 0:00.1, O 0:00.1] Player X, your move (row column): \nPlayer X has run out");
    terminal.expect("Player O wins");
    terminal.type_in("undo\r");
    terminal.expect("A loss on time cannot be undone");
    terminal.type_in("n\r");
    assert_eq!(terminal.wait(), 0);
}

#[test]
fn json_gives_the_clocks_and_names_who_lost_on_time() {
    let desk = Desk::new();
    let start = "--moves 1,1 --clock 1h --autosave game.json";
    desk.output(start, "");
    let mut game: Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    let load = format!("--load {}", desk.path("edited.json").display());

    game["clock"]["left_ms"] = json!([1234, 3_000_000]);
    desk.write("edited.json", game.to_string());
    assert_eq!(events(&load, "", "prompt")[0]["clock_ms"], json!({"X": 1234, "O": 3_000_000}));

    game["clock"]["left_ms"] = json!([1234, 0]);
    desk.write("edited.json", game.to_string());
    let over = &events(&load, "", "game_over")[0];
    assert_eq!([&over["how"], &over["who"], &over["winner"]], ["timeout", "O", "X"]);
}

#[test]
fn json_asks_for_stones_and_for_a_colour() {
    let input = "h8\ni9\nj7\nblack\n";
    let prompts = events(SWAP2, input, "prompt");
    assert_eq!(
        [&prompts[1]["for"], &prompts[1]["player"], &prompts[1]["stone"]],
        ["move", "X", "O"]
    );
    assert_eq!([&prompts[3]["for"], &prompts[3]["player"]], ["colour", "O"]);
    assert_eq!(prompts[3]["choices"], json!(["black", "white", "more"]));
    assert_eq!([&prompts[4]["player"], &prompts[4]["names"]["O"]], ["O", "Mia"]);
    let second = &events(SWAP2, input, "move")[1];
    assert_eq!([&second["player"], &second["by"]], ["O", "X"]);
    let opening = json!({"rule": "swap2", "choices": ["black"], "swapped": true});
    assert_eq!(events(SWAP2, input, "chose")[0]["opening"], opening);
}

#[test]
fn a_game_that_stops_at_any_turn_of_the_opening_goes_on_from_its_file() {
    let desk = Desk::new();
    desk.output(&format!("{SWAP2} --clock 1h --autosave game.json"), "h8\n");
    let mut said = String::new();
    for line in ["i9", "j7", "more", "a1", "a2", "white", "a3"] {
        said = desk.output("--load game.json --autosave game.json", &format!("{line}\n"));
    }
    assert!(said.contains("Mia has entered a move in a3"), "{said}");
    assert!(!desk.path("game.1.json").exists());

    let replay = desk.output("replay game.json", "");
    let told: Vec<_> =
        replay.lines().filter(|line| line.contains("Mia") || line.contains("Bo")).collect();
    assert!(told[0].ends_with("Swap2, clock 1h. Playing: X (Mia), O (Bo)"), "{replay}");
    let story = [
        "Mia has placed a black X in h8",
        "Mia has placed a white O in i9",
        "Mia has placed a black X in j7",
        "Bo will place two more stones",
        "Bo has placed a white O in a1",
        "Bo has placed a black X in a2",
        "Mia takes white and plays O from now on; Bo plays X",
        "Mia has entered a move in a3",
    ];
    assert_eq!(told[1..], story);
}

#[test]
fn saving_after_a_swap_replaces_the_file_from_before_it() {
    let desk = Desk::new();
    desk.output(SWAP2, "h8\ni9\nsave game.json\n");
    desk.output(SWAP2, "h8\ni9\nj7\nblack\nsave game.json\n");
    assert!(!desk.path("game.1.json").exists());
    desk.output(SWAP2, "h8\ni9\nj7\nwhite\nsave game.json\n");
    assert!(desk.read("game.1.json").contains("black"));
}

#[test]
fn after_a_swap_an_ai_still_takes_the_seat_of_whoever_began_as_o() {
    let desk = Desk::new();
    desk.output(SWAP2, "h8\ni9\nj7\nblack\nsave game.json\n");
    assert!(desk.output("--load game.json --ai random", "").contains("X (random), O (Mia)"));
    assert!(
        desk.output("--load game.json", "ai random\n").contains("Player X is now the computer")
    );
}

#[test]
fn a_review_marks_no_stone_of_the_opening() {
    let desk = Desk::new();
    let lines = "h8\na1\nh9\nwhite\na15\nh10\no1\nh11\no15\nh12\nsave game.json\n";
    desk.output(SWAP2, lines);
    let review = desk.output("review game.json --nodes 2000 --seed 1", "");
    let rows: Vec<_> = review.lines().filter(|row| row.contains("placed by Mia (X)")).collect();
    assert!(rows.len() == 3 && rows.iter().all(|row| !row.contains('?')), "{review}");
    assert!(rows[2].ends_with("Bo (O) took white, which seems the worse side"), "{review}");
    assert!(!review.contains("at move 2,"), "{review}");
}

#[test]
fn a_bad_club_flag_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("--clock 5", "needs its unit"),
        ("--clock -5m", "a clock is written as 5m+3s"),
        ("--opening-rule pro", "the only opening rule is swap2"),
        ("--opening-rule swap2", "for five in a row, as with --game gomoku"),
        ("--opening-rule swap2 --game infinite", "a bounded board"),
        (
            "--opening-rule Swap-2 --board 9 --player A=human --player B=1 --player C=1",
            "two players",
        ),
    ] {
        desk.assert_fails(arguments, 2, cause);
    }
}
