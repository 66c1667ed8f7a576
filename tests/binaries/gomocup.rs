//! `pbrain-noughts`, as a manager drives it.

mod yixin;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-noughts");

fn replies(script: &(impl AsRef<[u8]> + ?Sized)) -> Vec<String> {
    let script = [b"INFO max_node 500\r\n", script.as_ref()].concat();
    let run = assert_cmd::Command::new(ENGINE).write_stdin(script).assert().success().stderr("");
    String::from_utf8_lossy(&run.get_output().stdout).lines().map(Into::into).collect()
}

fn board(own: &str, theirs: &str) -> String {
    let stones = |list: &str, field| {
        list.split_whitespace().map(|cell| format!("{cell},{field}\n")).collect::<String>()
    };
    format!("BOARD\n{}{}DONE\n", stones(theirs, 2), stones(own, 1))
}

fn is_move(reply: &str) -> bool {
    reply.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
}

#[test]
fn each_command_gets_its_reply() {
    let script = "ABOUT\r\n\r\nSTART 20\r\nINFO folder C:\\x y\r\nBEGIN\r\nRESTART\nturn 0,19\nTAKEBACK 0,19\nPONDER\nBOARD\nDONE\nEND\nABOUT\n";
    let replies = replies(script);
    let shapes: Vec<&str> =
        replies.iter().map(|reply| if is_move(reply) { "x,y" } else { reply }).collect();
    let about = format!("name=\"Noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION"));
    assert_eq!(shapes, [&about, "OK", "x,y", "OK", "x,y", "OK", "UNKNOWN \"PONDER\"", "x,y"]);
}

#[test]
fn stones_come_in_any_order_and_numbers_with_the_column_first() {
    let (win, block) = (board("19,2 16,2 18,2 17,2", ""), board("", "0,0 0,3 0,1 0,4 9,5"));
    assert_eq!(replies(&format!("RECTSTART 20,6\n{win}{block}")), ["OK", "15,2", "0,2"]);
}

#[test]
fn rule_1_takes_exactly_five() {
    let six_or_block = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9");
    let script =
        format!("START 15\nINFO timeout_turn 0\n{six_or_block}INFO rule 1\n{six_or_block}");
    assert_eq!(replies(&script), ["OK", "3,0", "4,9"]);
}

#[test]
fn under_rule_4_the_engine_is_white_only_if_it_has_the_fewer_stones() {
    let (six, four) = ("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14");
    let (black, white) = (board(six, four), board(six, &format!("{four} 14,7")));
    assert_eq!(replies(&format!("START 15\nINFO rule 4\n{black}{white}")), ["OK", "4,9", "3,0"]);
}

#[test]
fn black_with_no_legal_move_says_so_rather_than_foul() {
    let script = format!("RECTSTART 7,1\nINFO rule 4\n{}", board("0,0 1,0 2,0 4,0 5,0", "6,0"));
    assert!(replies(&script)[1].starts_with("ERROR every empty cell is forbidden"));
}

#[test]
fn info_gets_no_reply_whatever_it_holds_and_wherever_it_comes() {
    let long = format!("INFO folder {}\n", "x".repeat(5000));
    for info in [&b"INFO folder \xe9\n"[..], long.as_bytes(), b"INFO\n", b"INFO evaluate 1,1\n"] {
        let parts = [&b""[..], b"START 15\n", b"BOARD\n0,0,1\n1,0,1\n", b"2,0,1\n3,0,1\nDONE\n"];
        assert_eq!(replies(&parts.join(info)), ["OK", "4,0"]);
    }
}

#[test]
fn swap2board_gets_three_stones_a_swap_or_whites_move() {
    let stones = |offer: &str| {
        let lines: String = offer.split_whitespace().map(|point| format!("{point}\r\n")).collect();
        let reply = replies(&format!("START 15\nSWAP2BOARD\n{lines}DONE\n")).remove(1);
        assert!(reply == "SWAP" || reply.split(' ').all(is_move), "{reply}");
        reply.matches(',').count()
    };
    assert_eq!(["", "7,7 0,0 7,8", "7,7 0,0 7,8 14,14 8,7"].map(stones), [3, 0, 0]);
    assert_eq!(["0,0 7,7 14,14", "0,0 7,7 14,14 7,8 0,14"].map(stones), [1, 1]);
}

