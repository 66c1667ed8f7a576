//! A game on the full screen, for `noughts play` and `--io tui`.

use noughts::adapters::ConsoleWriter;
use noughts::internal::full_screen;
use noughts::{Exit, Message, OutputSink, SessionBuilder, StopFlag};

use crate::colour::wants_colour;
use crate::signals;

pub use full_screen::Opening;

/// Plays on the alternate screen, and then leaves the last position on the ordinary one.
pub fn run(
    builder: SessionBuilder,
    stop: StopFlag,
    opening: Opening,
    autosaved: impl FnOnce(Box<dyn OutputSink>) -> anyhow::Result<Box<dyn OutputSink>>,
) -> anyhow::Result<()> {
    let (input, output) = full_screen::open(opening, stop).map_err(|error| {
        anyhow::anyhow!("{error}; the console works anywhere: noughts --io console")
    })?;
    let mut session = full_screen::prepare(builder).build(input, autosaved(Box::new(output))?)?;
    let (exit, state) = (full_screen::run(&mut session)?, session.state().clone());
    // This gives the terminal back.
    drop(session);
    if signals::exit_code().is_some() {
        return Ok(());
    }
    let result = state.game().outcome().cloned().map(Message::GameOver);
    // With no signal, an interruption is a quit that did not wait for an AI.
    let quit =
        matches!(exit, Exit::Quit | Exit::Interrupted).then_some(Message::Goodbye(Exit::Quit));
    let mut console = ConsoleWriter::stdout().with_colour(wants_colour());
    for message in [Some(Message::Board(None)), result, Some(Message::Score), quit].iter().flatten()
    {
        console.emit(message, &state)?;
    }
    Ok(())
}
