//! Puzzles on the full screen. The screen is the usual one, with a [`Caption`] in place of the
//! score and the game's questions.

use std::thread;
use std::time::Duration;

use super::ports::{TuiInput, TuiOutput, open_tui};
use crate::adapters::puzzles::{Caption, PuzzleSink};
use crate::domain::{Message, OutputSink, PortError, SessionState, StopFlag};

/// The time between two moves of a line that is played out.
const MOVE_PAUSE: Duration = Duration::from_millis(500);
/// After this number of moves a line goes faster, since a draw runs until the board is full.
const SLOW_MOVES: u32 = 8;
const FAST_MOVE_PAUSE: Duration = Duration::from_millis(200);

/// As [`open_tui`], for a round of puzzles.
///
/// # Errors
/// As [`open_tui`].
pub fn open_for_puzzles(stop: StopFlag) -> Result<(TuiInput, impl PuzzleSink), PortError> {
    let (input, output) = open_tui(stop.clone())?;
    Ok((input, PuzzleScreen { output, stop, moves_shown: 0 }))
}

struct PuzzleScreen {
    output: TuiOutput,
    stop: StopFlag,
    /// How far the line that is being played out has come.
    moves_shown: u32,
}

impl PuzzleSink for PuzzleScreen {
    fn show(
        &mut self,
        message: &Message,
        state: &SessionState,
        caption: &Caption,
    ) -> Result<(), PortError> {
        if let Message::Moved { .. } = message {
            if self.moves_shown > 0 && !self.stop.is_raised() {
                let is_slow = self.moves_shown < SLOW_MOVES;
                thread::sleep(if is_slow { MOVE_PAUSE } else { FAST_MOVE_PAUSE });
            }
            self.moves_shown += 1;
        } else {
            self.moves_shown = 0;
        }
        self.output.set_caption(caption.clone())?;
        self.output.emit(message, state)
    }
}
