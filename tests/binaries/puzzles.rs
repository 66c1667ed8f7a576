//! `noughts puzzles`, and the practice file in the data folder.

use std::io::Write;

use noughts::adapters::SavedGame;
use serde_json::{Value, json};

use crate::terminal::Terminal;
use crate::{Desk, output};

const PRACTICE: &str = "data/practice.json";

/// O's edge loses, and X then lets the win go.
const MISTAKES: &str = "puzzles --moves '1,1 1,2 3,3'";

fn puzzles(desk: &Desk, flags: &str) -> Vec<Value> {
    desk.json(&format!("puzzles --json {flags}"))["puzzles"].as_array().unwrap().clone()
}

/// The same game, with a human as O against the computer.
fn saved_game() -> String {
    let players = json!([{"symbol": "X", "kind": "easy"}, {"symbol": "O", "kind": "human"}]);
    let moves = json!([[1, 1], [1, 2], [3, 3]]);
    json!({"version": 1, "board": "3x3", "win": 3, "players": players, "moves": moves}).to_string()
}

fn desk_with_a_data_folder() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("data/games")).unwrap();
    desk
}

#[test]
fn a_file_gives_both_players_mistakes_as_json() {
    let desk = Desk::new();
    desk.write("game.json", saved_game());
    let [save, win] = &puzzles(&desk, "game.json game.json")[..] else { panic!("not two") };
    assert_eq!((&save["goal"], &save["solutions"]), (&json!("save"), &json!([[2, 2]])));
    let expected = json!(["win", [[2, 1], [2, 2], [3, 1]], "fork", 1, [3, 3], "solver"]);
    let keys = ["goal", "solutions", "theme", "level", "played", "proof"];
    assert_eq!(json!(keys.map(|key| &win[key])), expected);
    let game = SavedGame::from_json(&win["game"].to_string()).unwrap();
    assert_eq!(game.game().moves(), [(1, 1).into(), (1, 2).into()]);
    assert!(!desk.path("data").exists());
}

#[test]
fn the_flags_choose_from_the_built_in_set() {
    let desk = Desk::new();
    assert!(puzzles(&desk, "--game connect4").len() >= 200);
    let chosen = puzzles(&desk, "--game renju --theme VCF --level 2 --count 3 --seed 1");
    assert_eq!(chosen.len(), 3);
    for puzzle in &chosen {
        let found = json!([puzzle["theme"], puzzle["level"], puzzle["game"]["renju"]]);
        assert_eq!(found, json!(["vcf", 2, true]));
    }
    assert_eq!(puzzles(&desk, "--seed 1"), puzzles(&desk, "--seed 1"));
    assert_ne!(puzzles(&desk, "--seed 1"), puzzles(&desk, "--seed 2"));

    let none = desk.run("puzzles --theme vcf --json", "");
    assert_eq!((none.status, none.out.as_str()), (0, "{\"puzzles\":[]}\n"));
    assert!(none.err.contains("No puzzle of that kind") && none.err.contains("fork"));
    assert!(output("puzzles --moves '1,1 2,2'", "").contains("no mistake was proved"));
}

#[test]
fn a_bad_flag_or_file_is_refused_with_the_cause() {
    for (flags, status, cause) in [
        ("--level 6", 2, "from 1 to 5"),
        ("--count 0", 2, "--count"),
        ("--theme frok", 2, "did you mean fork?"),
        ("--game infinite", 2, "give a FILE or --mine"),
        ("--mine game.json", 2, "cannot be used with"),
        ("missing.json", 1, "missing.json"),
        ("--io tui", 1, "the console works anywhere"),
    ] {
        Desk::new().assert_fails(&format!("puzzles {flags}"), status, cause);
    }
}

#[test]
fn a_round_at_the_console() {
    insta::assert_snapshot!(output(MISTAKES, "hint\n2 2\n1 3\n2 2\n3 1\nsolution\n"));
}

#[test]
fn a_failed_puzzle_comes_back_first_and_waits_once_it_is_solved() {
    let desk = Desk::new();
    let first = |seed: u32| puzzles(&desk, &format!("--count 1 --seed {seed}")).remove(0);
    let (failed, other) = (first(1), first(2));
    assert_ne!(failed, other);
    desk.output("puzzles --count 1 --seed 1", "solution\n");
    assert_eq!(first(2), failed);

    desk.output(MISTAKES, "1 3\n");
    assert_eq!(puzzles(&desk, "--mine")[0]["played"], json!([1, 2]));
    assert!(desk.output("puzzles --mine", "2 2\n").ends_with("Solved 1, failed 0, skipped 0.\n"));
    let file: Value = serde_json::from_str(&desk.read(PRACTICE)).unwrap();
    let id = file["mistakes"].as_object().unwrap().keys().next().unwrap();
    assert_eq!(file["cards"][id]["streak"], 1);
}

