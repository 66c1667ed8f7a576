//! `--load`, `--autosave` and `replay`.

mod formats;

use noughts::adapters::SavedGame;

use crate::terminal::Terminal;
use crate::{Desk, eventually};

/// `lost.json` holds a finished game of seven moves, which X wins.
fn desk_with_a_lost_game() -> Desk {
    let desk = Desk::new();
    desk.output("--autosave lost.json", "1 1\n1 2\n3 2\n1 3\n3 3\n2 2\n3 1\n");
    desk
}

#[test]
fn a_loaded_game_resumes_with_its_seats_and_its_history() {
    let desk = Desk::new();
    desk.output("--ai heuristic --board 4 --autosave game.json", "1 1\n");
    let transcript =
        desk.output("--load game.json --autosave ./game.json", "undo\n4 4\nresign\ny\n");
    assert!(
        transcript.contains("Took back 2 moves") && !transcript.contains("Play against the AI?")
    );
    assert!(desk.read("game.json").contains("\"moves\": [[4,4],"));
}

#[test]
fn the_autosave_replaces_nothing_from_an_earlier_run() {
    let desk = desk_with_a_lost_game();
    desk.write("essay.txt", "Dear all");
    desk.write("copy.json", desk.read("lost.json"));
    desk.assert_fails("--autosave essay.txt", 1, "essay.txt: it exists and is not a saved game");
    desk.assert_fails("--autosave lost.json", 1, "lost.json: it holds an earlier game");
    desk.assert_fails("--load copy.json --autosave lost.json", 1, "it holds an earlier game");
    desk.assert_fails("--load missing.json", 1, "missing.json: No such file");
}

#[test]
fn the_autosave_is_loadable_after_a_kill() {
    let desk = Desk::new();
    let mut command = desk.command(
        "--board infinite --win 100 --player X=random --player O=nearby --autosave game.json",
    );
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    assert!(eventually(|| desk.path("game.json").exists()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!SavedGame::load(desk.path("game.json")).unwrap().game().moves().is_empty());
}

#[test]
fn loading_never_starts_a_program_named_in_the_file() {
    let desk = desk_with_a_lost_game();
    desk.write("bot.json", desk.read("lost.json").replacen("human", "bot:touch started", 1));
    desk.assert_fails("--load bot.json", 1, "give every seat again with --player");
    desk.assert_fails("--load bot.json --player X=human", 2, "the game is for 2 players, not 1");
    for arguments in
        ["replay bot.json", "review bot.json", "--load bot.json --player X=chain --player O=human"]
    {
        assert!(desk.output(arguments, "").contains("Player X wins"));
    }
    assert!(!desk.path("started").exists());
}

#[test]
fn replay_prints_the_whole_game_into_a_pipe() {
    let desk = Desk::new();
    desk.output("--board 1x3", "1 2\nsave open.json\nresign\nsave resigned.json\n");
    assert!(desk.output("replay open.json", "").ends_with("The game stops here, unfinished\n"));
    insta::assert_snapshot!(desk.output("replay resigned.json", ""));
}

#[test]
fn replay_steps_by_enter_on_a_terminal() {
    let desk = desk_with_a_lost_game();
    let mut terminal = Terminal::start(&desk, "replay lost.json");
    terminal.expect("move 1 of 7");
    terminal.type_in("\r");
    assert!(terminal.expect("move 2 of 7").contains("(X)"));
    terminal.type_in("q\r");
    assert_eq!(terminal.wait(), 0);
}
