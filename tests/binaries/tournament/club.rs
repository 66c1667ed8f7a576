//! Matches with a clock, and by Swap2.

use serde_json::{Value, json};

use super::games_in;
use crate::bots::{FIRST_FREE, requests};
use crate::{Desk, output};

#[test]
fn a_bot_is_told_its_time_and_the_cap() {
    let desk = Desk::new();
    desk.write("bot.sh", FIRST_FREE);
    let report =
        desk.output("match 'bot:sh bot.sh' random --clock 10m+1m --think 7s --games 2", "");
    assert!(report.starts_with("3x3 board, 3 in a row; clock 10m+1m; 2 games"), "{report}");
    let requests = requests(&desk);
    let left = |request: &Value| request["time_left_ms"].as_u64().unwrap();
    assert_eq!(
        (&requests[0]["think_ms"], &requests[0]["increment_ms"]),
        (&json!(7000), &json!(60_000))
    );
    assert!((600_001..=660_000).contains(&left(&requests[1])));
    let firsts = requests.iter().filter(|request| request["moves"].as_array().unwrap().len() < 2);
    assert_eq!(firsts.map(left).collect::<Vec<_>>(), [600_000, 600_000]);
}

#[test]
fn a_bot_that_uses_up_its_clock_loses_on_time() {
    let desk = Desk::new();
    let arguments = "match 'bot:sleep 100' random --clock 300ms --games 1 --save-dir games --json";
    let bot = &desk.json(arguments)["standings"][0];
    assert_eq!(bot["forfeits_by_kind"], json!({"timeout": 1}));
    assert_eq!(games_in(&desk)[0].game().winner(), Some(noughts::PlayerId::SECOND));
}

#[test]
fn under_swap2_a_bot_is_asked_only_for_stones() {
    let desk = Desk::new();
    desk.write("bot.sh", FIRST_FREE);
    let flags = "--game gomoku --opening-rule swap2 --games 1 --max-moves 5";
    desk.output(&format!("match 'bot:sh bot.sh' 'bot:sh bot.sh' {flags}"), "");
    let colours: Vec<_> = requests(&desk).iter().map(|request| request["you"].clone()).collect();
    assert_eq!(colours, [0, 1, 0, 1, 0]);
    desk.assert_fails("match random random --opening-rule swap2", 2, "for five in a row");
}

#[test]
fn under_swap2_the_winner_is_the_person_whatever_the_colour() {
    let arguments = "match a=nearby b=random --board 7 --opening-rule swap2 --games 12 --seed 1";
    let desk = Desk::new();
    let results = desk.json(&format!("{arguments} --save-dir games --json"));
    let games = games_in(&desk);
    assert!(games.iter().any(|saved| saved.to_state().opening().unwrap().is_swapped()));
    let winners = games
        .iter()
        .filter_map(|saved| Some(saved.players()[saved.game().winner()?.index()].label()));
    assert_eq!(results["standings"][0]["wins"], winners.filter(|&name| name == "a").count());

    let report = output(&format!("{arguments} --jobs 3"), "");
    assert_eq!(desk.run(&format!("{arguments} --save-dir games --resume"), "").out, report);
}
