//! Working and broken bots, run as real child processes.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use noughts::adapters::{BotStrategy, GomocupStrategy};
use noughts::{Budget, ForfeitCause, Game, MoveError, MoveStrategy, Preset, Rules};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{Desk, eventually, send};

/// Plays one game against the script, which must forfeit it, and returns the reason.
fn forfeit(script: &str, flags: &str) -> String {
    let desk = Desk::new();
    desk.write("bot.sh", script);
    let results = desk.json(&format!(
        "match 'bot:sh bot.sh' random --games 1 --think 1ms --seed 1 --json {flags}"
    ));
    let bot = &results["standings"][0];
    assert_eq!((&bot["forfeits"], &bot["losses"]), (&json!(1), &json!(1)), "{script}");
    bot["first_forfeit"].as_str().unwrap().to_owned()
}

fn assert_forfeits(script: &str, cause: &str) {
    let reason = forfeit(script, "");
    assert!(reason.contains(cause), "{script}: {reason}");
}

#[test]
fn the_example_bot_plays_every_variant() {
    let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/bot.py");
    for game in ["tic-tac-toe", "infinite", "connect4", "renju"] {
        let results = Desk::new().json(&format!(
            "match \"mine=bot:python3 '{bot}'\" nearby --game {game} --games 4 --json"
        ));
        assert_eq!(
            (&results["standings"][0]["forfeits"], &results["complete"]),
            (&json!(0), &json!(true))
        );
    }
}

#[test]
fn a_request_is_complete() {
    let desk = Desk::new();
    desk.write("bot.sh", "read -r line; echo \"$line\" > request.json; printf '2, 1\\r\\n'");
    assert_eq!(
        desk.output("suggest --ai 'bot:sh bot.sh' --board 2x3 --exact --moves 1,2 --think 2s", ""),
        "2 1\n"
    );
    let expected = json!({"rows": 2, "cols": 3, "win": 2, "exact": true, "gravity": false,
        "renju": false, "players": 2, "you": 1, "setup": [], "moves": [[1, 2]],
        "free": [[1, 1], [1, 3], [2, 1], [2, 2], [2, 3]], "think_ms": 2000,
        "board": [[null, 0, null], [null, null, null]]});
    assert_eq!(serde_json::from_str::<Value>(&desk.read("request.json")).unwrap(), expected);
}

/// A bot that appends each request to the file `heard`, and plays the first free cell.
pub(crate) const FIRST_FREE: &str =
    r#"while read -r l; do echo "$l" >> heard; l=${l#*free\":[[}; echo "${l%%]*}"; done"#;

