//! The real terminal. This enters raw mode and the alternate screen, starts the thread that reads
//! keys, and restores the terminal on every way out: a drop, a panic or a suspension.

use std::io::{self, IsTerminal, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::Duration;
use std::{env, mem::ManuallyDrop, panic, thread};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor::Show, execute, style::ResetColor};
use ratatui::{Frame, Terminal};

use super::event::Event;
use super::system::{self, SignalWatcher};
use crate::domain::StopFlag;

/// Whether a [`TerminalGuard`] exists. A process has one terminal, so there may be only one.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Whether the terminal is in raw mode and on the alternate screen. It is not while the process is
/// suspended, or after a panic.
static IS_RAW: AtomicBool = AtomicBool::new(false);

/// A shell kills a suspended job with `SIGTERM` and then `SIGCONT`. This is the time that another
/// thread gets to act on the first, before the process would suspend itself again.
const KILL_GRACE: Duration = Duration::from_millis(200);

/// Holds the terminal in raw mode, until it is dropped.
pub(super) struct TerminalGuard {
    /// Never dropped: its destructor prints, which panics if the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    signals: Option<SignalWatcher>,
}

impl TerminalGuard {
    /// Takes over the terminal, and from then on sends its keys and signals to `events`.
    pub(super) fn open(events: &SyncSender<Event>) -> io::Result<Self> {
        let refusal = |why| Err(io::Error::other(format!("the full screen {why}")));
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return refusal("needs a terminal as both its input and its output");
        }
        if env::var_os("TERM").is_some_and(|name| name == "dumb") {
            return refusal("needs a terminal that can move its cursor, and TERM is dumb");
        }
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        if IS_OPEN.swap(true, Ordering::SeqCst) {
            return refusal("is open already");
        }
        // From here on, an early return restores the terminal.
        let mut guard = Self { terminal, signals: None };
        restore_on_panic();
        guard.signals = Some(SignalWatcher::start(events)?);
        // Wait for the foreground. In the background, raw mode would save the shell's own terminal
        // settings as the ones to restore.
        while system::is_in_background() {
            system::suspend_process();
        }
        guard.take_over()?;

        // Polling installs the handler for resizes, so that none is missed before the thread runs.
        event::poll(Duration::ZERO)?;
        let keys = events.clone();
        thread::Builder::new()
            .spawn(move || while keys.send(Event::Terminal(event::read())).is_ok() {})?;
        Ok(guard)
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // After a panic elsewhere, drawing would erase its message.
        if IS_RAW.load(Ordering::SeqCst) {
            self.terminal.draw(render)?;
        }
        Ok(())
    }

    /// Blanks the screen, so that the next frame is drawn whole.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        // `Terminal::clear` asks the terminal where the cursor is, and the thread that reads keys
        // would swallow the answer.
        self.terminal.swap_buffers();
        execute!(io::stdout(), ResetColor, Clear(ClearType::All))
    }

    /// Handles Ctrl-Z. Returns false, and does nothing, if there is no shell to go back to.
    pub(super) fn suspend_job(&self) -> bool {
        let has_shell = system::has_job_control();
        if has_shell {
            // The shell takes the terminal as soon as the first process of the job stops.
            restore();
            system::suspend_job();
        }
        has_shell
    }

    /// Handles `SIGTSTP`. Returns when the process is continued.
    pub(super) fn suspend(&self) {
        restore();
        system::suspend_process();
    }

    /// Handles `SIGCONT`. After `fg` it takes over the terminal again. After `bg` it suspends the
    /// process again, unless that is being killed.
    pub(super) fn resume(&mut self, stop: &StopFlag) -> io::Result<()> {
        if system::is_in_background() {
            thread::sleep(KILL_GRACE);
        }
        if !system::is_in_background() {
            // `SIGSTOP` cannot be caught, so raw mode may still count as on although the shell has
            // changed the settings. Leaving it first lets it be entered afresh.
            restore();
            self.take_over()?;
        } else if !stop.ends_session() {
            system::suspend_process();
        }
        Ok(())
    }

    fn take_over(&mut self) -> io::Result<()> {
        IS_RAW.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // An old Windows console cannot tell a paste from typing, and is still fit to play in.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.clear()
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        restore();
        self.signals = None;
        IS_OPEN.store(false, Ordering::SeqCst);
    }
}

/// Undoes [`TerminalGuard::take_over`]. Each step is tried even if another fails. There is nowhere
/// to report a failure.
fn restore() {
    if IS_RAW.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Installs a panic hook that restores the terminal first. A message that is printed on the
/// alternate screen would vanish with it.
fn restore_on_panic() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            previous_hook(info);
        }));
    });
}
