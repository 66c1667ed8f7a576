//! Resuming a match that was stopped or killed.

use std::collections::BTreeMap;
use std::fs;

use rustix::process::Signal;
use serde_json::json;

use crate::bots::FIRST_FREE;
use crate::{Desk, eventually, send};

const JOURNAL: &str = "games/match-1.jsonl";

/// The saved games, by the names of their files.
fn saved_games(desk: &Desk) -> BTreeMap<String, String> {
    let names = fs::read_dir(desk.path("games")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    let games = names.filter(|name| !name.ends_with(".jsonl") && !name.ends_with(".log"));
    games.map(|name| (name.clone(), desk.read(&format!("games/{name}")))).collect()
}

/// A page with each time, such as `0.125 ms`, taken out.
fn without_times(page: &str) -> String {
    let is_figure = |c: char| c.is_ascii_digit() || c == '.';
    page.split(" ms").map(|part| part.trim_end_matches(is_figure)).collect()
}

#[test]
fn after_ctrl_c_or_a_kill_every_report_is_that_of_an_unbroken_match() {
    let arguments = "match 'talker=bot:sh talker.sh' heuristic broken=bot:false --games 60 --seed 3 \
                     --openings o.txt --save-dir games --csv out.csv --html out.html";
    let set_up = || {
        let desk = Desk::new();
        desk.write("o.txt", "1,1\n2,2 1,3\n");
        desk.write("talker.sh", FIRST_FREE.replace("done", "echo \"at ${l%%]*}\" >&2; done"));
        desk
    };
    let unbroken = set_up();
    let report = unbroken.run(arguments, "").out;
    assert!(report.contains("100 crashes") && report.contains("20 games after it was dropped"));

    let desk = set_up();
    for (lines, signal) in [(5, Signal::KILL), (40, Signal::INT), (90, Signal::KILL)] {
        let mut child = desk.spawn(&format!("{arguments} --resume --jobs 2"));
        assert!(eventually(|| desk.read(JOURNAL).lines().count() > lines));
        send(child.id(), signal);
        child.wait().unwrap();
    }
    assert_eq!(desk.run(&format!("{arguments} --resume --jobs 3"), "").out, report);
    assert_eq!(saved_games(&desk), saved_games(&unbroken));
    assert_eq!(desk.read("out.csv"), unbroken.read("out.csv"));
    assert!(without_times(&desk.read("out.html")) == without_times(&unbroken.read("out.html")));
}

#[test]
fn a_journal_may_be_cut_at_any_point() {
    let arguments = "match heuristic random --openings o.txt --sprt 0,300 --save-dir games --json";
    let desk = Desk::new();
    desk.write("o.txt", "1,1\n2,2\n");
    // The seed is the journal's.
    let (report, journal) = (desk.run(arguments, "").out, desk.read(JOURNAL));
    let games = saved_games(&desk);
    let ends =
        journal.match_indices('\n').map(|(at, _)| at + 1).take(4).chain([journal.len() - 30]);
    for cut in ends.flat_map(|end| [end - 1, end, end + 20]) {
        desk.write(JOURNAL, &journal[..cut]);
        // The game on the last whole line has no file yet.
        for name in games.keys().skip(journal[..=cut].matches('\n').count().saturating_sub(2)) {
            fs::remove_file(desk.path("games").join(name)).unwrap();
        }
        desk.write("games/.noughts-AbC123.tmp", "{");
        assert_eq!(desk.run(&format!("{arguments} --resume"), "").out, report, "{cut}");
        assert_eq!(saved_games(&desk), games, "{cut}");
        assert_eq!(desk.read(JOURNAL).lines().count(), journal.lines().count());
    }
}

#[test]
fn other_settings_are_refused_by_name() {
    let desk = Desk::new();
    desk.write("o.txt", "1,1\n");
    desk.output("match a=chain random --games 2 --seed 1 --save-dir games", "");
    let journal = desk.read(JOURNAL);
    for (flags, cause) in [
        ("a=chain random --games 4", "--games was 2, and is now 4"),
        ("a=chain random --games 2 --seed 2", "--seed was 1, and is now 2"),
        ("a=easy random --games 2", "entrant 1 was a=chain, and is now a=easy"),
        ("a=chain random easy --games 2", "entrant 3 was nobody"),
        ("a=chain random --games 2 --game connect4", "--board was 3x3, and is now 6x7"),
        ("a=chain random --games 2 --openings o.txt", "--openings or --moves was 0 openings"),
        ("a=chain random --games 2 --think 2s", "--think was 1000ms, and is now 2000ms"),
        ("a=chain random --games 2 --clock 1m", "--clock was not given, and is now 1m"),
        ("a=chain random --games 2 --sprt 0,5", "--sprt was not given"),
        ("a=chain random --games 2 --gauntlet", "--gauntlet was not given"),
    ] {
        desk.assert_fails(&format!("match {flags} --save-dir games --resume"), 2, cause);
    }
    assert_eq!((desk.read(JOURNAL), saved_games(&desk).len()), (journal, 2));
    desk.assert_fails("match chain random --resume", 2, "--save-dir");
}

#[test]
fn in_a_shared_folder_the_match_with_these_settings_is_resumed() {
    let desk = Desk::new();
    let [first, second] =
        ["chain", "easy"].map(|ai| format!("match {ai} random --games 4 --save-dir games"));
    let reports = [&first, &second].map(|arguments| desk.output(arguments, ""));
    let resumed =
        [first, second].map(|arguments| desk.run(&format!("{arguments} --resume"), "").out);
    assert_eq!((resumed, saved_games(&desk).len()), (reports, 8));
}

#[test]
fn a_journal_that_is_damaged_missing_or_in_use_is_named() {
    let (desk, arguments) = (Desk::new(), "match chain random --games 4 --save-dir games --resume");
    assert!(desk.run(arguments, "").err.contains("starts from its first game"));
    let journal = desk.read(JOURNAL);
    let lines: Vec<_> = journal.split_inclusive('\n').collect();
    for (text, cause) in [
        (journal.replacen("\"version\":1", "\"version\":2", 1), "version 2 needs a newer Noughts"),
        (String::new(), "match-1.jsonl, line 1: "),
        ([lines[0], "{\n", lines[2]].concat(), "match-1.jsonl, line 2: "),
        ([lines[0], lines[1], lines[1]].concat(), "line 3: it has game 1, where game 2 is due"),
        (journal.clone() + &lines[4].replace("\"number\":4", "\"number\":5"), "no such game"),
    ] {
        desk.write(JOURNAL, &text);
        desk.assert_fails(arguments, 1, cause);
        assert_eq!(desk.read(JOURNAL), text);
    }

    desk.write(JOURNAL, &journal);
    let held = fs::File::open(desk.path(JOURNAL)).unwrap();
    held.lock().unwrap();
    desk.assert_fails(arguments, 1, "that match is still running");
    fs::remove_file(desk.path(JOURNAL)).unwrap();
    desk.assert_fails(arguments, 1, "it has games, but no match-N.jsonl");
}

#[test]
fn a_journal_of_version_1_is_resumed() {
    let desk = Desk::new();
    fs::create_dir(desk.path("games")).unwrap();
    desk.write(JOURNAL, include_str!("../../fixtures/match-journal-1.jsonl"));
    desk.write("bot.sh", "exit 1");
    let results = desk.json(
        "match 'mine=bot:sh bot.sh' random --game gomoku --opening-rule swap2 --clock 1m+1s \
         --max-moves 6 --games 4 --save-dir games --resume --json --html page.html",
    );
    let mine = &results["standings"][0];
    assert_eq!(mine["forfeits_by_kind"], json!({"illegal_move": 1, "crash": 1}));
    assert_eq!((&mine["draws"], &results["complete"]), (&json!(2), &json!(true)));
    assert!(desk.read("page.html").contains("trying row 1"));
}
