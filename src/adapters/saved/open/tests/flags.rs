//! What the flags add to a file, and what they may not.

use super::desk::{open_with, outline, refusal};
use crate::app::rules::RuleChoice;
use crate::domain::{Preset, Rules};

const PSQ: &str = "Piskvorky 15x15, 0:0, 0\n4,15";
const SAVED: &str = r#"{"version": 1, "board": "15", "win": 5, "moves": [],
    "players": [{"symbol": "X", "kind": "human"}, {"symbol": "O", "kind": "human"}]}"#;

fn choice(flags: &str) -> RuleChoice {
    let value = |flag: &str| flags.split(' ').skip_while(|&word| word != flag).nth(1);
    RuleChoice {
        preset: value("--game").map(|name| name.parse().unwrap()),
        board: value("--board").map(|board| board.parse().unwrap()),
        win: value("--win").map(|marks| marks.parse().unwrap()),
        exact: flags.contains("--exact"),
        gravity: flags.contains("--gravity"),
        renju: flags.contains("--renju"),
    }
}

#[test]
fn the_flags_give_what_the_file_does_not_record() {
    let (five, renju) = (Preset::Gomoku.rules(), Preset::Renju.rules());
    for (text, flags, rules) in [
        (PSQ, "", five),
        (PSQ, "--renju", renju),
        (PSQ, "--game renju", renju),
        (PSQ, "--board 15 --exact", five.with_exact(true)),
        (PSQ, "--win 4 --gravity", five.with_win_length(4).unwrap().with_gravity().unwrap()),
        ("(;RU[1])", "", five.with_exact(true)),
        ("(;RU[Renju])", "--renju --win 5", renju),
        ("(;RU[0])", "--board 20", Rules::new("20".parse().unwrap())),
        ("d1d2", "--game connect4", Preset::FourInARow.rules()),
        ("b2", "--board 3", Rules::default()),
        (SAVED, "--game gomoku --win 5", five),
    ] {
        let opened = open_with("g", text, choice(flags), 0).unwrap();
        assert_eq!(opened.saved.game().rules(), rules, "{text} {flags}");
    }
    assert_eq!(outline(&open_with("g", "h8", choice("--board 20"), 0).unwrap()), "20x20 13,8");
}

#[test]
fn a_flag_that_contradicts_the_file_is_refused_by_name() {
    for (text, flags, named, recorded) in [
        (PSQ, "--board 20", "--board", "the board 15x15"),
        (PSQ, "--game connect4", "--game four-in-a-row", "the board 15x15"),
        ("(;RU[0])", "--renju", "--renju", "5 or more in a row"),
        ("(;RU[4])", "--exact", "--exact", "renju"),
        ("(;RU[1])", "--game gomoku", "--game gomoku", "exactly 5 in a row"),
        (SAVED, "--win 4", "--win", "5 or more in a row"),
        (SAVED, "--gravity", "--gravity", "5 or more in a row"),
        (PSQ, "--renju --gravity", "--renju with --gravity", "renju is five in a row"),
    ] {
        let error = open_with("g", text, choice(flags), 0).unwrap_err();
        let message = error.to_string();
        assert!(error.is_bad_flag() && message.contains(named), "{flags}: {message}");
        assert!(message.contains(recorded), "{flags}: {message}");
    }
}

#[test]
fn a_game_that_goes_on_after_six_in_a_row_points_to_exact() {
    let list = "a1a9 b1b9 c1c9 e1e8 f1f8 d1 h8";
    assert!(refusal("g", list).ends_with("add --exact"));
    assert_eq!(open_with("g", list, choice("--exact"), 0).unwrap().saved.game().moves().len(), 12);
}

#[test]
fn the_index_picks_one_of_several_games() {
    for text in ["(;B[hh];W[aa])\ntext\n(;B[hh](;W[bb])(;W[cc]))", "h8a15\nH8 B14\n"] {
        let pick = |index| open_with("g", text, RuleChoice::default(), index);
        for (index, moves, notices) in [(0, "8,8 1,1", 1), (1, "8,8 1,1", 0), (2, "8,8 2,2", 0)] {
            let opened = pick(index).unwrap();
            assert_eq!(
                (outline(&opened), opened.notices.len()),
                (format!("15x15 {moves}"), notices)
            );
        }
        assert!(pick(3).unwrap_err().to_string().ends_with("holds only 2 games"));
    }
    for text in [PSQ, SAVED, "h8\ni9"] {
        let error = open_with("g", text, RuleChoice::default(), 2).unwrap_err();
        assert!(error.is_bad_flag() && error.to_string().ends_with("holds only 1 game"));
    }
}

#[test]
fn a_flag_that_was_given_is_not_suggested() {
    let file = "Piskvorky 15x15\n8,8,0\na\nb\n-1\n2,Renju";
    let notices = |given| open_with("game", file, choice(given), 0).unwrap().notices.len();
    assert_eq!(["", "--renju", "--game renju"].map(notices), [1, 0, 0]);
}
