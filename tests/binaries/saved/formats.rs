//! Other programs' files, through `convert`, `--load` and `save`.

use crate::Desk;

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,310\r\nann.exe\r\nbo.exe\r\n-1\r\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("theirs.psq", PSQ);
    desk
}

#[test]
fn convert_carries_a_game_through_each_format() {
    let desk = desk();
    assert_eq!(desk.output("convert theirs.psq a.sgf --renju", ""), "Saved to a.sgf\n");
    assert!(desk.read("a.sgf").ends_with("SZ[15]RU[4]PB[ann.exe]PW[bo.exe]\n;B[hh];W[ig])\n"));
    desk.output("convert a.sgf b", "");
    assert!(desk.read("b").contains("\"renju\": true") && desk.read("b").contains("[[8,8],[7,9]]"));

    let run = desk.run("convert b c.psq", "");
    assert!(run.status == 0 && run.err.contains("open it with --renju"), "{}", run.err);
    assert_eq!(
        desk.read("c.psq"),
        "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\nhomo-ann.exe\r\nhomo-bo.exe\r\n-1\r\n"
    );
    assert!(desk.output("convert a.sgf out.lib", "").starts_with("Saved to out.lib as JSON"));
}

#[test]
fn convert_loses_no_game() {
    let desk = desk();
    desk.write("two.sgf", "(;B[aa])(;B[bb])");
    assert!(desk.run("convert two.sgf g.json", "").err.contains("it holds 2 games"));
    assert!(desk.output("convert two.sgf g.json --index 2", "").ends_with("kept as g.1.json\n"));
    assert!(desk.read("g.1.json").contains("[[1,1]]") && desk.read("g.json").contains("[[2,2]]"));

    desk.assert_fails("convert g.json theirs.psq", 1, "theirs.psq: it exists and is not a saved");
    desk.assert_fails("convert theirs.psq g.sgf --board 20", 2, "--board cannot be used with");
    desk.assert_fails("convert two.sgf g.sgf --index 3", 2, "holds only 2 games");
    assert_eq!(desk.read("theirs.psq"), PSQ);
}

#[test]
fn a_loaded_file_of_another_program_survives_save_and_autosave() {
    let desk = desk();
    desk.assert_fails("--load theirs.psq --autosave theirs.psq", 1, "it is left as it is");
    let transcript = desk
        .output("--load theirs.psq --autosave auto.sgf", "a1\nsave theirs.psq\nsave mine.psq\n");
    assert!(transcript.contains("Could not save") && transcript.contains("An autosave is JSON"));
    assert_eq!(desk.read("theirs.psq"), PSQ);
    assert!(desk.read("mine.psq").contains("9,7,0\r\n1,15,0\r\n"));
    assert!(desk.output("replay auto.sgf", "").contains("a1"));
}

#[test]
fn save_tells_the_loaded_game_from_the_next_one() {
    let desk = Desk::new();
    desk.output("--moves '1,1 2,2'", "save g.json\n");
    let again = "undo\n3 3\nsave g.json\nnew\nundo\nundo\nsave g.json\n";
    assert!(!desk.output("--load g.json", again).contains("kept"));
    assert!(desk.output("--load g.json", "new 4\n4 4\nsave g.json\n").contains("kept as g.1.json"));
    assert!(desk.read("g.1.json").contains("\"moves\": [[1,1]]"));
}

#[test]
fn the_autosave_follows_a_change_of_rules_or_of_order_and_its_undoing() {
    let desk = Desk::new();
    desk.output("--autosave a.json", "1 1\nnew connect4\nswap\n4\n");
    let text = desk.read("a.json");
    assert!(text.contains("\"gravity\": true") && text.contains("[{\"symbol\":\"O\""), "{text}");

    desk.output("--autosave b.json", "1 1\nai 1\nswap\nundo\n");
    assert!(desk.read("b.json").contains("\"moves\": [[1,1],"), "{}", desk.read("b.json"));
}

#[test]
fn save_finds_the_home_folder() {
    let desk = Desk::new();
    let mut command = assert_cmd::Command::from_std(desk.command("--moves 2,2"));
    std::fs::create_dir(desk.path("home")).unwrap();
    command.env("HOME", desk.path("home")).write_stdin("save \"~/my game.json\"\n");
    command.assert().success();
    assert!(desk.read("home/my game.json").contains("[[2,2]]"));
}

