//! The console adapters: an input source that reads lines, and an output sink that prints text.

use std::fmt;
use std::io::{self, BufRead, IsTerminal, StdinLock, Stdout, Write};
use std::time::Duration;

use super::io::lines::LineReader;
use super::io::timer::Timer;
use super::view::paint::{Paint, TextStyle};
use super::view::picture::draw_painted_board;
use super::view::wording::{club, describe};
use crate::domain::{
    Ending, Exit, Input, InputSource, Message, Outcome, OutputSink, PortError, Prompt, SessionState,
};

/// An [`InputSource`] that reads one line for each prompt. A line that is not UTF-8, or is over
/// 4,096 bytes, becomes one [`Input::Unreadable`]. A long line is never held in memory whole.
///
/// It measures the time for a game's clock. As it waits for a whole line, the session learns of a
/// loss on time only when that line comes.
pub struct ConsoleReader<R>(LineReader<R>, Timer);

impl ConsoleReader<StdinLock<'static>> {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(io::stdin().lock())
    }
}

impl<R: BufRead> ConsoleReader<R> {
    /// Reads any stream.
    pub fn new(source: R) -> Self {
        Self(LineReader::new(source), Timer::default())
    }
}

impl<R: BufRead> InputSource for ConsoleReader<R> {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(self.0.read()?)
    }

    fn elapsed(&mut self) -> Duration {
        self.1.lap()
    }
}

/// An [`OutputSink`] that writes each message in words, and the board after each change.
pub struct ConsoleWriter<W> {
    out: W,
    paint: Paint,
    inline_prompts: bool,
}

impl ConsoleWriter<Stdout> {
    /// Writes to standard output, with inline prompts if someone is typing at a terminal.
    pub fn stdout() -> Self {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self::new(io::stdout()).with_inline_prompts(is_interactive)
    }
}

impl<W: Write> ConsoleWriter<W> {
    /// Writes to any stream, without colour. Every message ends in a newline.
    pub fn new(out: W) -> Self {
        Self { out, paint: Paint::Plain, inline_prompts: false }
    }

    /// Sets whether a prompt ends in a space instead of a newline, so that the answer is typed on
    /// the same line.
    #[must_use]
    pub fn with_inline_prompts(self, inline_prompts: bool) -> Self {
        Self { inline_prompts, ..self }
    }

    /// Sets whether the board is coloured with terminal escapes. Needs the `colour` feature.
    #[cfg(feature = "colour")]
    #[must_use]
    pub fn with_colour(self, colour: bool) -> Self {
        Self { paint: if colour { Paint::Colour } else { Paint::Plain }, ..self }
    }

    /// The text to write for a message: its words, and the board if that has changed.
    fn text(&self, message: &Message, state: &SessionState) -> String {
        let mut words = describe(message, state);
        if let Message::Prompt(Prompt::Move(_) | Prompt::Colour(_)) = message
            && let Some(clocks) = club::clocks_in_words(state)
        {
            words = format!("[{clocks}] {words}");
        }
        let board = |around| draw_painted_board(state, around, self.paint);
        match message {
            Message::Thinking(_) => String::new(),
            Message::Prompt(_) if self.inline_prompts => {
                self.paint.apply(TextStyle::Strong, &words) + " "
            }
            // A terminal echoes no newline at the end of input, so end the prompt's line here.
            Message::Goodbye(Exit::EndOfInput) if self.inline_prompts => "\n".into(),
            Message::GameStarted
            | Message::Moved { .. }
            | Message::Undone(_)
            | Message::Redone(_) => {
                format!("{words}\n\n{}\n", board(None))
            }
            Message::Board(around) => format!("\n{}\n", board(*around)),
            // The flag falls while the prompt's line is still open.
            Message::GameOver(Outcome::Ended(Ending::Timeout(_))) if self.inline_prompts => {
                format!("\n{}\n", self.paint.apply(TextStyle::Strong, &words))
            }
            Message::GameOver(_) => self.paint.apply(TextStyle::Strong, &words) + "\n",
            _ if words.is_empty() => words,
            _ => words + "\n",
        }
    }
}

impl<W: Write> OutputSink for ConsoleWriter<W> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.out.write_all(self.text(message, state).as_bytes())?;
        Ok(self.out.flush()?)
    }
}

impl<W> fmt::Debug for ConsoleWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConsoleWriter").finish_non_exhaustive()
    }
}
