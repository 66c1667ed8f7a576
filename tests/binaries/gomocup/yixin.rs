//! `pbrain-noughts`, as Yixin-Board drives it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{ENGINE, is_move, replies};

/// What Yixin-Board sends at its start, with no limit on a move.
const START_UP: &str = "info show_detail 3\nyxshowinfo\nSTART 15\nINFO max_node -1\n\
    INFO timeout_match 100000000\nINFO time_left 100000000\nINFO timeout_turn 2000000\n\
    INFO max_depth 225\nINFO time_increment 0\nINFO caution_factor 1\nINFO thread_num 1\n\
    INFO hash_size 262144\nINFO pondering 0\nINFO rule 0\nyxquerydatabaseallt\n7,7\ndone\n";

/// A running engine whose input stays open.
struct Engine(Child, Lines<BufReader<ChildStdout>>);

impl Engine {
    fn start() -> Self {
        let child = Command::new(ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut engine = Self(child, lines);
        let greeting = engine.ask(START_UP, |line| line == "OK");
        assert!(greeting[0].starts_with("MESSAGE INFO MAX_THREAD_NUM "));
        assert_eq!(greeting[1..], ["MESSAGE INFO MAX_HASH_SIZE 18", "OK"]);
        engine
    }

    /// Sends `commands`, and reads up to and including the line that `is_last`.
    fn ask(&mut self, commands: &str, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        self.0.stdin.as_ref().unwrap().write_all(commands.as_bytes()).unwrap();
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| is_last(line)) {
            lines.push(self.1.next().unwrap().unwrap());
            assert!(
                !["ERROR", "UNKNOWN"].iter().any(|word| lines.concat().contains(word)),
                "{lines:?}"
            );
        }
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // This closes the engine's input, at which it exits.
        self.0.wait().unwrap();
    }
}

/// The commands that set a position, from its moves in playing order.
fn position(command: &str, moves: &str) -> String {
    let moves: Vec<_> = moves.split_whitespace().collect();
    let line = |(index, point)| format!("{point},{}\n", 1 + (moves.len() - index) % 2);
    format!("start 15\n{command}\n{}done\n", moves.iter().enumerate().map(line).collect::<String>())
}

fn values<'a>(lines: &'a [String], key: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(key)).collect()
}

#[test]
fn an_endless_search_reports_each_depth_while_it_runs_and_moves_when_stopped() {
    let mut engine = Engine::start();
    let live = engine.ask(&position("board", "7,7 7,8 9,9"), |line| line == "INFO DEPTH 3");
    assert_eq!(values(&live, "INFO DEPTH "), ["1", "2", "3"]);
    let rest = engine.ask("yxstop\n", is_move);
    let best_line = *values(&rest, "INFO BESTLINE ").last().unwrap();
    assert_eq!(best_line.split(' ').next(), rest.last().map(String::as_str));
    assert_eq!(engine.ask("yxstop\nyxshowforbid\n", |_| true), ["FORBID ."]);
}

#[test]
fn nbest_reports_every_line_at_every_depth() {
    let mut engine = Engine::start();
    let request = position("yxboard", "7,7 7,8 9,9") + "INFO max_depth 2\nyxnbest 3\n";
    let lines = engine.ask(&request, is_move);
    assert_eq!(values(&lines, "INFO PV "), ["0", "DONE", "1", "DONE", "2", "DONE"].repeat(2));
    assert_eq!(values(&lines, "INFO DEPTH "), ["1", "1", "1", "2", "2", "2"]);
    let first_moves =
        values(&lines, "INFO BESTLINE ").into_iter().filter_map(|line| line.split(' ').next());
    let [.., best, second, third] = first_moves.collect::<Vec<_>>()[..] else {
        panic!("{lines:?}")
    };
    assert!(best == lines.last().unwrap() && best != second && second != third && third != best);

    engine.ask("INFO max_depth 225\nyxnbest 2\n", |line| line == "INFO PV 1");
    engine.ask("yxstop\n", is_move);
}

#[test]
fn a_proved_position_needs_no_stop() {
    let mut engine = Engine::start();
    let open_three = position("yxboard", "7,6 0,0 7,7 0,14 7,8 14,0");
    let lines = engine.ask(&(open_three + "yxnbest 2\n"), is_move);
    assert!(values(&lines, "INFO EVAL ").ends_with(&["+M3", "+M3"]), "{lines:?}");
    assert!(["7,5", "7,9"].contains(&lines.last().unwrap().as_str()));
}

#[test]
fn forbidden_cells_are_shown_when_black_is_to_move_under_renju() {
    let mut engine = Engine::start();
    let mut forbidden = |commands: String| {
        engine.ask(&(commands + "yxshowforbid\n"), |line| line.starts_with("FORBID")).pop().unwrap()
    };
    let moves = "7,10 0,0 7,11 0,1 5,12 0,2 6,12";
    assert_eq!(forbidden(position("yxboard", &format!("{moves} 14,0"))), "FORBID .");
    assert_eq!(forbidden("INFO rule 2\n".into()), "FORBID 0712.");
    assert_eq!(forbidden(position("yxboard", moves)), "FORBID .");
    // Yixin-Board also asks straight after the engine's move as White.
    let block =
        position("board", "7,10 0,0 7,11 14,0 5,12 14,14 6,12 0,14 0,1 9,0 0,2 11,3 0,3 12,6 0,4");
    assert_eq!(forbidden(block), "FORBID 0712.");
}

#[test]
fn each_step_of_swap2_gets_its_message() {
    let mut engine = Engine::start();
    let stones = engine.ask("INFO max_node 1000\nyxswap2step1\n", |line| line.contains("MOVE3"));
    let numbers: Vec<_> =
        values(&stones, "MESSAGE SWAP2 MOVE").iter().map(|line| &line[..1]).collect();
    assert_eq!(numbers, ["1", "2", "3"]);
    for (moves, step, answer) in [
        ("7,7 0,0 7,8", 2, "SWAP1 YES"),
        ("0,0 7,7 14,14", 2, "SWAP1 NO"),
        ("7,7 0,0 7,8 14,14 8,7", 3, "SWAP2 YES"),
        ("0,0 7,7 14,14 7,8 0,14", 3, "SWAP2 NO"),
    ] {
        let request = format!("{}yxswap2step{step}\n", position("yxboard", moves));
        let lines = engine.ask(&request, |line| line != "OK");
        assert_eq!(values(&lines, "MESSAGE SWAP2 "), [answer]);
    }
}

#[test]
fn a_manager_that_does_not_ask_gets_none_of_the_dialect() {
    let lines =
        replies("INFO show_detail 1\nSTART 15\nTURN 7,7\nYXSTOP\n7,7\nINFO rule 2\nBEGIN\n");
    let [_, reply, unknown, error] = &lines[..] else { panic!("{lines:?}") };
    assert!(is_move(reply) && unknown.starts_with("UNKNOWN") && error.contains("rule 2 is not"));
}
