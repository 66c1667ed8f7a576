//! Where a bot's output goes, and how its forfeits are counted.

use serde_json::json;

use crate::Desk;

/// Answers with the first free cell, and only `DELAY` seconds later prints where it was in the match.
const LATE_BOT: &str = r#"
import json, sys, time
game = 0
for line in sys.stdin:
    turn = json.loads(line)
    game += len(turn["moves"]) < 2
    print(*turn["free"][0], flush=True)
    if CONDITION:
        time.sleep(DELAY)
        print(f"game {game}, move {len(turn['moves']) + 1}", file=sys.stderr, flush=True)
"#;

#[cfg(target_os = "linux")]
#[test]
fn a_line_after_the_answer_stays_with_its_own_move_and_game() {
    for (condition, delay, games, lines) in
        [("True", "0.005", 3, 6), ("len(turn['moves']) > 1 and game > 5", "0.05", 8, 3)]
    {
        let desk = Desk::new();
        desk.write("bot.py", LATE_BOT.replace("CONDITION", condition).replace("DELAY", delay));
        let flags = format!("--games {games} --max-moves 4 --save-dir games");
        desk.run(&format!("match 'a=bot:python3 bot.py' random {flags}"), "");
        let log = desk.read("games/a-1.log");
        assert_eq!(log.lines().count(), lines, "{log}");
        assert!(
            log.lines().all(|line| line.split_once(": ").is_some_and(|(a, b)| a == b)),
            "{log}"
        );
    }
}

#[test]
fn a_line_that_straddles_the_answer_stays_whole() {
    let desk = Desk::new();
    desk.write("bot.sh", "read l; printf one >&2; echo 2 2; sleep 0.01; echo ' line' >&2; read l");
    desk.run("match 'a=bot:sh bot.sh' random --games 1 --max-moves 2 --save-dir games", "");
    assert_eq!(desk.read("games/a-1.log"), "game 1, move 1: one line\n");
}

#[test]
fn terminal_escapes_are_stripped_whole() {
    let desk = Desk::new();
    let link = r"\033]8;;file:///x\033\\link\033]8;;\007";
    desk.write("bot.sh", format!(r"printf '\033[1;31mré\033[0m {link}\033[K\n\033[0m\n' >&2"));
    let run = desk.run("match 'a=bot:sh bot.sh' random --games 1", "");
    assert_eq!(run.err, "a: ré link\n");
    assert!(run.out.contains("its last error line was \"ré link\""), "{}", run.out);
}

#[test]
fn output_that_is_left_out_names_its_limit() {
    let desk = Desk::new();
    let flood = "do yes $(printf %0200d 0) | head -n 20 >&2;";
    desk.write("bot.sh", crate::bots::FIRST_FREE.replacen("do", flood, 1));
    desk.run(
        "match 'bot:sh bot.sh' random --board 10 --win 10 --games 1 --seed 1 --html p.html",
        "",
    );
    for limit in ["(5 lines left out: the limit is 15 a move)", "the limit is 16 KiB"] {
        assert!(desk.read("p.html").contains(limit), "{limit}");
    }
}

#[test]
fn forfeits_are_counted_by_kind_and_a_rare_one_reaches_the_page() {
    let desk = Desk::new();
    let script = "echo >> starts; n=$(wc -l < starts); [ $n = 9 ] && echo Oops >&2 || echo 0 $n";
    desk.write("bot.sh", script);
    let arguments = "match 'a=bot:sh bot.sh' random --games 10";
    let report = desk.run(&format!("{arguments} --html page.html"), "").out;
    let lines = "a forfeited 10 games:\n  9 illegal moves, the first because it answered \"0 1\"";
    assert!(report.contains(lines) && report.contains("\n  1 crash, the first"), "{report}");
    assert!(desk.read("page.html").contains("Oops"));

    desk.write("starts", "");
    let kinds = &desk.json(&format!("{arguments} --json"))["standings"][0]["forfeits_by_kind"];
    assert_eq!(*kinds, json!({"illegal_move": 9, "crash": 1}));
}

#[test]
fn tied_entrants_have_one_number_in_every_table() {
    let report = crate::output("match a=random b=random c=bot:true --games 2 --max-moves 2", "");
    let rows = report.lines().filter(|line| line.starts_with(char::is_numeric)).skip(1);
    let numbered: Vec<_> = rows.map(|row| &row[..4]).collect();
    assert_eq!(numbered, ["1. a", "1. b", "3. c"].repeat(2));
    assert!(report.contains("Points against   1.   1.   3."), "{report}");
}

#[test]
fn the_headline_says_what_was_played() {
    let desk = Desk::new();
    desk.write("o.txt", "1,1\n2,2\n");
    let report = desk.output("match random chain easy --gauntlet --openings o.txt --games 4", "");
    let headline = "gauntlet: random against each of the others; 2 openings; 8 games";
    assert!(report.contains(headline), "{report}");
}
