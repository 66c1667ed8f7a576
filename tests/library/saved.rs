use std::fs;
use std::path::Path;

use noughts::adapters::*;
use noughts::*;

use crate::{cell, game, humans, played, rules, run};

const VERSION_1: &str = include_str!("../fixtures/version-1.json");
const PLAIN: &str = r#"{"version": 1, "board": "3x3", "win": 3, "exact": false,
 "players": [{"symbol": "X", "kind": "human"}, {"symbol": "O", "kind": "expert"}],
 "moves": [[1, 1], [2, 2]]}"#;

fn moves_in(path: &Path) -> Vec<Cell> {
    SavedGame::load(path).unwrap().game().moves().to_vec()
}

#[test]
fn a_version_1_file_opens_whole() {
    let saved = SavedGame::from_json(VERSION_1).unwrap();
    let empty = Game::with_players(rules("infinite", 4).with_exact(true), 3).unwrap();
    let mut game = played(empty, "1,1 0,-3 1000000,-1000000 2,2");
    game.end(Ending::Forfeit { player: PlayerId::SECOND, reason: "it gave no answer".into() })
        .unwrap();
    let players = [
        Player::human("X").with_name("Left"),
        Player::new("❌", "bot:python3 bot.py"),
        Player::new("é", "expert"),
    ];
    assert_eq!((saved.game(), saved.players()), (&game, &players[..]));
    assert_eq!(saved.to_json(), VERSION_1);
}

#[test]
fn every_kind_of_game_survives_a_round_trip() {
    let mut limited = game("3", 3, "1,1");
    limited.end(Ending::MoveLimit).unwrap();
    let mut longest = game("infinite", 5, "");
    (0..100_000).for_each(|n| longest.play(Cell::new(0, n)).unwrap());
    let set_up = Game::new(Rules::default()).with_setup([(cell("2,2"), PlayerId::SECOND)]).unwrap();
    for game in [limited, longest, played(set_up, "1,1")] {
        let saved =
            SavedGame::of(&SessionState::new(game, ["X", "O"].map(Player::human).into()).unwrap());
        assert!(SavedGame::from_json(&saved.to_json()).unwrap() == saved);
    }
}

#[test]
fn a_file_loads_as_editors_leave_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let text = format!(
        "\u{feff}{}\r\n",
        VERSION_1.replace('\n', "\r\n").replacen('{', "{\"note\": [1],", 1)
    );
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.into_bytes(), little, big] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(SavedGame::load(&path).unwrap(), SavedGame::from_json(VERSION_1).unwrap());
    }
}