#[test]
fn a_flag_that_contradicts_the_file_is_refused_by_name() {
    const SAVED: &str = r#"{"version": 1, "board": "15", "win": 5, "moves": [],
        "players": [{"symbol": "X", "kind": "human"}, {"symbol": "O", "kind": "human"}]}"#;
    let conflict =
        |flag, recorded| format!("{flag} cannot be used with g, which records {recorded}");
    let desk = Desk::new();
    for (text, flags, message) in [
        (PSQ, "--board 20", conflict("--board", "the board 15x15")),
        (PSQ, "--game connect4", conflict("--game four-in-a-row", "the board 15x15")),
        ("(;RU[0])", "--renju", conflict("--renju", "5 or more in a row")),
        ("(;RU[4])", "--exact", conflict("--exact", "renju")),
        ("(;RU[1])", "--game gomoku", conflict("--game gomoku", "exactly 5 in a row")),
        (SAVED, "--win 4", conflict("--win", "5 or more in a row")),
        (SAVED, "--gravity", conflict("--gravity", "5 or more in a row")),
        (
            PSQ,
            "--renju --gravity",
            "g: --renju with --gravity with --board 15x15: renju is five in a row".into(),
        ),
        (PSQ, "--index 2", "--index 2: g holds only 1 game\n".into()),
    ] {
        desk.write("g", text);
        desk.assert_fails(&format!("replay g {flags}"), 2, &message);
    }
}

#[test]
fn a_damaged_or_illegal_file_is_named() {
    let desk = Desk::new();
    for (text, message) in [
        ("(;B[h8])", "g: line 1: move 1: \"B[h8]\" is not a point"),
        ("(;B[hh];W[hh])", "g: line 1: move 2: W[hh] is already marked\n"),
        ("a1a9 b1b9 c1c9 e1e8 f1f8 d1 h8", "does not win in this game, add --exact\n"),
    ] {
        desk.write("g", text);
        desk.assert_fails("replay g", 1, message);
    }
}

#[test]
fn a_notice_names_the_file_and_the_flag_that_acts_on_it() {
    let desk = Desk::new();
    for (text, notice) in [
        (
            "Piskvorky 15x15\n8,8,0\na\nb\n-1\n2,Renju",
            "its tournament is named for renju; --renju opens it under that rule",
        ),
        ("(;B[aa])(;B[bb])", "it holds 2 games, and the first is taken; --index N picks another"),
        ("(;RU[8];B[hh])", "its rule, \"8\", is not known here, so the rule flags give it"),
    ] {
        desk.write("g", text);
        assert_eq!(desk.run("replay g", "").err, format!("note: g: {notice}\n"));
    }
    let transcript = desk.output("--game connect4", "save g.psq\n");
    assert!(transcript.contains("the rule, so open it with --win 4 --gravity\n"), "{transcript}");
}

#[test]
fn convert_writes_a_letter_list_only_when_asked_to() {
    let desk = desk();
    desk.write("g.sgf", "(;B[hh];W[ig])");
    assert_eq!(desk.output("convert g.sgf --to letters", ""), "h8i9\n");
    assert_eq!(desk.output("convert g.sgf g.txt --to letters", ""), "Saved to g.txt\n");
    desk.assert_fails("convert g.sgf g.txt", 1, "it is left as it is");

    desk.write("g.sgf", "(;SZ[9]PB[Ann];B[aa]C[hm])");
    let run = desk.run("convert g.sgf g.txt --to letters --exact", "");
    assert_eq!([desk.read("g.txt"), desk.read("g.1.txt")], ["a9\n", "h8i9\n"]);
    for note in ["with --board 9x9", "with --exact", "variations and comments", "names"] {
        assert!(run.err.contains(note), "{}", run.err);
    }
    desk.write("g.sgf", "(;AB[aa];W[bb])");
    desk.assert_fails("convert g.sgf --to letters", 1, "cannot hold marks that were set up");
}

#[test]
fn save_and_convert_keep_the_variations_of_a_loaded_file() {
    let desk = Desk::new();
    desk.write("in.sgf", "(;B[hh]C[centre](;W[aa])(;W[bb]))");
    for _ in 0..2 {
        assert_eq!(desk.output("convert in.sgf out.sgf", ""), "Saved to out.sgf\n");
    }
    let transcript = desk.output("--load out.sgf", "undo\nc13\nsave out.sgf\nnew\nsave next.sgf\n");
    let tree = ";B[hh]C[centre]\n(;W[cc])\n(;W[aa])\n(;W[bb]))\n";
    assert!(desk.read("out.sgf").ends_with(tree) && !transcript.contains("kept"), "{transcript}");
    assert!(!desk.read("next.sgf").contains("centre"));

    desk.write("columns.txt", "4453 -2\n");
    desk.assert_fails("replay columns.txt", 1, "add --game connect4 or --gravity");
}

#[test]
fn a_program_sends_rows_and_columns_however_the_opening_was_written() {
    let desk = desk();
    for start in ["--renju --moves h8", "--load theirs.psq"] {
        let events = desk.output(&format!("--io json {start}"), "1 2\n");
        assert!(events.contains("move in row 1 and column 2"), "{start}: {events}");
    }
}
