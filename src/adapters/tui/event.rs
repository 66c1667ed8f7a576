//! Everything that wakes the screen's thread.

use std::io;

use ratatui::crossterm::event;

use crate::adapters::view::wording::describe;
use crate::domain::{Message, Prompt, SessionState};

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has hang-ups and job control"))]
pub(super) enum Event {
    Terminal(io::Result<event::Event>),
    Update(Box<Update>),
    Asked(Wait),
    /// The process has been told to stop until it is continued.
    Suspended,
    Continued,
    HungUp,
    Close,
}

/// What the session is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wait {
    Input(Prompt),
    /// Leave for an AI to move, or else a command to run first.
    AiGoAhead,
}

/// A message, its words, and the state where the message alone does not say what changed.
pub(super) struct Update {
    pub(super) message: Message,
    pub(super) words: String,
    pub(super) state: Option<SessionState>,
}

impl Update {
    pub(super) fn new(message: &Message, state: &SessionState) -> Self {
        use Message::{GameOver, GameStarted, Redone, Seated, Undone};

        // The screen follows plain moves by itself, which spares a copy of the game for each.
        let jumped =
            matches!(message, GameStarted | Undone(_) | Redone(_) | Seated(_) | GameOver(_));
        let (words, state) = (describe(message, state), jumped.then(|| state.clone()));
        Self { message: message.clone(), words, state }
    }
}
