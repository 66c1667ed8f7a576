use std::io::{self, BufRead, StdinLock};

use crate::adapters::io::lines::Lines;
use crate::domain::{Input, InputSource, PortError, Prompt, SessionState};

/// An [`InputSource`] that reads one line for each prompt. A line that is not UTF-8, or is over
/// 4,096 bytes, becomes one [`Input::Unreadable`] and is never held whole.
pub struct ConsoleReader<R>(Lines<R>);

impl ConsoleReader<StdinLock<'static>> {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(io::stdin().lock())
    }
}

impl<R: BufRead> ConsoleReader<R> {
    /// Reads any stream.
    pub fn new(source: R) -> Self {
        Self(Lines::new(source))
    }
}

impl<R: BufRead> InputSource for ConsoleReader<R> {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(self.0.read()?)
    }
}
