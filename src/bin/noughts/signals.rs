//! Ends the program cleanly after a signal such as Ctrl-C.
//!
//! The signal raises the stop flag, and the work in progress then has a grace period in which to
//! finish. If the program is still running after that, perhaps blocked on the keyboard, every bot is
//! killed and the signal ends the process as it normally would.

use std::io;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use noughts::adapters::{ConsoleReader, Timer};
use noughts::{Input, InputSource, PlayerId, PortError, Prompt, SessionState, StopFlag};

/// Long enough for a strategy to stop and the autosave to be written, but too short to notice.
pub const SHORT_GRACE: Duration = Duration::from_millis(100);

/// For work that always obeys the stop flag, and then has a terminal to restore or results to print.
pub const LONG_GRACE: Duration = Duration::from_secs(5);

/// How often [`InterruptibleInput`] checks the stop flag and the clock while it waits for a line.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

static CAUGHT_SIGNAL: OnceLock<i32> = OnceLock::new();

/// The exit status that shells expect after a signal, if one was caught.
pub fn exit_code() -> Option<ExitCode> {
    CAUGHT_SIGNAL.get().map(|&signal| ExitCode::from(exit_status(signal)))
}

fn exit_status(signal: i32) -> u8 {
    128 + signal as u8
}

/// Installs the signal handlers, and returns the flag that a signal raises. After a signal, the
/// process has `grace` to end by itself.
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
            // A resize event wakes a full screen that is waiting for a key, so that it sees the flag.
            let _ = raise(SIGWINCH);
            thread::sleep(grace);
            noughts::internal::kill_all_bots();
            let _ = emulate_default_handler(signal);
        }
    })?;
    Ok(stop)
}

/// Installs the handler, and returns the flag that Ctrl-C or Ctrl-Break raises. After either, the
/// process has `grace` to end by itself.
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

/// Whether the parent process, such as `nohup`, set the signal to be ignored. Without `unsafe`,
/// that can be read only from `/proc`, so on other systems this is always `false`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}

/// Standard input, read on another thread. It reports the end of input once `stop` is raised, so
/// that the session can still send its goodbye message. Under a clock, it lets the flag fall while no
/// line comes.
pub fn interruptible_stdin(stop: &StopFlag) -> io::Result<impl InputSource + use<>> {
    let (sender, lines) = sync_channel(0);
    thread::Builder::new().spawn(move || {
        // `ConsoleReader` ignores the prompt and the state, so any will do.
        let (prompt, state) = (Prompt::Move(PlayerId::FIRST), SessionState::default());
        let mut console = ConsoleReader::stdin();
        while sender.send(console.read(prompt, &state)).is_ok() {}
    })?;
    Ok(InterruptibleInput { lines, stop: stop.clone(), timer: Timer::default() })
}

struct InterruptibleInput {
    lines: Receiver<Result<Input, PortError>>,
    stop: StopFlag,
    timer: Timer,
}

impl InputSource for InterruptibleInput {
    fn read(&mut self, _: Prompt, state: &SessionState) -> Result<Input, PortError> {
        let clock_runs = state.clock().is_some() && !state.game().is_over();
        loop {
            match self.lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return line,
                Err(RecvTimeoutError::Disconnected) => return Ok(Input::End),
                Err(_) if self.stop.is_raised() => return Ok(Input::End),
                // The session then reads the time from `elapsed`.
                Err(_) if clock_runs => return Ok(Input::Elapsed(Duration::ZERO)),
                Err(_) => {}
            }
        }
    }

    fn elapsed(&mut self) -> Duration {
        self.timer.lap()
    }
}
