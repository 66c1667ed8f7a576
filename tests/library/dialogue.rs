//! What is typed, and what comes back.

use std::io::{self, BufReader, Read};

use noughts::adapters::*;
use noughts::*;

use crate::{cell, game, humans, run};

const FORMAT: &str = "The input must be a row value followed by a space followed by a column value";

#[test]
fn a_rejected_input_gets_one_message_and_changes_nothing() {
    let expected: [(&[&str], &str); 7] = [
        (
            &["1", "1_2", "1 2 3", "hello", "", " ", "1,", ",", "1,,2", "1,2,3", "1, 2 3", "y"],
            FORMAT,
        ),
        (
            &["1.5 2", "a 2", "a b", "- 1", "99999999999999999999x 1", "q 1"],
            "The row must be an integer value",
        ),
        (&["1 b", "1 2.0"], "The column must be an integer value"),
        (
            &["0 1", "-1 2", "4 1", "99999999999999999999 1", "9 b", "4 9", "view 4 1"],
            "The row must be a value between 1 and 3",
        ),
        (&["1 5", "3 -99999999999999999999"], "The column must be a value between 1 and 4"),
        (&["2 2"], "That cell is taken: the move has already been made"),
        (&["view", "view 1"], "Say which row and column to view, as in: view 2 3"),
    ];
    for (lines, message) in expected {
        for line in lines {
            let (state, output) = run(humans(game("3x4", 3, "2,2")), &[line]);
            let prompt = "Player O, your move (row column):";
            let pointer = matches!(*line, "hello" | "y").then_some("Type help for the commands.");
            assert_eq!(
                output.transcript().lines().skip(2).collect::<Vec<_>>(),
                [&[prompt, message], pointer.as_slice(), &[prompt]].concat(),
                "{line:?}"
            );
            assert_eq!((output.rejection_count(), state.game().moves().len()), (1, 1));
        }
    }
}

#[test]
fn a_move_may_be_typed_as_people_type() {
    for line in [
        "2 3",
        "2,3",
        "2, 3",
        " 2 ,3 ",
        "2\t3\r",
        "\u{feff}2 3",
        "2\u{a0}\u{3000}3\u{200b}",
        "+2 03",
        "2，3",
    ] {
        assert_eq!(
            run(humans(game("3", 3, "")), &[line]).0.game().moves(),
            [cell("2,3")],
            "{line:?}"
        );
    }
}

#[test]
fn xy_reads_the_column_first_and_says_so() {
    let (state, output) =
        run(humans(game("2x3", 2, "")).with_notation(Notation::Xy), &["3", "1,3", "3,1"]);
    assert_eq!(state.game().moves(), [cell("1,3")]);
    let rejections = [Rejection::Format(Notation::Xy), Rejection::OutOfRange(Axis::Row, 1..=2)];
    assert!(output.rejections().eq(&rejections));
    assert!(
        output
            .transcript()
            .contains("Player X, your move (x,y; column first):\nThe input must be x,y")
    );
}

#[test]
fn the_reader_rejects_each_unreadable_line_once() {
    let longest = format!("1 1{}", " ".repeat(4093));
    let lines = format!("{longest}\r\n{longest} \n{longest}  \r\n");
    let huge = io::repeat(b'7').take(20_000_000);
    let bytes = lines.as_bytes().chain(huge).chain(&b"\n\xff\xfe\n2 2"[..]);
    let mut reader = ConsoleReader::new(BufReader::new(bytes));
    let (long, binary) = (Input::Unreadable(Flaw::TooLong), Input::Unreadable(Flaw::NotUtf8));
    for expected in [
        longest.as_str().into(),
        long.clone(),
        long.clone(),
        long,
        binary,
        "2 2".into(),
        Input::End,
    ] {
        assert_eq!(reader.read(Prompt::PlayAgain, &SessionState::default()).unwrap(), expected);
    }
}

#[test]
fn free_text_reaches_the_terminal_without_its_escapes() {
    let notice = Message::Notice("a\x1b[2J\u{9b}b\r\u{202e}c\nd".into());
    assert_eq!(describe(&notice, &SessionState::default()), "a[2Jbc\nd");
}

