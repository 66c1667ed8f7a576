//! Matches that stop once they have their answer.

use serde_json::{Value, json};

use crate::{Desk, output};

fn games(results: &Value) -> u64 {
    ["wins", "draws", "losses"].map(|key| results["pairs"][0][key].as_u64().unwrap()).iter().sum()
}

#[test]
fn a_match_stops_at_its_verdict_whatever_the_jobs() {
    for (entrants, verdict, words) in [
        ("heuristic random", "better", "heuristic is better than random"),
        ("random heuristic", "not_better", "random is not better than heuristic"),
    ] {
        let arguments = format!("match {entrants} --board 4 --win 3 --sprt 0,20 --seed 1");
        let results = Desk::new().json(&format!("{arguments} --json"));
        assert_eq!(
            (&results["sprt"]["result"], &results["complete"]),
            (&json!(verdict), &json!(true))
        );
        assert!(results["sprt"]["llr"].as_f64().unwrap().abs() >= 19f64.ln());
        assert!((40..200).contains(&games(&results)), "{results}");

        let report = output(&arguments, "");
        assert!(report.contains(words) && !report.contains("stopped"), "{report}");
        assert_eq!(output(&format!("{arguments} --jobs 4"), ""), report);
    }
}

#[test]
fn with_openings_it_stops_only_after_a_pair_and_saves_no_game_beyond() {
    for seed in 1..=3 {
        let desk = Desk::new();
        desk.write("o.txt", "1,1\n2,2\n1,2 3,3\n");
        let flags = "--board 5 --openings o.txt --sprt -10,90 --jobs 3 --save-dir games --json";
        let results = desk.json(&format!("match heuristic random {flags} --seed {seed}"));
        assert_eq!((games(&results) % 2, &results["sprt"]["result"]), (0, &json!("better")));
        assert_eq!(super::games_in(&desk).len() as u64, games(&results));
    }
}

#[test]
fn repeated_games_decide_nothing() {
    let desk = Desk::new();
    desk.write("b.sh", "read l; echo nonsense");
    let results = desk.json("match 'bot:yes 1 1' 'bot:sh b.sh' --sprt 0,20 --games 120 --json");
    assert_eq!((&results["pairs"][0]["wins"], &results["complete"]), (&json!(120), &json!(true)));
    let sprt = &results["sprt"];
    assert_eq!((&sprt["result"], &sprt["repeats"]), (&json!("undecided"), &json!(118)));
}

#[test]
fn a_test_that_cannot_be_run_is_refused() {
    let desk = Desk::new();
    desk.assert_fails("match random chain easy --sprt 0,20", 2, "--sprt: it compares two entrants");
    desk.assert_fails("match random chain --sprt 20,0", 2, "below the second");
    desk.assert_fails("match random chain --sprt 20", 2, "as in 0,20");
}
