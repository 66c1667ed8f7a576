//! A cell as it is typed and written.

use super::boards::*;
use crate::domain::Notation::{Letters, RowColumn, Xy};
use crate::domain::*;

fn board() -> Area {
    rules("12x10", 5).size().area()
}

#[test]
fn each_notation_reads_what_it_writes() {
    for (notation, text) in [(RowColumn, "2,9"), (Xy, "9,2"), (Letters, "i11")] {
        assert_eq!(notation.format(at(2, 9), board()), text);
        let returns = |cell| notation.parse(&notation.format(cell, board()), board()) == Ok(cell);
        assert!(board().cells().all(returns));
    }
}

#[test]
fn spacing_and_letter_case_do_not_count() {
    for text in ["2 3", "2,3", " 2 , 3\r", "2\t3", "2，3", "\u{feff}+2\u{200b}03"] {
        assert_eq!(RowColumn.parse(text, board()), Ok(at(2, 3)), "{text}");
    }
    for text in ["c11", " C11 ", "c 11", "c,11"] {
        assert_eq!(Letters.parse(text, board()), Ok(at(2, 3)), "{text}");
    }
}

#[test]
fn the_first_fault_is_named_the_format_then_the_row_then_the_column() {
    let [bad_row, bad_column] = [Axis::Row, Axis::Column].map(Rejection::NotAnInteger);
    let rows = Rejection::OutOfRange(Axis::Row, 1..=12);
    let columns = Rejection::OutOfRange(Axis::Column, 1..=10);
    for (notation, texts, fault) in [
        (
            RowColumn,
            &["", "2", "1 2 3", "1,2,3", "1,", ",1", "b2"][..],
            &Rejection::Format(RowColumn),
        ),
        (RowColumn, &["a b", "1.5 1", "- 1"], &bad_row),
        (RowColumn, &["1 b"], &bad_column),
        (RowColumn, &["0 b", "13 1", "-1 1", "99999999999 1"], &rows),
        (RowColumn, &["1 0", "1 11"], &columns),
        (Xy, &["b,1"], &bad_column),
        (Letters, &["", "b", "2 3", "bb2", "é2", "b two"], &Rejection::Format(Letters)),
        (Letters, &["a0", "z13"], &rows),
        (Letters, &["k1"], &columns),
    ] {
        for text in texts {
            assert_eq!(notation.parse(text, board()).as_ref(), Err(fault), "{text}");
        }
    }
}

#[test]
fn a_column_alone_is_a_move_under_gravity_and_nowhere_else() {
    let falling = Game::new(Preset::FourInARow.rules());
    for (notation, text) in
        [(RowColumn, " 4 "), (Xy, "4"), (Letters, "D"), (Letters, "4"), (Letters, "d1")]
    {
        assert_eq!(notation.parse_move(text, &falling), Ok(at(6, 4)), "{text}");
    }
    assert_eq!(
        RowColumn.parse_move("8", &falling),
        Err(Rejection::OutOfRange(Axis::Column, 1..=7))
    );
    assert_eq!(RowColumn.parse_move("d", &falling), Err(Rejection::Format(RowColumn)));
    assert_eq!(RowColumn.parse_move("2", &tic_tac_toe("")), Err(Rejection::Format(RowColumn)));
}

#[test]
fn letters_name_up_to_26_columns() {
    let fits = |board: &str| [RowColumn, Letters].map(|it| it.fits(board.parse().unwrap()));
    assert_eq!(
        ["99x26", "3x27", "infinite"].map(fits),
        [[true, true], [true, false], [true, false]]
    );
    assert_eq!(Letters.column_label(26), "z");
    assert_eq!(SessionState::default().with_notation(Letters).notation(), Letters);
}

#[test]
fn only_a_line_has_text() {
    assert_eq!(Input::from("\u{feff} 2 3\r\n").text(), Some("2 3"));
    assert_eq!([Input::End.text(), Input::from(at(1, 1)).text()], [None; 2]);
}