#[test]
fn seats_are_checked() {
    let build = |symbols: &[&str]| {
        let seat =
            |builder: SessionBuilder, symbol: &&str| builder.add_player(*symbol, Seat::human());
        let builder = symbols.iter().fold(SessionBuilder::new(Rules::default()), seat);
        builder.build(ScriptedInput::default(), CapturedOutput::new()).err()
    };
    assert_eq!(build(&["X"]), Some(SeatingError::Rules(RulesError::PlayerCount)));
    assert_eq!(build(&["X", "X"]), Some(SeatingError::DuplicateSymbol("X".into())));
    assert_eq!(build(&["X", "\x1b"]), Some(SeatingError::BadSymbol("\x1b".into())));
    assert_eq!(build(&["X", "O", "#"]), None);
}

#[test]
fn a_rejection_is_an_error_with_the_consoles_words() {
    let seat = |name| -> Result<Seat, Box<dyn std::error::Error>> { Ok(built_in_ai(name)?) };
    assert!(seat("easy").is_ok());
    assert!(seat("eesy").err().unwrap().to_string().contains("easy"));
    for rejection in [
        Rejection::Format(Notation::Xy),
        Rejection::OutOfRange(Axis::Column, 1..=3),
        Rejection::Taken,
        Rejection::Other("a\x1b[2Jb".into()),
    ] {
        let message = Message::Rejected(rejection.clone());
        assert_eq!(rejection.to_string(), describe(&message, &SessionState::default()));
    }
}

#[test]
fn the_closest_command_is_one_that_can_be_used_now() {
    let state = |moves| run(humans(game("3", 3, moves)), &[]).0;
    assert_eq!(closest_command("RESING", &state("1,1")), Some("resign"));
    assert_eq!(closest_command("resing", &state("1,1 2,1 1,2 2,2 1,3")), None);
}

/// A session of X and O with these names.
fn named(x: &str, o: &str) -> SessionBuilder {
    SessionBuilder::new(Rules::default())
        .add_player("X", Seat::human().with_name(x))
        .add_player("O", Seat::human().with_name(o))
}

#[test]
fn a_player_is_called_by_a_name_that_is_plain_text_and_tells_them_apart() {
    for (names, [x, o], score) in [
        (["Mia", "Ben"], ["Mia", "Ben"], "Mia 1, Ben 0"),
        (["Mia", " \u{200b}"], ["Mia", "Player O"], "Mia 1, O 0"),
        (["Mia", "mia "], ["Mia (X)", "mia (O)"], "Mia (X) 1, mia (O) 0"),
        (["O", ""], ["O (X)", "Player O"], "O (X) 1, O 0"),
        (["Player O", ""], ["Player O (X)", "Player O"], "Player O (X) 1, O 0"),
        (["A\x1b[2J\nB", "\u{202e}C"], ["A[2J B", "C"], "A[2J B 1, C 0"),
    ] {
        let (_, output) = run(named(names[0], names[1]), &["1 1", "resign"]);
        let expected = format!(
            "\n{x}, your move (row column):\n{x} has entered a move in row 1 and column 1\n\
             {o}, your move (row column):\n{o} resigns\n{x} wins\nScore: {score}, drawn 0\n"
        );
        assert!(output.transcript().contains(&expected), "{}", output.transcript());
    }
}

#[test]
fn json_keeps_the_symbols_and_adds_the_names() {
    let mut out = Vec::new();
    let input = ScriptedInput::new(["1 1", "resign"]);
    named("Mia", "").build(input, JsonWriter::new(&mut out)).unwrap().run().unwrap();
    let out = String::from_utf8(out).unwrap();
    assert!(out.contains(r#""player":"X","row":1,"col":1,"names":{"X":"Mia"},"text":"Mia has"#));
    assert!(out.contains(r#""wins":{"X":1,"O":0},"draws":0,"abandoned":0,"names":{"X":"Mia"}"#));
}
