//! What happens at a Unix terminal besides keys: hang-ups and job control.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, LazyLock};
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGTSTP};
use signal_hook::iterator::{Handle, Signals};

use crate::adapters::tui::event::Event;

/// While this is set, `SIGTSTP` stops the process at once, as if it had never been handled. A
/// handler cannot be taken off again.
static UNWATCHED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let unwatched = Arc::new(AtomicBool::new(true));
    // This fails only for a signal that cannot be handled.
    let _ = signal_hook::flag::register_conditional_default(SIGTSTP, Arc::clone(&unwatched));
    unwatched
});

/// Reports hang-ups and job control, until it is dropped.
pub(in crate::adapters::tui) struct SignalWatcher {
    signals: Handle,
    /// Closing this ends the wait for a hang-up.
    _open: io::PipeWriter,
}

impl SignalWatcher {
    pub(in crate::adapters::tui) fn start(events: &SyncSender<Event>) -> io::Result<Self> {
        let ((closed, _open), mut signals) = (io::pipe()?, Signals::new([SIGTSTP, SIGCONT])?);
        let watch = Self { signals: signals.handle(), _open };
        UNWATCHED.store(false, Ordering::SeqCst);

        let (jobs, hang_ups) = (events.clone(), events.clone());
        let event = |signal| if signal == SIGTSTP { Event::Suspended } else { Event::Continued };
        thread::Builder::new()
            .spawn(move || signals.forever().all(|signal| jobs.send(event(signal)).is_ok()))?;
        thread::Builder::new()
            .spawn(move || hangs_up(&closed).then(|| hang_ups.send(Event::HungUp)).map(drop))?;
        Ok(watch)
    }
}

impl Drop for SignalWatcher {
    fn drop(&mut self) {
        UNWATCHED.store(true, Ordering::SeqCst);
        self.signals.close();
        // A resize is the one thing that ends a wait for a key. The reading thread then finds
        // nobody listening and stops, instead of taking the next line typed.
        let _ = process::kill_process(process::getpid(), Signal::WINCH);
    }
}

/// Waits until the terminal hangs up or `closed` does. The thread that reads keys cannot tell: it
/// takes the end of input for no key yet, and would spin.
fn hangs_up(closed: &io::PipeReader) -> bool {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::HUP), PollFd::new(closed, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().contains(PollFlags::HUP)
}

/// Whether a shell runs this as one of its jobs. Under `ssh -t` or `xterm -e` none does, and
/// nothing could bring a suspended game back.
pub(in crate::adapters::tui) fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
}

/// Whether the terminal belongs to another job.
pub(in crate::adapters::tui) fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != process::getpgrp())
}

/// Does what Ctrl-Z does outside raw mode, which stops a script that started the game too.
pub(in crate::adapters::tui) fn suspend_job() {
    let _ = process::kill_current_process_group(Signal::TSTP);
}

/// Returns once the process is continued.
pub(in crate::adapters::tui) fn suspend_process() {
    let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
}
