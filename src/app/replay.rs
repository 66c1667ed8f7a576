//! Shows a saved game move by move, by feeding its moves to a session.

use std::str::FromStr;

use crate::domain::{
    CommandRow, Effect, Exit, Keyword, Message, OutputSink, PortError, Seat, Session,
    SessionBuilder, SessionState,
};

/// The line by which the recording asks for the game's ending, if it was cut short.
const END: &str = "end";

/// Where a viewer wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// To the next move or, after the last, away.
    Next,
    /// To the move before.
    Back,
    /// To the position after so many moves, or else the last one.
    To(usize),
    /// Away.
    Stop,
}

/// An empty line is the next move.
impl FromStr for Step {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Ok(match text.trim().to_lowercase().as_str() {
            "" | "n" | "next" | "redo" => Self::Next,
            "b" | "back" | "undo" => Self::Back,
            "s" | "start" => Self::To(0),
            "e" | "end" => Self::To(usize::MAX),
            "q" | "quit" | "exit" => Self::Stop,
            number => Self::To(number.parse().or(Err(()))?),
        })
    }
}

/// Replays the state's game into `output`. At each position `ask` is told how many moves are on
/// show, and says where to go. Every seat is played from the record, so no strategy is started.
///
/// # Errors
/// If `ask` or the output fails.
pub fn replay(
    record: &SessionState,
    mut ask: impl FnMut(usize) -> Result<Step, PortError>,
    output: impl OutputSink,
) -> Result<(), PortError> {
    let moves = record.game().moves();
    let mut session = show_from(0, record, Spectator { output, landing: None })?;
    loop {
        let shown = session.state().game().moves().len();
        if shown == moves.len() && !session.state().game().is_over() {
            session.submit(END)?;
        }
        let target = match (ask(shown)?, moves.get(shown)) {
            (Step::Next, Some(&cell)) => {
                session.submit(cell)?;
                continue;
            }
            (Step::Next | Step::Stop, _) => break,
            (Step::Back, _) => shown.saturating_sub(1),
            (Step::To(target), _) => target.min(moves.len()),
        };
        let ((), spectator) = session.into_ports();
        let landing = Some(format!("After move {target} of {}", moves.len()));
        session = show_from(target, record, Spectator { landing, ..spectator })?;
    }
    let state = session.state().clone();
    session.output_mut().emit(&Message::Goodbye(Exit::Completed), &state)
}

/// Replays the state's game on the full screen, until the user quits or `stop` is raised.
///
/// # Errors
/// Without a terminal that is fit for it.
#[cfg(feature = "tui")]
pub fn replay_full_screen(
    record: SessionState,
    stop: crate::domain::StopFlag,
) -> Result<(), PortError> {
    crate::adapters::tui::show_replay(record, stop)
}

/// Starts a session at the position after so many moves.
fn show_from<O: OutputSink>(
    moves: usize,
    record: &SessionState,
    output: O,
) -> Result<Session<(), O>, PortError> {
    let mut game = record.game().clone();
    game.rewind(moves);
    let mut builder = SessionBuilder::resume(game).with_notation(record.notation());
    for player in record.players() {
        builder = builder.add_player(player.symbol(), Seat::human().with_name(player.label()));
    }
    let unfinished = "The game stops here, unfinished".to_owned();
    let ending = record.game().ending().cloned().map_or(Effect::Say(unfinished), Effect::End);
    let builder = builder.add_command(CommandRow::new(Keyword::new([END]), ending));
    let mut session = builder.build((), output).map_err(|error| PortError::Failed(error.into()))?;
    session.advance()?;
    Ok(session)
}

/// Leaves out what is said to players, since nobody is playing.
struct Spectator<O> {
    output: O,
    /// After a jump, what to say in place of introducing the game again.
    landing: Option<String>,
}

impl<O: OutputSink> OutputSink for Spectator<O> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        match (message, &self.landing) {
            (Message::Instructions | Message::Prompt(_) | Message::Score, _) => Ok(()),
            (Message::GameStarted, Some(landing)) => {
                self.output.emit(&Message::Notice(landing.clone()), state)?;
                self.output.emit(&Message::Board(None), state)
            }
            _ => self.output.emit(message, state),
        }
    }
}
