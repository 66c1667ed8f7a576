//! Rosters, gauntlets, and entrants that cannot be started or never answer.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::Desk;

fn column(results: &Value, key: &str) -> Value {
    results["standings"].as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn a_roster_from_notepad_runs_its_commands_from_its_own_folder() {
    let desk = Desk::new();
    fs::create_dir(desk.path("class")).unwrap();
    symlink("/bin/sh", desk.path("class/shell")).unwrap();
    desk.write("class/#1.sh", "while read line; do echo 2 2; done");
    let roster = "\u{feff}# Class 9\r\n\r\nZoë = bot:./shell #1.sh  # late\r\nchain";
    desk.write(
        "class/all.txt",
        roster.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let results = desk.json("match random --roster class/all.txt --games 1 --max-moves 1 --json");
    assert_eq!(column(&results, "name"), json!(["random", "Zoë", "chain"]));
    assert_eq!(column(&results, "draws"), json!([2, 2, 2]));
}

#[test]
fn every_faulty_line_of_a_roster_is_named() {
    let desk = Desk::new();
    desk.write("r.txt", "a=random\nb python3 b.py\n\n=chain\nd=human\ne=bot:'open\n");
    for cause in [
        "r.txt, line 2: \"b python3 b.py\"",
        "r.txt, line 4: the name before the equals sign is empty",
        "r.txt, line 5: ",
        "r.txt, line 6: the bot's command has a quote",
    ] {
        desk.assert_fails("match --roster r.txt", 1, cause);
    }
    desk.write("r.txt", "# nobody\n");
    desk.assert_fails("match --roster r.txt", 1, "r.txt: it holds no entrants");
    desk.write("r.txt", "a=random\n");
    desk.assert_fails("match --roster r.txt", 2, "two or more entrants");
}

#[test]
fn those_on_a_roster_who_cannot_start_are_listed_and_forfeit_from_either_seat() {
    let desk = Desk::new();
    desk.write("r.txt", "a=bot:./gone\nb=bot:true\nc=random\nd=bot:./lost\n");
    let run = desk.run("match --roster r.txt --games 4 --json --save-dir games", "");
    let [a, d] = run.err.lines().collect::<Vec<_>>()[..] else { panic!("{}", run.err) };
    assert!(a.contains("a: cannot start the bot ./gone") && d.contains("d: cannot start"));
    let results = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, column(&results, "forfeits")), (0, json!([10, 4, 0, 10])));
    assert!(desk.output("replay games/000002-b-a.json", "").contains("a forfeits: it never ran"));
}

#[test]
fn start_errors_on_the_command_line_are_all_listed_and_nobody_plays() {
    for name in ["./gone", "./lost"] {
        Desk::new().assert_fails("match bot:./gone random bot:./lost", 1, &format!("bot {name}"));
    }
}

#[test]
fn a_bot_that_never_answers_is_given_up_on() {
    let desk = Desk::new();
    desk.write("bot.sh", "echo started >> starts; sleep 100");
    let results = desk.json("match 'bot:sh bot.sh' random chain --jobs 3 --think 1ms --json");
    assert_eq!(column(&results, "forfeits"), json!([200, 0, 0]));
    assert!(results["standings"][0]["first_forfeit"].as_str().unwrap().contains("flush"));
    // Two jobs may start it again before the third has timed out.
    assert!(desk.read("starts").lines().count() <= 5);
}

#[test]
fn a_bot_that_answers_once_and_then_hangs_is_given_up_on() {
    let desk = Desk::new();
    desk.write("bot.sh", "echo started >> starts; read line; echo 2 2; sleep 100");
    let results = desk.json("match 'bot:sh bot.sh' random --think 1ms --board 50 --seed 1 --json");
    assert_eq!(column(&results, "forfeits"), json!([100, 0]));
    assert_eq!(desk.read("starts").lines().count(), 3);
}

#[test]
fn one_that_never_ran_loses_even_to_one_that_was_given_up_on() {
    let desk = Desk::new();
    desk.write("r.txt", "random\nbot:true\nbot:./gone");
    let results = desk.json("match --roster r.txt --json");
    assert_eq!(column(&results, "forfeits"), json!([0, 100, 200]));
}

#[test]
fn a_bot_keeps_running_from_pair_to_pair() {
    let desk = Desk::new();
    desk.write("bot.sh", "echo started >> starts; while read line; do echo 2 2; done");
    desk.output("match random 'bot:sh bot.sh' chain nearby --games 2 --max-moves 1", "");
    assert_eq!(desk.read("starts"), "started\n");
}

#[test]
fn in_a_gauntlet_only_the_first_meets_the_others() {
    let results = Desk::new().json("match random chain a=chain --gauntlet --seed 1 --json");
    let pairs = results["pairs"].as_array().unwrap().iter().map(|pair| pair["entrants"].clone());
    assert_eq!(pairs.collect::<Value>(), json!([[0, 1], [0, 2]]));
    assert_eq!((&results["complete"], &column(&results, "rank")[0]), (&json!(true), &json!(3)));
}

#[test]
fn too_many_entrants_are_refused_with_the_limit() {
    let desk = Desk::new();
    desk.write("r.txt", "random\n".repeat(20_000));
    desk.assert_fails("match --roster r.txt", 2, "20000 entrants, and the limit is 2000");
    desk.assert_fails("match chain --roster r.txt --gauntlet", 2, "the limit is 20000");
    desk.write("r.txt", "random\n".repeat(20_001));
    desk.assert_fails("match --roster r.txt", 1, "r.txt: it holds over 20000 entrants");
}