#[test]
fn a_move_taken_back_may_be_played_again() {
    let script = format!("START 15\n{}TAKEBACK 4,0\nTURN 9,9\n", board("0,0 1,0 2,0 3,0", ""));
    assert_eq!(replies(&script), ["OK", "4,0", "OK", "4,0"]);
}

#[test]
fn a_fault_gets_one_error_and_the_engine_keeps_running() {
    for (script, cause) in [
        ("START 4\n", "unsupported size"),
        ("START x\n", "not a board size"),
        ("RECTSTART 101,5\n", "unsupported size"),
        ("TURN 15,0\n", "off the board"),
        ("TURN 2147483647,0\n", "off the board"),
        ("TURN 1\n", "is not x,y"),
        ("TAKEBACK 1,1\n", "is empty"),
        ("BOARD\n1,1,3\n2,2,1\nDONE\n", "continuous"),
        ("BOARD\n1,1,1\n1,1,2\nDONE\n", "already taken"),
        (&board("0,0 1,0 2,0 3,0 4,0", ""), "already over"),
        ("SWAP2BOARD\n1,1\n2,2\nDONE\n", "0, 3 or 5 stones, not 2"),
        ("SWAP2BOARD\n1,1\n2,2\n1,1\nDONE\n", "already taken"),
        ("yxswap2step2\n", "follows 3 stones, not 0"),
        ("yxnbest 0\n", "not a number of lines"),
        ("INFO rule 8\nBEGIN\nINFO rule 0\n", "rule 8 is not supported"),
        ("INFO max_memory 1000\nBEGIN\nINFO max_memory 0\n", "max_memory 1000 is too little"),
        ("INFO timeout_turn soon\nBEGIN\nINFO timeout_turn 5\n", "not a number"),
    ] {
        let replies = replies(&format!("START 15\n{script}BEGIN\n"));
        let [_, error, next] = &replies[..] else { panic!("{script}: {replies:?}") };
        assert!(
            error.starts_with("ERROR ") && error.contains(cause) && is_move(next),
            "{replies:?}"
        );
    }
    assert_eq!(replies("BEGIN\n"), ["ERROR there is no board yet: send START first"]);
}

#[test]
fn a_script_that_is_piped_in_whole_gets_its_move_without_a_long_think() {
    for end in ["END\n", ""] {
        let script = "START 15\nINFO max_node 0\nINFO timeout_turn 100000000\nTURN 7,7\n";
        assert!(is_move(&replies(&format!("{script}{end}"))[1]));
    }
}

#[test]
fn the_clock_cuts_a_node_limit_short() {
    let engine = Command::new(ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut engine = engine.unwrap();
    let script = "START 15\nINFO max_node 1000000000000\nINFO timeout_turn 30\nTURN 7,7\n";
    engine.stdin.as_ref().unwrap().write_all(script.as_bytes()).unwrap();
    let reply = BufReader::new(engine.stdout.take().unwrap()).lines().nth(1);
    assert!(is_move(&reply.unwrap().unwrap()) && engine.wait().unwrap().success());
}

#[test]
fn any_number_of_threads_finds_the_block() {
    let three = board("0,0 14,14", "6,7 7,7 8,7");
    for threads in ["2", "0", "-1", "9223372036854775807"] {
        let limits = format!("INFO max_node 0\nINFO max_depth 4\nINFO thread_num {threads}\n");
        let reply = replies(&format!("START 15\n{limits}{three}")).remove(1);
        assert!(["5,7", "9,7"].contains(&reply.as_str()), "{reply} with {threads}");
    }
    assert!(replies("START 15\nINFO thread_num two\nBEGIN\n")[1].starts_with("ERROR thread_num"));
}
