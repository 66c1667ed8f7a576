//! What the session asks, and what an input source answers.

use std::time::Duration;

use crate::domain::{Cell, Decision, PlayerId, StrategyError, first_word, is_blank};

/// The question that the session waits to have answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// This player's move. Under an opening rule, the stone may be of the other colour.
    Move(PlayerId),
    /// This player's choice under an opening rule. See [`OpeningStep::Choose`](crate::OpeningStep::Choose).
    Colour(PlayerId),
    /// The move of this [deferred](crate::Seat::deferred) AI. The sink is not sent this prompt, but
    /// [`Message::Thinking`](crate::Message::Thinking), as for any AI.
    Decision(PlayerId),
    /// Whether to play another game.
    PlayAgain,
    /// Whether the AI takes the second seat in the next game.
    PlayAgainstAi,
}

/// One answer to a [`Prompt`].
///
/// ```
/// use noughts::Input;
///
/// assert_eq!(Input::from("\u{feff} 2 3\r\n").text(), Some("2 3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A line, as it was typed.
    Line(String),
    /// A cell that was clicked or tapped. It needs no notation.
    Cell(Cell),
    /// The answer to an [`Effect::RequestHint`](crate::Effect::RequestHint). The session offers it
    /// to the command table, where the row that asked for it turns it into a suggestion.
    Hint(Result<Decision, StrategyError>),
    /// No answer yet, and this much time has passed, on top of what
    /// [`InputSource::elapsed`](crate::InputSource::elapsed) reports. The prompt stays open, unless
    /// the player's time has run out.
    Elapsed(Duration),
    /// A line that could not be read. It is rejected like any bad input.
    Unreadable(Flaw),
    /// There is no more input, and the session ends.
    End,
}

/// Why a line could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its bytes are not UTF-8.
    NotUtf8,
    /// It is longer than the source allows.
    TooLong,
}

impl Input {
    /// A line's text, without the white space or byte-order mark around it.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Line(line) => Some(line.trim_matches(is_blank)),
            _ => None,
        }
    }

    /// The word that a line starts with, if it looks more like a command than a move.
    pub(in crate::domain) fn command_word(&self) -> Option<&str> {
        let (word, rest) = first_word(self.text()?);
        // A single letter with more behind it is a mistyped move, as in `a 1`.
        let min_letters = if rest.is_empty() { 1 } else { 2 };
        let is_word = word.chars().count() >= min_letters;
        (is_word && word.chars().all(char::is_alphabetic)).then_some(word)
    }
}

impl From<&str> for Input {
    fn from(line: &str) -> Self {
        Self::Line(line.to_owned())
    }
}

impl From<String> for Input {
    fn from(line: String) -> Self {
        Self::Line(line)
    }
}

impl From<Cell> for Input {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}
