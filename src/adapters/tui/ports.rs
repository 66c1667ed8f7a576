//! The two ports. They are handles on one thread that owns the screen, so that keys are seen,
//! Ctrl-C among them, while the session's own thread waits for a strategy.

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};

use super::event::{Event, Update, Wait};
use super::event_loop::{EventLoop, Reply};
use super::screen::{Mode, Screen};
use super::terminal::TerminalGuard;
use crate::domain::{
    Input, InputSource, Message, OutputSink, PortError, Prompt, SessionState, StopFlag,
};

/// How far a fast game may run ahead of the screen.
const BACKLOG: usize = 1024;

/// Takes over the terminal, until both handles are dropped or a thread panics. Needs the `tui`
/// feature.
///
/// Give the session's [`Budget`](crate::Budget) the same `stop` flag: the screen raises it to quit
/// while a strategy thinks. Raised from elsewhere, it is noticed at the next key or resize.
///
/// ```no_run
/// use noughts::{Budget, Rules, Seat, SessionBuilder, adapters::open_tui};
///
/// let budget = Budget::default();
/// let (input, output) = open_tui(budget.stop_flag().clone())?;
/// SessionBuilder::new(Rules::default())
///     .add_player("X", Seat::human())
///     .add_player("O", Seat::human())
///     .with_budget(budget)
///     .build(input, output)?
///     .run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Unless standard input and standard output are both a terminal, and not a dumb one.
pub fn open_tui(stop: StopFlag) -> Result<(TuiInput, TuiOutput), PortError> {
    open_as(Mode::Library, stop)
}

pub(crate) fn open_as(role: Mode, stop: StopFlag) -> Result<(TuiInput, TuiOutput), PortError> {
    let ((events, inbox), (reply, replies)) = (sync_channel(BACKLOG), channel());
    let paces_ai = matches!(role, Mode::WithMenu { .. });
    let terminal = TerminalGuard::open(&events)?;
    let pump = EventLoop::new(Screen::new(role), terminal, reply, stop.clone());
    let thread = thread::Builder::new().spawn(move || pump.run(inbox))?;
    let link = Arc::new(Link { events, stop, thread: Some(thread) });
    Ok((TuiInput { link: Arc::clone(&link), replies, paces_ai }, TuiOutput(link)))
}

/// Shows the state's game from its start, until the user quits or `stop` is raised.
pub(crate) fn show_replay(state: SessionState, stop: StopFlag) -> Result<(), PortError> {
    let (input, _) = open_as(Mode::Replay(Box::new(state)), stop)?;
    // Nothing is asked, so the only reply is a failure.
    input.replies.recv().map_or(Ok(()), |reply| reply.map(drop))
}

/// The keyboard and the mouse, as an [`InputSource`]. See [`open_tui`].
pub struct TuiInput {
    link: Arc<Link>,
    replies: Receiver<Reply>,
    paces_ai: bool,
}

impl TuiInput {
    fn wait_for(&self, wait: Wait) -> Reply {
        self.link.send(Event::Asked(wait))?;
        self.replies.recv().unwrap_or(Ok(None))
    }
}

impl InputSource for TuiInput {
    fn read(&mut self, prompt: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(self.wait_for(Wait::Input(prompt))?.unwrap_or(Input::End))
    }

    fn read_before_ai_move(&mut self, _: &SessionState) -> Result<Option<Input>, PortError> {
        if self.paces_ai { self.wait_for(Wait::AiGoAhead) } else { Ok(None) }
    }
}

impl fmt::Debug for TuiInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TuiInput").finish_non_exhaustive()
    }
}

/// The screen, as an [`OutputSink`]. See [`open_tui`].
pub struct TuiOutput(Arc<Link>);

impl OutputSink for TuiOutput {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.0.send(Event::Update(Box::new(Update::new(message, state))))
    }
}

impl fmt::Debug for TuiOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TuiOutput").finish_non_exhaustive()
    }
}

struct Link {
    events: SyncSender<Event>,
    stop: StopFlag,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    /// A screen that has gone after raising the stop flag was quit, which is no failure.
    fn send(&self, event: Event) -> Result<(), PortError> {
        match self.events.send(event) {
            Err(_) if !self.stop.is_final() => {
                Err(PortError::Failed("the screen has failed".into()))
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.send(Event::Close);
        // The terminal is restored by the time the thread ends. A panic there has been reported.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
