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

#[test]
fn runs_that_save_to_one_file_at_once_lose_no_game() {
    use std::io::Write;

    for (flags, command) in [("", "save g.json\n"), ("--autosave g.json", "")].repeat(10) {
        let desk = Desk::new();
        desk.output("--moves 2,2", "save g.json\n");
        let mut runs = [1, 2, 3].map(|_| desk.spawn(&format!("--load g.json {flags}")));
        // A run has loaded the game once it has printed something.
        for run in &mut runs {
            std::io::Read::read_exact(run.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        }
        for (col, run) in (1..).zip(&mut runs) {
            write!(run.stdin.take().unwrap(), "1 {col}\n{command}").unwrap();
        }
        for run in runs {
            assert!(run.wait_with_output().unwrap().status.success());
        }
        let kept = ["g.json", "g.1.json", "g.2.json"].map(|name| desk.read(name)).concat();
        assert!((1..=3).all(|col| kept.contains(&format!("[[2,2],[1,{col}]]"))), "{kept}");
        assert_eq!(desk.path("").read_dir().unwrap().count(), 3);
    }
}

#[test]
fn the_autosave_keeps_an_earlier_game_that_was_named_or_finished() {
    for (lines, kept) in [
        ("1 1\n2 2\nsave b.json\nnew\n", Some("[[1,1],[2,2]]")),
        ("1 1\nsave ./b.json\nsave b.json\n2 2\nnew\n", Some("[[1,1],[2,2]]")),
        ("3 3\nsave b.json\nnew\nsave c.json\n", Some("[[3,3]]")),
        ("1 1\nresign\ny\nn\n", Some("resignation")),
        ("1 1\nsave c.json\nnew\n", None),
        ("1 1\nresign\nundo\nundo\n", None),
    ] {
        let desk = Desk::new();
        let transcript = desk.output("--autosave b.json", &format!("{lines}3 3\n1 2\n"));
        assert!(desk.read("b.json").contains("[[3,3],[1,2]]"), "{lines}");
        assert_eq!(transcript.contains("kept as b.1.json"), kept.is_some(), "{lines}");
        assert!(desk.read("b.1.json").contains(kept.unwrap_or_default()), "{lines}");
        assert!(!desk.path("b.2.json").exists());
    }
    let desk = Desk::new();
    desk.output("--moves 2,2", "save b.json\n");
    desk.output("--load b.json --autosave b.json", "new\n1 1\n");
    assert!(desk.read("b.1.json").contains("[[2,2]]"));
}

#[test]
fn a_file_with_keys_added_by_hand_is_copied_before_it_is_replaced() {
    for key in ["\"moves\"", "\"kind\""] {
        for (arguments, input) in [
            ("convert n.json n.json", ""),
            ("--load n.json", "save n.json\n"),
            ("--load n.json --autosave n.json", "1 1\n1 2\n"),
        ] {
            let desk = Desk::new();
            desk.output("--moves 2,2", "save n.json\n");
            let edited = desk.read("n.json").replacen(key, &format!("\"note\": 1, {key}"), 1);
            desk.write("n.json", &edited);
            assert!(desk.output(arguments, input).contains("kept as n.1.json"), "{arguments}");
            assert!(desk.read("n.1.json") == edited && !desk.path("n.2.json").exists());
        }
    }
}

#[test]
fn a_write_removes_stale_temporary_files_and_nothing_else() {
    let desk = Desk::new();
    let stale = [".noughts-abcdef.tmp", ".noughts-x7Qa2B"];
    let own = [".noughts-backup", ".noughts-Game01", ".noughts-x7Qa2B.json"];
    stale.iter().chain(&own).for_each(|name| desk.write(name, "{"));
    desk.output("--autosave g.json", "1 1\n");
    assert!(stale.iter().all(|name| !desk.path(name).exists()));
    assert!(own.iter().all(|name| desk.path(name).exists()));
}

#[test]
fn a_report_that_cannot_be_written_whole_leaves_the_earlier_one() {
    let desk = Desk::new();
    desk.output("review --moves 1,1 --html r.html", "");
    let earlier = desk.read("r.html");
    let script = "ulimit -f 4; exec \"$0\" review --moves 2,2 --html r.html";
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, crate::NOUGHTS]).current_dir(desk.path(""));
    assert!(!limited.output().unwrap().status.success());
    assert!(desk.read("r.html") == earlier);
}

#[test]
fn cells_are_shown_as_they_were_played_or_typed() {
    let desk = Desk::new();
    desk.output("--game gomoku --autosave g.json", "h8\ni9\n");
    assert!(desk.read("g.json").contains("\"version\": 1"));
    for source in ["g.json", "--renju --moves h8i9"] {
        let review = desk.output(&format!("review {source} --nodes 50"), "");
        assert!(review.contains("h8") && !review.contains("8,8"), "{review}");
    }
    assert!(desk.output("review g.json --nodes 50 --notation row-column", "").contains("8,8"));
}