pub(crate) fn requests(desk: &Desk) -> Vec<Value> {
    desk.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_first_request_of_a_game_tells_how_the_last_one_ended() {
    let desk = Desk::new();
    desk.write("bot.sh", FIRST_FREE);
    // The bot loses, after an ending that is undone. Then it wins.
    let input = "3 1\n3 2\n3 3\nundo\nundo\n3 3\n3 2\ny\n3 3\n3 2\n2 1\ny\n2 2\n";
    desk.output("--player X=human --player 'O=bot:sh bot.sh'", input);
    let told: Vec<_> = requests(&desk).iter().map(|request| request["last_game"].clone()).collect();
    let loss =
        json!({"result": "loss", "place": 1, "moves": [[3, 1], [1, 1], [3, 3], [1, 2], [3, 2]]});
    let moves = [[3, 3], [1, 1], [3, 2], [1, 2], [2, 1], [1, 3]];
    let win = json!({"result": "win", "place": 1, "moves": moves});
    assert_eq!(Value::from(told), json!([null, null, null, loss, null, null, win]));
}

#[test]
fn last_game_reaches_the_process_that_played_it_and_no_other() {
    let desk = Desk::new();
    desk.write(
        "bot.sh",
        "for answer in 2,2 3,3 oops; do read -r l && echo \"$l\" >> heard; echo $answer; done",
    );
    desk.output("match 'bot:sh bot.sh' 'bot:yes 1 1' --games 4 --max-moves 2", "");
    let told: Vec<_> = requests(&desk).iter().map(|request| request["last_game"].clone()).collect();
    let first = json!({"result": "draw", "place": 0, "moves": [[2, 2], [1, 1]]});
    let second = json!({"result": "draw", "place": 1, "moves": [[1, 1], [3, 3]]});
    assert_eq!(Value::from(told), json!([null, first, second, null]));
}

#[test]
fn a_set_up_reaches_both_a_bot_and_a_json_client() {
    let desk = Desk::new();
    desk.write("bot.sh", "read -r line; echo \"$line\" > request.json; echo 1 1");
    desk.write("game.sgf", "(;SZ[15]AB[ba]AW[cd]PL[B])");
    let events =
        desk.output("--load game.sgf --player 'X=bot:sh bot.sh' --player O=human --io json", "");
    let started = events.lines().find(|line| line.contains("game_started")).unwrap();
    for line in [started, &desk.read("request.json")] {
        assert!(line.contains(r#""setup":[[1,2,0],[4,3,1]]"#), "{line}");
    }
}

#[test]
fn a_bot_that_crashes_forfeits() {
    assert_forfeits("echo 'NameError: x' >&2; exit 3", "its last error line was \"NameError: x\"");
    assert_forfeits("sleep 100 & exit 3", "exited (exit status: 3)");
    assert_forfeits("exec >&-; sleep 100", "closed its output");
}

#[test]
fn a_bot_that_hangs_forfeits() {
    assert_forfeits("read line; echo 1 1; sleep 100", "no answer in time");
}

#[test]
fn a_bot_that_forgets_to_flush_forfeits() {
    assert_forfeits("read line; echo 1 1; sed 's/.*/3 3/'", "flush");
}

#[test]
fn a_bot_that_floods_its_output_forfeits() {
    assert_forfeits("yes", "it answered \"y\", which is not ROW COL");
    assert_forfeits("cat /dev/zero", "over 4096 bytes");
}

#[test]
fn a_bot_that_never_reads_forfeits() {
    // On this board a single request is more than a pipe holds.
    let reason = forfeit("echo 1 1; sleep 100", "--board 100");
    assert!(reason.contains("does not read its input"), "{reason}");
}

#[test]
fn a_bot_that_plays_illegally_or_talks_nonsense_forfeits() {
    assert_forfeits("while read line; do echo 1 1; done", "that cell is already marked");
    assert_forfeits("read line; echo 0 0", "the board runs from 1,1 to 3,3");
    assert_forfeits("read line; printf '\\033[2Jhello\\n'", "it answered \"hello\"");
    assert_forfeits("read line; printf '\\377\\n'", "not UTF-8");
}

#[test]
fn a_program_gives_the_cause_of_its_latest_failure_as_data() {
    fn cause(strategy: &mut dyn MoveStrategy, rules: Rules) -> ForfeitCause {
        let budget = Budget::default().with_time(Duration::from_millis(1));
        while strategy.choose(&Game::new(rules), &budget).is_ok() {}
        strategy.failure_cause()
    }
    let (small, gomoku) = (Rules::default(), Preset::Gomoku.rules());
    for (command, expected) in [
        ("true", ForfeitCause::Crash),
        ("echo hello", ForfeitCause::BadReply),
        ("echo 4 -1", ForfeitCause::IllegalMove(MoveError::OffBoard((4, -1).into()))),
        ("sh -c 'echo 1 1; sleep 100'", ForfeitCause::Timeout),
    ] {
        assert_eq!(cause(&mut BotStrategy::start(command, |_| ()).unwrap(), small), expected);
    }
    let mut engine = GomocupStrategy::start("echo hello", |_| ()).unwrap();
    assert_eq!(cause(&mut engine, gomoku), ForfeitCause::BadReply);
    assert_eq!(cause(&mut engine, small), ForfeitCause::Other);
}

#[test]
fn a_bot_that_forfeits_is_restarted_for_the_next_game() {
    let desk = Desk::new();
    desk.write("bot.sh", "echo started >> starts; read line; echo nonsense; sleep 100");
    assert_eq!(
        desk.json("match 'bot:sh bot.sh' random --games 3 --json")["standings"][0]["forfeits"],
        3
    );
    assert_eq!(desk.read("starts").lines().count(), 3);
}

#[test]
fn a_command_that_cannot_be_started_is_an_error_before_any_game() {
    for arguments in
        ["match random chain bot:./missing", "--player X=human --player O=bot:./missing"]
    {
        Desk::new().assert_fails(arguments, 1, "cannot start the bot ./missing");
    }
}

#[test]
fn a_command_is_not_run_by_a_shell() {
    let desk = Desk::new();
    let transcript = desk.output("--player 'X=bot:echo $HOME; touch made' --player O=random", "");
    assert!(
        transcript.contains("Player X forfeits: it answered \"$HOME; touch made\"")
            && transcript.contains("Player O wins")
    );
    assert!(!desk.path("made").exists());
}

#[test]
fn a_word_that_starts_with_a_hash_is_an_argument() {
    let desk = Desk::new();
    desk.write("#1.sh", "read line; echo 3 2");
    assert_eq!(desk.output("suggest --ai 'bot:sh #1.sh'", ""), "3 2\n");
}

#[test]
fn an_answer_that_came_while_the_match_was_suspended_counts() {
    let desk = Desk::new();
    // The pause comes at the second move, because a process's first move has extra time.
    let script = "read line; echo 1 1; read line; kill -STOP $PPID; sleep 1.2; \
                  kill -CONT $PPID; sleep 0.05; echo 1 3";
    desk.write("bot.sh", script);
    desk.write("other.sh", "read line; echo 3 3");
    let arguments = "match 'bot:sh bot.sh' 'bot:sh other.sh' --games 1 --max-moves 3 --think 1ms";
    assert_eq!(desk.json(&format!("{arguments} --json"))["standings"][0]["draws"], 1);
}

#[test]
fn a_signal_at_a_json_prompt_gets_a_goodbye() {
    let desk = Desk::new();
    let mut child = desk.spawn("--io json");
    let _open = child.stdin.take();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(r#""type":"prompt""#)));
    send(child.id(), Signal::TERM);
    let last: Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    assert_eq!((&last["type"], &last["reason"]), (&json!("goodbye"), &json!("interrupted")));
    assert_eq!(child.wait().unwrap().code(), Some(128 + 15));
}

#[test]
fn standard_error_is_relayed_by_name_capped_and_logged() {
    let desk = Desk::new();
    desk.write("bot.sh", "printf 'a\\033[1mb\\n' >&2; yes noise | head -n 100000 >&2");
    let run = desk.run("match 'loud=bot:sh bot.sh' random --games 3 --save-dir games", "");
    assert!(run.err.starts_with("loud: ab\nloud: noise\n") && run.err.len() < 64 * 1024);
    assert!(run.err.ends_with("the rest is dropped)\n"));
    assert_eq!(desk.read("games/loud-1.log").lines().count(), run.err.lines().count());
}

#[test]
fn a_log_marks_each_game_and_move() {
    let desk = Desk::new();
    desk.write("bot.sh", "while read line; do printf asked >&2; echo 2 2; done");
    let arguments =
        "match 'me=bot:sh bot.sh' 'bot:yes 1 1' --games 2 --max-moves 2 --save-dir games";
    desk.run(arguments, "");
    desk.run(arguments, "");
    let expected = [(1, 1), (2, 2), (3, 1), (4, 2)];
    let expected = expected.map(|(game, turn)| format!("game {game}, move {turn}: asked\n"));
    assert_eq!(desk.read("games/me-1.log"), expected.concat());
}

/// Whether the process is still running. A zombie, which has exited but not been reaped, is not.
pub(crate) fn is_alive(process: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"));
    stat.is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn no_child_outlives_the_game() {
    let (waiting, thinking) =
        ("--player X=human --player 'O=bot:sh bot.sh'", "match 'bot:sh bot.sh' random --think 1m");
    for (arguments, signal) in [
        (waiting, None),
        (waiting, Some(Signal::TERM)),
        (waiting, Some(Signal::INT)),
        (waiting, Some(Signal::PROF)),
        (thinking, Some(Signal::TERM)),
        (thinking, Some(Signal::ABORT)),
        (thinking, Some(Signal::XFSZ)),
    ] {
        let desk = Desk::new();
        desk.write("bot.sh", "trap '' TERM INT HUP; sleep 100 & echo $$ $! > pids; wait");
        let mut child = desk.spawn(arguments);
        let input = child.stdin.take();
        assert!(eventually(|| desk.read("pids").ends_with('\n')));
        match signal {
            Some(signal) => send(child.id(), signal),
            None => drop(input),
        }
        child.wait().unwrap();
        assert!(
            eventually(|| !desk.read("pids").split_whitespace().any(is_alive)),
            "{arguments} {signal:?}"
        );
    }
}
