//! The real terminal: taking it over, listening to it, and giving it back whatever happens.

use std::io::{self, IsTerminal, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::Duration;
use std::{mem::ManuallyDrop, panic, thread};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor::Show, execute};
use ratatui::{Frame, Terminal};

use super::pump::Event;

/// Whether the terminal is taken over. Global, as the terminal and the panic hook are.
static ACTIVE: AtomicBool = AtomicBool::new(false);

pub(super) struct Fullscreen {
    /// Its destructor would print, and so panic, if the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    /// Dropping this ends the watch for a hang-up.
    _watch: io::PipeWriter,
}

impl Fullscreen {
    /// Takes over the terminal, and from then on sends what happens at it to `events`.
    pub(super) fn enter(events: &SyncSender<Event>) -> io::Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Err(io::Error::other(
                "the full screen needs a terminal as both its input and its output",
            ));
        }
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        let (closed, _watch) = io::pipe()?;
        if ACTIVE.swap(true, Ordering::SeqCst) {
            return Err(io::Error::other("the full screen is open already"));
        }
        // From here on, an early return restores the terminal.
        let fullscreen = Self { terminal, _watch };
        restore_on_panic();
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;

        // This starts the listening for resizes, so that none is missed before the thread runs.
        event::poll(Duration::ZERO)?;
        let (keys, hang_ups) = (events.clone(), events.clone());
        thread::Builder::new()
            .spawn(move || while keys.send(Event::Terminal(event::read())).is_ok() {})?;
        thread::Builder::new()
            .spawn(move || hangs_up(&closed).then(|| hang_ups.send(Event::HungUp)).map(drop))?;
        Ok(fullscreen)
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // After a panic elsewhere, drawing would wipe out its message.
        if ACTIVE.load(Ordering::SeqCst) {
            self.terminal.draw(render)?;
        }
        Ok(())
    }
}

impl Drop for Fullscreen {
    fn drop(&mut self) {
        restore();
        wake_reader();
    }
}

/// Each step is tried even if another fails, and there is nowhere to report a failure.
fn restore() {
    if ACTIVE.swap(false, Ordering::SeqCst) {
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

/// Waits until the terminal hangs up or `closed` does. The thread that reads keys cannot tell: it
/// takes the end of input for no key yet, and would spin.
#[cfg(unix)]
fn hangs_up(closed: &io::PipeReader) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::HUP), PollFd::new(closed, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().contains(PollFlags::HUP)
}

#[cfg(not(unix))]
fn hangs_up(_: &io::PipeReader) -> bool {
    false
}

/// A resize is the one thing that ends a wait for a key. The reading thread then finds nobody
/// listening and stops, instead of taking the next line typed.
fn wake_reader() {
    #[cfg(unix)]
    let _ =
        rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::WINCH);
}