#[test]
fn a_faulty_file_gets_a_message_that_names_the_cause() {
    let ended = |end: &str| format!("[2, 2]], \"end\": {end}");
    for (from, to, cause) in [
        (PLAIN, "", "the file is empty"),
        (
            PLAIN,
            "// mine\n{}",
            "not valid JSON: expected value at line 1 column 1; that line is \"// mine\"",
        ),
        (PLAIN, "[[[", "not a saved game"),
        ("]]}", "]],}", "trailing comma at line 3"),
        ("]]}", "]]} {}", "trailing characters"),
        ("]]}", "]", "EOF while parsing"),
        (PLAIN, "{\"version\": 2}", "a version 2 file, from a newer Noughts"),
        ("\"version\": 1", "\"version\": 0", "version: invalid value"),
        ("3x3", "3y3", "\"board\": a board is written as"),
        ("\"win\": 3", "\"win\": 4", "\"win\": a line on this board takes 2 to 3 marks"),
        ("\"win\": 3", "\"win\": \"3\"", "win: invalid type"),
        ("\"moves\"", "\"Moves\"", "missing field `moves`"),
        ("\"O\"", "\"X\"", "two players have the symbol X"),
        ("\"O\"", "\"\\u001b\"", "is not one visible character"),
        ("[2, 2]", "[1, 1]", "move 2: 1,1 is already marked"),
        ("[2, 2]", "[4, 1]", "move 2: 4,1 is off the board"),
        ("[2, 2]", "[2, 2.5]", "move 2 is not a [row, column] pair"),
        ("[2, 2]", "[2, 2, 2]", "move 2 is not a [row, column] pair"),
        ("[2, 2]", "[2,1],[1,2],[2,2],[1,3],[2,3]", "move 6: the game is already over"),
        (
            "[2, 2]]",
            &ended(r#"{"how": "resignation", "who": "Z"}"#),
            "\"who\" must be a player's symbol",
        ),
        ("[2, 2]]", &ended(r#"{"how": "\u001b"}"#), "end.how: unknown variant"),
    ] {
        let message = SavedGame::from_json(&PLAIN.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains('\x1b'), "{to}: {message}");
    }
}

#[test]
fn a_file_that_is_huge_or_not_text_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.json");
    let huge = PLAIN.to_owned() + &" ".repeat(16 << 20);
    for (bytes, cause) in [
        (huge.as_bytes(), "odd.json: the file is over 16 MiB"),
        (b"{\xe9}", "odd.json: the file is not text"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(SavedGame::load(&path).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn save_replaces_a_saved_game_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let newer = PLAIN.replace("\"version\": 1", "\"version\": 2");
    for (name, text) in [("My Game.json", PLAIN), ("essay.txt", "Dear all"), ("newer.json", &newer)]
    {
        fs::write(path(name), text).unwrap();
    }
    let targets = ["essay.txt", "newer.json", "missing/game.json", "", "My Game.json"];
    let lines = targets.map(|name| format!("SAVE {}", path(name).display()));
    let (_, output) = run(
        humans(game("3", 3, "3,3")).add_command(save_command()),
        &lines.each_ref().map(String::as_str),
    );

    assert_eq!(output.rejection_count(), 4);
    assert_eq!(moves_in(&path("My Game.json")), [cell("3,3")]);
    assert_eq!(fs::read_to_string(path("essay.txt")).unwrap(), "Dear all");
    assert_eq!(fs::read_to_string(path("newer.json")).unwrap(), newer);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "a draft was left behind");
}

#[cfg(unix)]
#[test]
fn save_writes_through_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.json"), folder.path().join("link.json"));
    fs::write(&real, PLAIN).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    SavedGame::of(&SessionState::default()).save(&link).unwrap();
    assert!(link.is_symlink() && moves_in(&real).is_empty());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_autosave_holds_the_latest_game_that_has_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("auto.json");
    let script = [
        ("board", None),
        ("1 1", Some(1)),
        ("2 2", Some(2)),
        ("undo", Some(1)),
        ("resign", Some(1)),
        ("y", Some(1)),
    ];
    let input = ScriptedInput::new(script.map(|(line, _)| line));
    let output = Autosave::new(CapturedOutput::new(), &path).unwrap();
    let mut session = humans(game("3", 3, "")).build(input, output).unwrap();
    session.step().unwrap();
    for (line, moves) in script {
        session.step().unwrap();
        assert_eq!(path.exists().then(|| moves_in(&path).len()), moves, "after {line}");
    }
    assert_eq!(
        SavedGame::load(&path).unwrap().game().ending(),
        Some(&Ending::Resignation(PlayerId::SECOND))
    );
    assert!(Autosave::new(CapturedOutput::new(), &path).is_err(), "an earlier game would be lost");
}

#[test]
fn a_failed_autosave_is_reported_once_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken.json");
    for path in [folder.path().join("missing/auto.json"), taken.clone()] {
        let mut captured = CapturedOutput::new();
        let output = Autosave::new(&mut captured, &path).unwrap();
        if path == taken {
            fs::write(&taken, PLAIN).unwrap();
        }
        let mut session =
            humans(game("3", 3, "")).build(ScriptedInput::new(["3 3", "1 2"]), output).unwrap();
        session.run().unwrap();
        assert_eq!(session.state().game().moves().len(), 2);
        assert_eq!(
            captured.transcript().matches("Could not autosave").count(),
            1,
            "{}",
            captured.transcript()
        );
    }
    assert_eq!(fs::read_to_string(taken).unwrap(), PLAIN);
}
