//! The two ports. They are handles on one thread that owns the screen, so that keys are seen,
//! Ctrl-C among them, while the session's own thread waits for a strategy.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};

use super::event::{Event, Update};
use super::pump;
use super::terminal::Fullscreen;
use crate::adapters::view::wording::describe;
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
    let ((events, inbox), (answer, answers)) = (sync_channel(BACKLOG), channel());
    let terminal = Fullscreen::open(&events)?;
    let flag = stop.clone();
    let thread = thread::Builder::new().spawn(move || pump::run(terminal, inbox, answer, flag))?;
    let link = Arc::new(Link { events, stop, thread: Some(thread) });
    Ok((TuiInput { link: Arc::clone(&link), answers }, TuiOutput(link)))
}

/// The keyboard and the mouse, as an [`InputSource`]. See [`open_tui`].
pub struct TuiInput {
    link: Arc<Link>,
    answers: Receiver<Result<Input, PortError>>,
}

impl InputSource for TuiInput {
    fn read(&mut self, prompt: Prompt, _: &SessionState) -> Result<Input, PortError> {
        self.link.send(Event::Asked(prompt))?;
        self.answers.recv().unwrap_or(Ok(Input::End))
    }
}

/// The screen, as an [`OutputSink`]. See [`open_tui`].
pub struct TuiOutput(Arc<Link>);

impl OutputSink for TuiOutput {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        use Message::{GameOver, GameStarted, Redone, Undone};

        // The screen follows plain moves by itself, which spares a copy of the game for each.
        let jumped = matches!(message, GameStarted | Undone(_) | Redone(_) | GameOver(_));
        let (words, state) = (describe(message, state), jumped.then(|| state.clone()));
        self.0.send(Event::Update(Box::new(Update { message: message.clone(), words, state })))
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
            Err(_) if !self.stop.is_raised() => {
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
