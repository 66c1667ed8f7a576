//! What a caller may see and take of a session.

use std::fmt;

use crate::domain::{Session, SessionState};

impl<I, O> Session<I, O> {
    /// The game, the players and the score.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    /// The input source.
    pub fn input(&self) -> &I {
        &self.input
    }

    /// The input source, to change.
    pub fn input_mut(&mut self) -> &mut I {
        &mut self.input
    }

    /// The output sink.
    pub fn output(&self) -> &O {
        &self.output
    }

    /// The output sink, to change: to empty a queue of messages, say.
    pub fn output_mut(&mut self) -> &mut O {
        &mut self.output
    }

    /// Drops the session, and gives its source and its sink back.
    pub fn into_ports(self) -> (I, O) {
        (self.input, self.output)
    }
}

impl<I, O> fmt::Debug for Session<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Session");
        fields.field("phase", &self.phase).field("state", &self.state).finish_non_exhaustive()
    }
}
