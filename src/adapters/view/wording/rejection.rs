//! Why an input changed nothing.

use super::terms::{Typing, no_such_game, player_name};
use crate::adapters::io::lines::MAX_LINE;
use crate::domain::{Axis, Flaw, Notation, Rejection, SessionState};

pub(super) fn rejected(rejection: &Rejection, state: &SessionState) -> String {
    let name = |axis: &Axis| match axis {
        Axis::Row => "row",
        Axis::Column => "column",
    };
    match rejection {
        Rejection::Format(notation) => {
            format!("The input must be {}", Typing::new(*notation, state.game().rules()).correction)
        }
        Rejection::NotAnInteger(axis) => format!("The {} must be an integer value", name(axis)),
        Rejection::OutOfRange(axis, range) => {
            let [first, last] = [*range.start(), *range.end()].map(|end| match axis {
                Axis::Row => end.to_string(),
                Axis::Column => state.notation().column_label(end),
            });
            format!("The {} must be a value between {first} and {last}", name(axis))
        }
        Rejection::Taken => "That cell is taken: the move has already been made".into(),
        Rejection::Floating => {
            "That cell has an empty cell below it, and marks fall: give the column alone".into()
        }
        Rejection::ColumnFull => "That column is full".into(),
        Rejection::Forbidden(foul) => format!("That move is forbidden: it makes {foul}"),
        Rejection::NotYesOrNo => "Value must be 'Y' or 'N'".into(),
        Rejection::Unreadable(flaw) => {
            let asked_to_move = !state.game().is_over();
            let usual = if asked_to_move {
                Rejection::Format(state.notation())
            } else {
                Rejection::NotYesOrNo
            };
            format!("{} (the line {})", rejected(&usual, state), flawed(*flaw))
        }
        Rejection::GameOver => "This game is over".into(),
        Rejection::NothingToUndo => "There is nothing to undo".into(),
        Rejection::NothingToRedo => "There is nothing to redo".into(),
        Rejection::NothingToView => match state.notation() {
            Notation::Letters => "Say which cell to view, as in: view b1".into(),
            _ => "Say which row and column to view, as in: view 2 3".into(),
        },
        Rejection::NotYourTurn => {
            format!("Wait for {} to move", player_name(state.game().to_move(), state))
        }
        Rejection::NoSuchGame(text) => {
            format!("{}, or give a board and a line, as in: new 5x6 4", no_such_game(text))
        }
        Rejection::Rules(error) => format!("There can be no such game: {error}"),
        Rejection::NoAi => "No AI can be seated here".into(),
        Rejection::Refused(error) => error.to_string(),
        Rejection::Other(text) => text.clone(),
    }
}

pub(crate) fn flawed(flaw: Flaw) -> String {
    match flaw {
        Flaw::NotUtf8 => "was not UTF-8 text".into(),
        Flaw::TooLong => format!("was over {MAX_LINE} bytes long"),
    }
}
