//! A test double for each port. With them, a test plays a whole session in memory.

use std::collections::VecDeque;

use super::view::wording::describe;
use crate::domain::{
    Budget, Cell, Decision, Game, Input, InputSource, Message, MoveStrategy, OutputSink, PortError,
    Prompt, Rejection, SessionState, StrategyError,
};

/// An [`InputSource`] that gives a fixed list of lines, and then [`Input::End`]. See
/// [`Session`](crate::Session) for an example.
#[derive(Clone, Debug, Default)]
pub struct ScriptedInput {
    lines: VecDeque<Input>,
    lines_read: usize,
}

impl ScriptedInput {
    /// A script of text lines, or of any other inputs.
    pub fn new(lines: impl IntoIterator<Item = impl Into<Input>>) -> Self {
        Self { lines: lines.into_iter().map(Into::into).collect(), lines_read: 0 }
    }

    /// How many lines the session has taken.
    pub fn lines_read(&self) -> usize {
        self.lines_read
    }
}

impl InputSource for ScriptedInput {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        let line = self.lines.pop_front();
        self.lines_read += usize::from(line.is_some());
        Ok(line.unwrap_or(Input::End))
    }
}

/// An [`OutputSink`] that keeps every message, as data and in words.
#[derive(Clone, Debug, Default)]
pub struct CapturedOutput {
    messages: Vec<Message>,
    transcript: String,
}

impl CapturedOutput {
    /// An output that has captured nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every message, oldest first.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Why each rejected input was rejected, oldest first.
    pub fn rejections(&self) -> impl Iterator<Item = &Rejection> {
        self.messages.iter().filter_map(|message| match message {
            Message::Rejected(rejection) => Some(rejection),
            _ => None,
        })
    }

    /// How many inputs were rejected.
    pub fn rejection_count(&self) -> usize {
        self.rejections().count()
    }

    /// The messages as [`describe`] words them, without boards.
    pub fn transcript(&self) -> &str {
        &self.transcript
    }
}

impl OutputSink for CapturedOutput {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.transcript.extend(describe(message, state).lines().flat_map(|line| [line, "\n"]));
        self.messages.push(message.clone());
        Ok(())
    }
}

/// A [`MoveStrategy`] that plays a fixed list of moves, legal or not, and fails when it has none
/// left. A new game does not restart the list.
#[derive(Clone, Debug, Default)]
pub struct ScriptedStrategy(VecDeque<Cell>);

impl ScriptedStrategy {
    /// A script of cells, or of `(row, column)` pairs.
    pub fn new(moves: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self(moves.into_iter().map(Into::into).collect())
    }
}

impl MoveStrategy for ScriptedStrategy {
    fn choose(&mut self, _: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let out_of_moves = || StrategyError::Failed("its script has run out".into());
        self.0.pop_front().map(Decision::new).ok_or_else(out_of_moves)
    }
}
