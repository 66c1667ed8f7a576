//! The events that wake the screen's thread. They come from the session, the keyboard and signals.

use std::io;

use ratatui::crossterm::event;

use super::clocks::{ClockReading, Stopwatch};
use crate::adapters::puzzles::Caption;
use crate::adapters::view::wording::describe;
use crate::domain::{Message, Prompt, SessionState};

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has hang-ups and job control"))]
pub(super) enum Event {
    /// A key, the mouse, a paste or a resize.
    Terminal(io::Result<event::Event>),
    /// The session has emitted a message.
    Update(Box<Update>),
    /// How the puzzle stands, as of the next update.
    Caption(Box<Caption>),
    /// The session is blocked until it gets a reply.
    Waiting(Wait),
    /// `SIGTSTP`: the process is asked to suspend itself.
    Suspended,
    /// `SIGCONT`: the process runs again.
    Continued,
    /// The terminal has gone away.
    HungUp,
    /// Both ports have been dropped.
    Close,
}

/// What the session is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wait {
    /// An answer to this prompt.
    Input(Prompt),
    /// Permission for an AI to move, or else a command to run first.
    AiGoAhead,
}

/// A message from the session, packed for the screen's thread.
pub(super) struct Update {
    pub(super) message: Message,
    /// The message as the console words it.
    pub(super) text: String,
    /// The new state, if the message alone does not say what changed.
    pub(super) state: Option<SessionState>,
    pub(super) clock: Option<ClockReading>,
}

impl Update {
    pub(super) fn new(message: &Message, state: &SessionState, stopwatch: &Stopwatch) -> Self {
        use Message::{Board, Chose, GameOver, GameStarted, Redone, Seated, Undone};

        // The screen plays an ordinary move on its own game, which saves copying the state.
        let needs_state = matches!(
            message,
            GameStarted | Undone(_) | Redone(_) | Seated(_) | GameOver(_) | Board(_) | Chose { .. }
        );
        Self {
            message: message.clone(),
            text: describe(message, state),
            state: needs_state.then(|| state.clone()),
            clock: state.clock().map(|clock| ClockReading {
                clock: clock.clone(),
                actor: state.actor(),
                charged_until: stopwatch.last_lap(),
            }),
        }
    }
}
