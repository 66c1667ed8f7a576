//! The saved game's JSON: the released versions, round trips, and the errors for damaged files.

mod writing;

use std::error::Error;
use std::fs;
use std::io;

use noughts::adapters::*;
use noughts::*;

use proptest::prelude::*;

use crate::{any_game, cell, game, played, rules, seeded};

const VERSION_1: &str = include_str!("../fixtures/version-1.json");
const VERSION_2: &str = include_str!("../fixtures/version-2.json");
const PLAIN: &str = r#"{"version": 1, "board": "3x3", "win": 3, "exact": false,
 "players": [{"symbol": "X", "kind": "human"}, {"symbol": "O", "kind": "expert"}],
 "moves": [[1, 1], [2, 2]]}"#;

fn saved(game: Game) -> SavedGame {
    SavedGame::of(&SessionState::new(game, ["X", "O"].map(Player::human).into()).unwrap())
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
fn a_version_2_file_opens_whole() {
    let saved = SavedGame::from_json(VERSION_2).unwrap();
    let marks = [(cell("5,4"), PlayerId::SECOND), (cell("6,4"), PlayerId::FIRST)];
    let start = Game::new(Preset::FourInARow.rules().with_exact(true)).with_setup(marks).unwrap();
    let mut game = played(start.with_first_mover(PlayerId::SECOND).unwrap(), "4,4 6,1 6,7");
    game.end(Ending::Resignation(PlayerId::FIRST)).unwrap();
    let players = [Player::new("O", "5").with_name("Left"), Player::human("X")];
    assert_eq!((saved.game(), saved.players()), (&game, &players[..]));
    assert_eq!(saved.to_json(), VERSION_2);
}

#[test]
fn only_a_game_that_a_reader_of_version_1_would_misread_is_version_2() {
    let set_up = Game::new(Rules::default()).with_setup([(cell("2,2"), PlayerId::FIRST)]).unwrap();
    for (game, version, key) in [
        (Game::new(Preset::Gomoku.rules()), 1, "\"exact\": false,\n  \"players\""),
        (set_up.clone(), 1, "\"setup\": [[2,2,0]]"),
        (set_up.with_first_mover(PlayerId::SECOND).unwrap(), 2, "\"first_mover\": 1"),
        (Game::new(Preset::FourInARow.rules()), 2, "\"gravity\": true"),
        (Game::new(Preset::Renju.rules()), 2, "\"renju\": true"),
    ] {
        let saved = saved(game);
        let text = saved.to_json();
        assert!(text.contains(&format!("\"version\": {version},")) && text.contains(key), "{text}");
        assert_eq!(SavedGame::from_json(&text).unwrap(), saved);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn whatever_is_written_loads(
        mut game in any_game(),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..12),
        stem in r"[^\s\p{Cc}\u{feff}\u{200b}\u{2060}]{0,3}",
        texts in prop::array::uniform3(any::<String>()),
        how in 0..4usize,
    ) {
        for pick in picks {
            let legal: Vec<_> = game.legal_moves().collect();
            if !game.is_over() {
                game.play(*pick.get(&legal)).unwrap();
            }
        }
        let ([kind, name, reason], player) = (texts, game.to_move());
        let endings = [Ending::MoveLimit, Ending::Resignation(player), Ending::Forfeit { player, reason }];
        if let Some(ending) = endings.into_iter().nth(how).filter(|_| !game.is_over()) {
            game.end(ending).unwrap();
        }
        let players = (0..game.player_count())
            .map(|seat| Player::new(format!("{stem}{seat}"), &kind).with_name(&name));
        let saved = SavedGame::of(&SessionState::new(game.clone(), players.collect()).unwrap());
        prop_assert_eq!(SavedGame::from_json(&saved.to_json()).unwrap(), saved);
    }
}

#[test]
fn every_kind_of_game_survives_a_round_trip() {
    let mut limited = game("3", 3, "1,1");
    limited.end(Ending::MoveLimit).unwrap();
    let mut longest = game("infinite", 5, "");
    (0..100_000).for_each(|n| longest.play(Cell::new(0, n)).unwrap());
    let set_up = Game::new(Rules::default()).with_setup([(cell("2,2"), PlayerId::SECOND)]).unwrap();
    for game in [limited, longest, played(set_up, "1,1")] {
        let saved = saved(game);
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
        (PLAIN, "{\"version\": 4}", "a version 4 file, from a newer Noughts"),
        ("\"version\": 1", "\"version\": 0", "version: invalid value"),
        ("\"exact\": false", "\"renju\": true", "\"renju\": renju is five in a row"),
        ("\"exact\": false", "\"gravity\": true", "move 1: 1,1 has an empty cell below it"),
        ("\"exact\": false", "\"first_mover\": 2", "\"first_mover\": there is no player 2"),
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
fn a_set_up_past_the_limit_is_refused() {
    let marks: Vec<_> = (0..=100_000).map(|col| format!("[9,{col},{}]", col % 2)).collect();
    let text = PLAIN
        .replace("3x3", "infinite")
        .replace("\"moves\"", &format!("\"setup\": [{}], \"moves\"", marks.join(",")));
    let message = SavedGame::from_json(&text).unwrap_err().to_string();
    assert_eq!(message, "\"setup\": a set-up holds at most 100,000 marks");
}

#[test]
fn the_source_tells_a_missing_file_from_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let io_error_kind = |error: SavedGameError| {
        error.source().unwrap().downcast_ref::<io::Error>().map(io::Error::kind)
    };
    assert_eq!(io_error_kind(SavedGame::load(&path).unwrap_err()), Some(io::ErrorKind::NotFound));
    let nowhere = saved(game("3", 3, "")).save(path.join("game.json")).unwrap_err();
    assert_eq!(io_error_kind(nowhere), Some(io::ErrorKind::NotFound));
    for damaged in [&b"{"[..], b"\xe9"] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(io_error_kind(SavedGame::load(&path).unwrap_err()), None);
    }
}

#[test]
fn the_notation_is_kept_without_a_new_version() {
    for notation in [Notation::RowColumn, Notation::Xy, Notation::Letters] {
        let text = SavedGame::of(&SessionState::default().with_notation(notation)).to_json();
        assert!(text.contains("\"version\": 1"));
        assert_eq!(SavedGame::from_json(&text).unwrap().notation(), notation);
    }
    let unknown = PLAIN.replacen('{', "{\"notation\": [1],", 1);
    assert_eq!(SavedGame::from_json(&unknown).unwrap().notation(), Notation::RowColumn);
}

#[test]
fn a_reader_gives_the_rules_that_the_bytes_do_not_record() {
    let four = saved(played(Game::new(Preset::FourInARow.rules()), "6,4 5,4"));
    let reader = GameReader::default().with_rules(four.game().rules());
    for format in [GameFormat::Json, GameFormat::Sgf, GameFormat::Psq] {
        let (bytes, omissions) = four.to_bytes(format).unwrap();
        assert_eq!(omissions.is_empty(), format == GameFormat::Json);
        assert_eq!(reader.read(&bytes).unwrap(), (four.clone(), vec![]));
    }
    let (recorded, _) = reader.read(b"(;SZ[15]RU[4];B[hh])").unwrap();
    assert_eq!(recorded.game().rules(), Preset::Renju.rules());
    assert!(saved(game("infinite", 5, "")).to_bytes(GameFormat::Sgf).is_err());
}

#[test]
fn a_reader_picks_one_of_several_games() {
    let bytes = b"(;B[aa])(;B[bb])";
    let (_, notices) = GameReader::default().read(bytes).unwrap();
    assert_eq!(notices, ["it holds 2 games, and the first is taken"]);
    let pick = |index| GameReader::default().with_file_name("m.sgf").with_index(index).read(bytes);
    assert_eq!(pick(1).unwrap().0.game().moves(), [cell("2,2")]);
    assert_eq!(pick(usize::MAX).unwrap_err().to_string(), "m.sgf: it holds only 2 games");
}
