//! The real terminal: taking it over, listening to it, and giving it back whatever happens.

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

/// Whether a [`TerminalGuard`] exists. Global, as the terminal is.
static OPEN: AtomicBool = AtomicBool::new(false);

/// Whether the terminal is taken over, which it is not while suspended or after a panic.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The time that another thread has to act on a signal sent along with `SIGCONT`.
const SIGNAL_LAG: Duration = Duration::from_millis(200);

pub(super) struct TerminalGuard {
    /// Its destructor would print, and so panic, if the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    watch: Option<SignalWatcher>,
}

impl TerminalGuard {
    /// Takes over the terminal, and from then on sends what happens at it to `events`.
    pub(super) fn open(events: &SyncSender<Event>) -> io::Result<Self> {
        let refusal = |why| Err(io::Error::other(format!("the full screen {why}")));
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return refusal("needs a terminal as both its input and its output");
        }
        if env::var_os("TERM").is_some_and(|name| name == "dumb") {
            return refusal("needs a terminal that can move its cursor, and TERM is dumb");
        }
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        if OPEN.swap(true, Ordering::SeqCst) {
            return refusal("is open already");
        }
        // From here on, an early return restores the terminal.
        let mut fullscreen = Self { terminal, watch: None };
        restore_on_panic();
        fullscreen.watch = Some(SignalWatcher::start(events)?);
        // Started in the background, it would note the shell's own settings as the ones to restore.
        while system::is_in_background() {
            system::suspend_process();
        }
        fullscreen.take_over()?;

        // This starts the listening for resizes, so that none is missed before the thread runs.
        event::poll(Duration::ZERO)?;
        let keys = events.clone();
        thread::Builder::new()
            .spawn(move || while keys.send(Event::Terminal(event::read())).is_ok() {})?;
        Ok(fullscreen)
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // After a panic elsewhere, drawing would wipe out its message.
        if TAKEN.load(Ordering::SeqCst) {
            self.terminal.draw(render)?;
        }
        Ok(())
    }

    /// Blanks the screen, so that the next frame is drawn whole.
    pub(super) fn wipe(&mut self) -> io::Result<()> {
        // `Terminal::clear` asks where the cursor is, and the reading thread would take the answer.
        self.terminal.swap_buffers();
        execute!(io::stdout(), ResetColor, Clear(ClearType::All))
    }

    /// Ctrl-Z. It returns false, and does nothing, if there is no shell to go back to.
    pub(super) fn suspend_job(&self) -> bool {
        let possible = system::has_job_control();
        if possible {
            // The shell takes the terminal as soon as the first process of the job stops.
            restore();
            system::suspend_job();
        }
        possible
    }

    pub(super) fn suspend(&self) {
        restore();
        system::suspend_process();
    }

    /// Takes the terminal again after `fg`. After `bg` it stops again, unless it is being killed.
    pub(super) fn resume(&mut self, stop: &StopFlag) -> io::Result<()> {
        if system::is_in_background() {
            thread::sleep(SIGNAL_LAG);
        }
        if !system::is_in_background() {
            // After `SIGSTOP`, which gives no warning, the shell has changed the settings.
            restore();
            self.take_over()?;
        } else if !stop.is_final() {
            system::suspend_process();
        }
        Ok(())
    }

    fn take_over(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // An old Windows console cannot tell a paste from typing, and is still fit to play in.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.wipe()
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        restore();
        self.watch = None;
        OPEN.store(false, Ordering::SeqCst);
    }
}

/// Each step is tried even if another fails, and there is nowhere to report a failure.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Restores before the panic's message is printed, or that would vanish with the screen.
fn restore_on_panic() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
    });
}
