//! The clock and Swap2 in words, and in saved games.

use std::time::Duration;

use noughts::adapters::*;
use noughts::*;
use proptest::prelude::*;

use crate::{humans, run, seeded};

const VERSION_3: &str = include_str!("../fixtures/version-3.json");

fn club_game() -> SessionBuilder {
    let builder = humans(Game::new(Preset::Gomoku.rules())).with_notation(Notation::Letters);
    builder.with_clock("1m+1s".parse().unwrap()).with_opening_rule(OpeningRule::Swap2)
}

#[test]
fn the_words_say_who_placed_each_stone_and_who_is_who_after_a_swap() {
    let lines =
        ["h8", "i9", "j7", "blakc", "black", "undo", "redo", "undo", "more", "a1", "a2", "b"];
    let (_, output) = run(club_game(), &lines);
    for said in [
        "Noughts: 15x15 board, 5 in a row, Swap2, clock 1m+1s. Playing: X (human), O (human)",
        "Player X, place a white O (letter and number):",
        "Player X has placed a white O in i9",
        "Player O, choose black (X), white (O) or more:",
        "The choice must be black (X), white (O) or more",
        "Did you mean black?",
        "Player O takes black and plays X from now on; Player X plays O",
        "Went back to the choice of colour",
        "Restored the choice of colour",
        "Player O will place two more stones",
        "Player O has placed a black X in a2",
        "Player X, choose black (X) or white (O):",
        "Player X takes black",
        "Player O, your move (letter and number):",
    ] {
        assert!(output.transcript().lines().any(|line| line == said), "{said}");
    }
}

#[test]
fn a_hint_inside_the_opening_names_a_stone_or_a_choice() {
    let builder = club_game().add_command(hint_command(ScriptedStrategy::new([(8, 8)])));
    let (_, output) = run(builder, &["hint", "h8", "i9", "j7", "hint"]);
    let hints: Vec<_> =
        output.transcript().lines().filter(|line| line.starts_with("Hint")).collect();
    assert_eq!(hints, ["Hint: h8 suits this opening", "Hint: choose white"]);
}

#[test]
fn a_version_3_file_opens_whole() {
    let saved = SavedGame::from_json(VERSION_3).unwrap();
    let state = saved.to_state();
    let (clock, opening) = (state.clock().unwrap(), state.opening().unwrap());
    assert_eq!(clock.control().to_string(), "5m+3s");
    assert_eq!(clock.left(PlayerId::FIRST), Duration::from_millis(291_250));
    assert_eq!(opening.choices(), [ColourChoice::More, ColourChoice::White]);
    assert_eq!(state.game().ending(), Some(&Ending::Timeout(PlayerId::SECOND)));
    assert_eq!((state.game().moves().len(), state.players()[1].name()), (7, Some("Left")));
    assert_eq!(saved.to_json(), VERSION_3);
}

#[test]
fn only_a_game_that_an_older_reader_would_misread_is_version_3() {
    for (lines, version) in [
        ("h8", 3),
        ("h8 i9 j7", 3),
        ("h8 i9 j7 more a1 a2", 3),
        ("h8 i9 j7 black", 1),
        ("h8 i9 j7 more a1 a2 white a3", 1),
    ] {
        let (state, _) = run(club_game(), &lines.split(' ').collect::<Vec<_>>());
        let text = SavedGame::of(&state).to_json();
        assert!(text.contains(&format!("\"version\": {version},")), "{text}");
    }
}

#[test]
fn a_damaged_clock_or_opening_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("5m+3s", "soon", "\"clock\": a clock is written as"),
        ("[291250,0]", "[291250]", "one time for each player"),
        ("[291250,0]", "[-1,0]", "clock: left_ms[0]"),
        ("swap2", "pro", "\"opening\": the only opening rule is swap2"),
        ("\"white\"", "\"red\"", "a choice is black, white or more"),
        ("\"white\"", "\"more\"", "does not offer more there"),
        ("\"win\": 5", "\"win\": 6", "for five in a row"),
    ] {
        for version in ["\"version\": 3", "\"version\": 1"] {
            let text = VERSION_3.replace(old, new).replace("\"version\": 3", version);
            let error = SavedGame::from_json(&text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_note_under_one_of_the_new_keys_does_not_keep_an_older_file_from_opening() {
    let plain = SavedGame::of(&SessionState::default());
    let noted = plain.to_json().replacen('{', r#"{"opening": "corner", "clock": {"at": 9},"#, 1);
    assert_eq!(SavedGame::from_json(&noted).unwrap(), plain);
}

#[test]
fn another_format_says_what_it_leaves_out() {
    let (sgf, omissions) =
        SavedGame::from_json(VERSION_3).unwrap().to_bytes(GameFormat::Sgf).unwrap();
    let sgf = String::from_utf8(sgf).unwrap();
    assert!(sgf.contains("RE[B+T") && sgf.contains("PW[Left]"), "{sgf}");
    let left_out = ["the clock", "the opening rule and its choices"];
    assert_eq!(omissions, left_out.map(|what| format!("an SGF file does not record {what}")));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_club_game_resumes_as_it_was_saved(
        turns in prop::collection::vec((0..12usize, 1..6i32, 1..6i32, 0..12_000_000_000u64), 0..30),
    ) {
        let mut session = club_game().with_alternation(true).build((), ()).unwrap();
        for (pick, row, col, nanoseconds) in turns {
            let words = ["black", "white", "more", "undo", "redo", "y"];
            session.submit(Input::Elapsed(Duration::from_nanos(nanoseconds))).unwrap();
            session.submit(words.get(pick).map_or(Input::Cell(Cell::new(row, col)), |&word| word.into())).unwrap();
        }
        let saved = SavedGame::of(session.state());
        let loaded = SavedGame::from_json(&saved.to_json()).unwrap();
        let seat = |builder: SessionBuilder, player: &Player| builder.add_player(player.symbol(), Seat::human());
        let resumed = loaded.players().iter().fold(loaded.resume(), seat).build((), ()).unwrap();
        prop_assert_eq!(SavedGame::of(resumed.state()), saved);
        prop_assert_eq!(resumed.state().actor(), session.state().actor());
        prop_assert_eq!(resumed.state().opening_step(), session.state().opening_step());
    }
}