#[test]
fn mine_takes_only_the_humans_mistakes_and_searches_each_game_once() {
    let desk = desk_with_a_data_folder();
    desk.write("data/games/1790000000000000-1.json", saved_game());
    desk.write("data/games/1790000000000001-1.json", "{");
    let run = desk.run("puzzles --mine --json", "");
    assert!(run.err.contains("1790000000000001-1.json"), "{}", run.err);
    let [own] = &puzzles(&desk, "--mine")[..] else { panic!("not one") };
    assert_eq!(own["played"], json!([1, 2]));
    // With no nodes, only the practice file can know of it.
    assert_eq!(puzzles(&desk, "--mine --nodes 0"), std::slice::from_ref(own));
    assert_eq!(puzzles(&desk, "--mine --game gomoku"), [Value::Null; 0]);
}

#[test]
fn version_1_of_the_practice_file_opens_whole() {
    let desk = desk_with_a_data_folder();
    let fixture = include_str!("../fixtures/practice-1.json");
    desk.write(PRACTICE, fixture);
    desk.write("data/games/1790000000000000-1.json", saved_game());
    let own = puzzles(&desk, "--mine --nodes 0");
    assert_eq!(json!([own[0]["played"], own[1]["played"]]), json!([[3, 3], [1, 2]]));
    assert_eq!(desk.read(PRACTICE), fixture);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let desk = desk_with_a_data_folder();
    for (damage, kept_as) in [("{\"vers", "damaged"), ("{\"version\":1,\"cards\":7}", "damaged.1")]
    {
        desk.write(PRACTICE, damage);
        let run = desk.run(MISTAKES, "2 2\n");
        assert!(run.out.contains("Solved 1") && run.err.contains("the damaged file is now"));
        assert_eq!(desk.read(&format!("data/practice.{kept_as}.json")), damage);
        assert!(desk.read(PRACTICE).contains("streak"));
    }
    desk.write(PRACTICE, "{\"version\":2}");
    assert!(desk.run(MISTAKES, "2 2\n").err.contains("from a newer release"));
    assert_eq!(desk.read(PRACTICE), "{\"version\":2}");
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once() {
    let desk = Desk::new();
    desk.write("data", "a file");
    let run = desk.run(MISTAKES, "solution\nsolution\n");
    assert_eq!((run.status, run.err.matches("cannot be kept").count()), (0, 1));
    assert!(run.out.contains("failed 2"));
}

#[test]
fn runs_at_once_keep_each_others_results() {
    let desk = Desk::new();
    let games = ["tic-tac-toe", "connect4", "gomoku", "renju"];
    let mut runs = games.map(|game| desk.spawn(&format!("puzzles --game {game} --count 5")));
    for run in &mut runs {
        run.stdin
            .take()
            .unwrap()
            .write_all("hint\nhint\nhint\nskip\n".repeat(5).as_bytes())
            .unwrap();
    }
    assert!(runs.into_iter().all(|run| run.wait_with_output().unwrap().status.success()));
    let file: Value = serde_json::from_str(&desk.read(PRACTICE)).unwrap();
    assert_eq!(file["cards"].as_object().unwrap().len(), 20);
}

#[test]
fn the_full_screen_refutes_a_move_and_gives_hints() {
    let desk = Desk::new();
    let mut terminal = Terminal::start(&desk, &format!("{MISTAKES} --io tui"));
    let screen = terminal.expect("Player O to move and save the game");
    assert!(screen.contains("Puzzle 1 of 2") && screen.contains("Tab skip"), "{screen}");
    terminal.type_in("3 3\r");
    let screen = terminal.expect("Enter to try again");
    assert!(screen.contains("Wrong:") && screen.contains("Player X wins"), "{screen}");
    terminal.type_in("tt");
    assert_eq!(terminal.expect("The area: look in row 2").matches(" ? ").count(), 3 + 1);
    terminal.type_in("2 2\r");
    terminal.expect("Enter to go on");
    terminal.type_in("\r");
    terminal.expect("Player X to move and win in 3 moves");
    terminal.type_in("\t");
    assert_eq!(terminal.wait(), 0);
    terminal.expect("Solved 0, failed 1, skipped 1.");
}
