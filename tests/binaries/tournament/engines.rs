//! Gomocup engines as entrants.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::Desk;

/// A shell script that acts as an engine. It appends its input to the file `heard`. When asked for
/// a move it runs the command `answer`, in which `$n` counts the requests.
fn engine(answer: &str) -> String {
    format!(
        "#!/bin/sh\nn=0\nwhile read -r line; do echo \"$line\" >> heard; case $line in
        *START*) printf 'MESSAGE caf\\351\\r\\n\\r\\nOK\\r\\n';;
        BEGIN?|DONE?|TURN*|PLAY*) n=$((n + 1)); {answer};;
        esac; done"
    )
}

#[test]
fn our_own_engine_plays_every_rule() {
    let engine = env!("CARGO_BIN_EXE_pbrain-noughts");
    for rules in ["--board 7x9", "--board 8 --exact", "--board 9 --renju"] {
        let results = Desk::new().json(&format!(
            "match \"gomocup:'{engine}'\" random {rules} --games 2 --nodes 300 --think 1m --seed 1 --json"
        ));
        assert_eq!(results["standings"][0]["wins"], 2, "{rules}: {results}");
    }
}

#[test]
fn an_engine_is_sent_each_game_from_its_start_and_then_move_by_move() {
    let desk = Desk::new();
    desk.write("engine.sh", engine("echo DEBUG thinking; echo $n,0"));
    desk.write("bot.sh", "while read line; do n=$((n + 1)); echo 5 $n; done");
    let run = desk.run(
        "match 'e=gomocup:sh engine.sh' 'bot:sh bot.sh' --board 6x7 --win 5 --exact --games 2 \
         --max-moves 3 --think 1m",
        "",
    );
    assert!(run.out.contains("0-2-0") && run.err.starts_with("e: MESSAGE caf\u{fffd}\ne: DEBUG"));
    let limits = "INFO timeout_turn 60000\nINFO timeout_match 0\nINFO time_left 2147483647\n\
                  INFO max_memory 256000000\n";
    let start = format!("RECTSTART 7,6\n{limits}INFO rule 1\n");
    let expected = format!("{start}BEGIN\n{limits}TURN 0,4\n{start}BOARD\n1,4,2\nDONE\n");
    assert_eq!(desk.read("heard"), (expected + "END\n").replace('\n', "\r\n"));
}

#[test]
fn a_move_may_be_suggested_end_with_a_bare_cr_or_have_text_after_it() {
    for answer in [
        r"printf 'DEBUG deep\r2,13\r'",
        "echo 2,13 eval 40, depth 7",
        "echo 2, 13,1",
        "case $line in 'PLAY 2,13'?) echo 2,13;; *) echo SUGGEST 2,13;; esac",
    ] {
        let desk = Desk::new();
        desk.write("engine.sh", engine(answer));
        let run = desk.run("suggest --board 15 --ai 'gomocup:sh engine.sh'", "");
        assert_eq!(run.out, "14 3\n", "{answer}: {}", run.err);
        assert_eq!(desk.read("heard").contains("PLAY"), answer.contains("SUGGEST"));
    }
}

#[test]
fn an_engine_has_time_to_clean_up_after_end_and_is_then_killed() {
    let desk = Desk::new();
    let clean_up = "; sleep 0.1; echo MESSAGE saving; echo saved > book; sleep 1000";
    desk.write("engine.sh", engine("echo 2,3") + clean_up);
    desk.run("match 'gomocup:sh engine.sh' random --game gomoku --games 1 --max-moves 1", "");
    assert_eq!(desk.read("book"), "saved\n");
}

#[test]
fn there_is_a_pause_after_an_engines_move() {
    let desk = Desk::new();
    desk.write(
        "engine.sh",
        engine("date +%s%3N >> times; echo $n,0; read -r _; date +%s%3N >> times"),
    );
    desk.run("match 'gomocup:sh engine.sh' chain --game gomoku --games 1 --max-moves 5", "");
    let millis: Vec<u64> = desk.read("times").lines().map(|it| it.parse().unwrap()).collect();
    // A busy machine can only lengthen the pauses.
    assert!(millis[1] - millis[0] >= 10 && millis[3] - millis[2] >= 10, "{millis:?}");
}

#[test]
fn an_engine_is_sent_its_threads_and_may_report_a_truncated_info_line() {
    let desk = Desk::new();
    let truncated_info = "printf 'ERROR Unknown command: %s\\n' TIMEOUT_TURN 1000; echo 2,3";
    desk.write("engine.sh", engine(truncated_info));
    let run = desk.run("suggest --board 15 --ai 'gomocup:sh engine.sh' --threads 2", "");
    assert_eq!(run.out, "4 3\n", "{}", run.err);
    assert!(desk.read("heard").contains("INFO thread_num 2\r\n"));
}

