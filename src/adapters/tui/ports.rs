//! The input and output ports, and the functions that open them.
//!
//! Both ports are handles on one thread that owns the screen. That thread sees keys, Ctrl-C among
//! them, even while the session's own thread is waiting for a strategy.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::clocks::Stopwatch;
use super::event::{Event, Update, Wait};
use super::event_loop::{EventLoop, Reply};
use super::screen::{Mode, Screen};
use super::setup_menu;
use super::terminal::TerminalGuard;
use crate::adapters::data_folder::games::{GameFolder, KeptGame};
use crate::adapters::puzzles::Caption;
use crate::domain::{
    Input, InputSource, Message, OutputSink, PortError, Prompt, SessionState, StopFlag,
};

/// The number of events by which a fast game may run ahead of the screen before it blocks.
const EVENT_CAPACITY: usize = 1024;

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
    spawn_screen(Mode::Library, stop)
}

/// What the screen shows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The menu, unless the game has a mark in it already.
    Menu,
    /// The game.
    Game,
}

/// Like [`open_tui`], but the screen has the set-up menu, and paces the AIs. With a `data_folder`,
/// the menu offers the games that are kept there. Pass the session's builder through
/// [`prepare`](super::commands::prepare) too.
///
/// # Errors
/// As [`open_tui`].
pub fn open(
    opening: Opening,
    data_folder: Option<&Path>,
    stop: StopFlag,
) -> Result<(TuiInput, TuiOutput), PortError> {
    let (opens_at_menu, games) = (opening == Opening::Menu, data_folder.map(GameFolder::within));
    spawn_screen(Mode::WithMenu { menu_rows: setup_menu::rows, opens_at_menu, games }, stop)
}

/// The kept game that the user has chosen, if that is why the session has ended.
pub fn take_opened_game(input: &TuiInput) -> Option<KeptGame> {
    input.opened_games.try_recv().ok()
}

/// Shows the game in `record` from its start, until the user quits or `stop` is raised.
///
/// # Errors
/// As [`open_tui`], or if the terminal fails.
pub fn replay(record: SessionState, stop: StopFlag) -> Result<(), PortError> {
    let (input, _) = spawn_screen(Mode::Replay(Box::new(record)), stop)?;
    // Nothing is asked of the screen, so it replies only to report a failure.
    match input.replies.recv() {
        Ok(Err(error)) => Err(error),
        _ => Ok(()),
    }
}

fn spawn_screen(mode: Mode, stop: StopFlag) -> Result<(TuiInput, TuiOutput), PortError> {
    let (event_sender, events) = sync_channel(EVENT_CAPACITY);
    let (reply_sender, replies) = channel();
    let (game_sender, opened_games) = channel();
    let terminal = TerminalGuard::open(&event_sender)?;
    let screen = Screen::new(mode);
    let (paces_ai, stopwatch) = (screen.has_menu(), screen.clocks().stopwatch().clone());
    let event_loop = EventLoop::new(screen, terminal, reply_sender, game_sender, stop.clone());
    let handle = thread::Builder::new().spawn(move || event_loop.run(events))?;
    let thread =
        Arc::new(ScreenThread { events: event_sender, stop, stopwatch, handle: Some(handle) });
    Ok((
        TuiInput { thread: Arc::clone(&thread), replies, opened_games, paces_ai },
        TuiOutput(thread),
    ))
}

/// The keyboard and the mouse, as an [`InputSource`]. See [`open_tui`].
pub struct TuiInput {
    thread: Arc<ScreenThread>,
    replies: Receiver<Reply>,
    opened_games: Receiver<KeptGame>,
    /// Whether each move of an AI waits for the screen's go-ahead.
    paces_ai: bool,
}

impl TuiInput {
    /// Blocks until the screen replies. A screen that has closed counts as a reply of `None`.
    fn wait_for(&self, wait: Wait) -> Reply {
        self.thread.send(Event::Waiting(wait))?;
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

    fn elapsed(&mut self) -> Duration {
        self.thread.stopwatch.lap()
    }
}

impl fmt::Debug for TuiInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TuiInput").finish_non_exhaustive()
    }
}

/// The screen, as an [`OutputSink`]. See [`open_tui`].
pub struct TuiOutput(Arc<ScreenThread>);

impl TuiOutput {
    pub(super) fn set_caption(&self, caption: Caption) -> Result<(), PortError> {
        self.0.send(Event::Caption(Box::new(caption)))
    }
}

impl OutputSink for TuiOutput {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.0.send(Event::Update(Box::new(Update::new(message, state, &self.0.stopwatch))))
    }
}

impl fmt::Debug for TuiOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TuiOutput").finish_non_exhaustive()
    }
}

/// The screen's thread, which both ports share. Dropping it closes the screen.
struct ScreenThread {
    events: SyncSender<Event>,
    stop: StopFlag,
    stopwatch: Stopwatch,
    handle: Option<JoinHandle<()>>,
}

impl ScreenThread {
    /// Fails if the thread has ended without raising the stop flag. With the flag raised, the user
    /// has quit, which is no failure.
    fn send(&self, event: Event) -> Result<(), PortError> {
        if self.events.send(event).is_err() && !self.stop.ends_session() {
            return Err(PortError::Failed("the screen has failed".into()));
        }
        Ok(())
    }
}

impl Drop for ScreenThread {
    fn drop(&mut self) {
        let _ = self.send(Event::Close);
        // The terminal is restored by the time the thread ends. If the thread panicked, the panic
        // hook has reported that already.
        if let Some(handle) = self.handle.take() {
            let _ = handle.join();
        }
    }
}
