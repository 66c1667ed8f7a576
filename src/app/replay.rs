//! Shows a saved game move by move, by feeding its moves to a session.

use crate::adapters::SavedGame;
use crate::domain::{
    Cell, CommandRow, Effect, Exit, Input, InputSource, Keyword, Message, OutputSink, PortError,
    Prompt, Seat, SessionBuilder, SessionState,
};

/// The line by which the recording asks for the game's ending, if it was cut short.
const END: &str = "end";

/// Replays the game into `output`. `step` is called before each move, and stops the replay by
/// returning false. Every seat is played from the recording, so no strategy or bot is started.
///
/// # Errors
/// If `step` or the output fails.
pub fn replay(
    saved: &SavedGame,
    step: impl FnMut() -> Result<bool, PortError>,
    output: impl OutputSink,
) -> Result<(), PortError> {
    let mut builder = SessionBuilder::resume(saved.game_after(0));
    for player in saved.players() {
        builder = builder.add_player(player.symbol(), Seat::human().with_name(player.label()));
    }
    let unfinished = "The game stops here, unfinished".to_owned();
    let ending = saved.game().ending().cloned().map_or(Effect::Say(unfinished), Effect::End);
    let builder = builder.add_command(CommandRow::new(Keyword::new([END]), ending));

    let recording = Recording { moves: saved.game().moves(), step, ended: false };
    let session = builder.build(recording, Spectator(output));
    session.map_err(|error| PortError::Failed(error.into()))?.run().map(drop)
}

struct Recording<'a, F> {
    moves: &'a [Cell],
    step: F,
    ended: bool,
}

impl<F: FnMut() -> Result<bool, PortError>> InputSource for Recording<'_, F> {
    fn read(&mut self, prompt: Prompt, state: &SessionState) -> Result<Input, PortError> {
        Ok(match (prompt, self.moves.get(state.game().moves().len())) {
            (Prompt::Move(_), Some(&cell)) if (self.step)()? => Input::Cell(cell),
            (Prompt::Move(_), None) if !std::mem::replace(&mut self.ended, true) => END.into(),
            _ => Input::End,
        })
    }
}

/// Leaves out what is said to players, since nobody is playing.
struct Spectator<O>(O);

impl<O: OutputSink> OutputSink for Spectator<O> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        match message {
            Message::Instructions | Message::Prompt(_) | Message::Score => Ok(()),
            Message::Goodbye(_) => self.0.emit(&Message::Goodbye(Exit::Completed), state),
            _ => self.0.emit(message, state),
        }
    }
}