#[test]
fn an_engine_that_is_named_by_its_path_runs_in_its_own_folder() {
    let desk = Desk::new();
    fs::create_dir(desk.path("engines")).unwrap();
    desk.write("engines/script", engine("echo 2,3"));
    // `cp` makes the executable. A file that this process wrote could still be open in a child that
    // another test is starting, and then could not be run.
    let mut copy = std::process::Command::new("cp");
    assert!(copy.args(["script", "pbrain"]).current_dir(desk.path("engines")).status().is_ok());
    fs::set_permissions(desk.path("engines/pbrain"), Permissions::from_mode(0o755)).unwrap();
    assert_eq!(desk.run("suggest --board 15 --ai gomocup:engines/pbrain", "").out, "4 3\n");
    assert!(desk.read("engines/heard").starts_with("START 15\r\n"));
}

#[test]
fn an_engine_forfeits_with_the_cause() {
    for (script, cause) in [
        ("read line; echo ERROR only 20x20".into(), "it reported \"ERROR only 20x20\""),
        ("read line; echo Hello".into(), "it answered \"Hello\", not OK, to START 15"),
        (engine("echo h8"), "it answered \"h8\", which is not x,y"),
        (engine("echo SUGGEST 5,7"), "it answered \"SUGGEST 5,7\", an illegal move"),
        (engine("echo SUGGEST 0,1"), "it answered \"SUGGEST 0,1\", which is not x,y"),
        (engine("echo 3,-1 lost"), "the board runs from 0,0 to 14,14"),
        (engine("echo 15,0"), "the board runs from 0,0 to 14,14"),
        (engine("echo 5,7"), "that cell is already marked"),
        (engine("echo 7,7"), "it makes a double three"),
        (engine("echo out of memory >&2; exit 9"), "its last error line was \"out of memory\""),
    ] {
        let desk = Desk::new();
        desk.write("engine.sh", script);
        let moves = "--moves '8,6 1,1 8,7 1,3 6,8 1,5 7,8 1,7'";
        let results = desk
            .json(&format!("match 'gomocup:sh engine.sh' random --renju {moves} --games 1 --json"));
        let reason = results["standings"][0]["first_forfeit"].as_str().unwrap();
        assert!(reason.contains(cause), "{reason}");
    }
}

#[test]
fn rules_that_the_protocol_lacks_are_refused() {
    for rules in ["", "--board infinite", "--board 15 --win 6", "--board 15 --gravity"] {
        let desk = Desk::new();
        for command in ["match random 'gomocup:touch ran'", "--ai 'gomocup:touch ran'"] {
            desk.assert_fails(&format!("{command} {rules}"), 2, "five in a row");
        }
        assert!(!desk.path("ran").exists());
    }
    let three = "--board 15 --player A=gomocup:true --player B=human --player C=human";
    Desk::new().assert_fails(three, 2, "player A: a Gomocup engine plays only");
    Desk::new().assert_fails("--ai gomocup:", 2, "an engine needs a command");
}

#[test]
fn an_engine_is_told_the_game_again_after_an_undo_and_is_not_started_by_its_save() {
    let desk = Desk::new();
    desk.write("engine.sh", engine("echo $n,0"));
    let run = desk.run("--game gomoku --ai 'gomocup:sh engine.sh'", "h8\nundo\na1\nsave g.json\n");
    assert_eq!(run.status, 0, "{}", run.err);
    let heard = desk.read("heard");
    let commands: Vec<_> = heard.lines().filter(|line| !line.starts_with("INFO")).collect();
    let expected = ["START 15", "BOARD", "7,7,2", "DONE", "START 15", "BOARD", "0,14,2", "DONE"];
    assert_eq!(commands[..8], expected);

    desk.assert_fails("--load g.json", 1, "loading never starts a program");
    assert_eq!(desk.read("heard"), heard);
}

#[test]
fn an_engines_commentary_is_brief_on_the_screen_whole_in_the_log_and_no_fault() {
    let desk = Desk::new();
    desk.write("engine.sh", engine("yes MESSAGE deeper | head -n 50; echo $n,0"));
    for command in [
        "--ai 'gomocup:sh engine.sh' --first O",
        "match 'e=gomocup:sh engine.sh' random --games 1 --max-moves 1 --save-dir . --html p.html",
    ] {
        let shown = desk.run(&format!("{command} --game gomoku"), "").err;
        assert!(shown.lines().count() < 10 && shown.ends_with("is not shown)\n"), "{shown}");
    }
    assert_eq!(desk.read("e-1.log").matches("move 1: MESSAGE deeper").count(), 50);
    assert!(!desk.read("p.html").contains("To mend"));
}

#[test]
fn the_time_that_an_engine_takes_to_start_is_off_the_time_that_it_is_told() {
    let desk = Desk::new();
    desk.write("engine.sh", engine("echo 1,0").replace("*START*)", "*START*) sleep 0.2;"));
    desk.run("--game gomoku --ai 'gomocup:sh engine.sh' --clock 100s", "h8\n");
    let heard = desk.read("heard");
    let left = heard.lines().find_map(|line| line.strip_prefix("INFO time_left ")).unwrap();
    assert!(left.parse::<u32>().unwrap() <= 99_800, "{heard}");
}

