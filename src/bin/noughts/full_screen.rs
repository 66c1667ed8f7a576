//! A game on the full screen, for `noughts play` and `--io tui`.

use noughts::adapters::ConsoleWriter;
use noughts::internal::full_screen;
use noughts::{Exit, Message, OutputSink, PortError, SessionBuilder, SessionState, StopFlag};

use crate::signals;
use crate::wants_colour;

pub use full_screen::Opening;

/// Plays on the terminal's alternate screen, and then prints the last position to the ordinary one.
/// `with_autosave` wraps the screen's sink in one that also saves the game, if that was asked for.
pub fn run(
    builder: SessionBuilder,
    stop: StopFlag,
    opening: Opening,
    with_autosave: impl FnOnce(Box<dyn OutputSink>) -> anyhow::Result<Box<dyn OutputSink>>,
) -> anyhow::Result<()> {
    let (input, output) = full_screen::open(opening, stop).map_err(|error| {
        anyhow::anyhow!("{error}; the console works anywhere: noughts --io console")
    })?;
    let output = with_autosave(Box::new(output))?;
    let mut session = full_screen::prepare(builder).build(input, output)?;
    let exit = session.run()?;
    let state = session.state().clone();
    // Dropping the ports restores the terminal.
    drop(session);
    if signals::exit_code().is_none() {
        print_summary(&state, exit)?;
    }
    Ok(())
}

/// Prints the last position, the result and the score.
fn print_summary(state: &SessionState, exit: Exit) -> Result<(), PortError> {
    let mut console = ConsoleWriter::stdout().with_colour(wants_colour());
    console.emit(&Message::Board(None), state)?;
    if let Some(outcome) = state.game().outcome() {
        console.emit(&Message::GameOver(outcome.clone()), state)?;
    }
    console.emit(&Message::Score, state)?;
    // No signal arrived, so an interruption means that the user quit while an AI was thinking.
    if matches!(exit, Exit::Quit | Exit::Interrupted) {
        console.emit(&Message::Goodbye(Exit::Quit), state)?;
    }
    Ok(())
}
