//! What differs between operating systems: a terminal's hang-up, and job control (Ctrl-Z, `fg` and
//! `bg`). Only Unix has either.

#[cfg(not(unix))]
pub(super) use other::*;
#[cfg(unix)]
pub(super) use unix::*;

#[cfg(unix)]
mod unix {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc::SyncSender;
    use std::sync::{Arc, LazyLock};
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{self, Signal};
    use signal_hook::consts::{SIGCONT, SIGTSTP};
    use signal_hook::iterator::{Handle, Signals};

    use crate::adapters::tui::event::Event;

    /// While this is true, `SIGTSTP` stops the process at once, as it does by default. A signal
    /// handler cannot be removed, so this flag stands in for removing it.
    static DEFAULT_SIGTSTP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(true));
        // This fails only for a signal that cannot be handled.
        let _ = signal_hook::flag::register_conditional_default(SIGTSTP, Arc::clone(&flag));
        flag
    });

    /// Sends an [`Event`] for a hang-up and for each job-control signal, until it is dropped.
    pub(crate) struct SignalWatcher {
        signals: Handle,
        /// Dropping this end of a pipe stops the thread that waits for a hang-up.
        _shutdown: io::PipeWriter,
    }

    impl SignalWatcher {
        pub(in crate::adapters::tui) fn start(events: &SyncSender<Event>) -> io::Result<Self> {
            let (shutdown_reader, shutdown_writer) = io::pipe()?;
            let mut signals = Signals::new([SIGTSTP, SIGCONT])?;
            let watcher = Self { signals: signals.handle(), _shutdown: shutdown_writer };
            DEFAULT_SIGTSTP.store(false, Ordering::SeqCst);

            let sender = events.clone();
            thread::Builder::new().spawn(move || {
                for signal in signals.forever() {
                    let event = if signal == SIGTSTP { Event::Suspended } else { Event::Continued };
                    if sender.send(event).is_err() {
                        break;
                    }
                }
            })?;
            let sender = events.clone();
            thread::Builder::new().spawn(move || {
                if wait_for_hang_up(&shutdown_reader) {
                    let _ = sender.send(Event::HungUp);
                }
            })?;
            Ok(watcher)
        }
    }

    impl Drop for SignalWatcher {
        fn drop(&mut self) {
            DEFAULT_SIGTSTP.store(true, Ordering::SeqCst);
            self.signals.close();
            // Only a resize can wake the thread that is waiting for a key. That thread then finds
            // its channel closed and stops. Otherwise it would swallow the next line typed.
            let _ = process::kill_process(process::getpid(), Signal::WINCH);
        }
    }

    /// Returns true when the terminal hangs up, or false when `shutdown` is closed.
    ///
    /// The thread that reads keys cannot detect a hang-up. It takes the end of input to mean "no
    /// key yet", and would spin.
    fn wait_for_hang_up(shutdown: &io::PipeReader) -> bool {
        let stdin = io::stdin();
        let mut fds = [PollFd::new(&stdin, PollFlags::HUP), PollFd::new(shutdown, PollFlags::IN)];
        rustix::io::retry_on_intr(|| poll(&mut fds, None)).is_ok()
            && fds[0].revents().contains(PollFlags::HUP)
    }

    /// Whether a shell runs this process as one of its jobs. Under `ssh -t` or `xterm -e` none
    /// does, and nothing could resume a suspended game.
    pub(crate) fn has_job_control() -> bool {
        process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
    }

    /// Whether another job owns the terminal.
    pub(crate) fn is_in_background() -> bool {
        rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != process::getpgrp())
    }

    /// Sends `SIGTSTP` to the whole process group, as Ctrl-Z does outside raw mode. A script that
    /// started the game therefore stops too.
    pub(crate) fn suspend_job() {
        let _ = process::kill_current_process_group(Signal::TSTP);
    }

    /// Stops this process, and returns when it is continued.
    pub(crate) fn suspend_process() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
    }
}

/// The same items as in `unix`, doing nothing.
#[cfg(not(unix))]
mod other {
    use std::io;
    use std::sync::mpsc::SyncSender;

    use crate::adapters::tui::event::Event;

    pub(crate) struct SignalWatcher;

    impl SignalWatcher {
        pub(in crate::adapters::tui) fn start(_: &SyncSender<Event>) -> io::Result<Self> {
            Ok(Self)
        }
    }

    pub(crate) fn has_job_control() -> bool {
        false
    }

    pub(crate) fn is_in_background() -> bool {
        false
    }

    pub(crate) fn suspend_job() {}

    pub(crate) fn suspend_process() {}
}