#[test]
fn an_engine_is_told_its_clock() {
    for (think, turn) in [("", 1_190_000..=1_200_000), ("--think 2m", 120_000..=120_000)] {
        let desk = Desk::new();
        desk.write("engine.sh", engine("echo $n,0"));
        desk.run(
            &format!("--game gomoku --ai 'gomocup:sh engine.sh' --clock 1h+5m {think}"),
            "h8\nh9\n",
        );
        let heard = desk.read("heard");
        let told = |key: &str| -> Vec<u64> {
            let values =
                heard.lines().filter_map(|line| line.strip_prefix(&format!("INFO {key} ")));
            values.map(|value| value.parse().unwrap()).collect()
        };
        assert!(turn.contains(&told("timeout_turn")[0]), "{heard}");
        assert!((3_599_000..=3_600_000).contains(&told("timeout_match")[0]), "{heard}");
        assert!((3_800_000..=3_900_000).contains(&told("time_left")[1]), "{heard}");
        assert_eq!(told("time_increment"), [300_000; 2]);
    }
}

/// Plays Swap2 between `lines` and an engine that gives `answers` in turn. Returns the saved game,
/// the commands that the engine heard, and its messages.
fn swap2(first: &str, lines: &str, answers: &str) -> (serde_json::Value, String, String) {
    let desk = Desk::new();
    desk.write("answers", answers.replace(';', "\n") + "\n");
    desk.write("engine.sh", engine("head -n 1 answers; sed 1d answers > rest; mv rest answers"));
    let seats = match first {
        "engine" => "--player 'X=gomocup:sh engine.sh' --player O=human",
        _ => "--player X=human --player 'O=gomocup:sh engine.sh'",
    };
    let run =
        desk.run(&format!("--game gomoku --opening-rule swap2 {seats} --autosave g.json"), lines);
    let heard = desk.read("heard");
    let commands = heard.lines().filter(|line| !line.starts_with("INFO") && *line != "END");
    let heard = commands.collect::<Vec<_>>().join(" ").replace("START 15 ", "");
    (serde_json::from_str(&desk.read("g.json")).unwrap(), heard, run.err + &run.out)
}

#[test]
fn an_engine_opens_and_chooses_by_swap2board() {
    const OFFER: &str = "SWAP2BOARD 0,0 1,0 2,0 DONE";
    const OPENS: &str = "SWAP2BOARD DONE SWAP2BOARD 0,0 1,0 2,0 3,0 4,0 DONE";
    for (first, lines, answers, choices, heard) in [
        (
            "human",
            "a15\nb15\nc15\nd15\n",
            "swap;9,9",
            "black",
            format!("{OFFER} BOARD 0,0,1 1,0,2 2,0,1 3,0,2 DONE"),
        ),
        (
            "human",
            "a15\nb15\nc15\ne15\n",
            "3,0;9,9",
            "white",
            format!("{OFFER} BOARD 0,0,2 1,0,1 2,0,2 3,0,1 4,0,2 DONE"),
        ),
        ("human", "a15\nb15\nc15\nwhite\n", "3, 0  4, 0", "more white", OFFER.into()),
        ("engine", "more\nd15\ne15\n", "0,0 1,0 2,0;SWAP", "more black", OPENS.into()),
        ("engine", "more\nd15\ne15\n", "0,0 1,0 2,0;9,9", "more white", OPENS.into()),
    ] {
        let (saved, commands, _) = swap2(first, lines, answers);
        assert_eq!(
            saved["opening"]["choices"],
            serde_json::json!(choices.split(' ').collect::<Vec<_>>())
        );
        assert_eq!(commands, heard);
    }
}

#[test]
fn an_engine_without_swap2board_declines_and_one_with_an_illegal_stone_forfeits() {
    let (saved, heard, said) = swap2("human", "a15\nb15\nc15\n", "UNKNOWN command;9,9");
    assert_eq!(saved["opening"]["choices"], serde_json::json!(["white"]));
    assert!(heard.ends_with("DONE BOARD 0,0,2 1,0,1 2,0,2 DONE"), "{heard}");
    assert!(
        said.contains("\"UNKNOWN command\" to SWAP2BOARD, so it will only play moves"),
        "{said}"
    );

    let (_, heard, _) = swap2("engine", "", "ERROR;0,0;1,0;2,0");
    assert_eq!(heard, "SWAP2BOARD DONE BEGIN BOARD 0,0,2 DONE BOARD 0,0,1 1,0,2 DONE");

    let (_, _, said) = swap2("human", "a15\nb15\nc15\n", "5,5 5,5");
    assert!(said.contains("it answered \"5,5 5,5\", an illegal move"), "{said}");
}

#[test]
fn our_own_engine_plays_swap2_from_both_sides_under_a_clock() {
    let engine = env!("CARGO_BIN_EXE_pbrain-noughts");
    let results = Desk::new().json(&format!(
        "match \"gomocup:'{engine}'\" random --game renju --opening-rule swap2 --clock 1h --games 4 \
         --nodes 300 --seed 1 --json"
    ));
    assert_eq!(results["standings"][0]["wins"], 4, "{results}");
}
