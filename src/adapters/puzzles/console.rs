//! Shows a round of puzzles line by line.

use super::{Caption, PuzzleSink};
use crate::adapters::view::wording::rules_in_words;
use crate::domain::{Exit, Message, OutputSink, PortError, SessionState};

/// Adapts a sink that prints each message, such as the console's. A line of play gets one board, at
/// its end.
#[derive(Debug)]
pub struct PuzzleConsole<O>(pub O);

impl<O: OutputSink> PuzzleSink for PuzzleConsole<O> {
    fn show(
        &mut self,
        message: &Message,
        state: &SessionState,
        caption: &Caption,
    ) -> Result<(), PortError> {
        let say = |text: String| Message::Notice(text);
        let messages = match (message, caption.pause) {
            (Message::GameStarted, _) => vec![
                say(format!("{}: {}", caption.title, rules_in_words(state.game().rules()))),
                Message::Board(None),
                say(format!("{}.", caption.task)),
            ],
            (Message::Instructions, _) => {
                vec![message.clone(), say("If you are stuck, type hint, solution or skip.".into())]
            }
            (Message::Prompt(_), Some(_)) => vec![say(format!("Press {}.", caption.status()))],
            (Message::Moved { .. } | Message::GameOver(_) | Message::Goodbye(Exit::Quit), _) => {
                Vec::new()
            }
            _ => vec![message.clone()],
        };
        messages.iter().try_for_each(|message| self.0.emit(message, state))
    }
}
