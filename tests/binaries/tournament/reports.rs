//! The text, CSV and HTML reports.

use std::fs;
use std::os::unix::fs::symlink;

use crate::{Desk, output};

#[test]
fn with_many_entrants_the_standings_come_last_and_stderr_is_cut_short() {
    let desk = Desk::new();
    desk.write("bot.sh", "yes noise | head -n 500 >&2");
    let entrants = "'loud=bot:sh bot.sh' ".to_owned() + &"random ".repeat(19);
    let run = desk.run(&format!("match {entrants} --games 1"), "");
    let screen: Vec<_> = run.out.lines().rev().take(23).collect();
    assert!(screen[0].contains(". ") && screen[20].starts_with("Standings"), "{}", run.out);
    assert!(screen[22].starts_with("3x3 board") && run.out.contains("loud forfeited"));
    assert!(run.err.lines().count() <= 10 && run.err.ends_with("is not shown)\n"));
}

#[test]
fn times_are_shown_only_on_request() {
    let desk = Desk::new();
    desk.write("bot.sh", "while read line; do sleep 0.02; echo 2 2; done");
    let arguments = "match 'bot:sh bot.sh' random --games 1 --max-moves 1";
    let timed = &desk.json(&format!("{arguments} --json --times"))["standings"];
    let [mean, longest] = ["mean_ms", "longest_ms"].map(|key| timed[0][key].as_f64().unwrap());
    assert!(mean >= 20.0 && longest >= mean - 0.001 && timed[1]["mean_ms"].is_null());
    assert!(desk.output(&format!("{arguments} --times"), "").contains("Mean move  Longest"));
    assert!(!desk.output(&format!("{arguments} --json --html page.html"), "").contains("_ms"));
}

#[test]
fn repeats_get_a_warning_that_says_what_to_do() {
    let arguments = "match random random --moves '1,1 1,2 1,3 2,2 2,1 2,3 3,2 3,1'";
    let warning = "played only 2 different games in 100";
    let report = output(arguments, "");
    assert!(report.contains(warning) && report.contains("--openings"), "{report}");
    let run = Desk::new().run(&format!("{arguments} --json"), "");
    assert!(run.err.contains(warning) && run.out.contains("\"distinct\":2"));
}

#[test]
fn no_name_in_a_sheet_is_a_formula() {
    let desk = Desk::new();
    desk.write("r.txt", "=SUM(A1)=chain\n@a, \"b\";+1=random\n-é=bot:true\n");
    desk.output("match --roster r.txt --games 2 --max-moves 2 --csv out.csv", "");
    let expected = "\u{feff}rank,name,points,score,games,wins,draws,losses,forfeits,first_forfeit\n\
        1,'=SUM(A1),3.0,0.7500,4,2,2,0,0,\n\
        1,\"'@a, \"\"b\"\";'+1\",3.0,0.7500,4,2,2,0,0,\n\
        3,'-é,0.0,0.0000,4,0,0,4,4,it ";
    assert!(desk.read("out.csv").starts_with(expected), "{}", desk.read("out.csv"));
}

#[test]
fn a_report_replaces_only_a_report_and_says_so_before_play() {
    let desk = Desk::new();
    desk.write("marks.csv", "name,mark\n");
    for flag in ["--csv", "--html"] {
        desk.assert_fails(&format!("match random random {flag} marks.csv"), 1, "left as it is");
        desk.assert_fails(&format!("match random random {flag} no/out"), 1, "no such folder");
    }
    assert_eq!(desk.read("marks.csv"), "name,mark\n");
    desk.output("match random random --csv out.csv", "");
    desk.output("match random random --csv out.csv --times", "");
    assert!(desk.read("out.csv").contains(",mean_ms,longest_ms\n"));
}

