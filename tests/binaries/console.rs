//! Whole sessions at the console, as text and as JSON.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use serde_json::Value;

use crate::terminal::Terminal;
use crate::{Desk, output};

const TWO_GAMES: &str = "help\n1 1\n1 1\n2 1\nundo\nredo\n1 2\n2 2\nhint\n1 3\nmaybe\ny\ny\n2 2\nboard\nsave g.json\nresign\nq\n";

#[test]
fn two_games_at_the_console() {
    insta::assert_snapshot!(output("--seed 1", TWO_GAMES));
}

#[test]
fn two_games_as_json() {
    let transcript = output("--seed 1 --io json", TWO_GAMES);
    let type_of =
        |line| serde_json::from_str::<Value>(line).unwrap()["type"].as_str().unwrap().to_owned();
    let seated = output("--io json", "ai easy");
    let chose = output("--io json --game gomoku --opening-rule swap2 --moves h8i9j7", "white");
    let lines = [&transcript, &seated, &chose].into_iter().flat_map(|output| output.lines());
    let seen: BTreeSet<String> = lines.map(type_of).collect();
    // The types that were written must be exactly those in the table of types in the manual.
    let rows = include_str!("../../docs/json.md").split("\n## ").nth(1).unwrap().lines().skip(4);
    let documented =
        rows.filter_map(|row| Some(row.strip_prefix("| `")?.split('`').next()?.to_owned()));
    assert_eq!(seen, documented.collect());
    insta::assert_snapshot!(transcript);
}

#[test]
fn three_players_win_outside_the_first_lines() {
    let flags = "--board infinite --win 3 --player X=human --player ❌=human --player ==human --moves '-1,0 1,1 2,2'";
    insta::assert_snapshot!(output(flags, "-1 1\r\n1 2\r\n3 3\r\n-1 -1\r\nn"));
}

#[test]
fn a_newcomer_sets_up_a_game_without_flags() {
    let lines =
        "ai\nia easy\nai esay\nai bot:ls\nai easy\n2 2\nnew gomuku\nswap\nundo\nai off\nexit\n";
    insta::assert_snapshot!(output("--seed 1", lines));
}

#[test]
fn connect_four_is_played_by_columns() {
    let lines = "4\n1 1\n8\nd\n6 3\n";
    insta::assert_snapshot!(output("--game connect4 --moves 444444", lines));
}

#[test]
fn renju_shows_the_forbidden_cells_and_names_the_foul() {
    let (flags, lines) = ("--game renju --moves f8a1g8a3h9a5h10a7", "H8\np1\n8 8\ni8\n");
    insta::assert_snapshot!(output(flags, lines));
    let json = output(&format!("{flags} --io json"), lines);
    assert!(json.contains(r#""forbidden":[[8,8]]"#) && json.contains(r#""reason":"forbidden""#));
}

#[test]
fn players_keep_their_symbols_and_scores_whoever_starts() {
    let transcript = output("--io json --first alternate --ai 1", "resign\ny\nresign\nswap\n");
    let events = transcript.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let summary = events.filter_map(|event| match event["type"].as_str()? {
        "game_started" => Some(format!("{} {}", event["first"], event["players"][0]["kind"])),
        "score" => Some(event["wins"]["O"].to_string()),
        _ => None,
    });
    assert!(summary.eq([r#""X" "human""#, "1", r#""O" "1""#, "2", r#""X" "human""#]));
}

#[test]
fn the_ai_is_o_in_a_saved_game_that_o_started() {
    let desk = Desk::new();
    desk.output("--first o", "2 2\nsave g.json\n");
    assert!(desk.output("--load g.json --ai hard", "").contains("Playing: O (hard), X (human)"));
    assert!(desk.output("--load g.json", "ai 3\n").contains("Player O is now the computer (3)"));
    desk.assert_fails("--load g.json --first X", 2, "O went first");
}

#[test]
fn a_game_without_a_human_plays_once_and_repeats_by_seed() {
    let flags =
        "--board 7 --player A=random --player B=nearby --player C=chain --player D=expert --seed";
    let [first, again, other] = [1, 1, 2].map(|seed| output(&format!("{flags} {seed}"), ""));
    assert!(first == again && first != other);
    assert!(first.contains("Score:") && !first.contains("Play again?"));
}

#[test]
fn seats_from_flags_are_not_asked_about() {
    let transcript = output("--ai heuristic", "resign\ny\n");
    assert!(
        transcript.matches("O (heuristic)").count() == 2
            && !transcript.contains("Play against the AI?")
    );
}

#[test]
fn the_input_may_end_at_any_prompt() {
    for (input, last) in
        [("", "column):"), ("resign\n", "Play again? (Y/N)"), ("resign\ny", "the AI? (Y/N)")]
    {
        assert!(output("", input).trim_end().ends_with(last));
    }
}

#[test]
fn bytes_that_are_not_text_are_rejected_at_any_prompt() {
    let run = Desk::new().run("", &b"\xff 1\nresign\n\xff\n"[..]);
    assert!(run.out.contains("followed by a column value (the line was not UTF-8 text)\n"));
    assert!(run.out.contains("Value must be 'Y' or 'N' (the line was not UTF-8 text)\n"));
}

#[test]
fn a_long_run_of_bad_input_is_rejected_line_by_line() {
    assert_eq!(output("", &"x\n".repeat(50_000)).matches("The input must be").count(), 50_000);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["", "--io json", "--board 100 --win 100 --player X=random --player O=random"]
    {
        let mut child = Desk::new().spawn(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let mut input = child.stdin.take().unwrap();
        while input.write_all(b"board\n").is_ok() {}
        let end = child.wait_with_output().unwrap();
        assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[test]
fn colour_is_for_terminals_whose_users_want_it() {
    assert!(!output("--moves 2,2", "").contains('\x1b'));
    for (no_color, coloured) in [("", true), ("1", false)] {
        for io in ["console", "tui"] {
            let desk = Desk::new();
            let terminal =
                Terminal::with_no_color(&desk, &format!("--moves 2,2 --io {io}"), no_color);
            terminal.expect("Player O");
            assert_eq!(terminal.has_colour(), coloured, "{io}");
        }
    }
}
