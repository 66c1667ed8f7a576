//! What `noughts play` remembers: the set-up, Continue and My games.

use std::fs;

use crate::terminal::Terminal;
use crate::{DATA_FOLDER, Desk};

fn play(desk: &Desk, flags: &str) -> Terminal {
    let terminal = Terminal::start(desk, &format!("play {flags}"));
    terminal.expect("My games");
    terminal
}

/// Keeps a game of tic-tac-toe in which Mia is X. A higher `time` is a later game.
fn keep(desk: &Desk, time: u32, opponent: &str, moves: &str) {
    fs::create_dir_all(desk.path("data/games")).unwrap();
    let players = format!(
        r#"[{{"symbol":"X","kind":"human","name":"Mia"}},{{"symbol":"O","kind":"{opponent}"}}]"#
    );
    let game =
        format!(r#"{{"version":1,"board":"3","win":3,"players":{players},"moves":{moves}}}"#);
    desk.write(&format!("data/games/{time}-1.json"), game);
}

#[test]
fn the_next_run_has_the_set_up_and_continues_the_game() {
    let desk = Desk::new();
    let mut terminal = play(&desk, "");
    terminal.type_in("ll1jjMia\rh8\r");
    terminal.expect("2 O ");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);

    let mut terminal = play(&desk, "");
    for text in ["[Gomoku]", "[1]", "X: Mia", "Gomoku, Mia v level 1"] {
        terminal.expect(text);
    }
    terminal.click_on("Continue");
    terminal.expect("1 X h8");
    terminal.type_in("a1\r");
    terminal.expect("4 O ");
    assert_eq!(fs::read_dir(desk.path("data/games")).unwrap().count(), 1);

    let terminal = play(&desk, "--game connect4 --ai hard");
    for text in ["[Four in a row]", "[8 Hard]", "X: Mia"] {
        terminal.expect(text);
    }
}

#[test]
fn my_games_opens_any_of_thousands_and_explains_a_damaged_one() {
    let desk = Desk::new();
    keep(&desk, 0, "human", "[[1,1],[2,1],[1,2],[2,2],[1,3]]");
    (1..2000).for_each(|time| keep(&desk, time, "easy", "[[3,3],[1,1]]"));
    desk.write("data/games/9999-1.json", r#"{"version": 99}"#);
    let mut terminal = play(&desk, "");
    terminal.type_in("g\r");
    for text in ["1 of 2001", "Unfinished, 2 moves", "Cannot be opened", "9999-1.json"] {
        terminal.expect(text);
    }
    terminal.type_in("\x1b[F");
    terminal.click_on("Mia won");
    terminal.expect("Play again?");
    terminal.type_in(",3 3\r");
    terminal.expect("5 X 3,3");
    assert_eq!(fs::read_dir(desk.path("data/games")).unwrap().count(), 2002);
}

#[test]
fn a_kept_game_starts_no_program() {
    let desk = Desk::new();
    keep(&desk, 0, "bot:touch started", "[[2,2]]");
    let mut terminal = play(&desk, "");
    terminal.type_in("c");
    terminal.expect("O was a program");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);
    assert!(!desk.path("started").exists());
}

#[test]
fn play_goes_on_if_the_folder_cannot_be_written() {
    let desk = Desk::new();
    desk.write(DATA_FOLDER, "a file is in the way");
    let mut terminal = play(&desk, "");
    terminal.type_in("\r\r");
    assert!(terminal.expect("2 O ").contains("Cannot write to"));
}