#[test]
fn no_edit_of_a_sheet_is_lost() {
    let play = "match ann=chain bo=random --games 10 --csv m.csv";
    let first = Desk::new();
    first.output(&format!("{play} --seed 1"), "");
    let sheet = first.read("m.csv");
    first.output(&format!("{play} --seed 2"), "");
    assert!(!first.path("m.1.csv").exists(), "a sheet that nobody edited was kept");

    let graded = sheet.replace('\n', ",A\r\n").replacen(",A", ",grade", 1);
    for (edited, is_refused) in [
        (graded.replace('\u{feff}', ""), true),
        (graded.replace(',', ";"), true),
        (graded, false),
        (sheet.replace(",\n", ",well done\n"), false),
        (sheet.replace("ann", "Ann Lee"), false),
        (sheet.replace("\n2,bo", "\n1,bo"), false),
        (sheet.replace("ann,", "ann,1"), false),
        (sheet.clone() + "Marked on Monday\n", false),
    ] {
        let desk = Desk::new();
        desk.write("m.csv", &edited);
        let run = desk.run(&format!("{play} --seed 1"), "");
        let (status, kept_in) = if is_refused { (1, "m.csv") } else { (0, "m.1.csv") };
        assert_eq!((run.status, desk.read(kept_in)), (status, edited));
        assert!(run.err.contains(kept_in) && !desk.path("m.2.csv").exists(), "{}", run.err);
        assert!(is_refused || desk.read("m.csv") == sheet);
    }
}

#[test]
fn outputs_that_clash_or_cannot_be_written_are_refused_before_play() {
    let desk = Desk::new();
    fs::create_dir(desk.path("sub")).unwrap();
    for (link, target) in [("link", "q"), ("here", "."), ("lost", "no/q")] {
        symlink(target, desk.path(link)).unwrap();
    }
    desk.write("r.txt", "bot:touch ran\nrandom\n");
    desk.write("o.txt", "1,1\n");
    for (flags, status, cause) in [
        ("--html q --csv ./q", 2, "--html and --csv: each needs a file of its own"),
        ("--html sub/../q --csv here/q", 2, "a file of its own"),
        ("--html link --csv q", 2, "a file of its own"),
        ("--html q --csv link", 2, "a file of its own"),
        ("--save-dir here --csv a-1.log", 2, "--csv and --save-dir"),
        ("--save-dir sub --html sub/000001-a-b.json", 2, "--html and --save-dir"),
        ("--save-dir sub --html sub", 1, "left as it is"),
        ("--csv ./r.txt", 1, "left as it is"),
        ("--openings o.txt --html o.txt", 1, "left as it is"),
        ("--save-dir r.txt", 1, "r.txt: "),
        ("--html lost", 1, "lost: "),
        ("--csv q/", 1, "q/: "),
    ] {
        desk.assert_fails(&format!("match --roster r.txt {flags}"), status, cause);
        assert!(!desk.path("ran").exists() && !desk.path("q").exists(), "{flags}");
    }
    desk.output("match random random --games 1 --save-dir new --html new/p.html --csv link", "");
    assert!(desk.read("q").contains("rank,") && desk.read("new/p.html").contains("<html"));
}

#[test]
fn a_page_keeps_the_same_few_games_whatever_the_jobs_and_the_games() {
    let desk = Desk::new();
    let kept = |flags: &str| {
        desk.run(&format!("match random random --seed 1 --html page.html {flags}"), "");
        let page = desk.read("page.html");
        page.split("<template").skip(1).map(Into::into).collect::<Vec<String>>()
    };
    let few = kept("--games 200");
    assert!((40..=46).contains(&few.len()), "{}", few.len());
    assert!(few == kept("--games 5000 --jobs 3"));
}

#[test]
fn a_page_tells_each_faulty_bot_what_to_fix() {
    let desk = Desk::new();
    desk.write("chatty.sh", "while read line; do yes hm | head -n 40 >&2; echo 2 2; done");
    desk.write(
        "r.txt",
        "a=bot:sh chatty.sh\nb=bot:./gone\nc=bot:./chatty.sh\nd=bot:echo hi\nrandom",
    );
    desk.run("match --roster r.txt --games 2 --max-moves 1 --html page.html", "");
    let page = desk.read("page.html");
    for advice in [
        "about 40 lines (80 bytes) to standard error for each move",
        "check the spelling, and that it is installed",
        "make it executable",
        "print anything else to standard error",
    ] {
        // Once in the summary, and once in its own section.
        let (report, _games) = page.split_once("<template").unwrap();
        assert_eq!(report.matches(advice).count(), 2, "{advice}");
    }
}
