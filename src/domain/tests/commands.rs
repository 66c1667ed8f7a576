//! What the built-in rows make of a line.

use super::mocks::*;
use crate::domain::*;

const MOVE: Prompt = Prompt::Move(X);

#[test]
fn a_move_that_the_game_refuses_is_rejected_with_its_cause() {
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "1 1", Rejection::Taken);
    calls.refuses(MOVE, at(4, 1), Rejection::OutOfRange(Axis::Row, 1..=3));
    calls.refuses(MOVE, at(1, 0), Rejection::OutOfRange(Axis::Column, 1..=3));
    calls.asks(MOVE, at(3, 3)).moves(X, (3, 3));
    calls.quit_at(Prompt::Move(O), after(&[(1, 1), (2, 2)], Seat::human()));
}

#[test]
fn under_gravity_a_column_is_a_move() {
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "1 2", Rejection::Floating);
    calls.asks(MOVE, "2").moves(X, (2, 2)).asks(Prompt::Move(O), "1 2").moves(O, (1, 2));
    calls.refuses(MOVE, "2", Rejection::ColumnFull);
    calls.quit_at(MOVE, humans(rules("2x3", 3).with_gravity().unwrap(), &["X", "O"]));
}

#[test]
fn under_renju_a_foul_is_named_and_the_same_player_moves() {
    let game = drawn("XXX.XX.", |rules| rules.with_win_length(5)?.with_renju());
    let builder = SessionBuilder::resume(game).add_player("X", Seat::human());
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "1 4", Rejection::Forbidden(Foul::Overline));
    calls.quit_at(MOVE, builder.add_player("O", Seat::human()));
}

#[test]
fn view_takes_the_row_first_or_a_letter() {
    for (notation, typed) in [
        (Notation::RowColumn, "view 1 2"),
        (Notation::Xy, "view 1 2"),
        (Notation::Letters, "view b3"),
    ] {
        let mut calls = Calls::opening();
        calls.asks(MOVE, typed).says(Message::Board(Some(at(1, 2))));
        calls.refuses(MOVE, "view", Rejection::NothingToView);
        calls.asks(MOVE, "board").says(Message::Board(None));
        calls.quit_at(MOVE, two_humans().with_notation(notation));
    }
}

#[test]
fn a_word_that_is_no_command_gets_a_pointer_after_its_rejection() {
    let mut calls = Calls::opening();
    for (line, rejection, word) in [
        ("unod", Rejection::Format(Notation::RowColumn), "unod"),
        ("x", Rejection::Format(Notation::RowColumn), "x"),
        ("ia easy", Rejection::NotAnInteger(Axis::Row), "ia"),
    ] {
        calls.refuses(MOVE, line, rejection);
        calls.says(Message::Guidance(Guidance::NoCommand(word.into())));
    }
    calls.quit_at(MOVE, two_humans());
}

#[test]
fn a_slip_in_a_move_or_a_command_gets_no_pointer() {
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "", Rejection::Format(Notation::RowColumn));
    calls.refuses(MOVE, "22", Rejection::Format(Notation::RowColumn));
    calls.refuses(MOVE, "a 1", Rejection::NotAnInteger(Axis::Row));
    calls.refuses(MOVE, "VIEW a 1", Rejection::NotAnInteger(Axis::Row));
    calls.quit_at(MOVE, two_humans());
}
