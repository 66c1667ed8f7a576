//! The formats that hold one line of moves: `.pos`, PlayOK, links, columns and Gomoku Quest's SGF.
//! Also the files that are refused by name.

use super::*;

#[test]
fn a_pos_file_is_known_by_its_name_and_its_length() {
    let open = |bytes: &[u8]| open_with("g.POS", bytes, RuleChoice::default(), 0).unwrap();
    assert_eq!(outline(&open(b"\x03\x70\x00\xe0")), "15x15 8,8 1,1 15,15");
    assert_eq!(outline(&open(b"\x09abcdefgh(")).split(' ').count(), 10);
    assert_eq!(open(b"\x03\x70\xf0\x01").notices, [Notice::Pass { move_number: 2 }]);
    assert_eq!(outline(&open(format!("{:105}", "h8i9").as_bytes())), "15x15 8,8 7,9");
    assert!(open_error("g.pos", b"\x03\x70").ends_with("this one has another length"));
    assert_eq!(open_error("g.pos", b"\x01\xe1"), "byte 2: 0xe1 is not a cell of RenLib's board");
}

#[test]
fn playok_names_and_results_follow_the_seats_through_a_swap() {
    for (moves, players, winner) in [
        ("1. a1 b2 2. c1 d2 3. e3 f1 1-0", ["Ann", "Bo"], Some(BLACK)),
        ("1. a1 b2 2. c1 white 3. -- d2 4. e3 f1 0-1", ["Ann", "Bo"], Some(WHITE)),
        ("1.a1 b2 2.c1 black\n3.d2 e3 4.f1 1-0", ["Bo", "Ann"], Some(WHITE)),
        ("1. a1 b2 2. c1 d2 3. e3 -- 4. white -- 5. f1 0-1", ["Bo", "Ann"], Some(BLACK)),
        ("1. a1 b2 2. c1 d2 3. e3 -- 4. black f1 1/2-1/2", ["Ann", "Bo"], None),
    ] {
        let tags = "[Event \"?\"]\n[Black \"Ann\"]\n[White \"Bo\"]\n[GameType \"61,9\"]";
        let game = opened(format!("{tags}\n\n{moves}\n"));
        assert_eq!(outline(&game), "9x9 9,1 8,2 9,3 8,4 7,5 9,6", "{moves}");
        assert_eq!((names(&game), game.saved.game().winner()), (players.into(), winner), "{moves}");
    }
}

#[test]
fn a_link_opens_as_its_sites_game() {
    for (link, rules, moves) in [
        ("https://www.gomocalc.com/#/h8i9\n", Preset::Gomoku, "15x15 8,8 7,9"),
        ("gomocalc.com/#/", Preset::Gomoku, "15x15"),
        ("https://connect4.gamesolver.org/?pos=445", Preset::FourInARow, "6x7 6,4 5,4 6,5"),
        ("<http://connect4.gamesolver.org/en/?pos=1&a=2>", Preset::FourInARow, "6x7 6,1"),
    ] {
        let game = opened(link);
        assert_eq!((outline(&game).as_str(), game.saved.game().rules()), (moves, rules.rules()));
    }
    assert!(open_error("g", "https://example.com/#/h8").ends_with("no link is fetched"));
    assert!(open_error("g", "connect4.gamesolver.org/?pos=48").contains("move 2: there is no col"));
}

#[test]
fn a_file_of_columns_has_a_game_on_each_line_and_needs_gravity() {
    let text = "# scores\n445 -2\n17 3\n4 4\n";
    for flags in ["--game connect4", "--gravity"] {
        for (index, moves) in [(1, "6x7 6,4 5,4 6,5"), (2, "6x7 6,1 6,7"), (3, "6x7 6,4 5,4")] {
            let game = open_with("g", text, choice(flags), index).unwrap();
            assert_eq!(outline(&game), moves);
            assert_eq!(game.saved.game().rules(), Preset::FourInARow.rules());
        }
    }
    assert_eq!(
        outline(&open_with("g", "9", choice("--gravity --board 8x9"), 0).unwrap()),
        "8x9 8,9"
    );
    let error = open_with("g", text, RuleChoice::default(), 0).unwrap_err();
    assert!(matches!(
        error,
        OpenError::Unplayable { missing_option: Some(RuleOption::Gravity), .. }
    ));
}

#[test]
fn gomoku_quests_opening_moves_and_the_opening_rules_are_read() {
    let quest = opened("(;SZ[15];QPR[aa,bb,cc];QSLW[dd];B[ee])");
    assert_eq!((outline(&quest).as_str(), quest.notices), ("15x15 1,1 2,2 3,3 4,4 5,5", vec![]));
    let rules = |name| opened(format!("(;RU[{name}])")).saved.game().rules();
    assert_eq!(["Soosyrv-8", "Taraguchi-10", "Yamaguchi"].map(rules), [Preset::Renju.rules(); 3]);
    assert_eq!(rules("Swap2"), Preset::Gomoku.rules().with_exact(true));
}

#[test]
fn a_result_stands_only_if_no_move_follows_the_pass() {
    let is_over = |moves| opened(format!("(;RE[0];B[hh]{moves})")).saved.game().is_over();
    assert_eq!([";W[];B[]", ";W[];B[aa]"].map(is_over), [true, false]);
}

#[test]
fn a_file_that_is_not_read_is_refused_by_name() {
    for (name, bytes, kind) in [
        ("g.rif", &b"<?xml version=\"1.0\"?><database><move>h8 i9</move>"[..], "RenjuNet's .rif"),
        ("g.json", br#"{"configuration": {}, "steps": [], "version": "1.0.1"}"#, "Kaggle"),
        ("g.json", b"PK\x03\x04(;B[hh])", "a binary file"),
        ("g.json", b"{\0\xff", "a binary file"),
        ("g.lib", b"\xff\xfd\xfc", "an unknown kind"),
    ] {
        let message = open_error(name, bytes);
        assert!(message.contains(kind) && message.contains("Noughts reads"), "{message}");
        assert!(message.is_ascii() && !message.contains("not a saved game"), "{message}");
    }
}

#[test]
fn a_control_character_does_not_make_a_saved_game_binary() {
    let named = |name| SAVED.replacen("\"kind\"", &format!("\"name\": \"{name}\", \"kind\""), 1);
    assert_eq!(names(&opened(named('\x7f'))), ["\x7f", ""]);
    assert!(open_error("g", named('\x01')).contains("not valid JSON"));
}
