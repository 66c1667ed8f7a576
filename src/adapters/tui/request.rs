//! What a key or a click asks for, beyond a change to the screen.

use crate::domain::{Cell, Game, Input, Prompt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Not even a new frame.
    Nothing,
    Redraw,
    Suspend,
    /// Call off the command that is running.
    Cancel,
    /// Quit without waiting for anything.
    Abort,
    Session(QueuedInput),
}

/// What waits its turn to reach the session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum QueuedInput {
    /// Under gravity only the column counts.
    Play(Cell),
    Answer(&'static str),
    Command(Input),
    /// The command that the menu has put together.
    Choice(String),
    Quit,
}

impl QueuedInput {
    pub(super) fn command(line: impl Into<Input>) -> Self {
        Self::Command(line.into())
    }

    /// What to tell the session, unless the order means nothing at this prompt, or at none.
    pub(super) fn input_for(self, prompt: Option<Prompt>, game: &Game) -> Option<Input> {
        match (self, prompt) {
            (Self::Play(cell), Some(Prompt::Move(_))) if game.rules().has_gravity() => {
                Some(cell.col.to_string().into())
            }
            (Self::Play(cell), Some(Prompt::Move(_))) => Some(cell.into()),
            (Self::Play(_), _) | (Self::Answer(_), None | Some(Prompt::Move(_))) => None,
            (Self::Answer(answer), _) => Some(answer.into()),
            (Self::Command(input), _) => Some(input),
            (Self::Choice(line), _) => Some(line.into()),
            (Self::Quit, _) => Some("quit".into()),
        }
    }
}

impl From<QueuedInput> for Request {
    fn from(order: QueuedInput) -> Self {
        Self::Session(order)
    }
}
