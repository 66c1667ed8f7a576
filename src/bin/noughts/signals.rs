//! Signals. One raises the stop flag, so that the work can wind up. Whatever is still running
//! when its time is up, such as a read from the keyboard, dies of the signal, after every bot.

use std::io;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use noughts::StopFlag;

/// Long enough for a strategy to stop and the autosave to be written, yet no wait to speak of.
pub const BRIEFLY: Duration = Duration::from_millis(100);

/// For work that always winds up by itself, and has a terminal to restore or results to print.
pub const PATIENTLY: Duration = Duration::from_secs(5);

static CAUGHT: OnceLock<i32> = OnceLock::new();

/// The status that shells expect after a signal, if there has been one.
pub fn exit_code() -> Option<ExitCode> {
    CAUGHT.get().map(|&signal| ExitCode::from(128 + signal as u8))
}

/// The flag that a signal raises. The process then has `grace` to end by itself.
#[cfg(unix)]
pub fn watch(grace: Duration) -> io::Result<StopFlag> {
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU,
    };

    let fatal = [SIGINT, SIGTERM, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new(fatal.into_iter().chain(hang_up))?;
    let stop = StopFlag::default();
    let flag = stop.clone();
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            CAUGHT.get_or_init(|| signal);
            flag.raise();
            // A full screen that is waiting for a key looks at the flag when it is resized.
            let _ = signal_hook::low_level::raise(signal_hook::consts::SIGWINCH);
            std::thread::sleep(grace);
            noughts::internal::kill_all_bots();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(stop)
}

#[cfg(not(unix))]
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
