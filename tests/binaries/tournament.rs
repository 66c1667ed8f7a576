//! `noughts match`: its results, openings and saved games.

mod club;
mod connectx;
mod engines;
mod output;
mod reports;
mod resume;
mod roster;
mod sprt;

use std::fs;

use noughts::{Cell, adapters::SavedGame};
use rustix::process::Signal;
use serde_json::Value;

use crate::{Desk, NOUGHTS, eventually, output, send};

fn games_in(desk: &Desk) -> Vec<SavedGame> {
    let mut paths: Vec<_> =
        fs::read_dir(desk.path("games")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    paths.iter().map(|path| SavedGame::load(path).unwrap()).collect()
}

#[test]
fn the_tables_of_a_round_robin() {
    insta::assert_snapshot!(output(
        "match random 'mid=heuristic' random 'bot:echo a=b' --games 20 --seed 1",
        ""
    ));
}

#[test]
fn random_against_random_draws_8_in_63() {
    let (games, expected) = (200_000.0, 8.0 / 63.0);
    let results = Desk::new().json(&format!("match random random --games {games} --seed 1 --json"));
    let drawn = results["standings"][0]["draws"].as_f64().unwrap() / games;
    assert!(
        (drawn - expected).abs() < 3.0 * f64::sqrt(expected * (1.0 - expected) / games),
        "{drawn}"
    );
}

#[test]
fn results_do_not_depend_on_the_jobs() {
    for board in ["5 --win 4", "infinite --max-moves 30"] {
        let arguments =
            format!("match expert chain nearby --board {board} --games 9 --nodes 300 --seed 7");
        assert_eq!(output(&format!("{arguments} --jobs 3"), ""), output(&arguments, ""));
    }
}

#[test]
fn each_opening_is_played_from_both_sides_and_each_game_is_kept() {
    let desk = Desk::new();
    let openings = "\u{feff}# Two openings\r\n1,1 2,2\r\n\r\n\"3, 3\"  # a corner\r";
    desk.write(
        "openings.txt",
        openings.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let arguments = "match a=random ../b=chain --games 4 --openings openings.txt --max-moves 4 --save-dir games";
    desk.output(arguments, "");
    let summary =
        |saved: &SavedGame| format!("{} {}", saved.players()[0].label(), saved.game().moves()[0]);
    assert_eq!(
        games_in(&desk).iter().map(summary).collect::<Vec<_>>(),
        ["a 1,1", "../b 1,1", "a 3,3", "../b 3,3"]
    );
    assert!(desk.output("replay games/000001-a-___b.json", "").ends_with("The game is a draw\n"));

    desk.output(arguments, "");
    assert_eq!(games_in(&desk).len(), 8, "a second run replaced a game");
}

#[test]
fn matches_can_share_a_folder_with_each_other_and_with_other_files() {
    let desk = Desk::new();
    // The bot plays a second match after the first has looked at the folder.
    desk.write(
        "bot.sh",
        format!("'{NOUGHTS}' match a=random b=random --games 2 --save-dir games >&2"),
    );
    fs::create_dir(desk.path("games")).unwrap();
    for stray in ["2026-12-25.json", "20261225-my-notes.json", "123456-notes.json"] {
        desk.write(&format!("games/{stray}"), "{}");
    }
    let run =
        desk.run("match 'a=bot:sh bot.sh' b=random --games 1 --think 1m --save-dir games", "");
    assert_eq!(run.status, 0, "{}", run.err);
    for name in ["000001-a-b.json", "000002-b-a.json", "000001-a-b-2.json"] {
        assert!(SavedGame::load(desk.path("games").join(name)).is_ok(), "{name}");
    }
}

#[test]
fn openings_may_be_offsets_or_letters() {
    for (board, flag, text, moves) in [
        ("15", "--openings-format offset", "0,0, 7,-3\r\n", "8,8 5,15"),
        ("20", "--openings-format offset", "0,0, -10,9", "11,11 20,1"),
        ("6x9", "--openings-format offset", "1,2", "6,6"),
        ("15", "--openings-format offset", "h8i9", "8,8 7,9"),
        ("15", "", "H8 J10", "8,8 6,10"),
    ] {
        let desk = Desk::new();
        desk.write("o.txt", text);
        desk.run(&format!("match random random --board {board} --openings o.txt {flag} --games 1 --max-moves 1 --save-dir games"), "");
        let played =
            games_in(&desk)[0].game().moves().iter().map(Cell::to_string).collect::<Vec<_>>();
        assert_eq!(played.join(" "), moves);
    }
}

#[test]
fn a_faulty_opening_is_named_by_its_line() {
    let desk = Desk::new();
    for (text, cause) in [
        ("1,1\n2,2 2,2\n", "o.txt, line 2: move 2: 2,2 is already marked"),
        ("1,1\r1 1\r", "o.txt, line 2: move 1 is \"1\""),
        ("3,1 1,1 3,2 2,2 3,3", "line 1: these moves finish the game"),
        ("1,2, 2,1", "add --openings-format offset"),
        ("\n\n", "it holds no openings"),
    ] {
        desk.write("o.txt", text);
        desk.assert_fails("match random random --openings o.txt", 1, cause);
    }
    for (text, cause) in [("0,0, 1", "is not pairs of offsets"), ("0,0, 2,0", "2,0 is off the 3x3")]
    {
        desk.write("o.txt", text);
        desk.assert_fails(
            "match random random --openings o.txt --openings-format offset",
            1,
            cause,
        );
    }
}

#[test]
fn an_unbounded_game_is_drawn_after_400_moves() {
    let desk = Desk::new();
    desk.output("match random random --board infinite --win 50 --games 1 --save-dir games", "");
    assert_eq!(games_in(&desk)[0].game().moves().len(), 400);
}

#[test]
fn ctrl_c_prints_the_standings_so_far() {
    let desk = Desk::new();
    let child = desk
        .spawn("match random random --games 18446744073709551615 --jobs 2 --json --save-dir games");
    assert!(eventually(|| desk.path("games/000001-random-random.json").exists()));
    send(child.id(), Signal::INT);
    let end = child.wait_with_output().unwrap();
    let results: Value = serde_json::from_slice(&end.stdout).unwrap();
    let played: u64 = ["wins", "draws", "losses"]
        .iter()
        .map(|key| results["standings"][0][key].as_u64().unwrap())
        .sum();
    assert_eq!(
        (end.status.code(), played, &results["complete"]),
        (Some(130), games_in(&desk).len() as u64, &false.into())
    );
}
