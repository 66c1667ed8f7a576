//! Everything that wakes the screen's thread.

use std::io;

use ratatui::crossterm::event;

use crate::domain::{Message, Prompt, SessionState};

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has hang-ups and job control"))]
pub(super) enum Event {
    Terminal(io::Result<event::Event>),
    Update(Box<Update>),
    Asked(Prompt),
    /// The process has been told to stop until it is continued.
    Suspended,
    Continued,
    HungUp,
    Close,
}

/// A message, its words, and the state where the message alone does not say what changed.
pub(super) struct Update {
    pub(super) message: Message,
    pub(super) words: String,
    pub(super) state: Option<SessionState>,
}
