//! The last rows of the table. Each claims every input of its kind, so that none goes unanswered.

use std::convert::Infallible;

use crate::domain::{Cell, Input, Prompt, Rejection, SessionState, Validator, Verdict};

pub(super) struct UnreadableValidator;

impl Validator for UnreadableValidator {
    type Command = Infallible;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<Infallible> {
        match input {
            Input::Unreadable(flaw) => Verdict::Reject(Rejection::Unreadable(*flaw)),
            _ => Verdict::NotMine,
        }
    }
}

pub(super) struct MoveValidator;

impl Validator for MoveValidator {
    type Command = Cell;

    fn validate(&self, input: &Input, prompt: Prompt, state: &SessionState) -> Verdict<Cell> {
        let cell = match (prompt, input) {
            (Prompt::Move(_), Input::Cell(cell)) => Ok(*cell),
            (Prompt::Move(_), Input::Line(line)) => state.notation().parse_move(line, state.game()),
            _ => return Verdict::NotMine,
        };
        let free = |cell| state.game().check(cell).map(|()| cell);
        cell.and_then(|cell| free(cell).map_err(|error| state.rejection(error))).into()
    }
}

/// Comes after the [`MoveValidator`], so it only sees the answers to questions.
pub(super) struct YesNoValidator;

impl Validator for YesNoValidator {
    type Command = bool;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<bool> {
        match input.text() {
            Some("Y" | "y") => Verdict::Accept(true),
            Some("N" | "n") => Verdict::Accept(false),
            _ => Verdict::Reject(Rejection::NotYesOrNo),
        }
    }
}
