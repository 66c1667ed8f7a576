//! The real binaries, as their users run them.
#![cfg(unix)]

mod analyse;
mod bots;
mod club;
mod console;
mod flags;
mod full_screen;
mod gomocup;
mod puzzles;
mod review;
mod saved;
mod solve;
mod terminal;
mod tournament;
mod web;

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

/// The name of the data folder within a [`Desk`]. No test may touch the user's own.
const DATA_FOLDER: &str = "data";

/// A folder of its own to run `noughts` in.
struct Desk(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(NOUGHTS);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.env("NOUGHTS_HOME", self.path(DATA_FOLDER));
        command
    }

    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// The output of a run that must succeed and have no complaint.
    fn output(&self, arguments: &str, input: &str) -> String {
        let run = self.run(arguments, input);
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{arguments}");
        run.out
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(arguments, "").out).unwrap()
    }

    /// Checks that a run prints nothing but an error with this cause.
    fn assert_fails(&self, arguments: &str, status: i32, cause: &str) {
        let run = self.run(arguments, "");
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{arguments}: {}", run.err);
        assert!(run.err.contains(cause) && !run.err.contains('\x1b'), "{arguments}: {}", run.err);
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }
}

fn output(arguments: &str, input: &str) -> String {
    Desk::new().output(arguments, input)
}

fn send(process: u32, signal: Signal) {
    kill_process(Pid::from_raw(process as i32).unwrap(), signal).unwrap();
}

/// Waits for another process. The limit only keeps a failure from hanging; it times nothing.
fn eventually(mut happened: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !happened() {
        if started.elapsed() > Duration::from_secs(30) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}
