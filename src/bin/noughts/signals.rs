//! Signals. One raises the stop flag, so that the work can wind up. Whatever is still running
//! when its time is up, such as a read from the keyboard, dies of the signal, after every bot.

use std::io;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use noughts::adapters::ConsoleReader;
use noughts::{Input, InputSource, PlayerId, PortError, Prompt, SessionState, StopFlag};

/// Long enough for a strategy to stop and the autosave to be written, yet no wait to speak of.
pub const SHORT_GRACE: Duration = Duration::from_millis(100);

/// For work that always winds up by itself, and has a terminal to restore or results to print.
pub const LONG_GRACE: Duration = Duration::from_secs(5);

/// How often a wait for a line looks at the stop flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

static CAUGHT_SIGNAL: OnceLock<i32> = OnceLock::new();

/// The status that shells expect after a signal, if there has been one.
pub fn exit_code() -> Option<ExitCode> {
    CAUGHT_SIGNAL.get().map(|&signal| ExitCode::from(exit_status(signal)))
}

fn exit_status(signal: i32) -> u8 {
    128 + signal as u8
}

/// The flag that a signal raises. The process then has `grace` to end by itself.
#[cfg(unix)]
pub fn watch(grace: Duration) -> io::Result<StopFlag> {
    use signal_hook::consts::*;
    use signal_hook::low_level::{emulate_default_handler, raise};

    let requests = [SIGINT, SIGTERM, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2];
    let limits = [SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ];
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let fatal = requests.into_iter().chain(limits).chain(hangup);
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    let stop = StopFlag::default();
    let flag = stop.clone();
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            CAUGHT_SIGNAL.get_or_init(|| signal);
            flag.raise();
            // A full screen that is waiting for a key looks at the flag when it is resized.
            let _ = raise(SIGWINCH);
            thread::sleep(grace);
            noughts::internal::kill_all_bots();
            let _ = emulate_default_handler(signal);
        }
    })?;
    Ok(stop)
}

/// The flag that Ctrl-C or Ctrl-Break raises. The process then has `grace` to end by itself.
#[cfg(windows)]
pub fn watch(grace: Duration) -> io::Result<StopFlag> {
    const SIGINT: i32 = 2;

    let stop = StopFlag::default();
    let flag = stop.clone();
    let handler = move || {
        CAUGHT_SIGNAL.get_or_init(|| SIGINT);
        flag.raise();
        thread::sleep(grace);
        noughts::internal::kill_all_bots();
        std::process::exit(exit_status(SIGINT).into());
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)?;
    Ok(stop)
}

#[cfg(not(any(unix, windows)))]
pub fn watch(_: Duration) -> io::Result<StopFlag> {
    Ok(StopFlag::default())
}

/// Whether the parent, such as `nohup`, asked for the signal to be ignored. Safe code can learn
/// that only where there is a `/proc`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Standard input, which ends when the flag is raised, so that the session can say goodbye.
pub fn interruptible_stdin(stop: &StopFlag) -> io::Result<impl InputSource + use<>> {
    let (sender, lines) = sync_channel(0);
    thread::Builder::new().spawn(move || {
        // A line is read in the same way whatever the prompt.
        let (prompt, state) = (Prompt::Move(PlayerId::FIRST), SessionState::default());
        let mut console = ConsoleReader::stdin();
        while sender.send(console.read(prompt, &state)).is_ok() {}
    })?;
    Ok(InterruptibleInput { lines, stop: stop.clone() })
}

struct InterruptibleInput {
    lines: Receiver<Result<Input, PortError>>,
    stop: StopFlag,
}

impl InputSource for InterruptibleInput {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        loop {
            match self.lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return line,
                Err(RecvTimeoutError::Timeout) if !self.stop.is_raised() => {}
                Err(_) => return Ok(Input::End),
            }
        }
    }
}

// SHIM: BRIEFLY -> SHORT_GRACE, PATIENTLY -> LONG_GRACE
pub use {LONG_GRACE as PATIENTLY, SHORT_GRACE as BRIEFLY};
