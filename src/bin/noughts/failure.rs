//! Prints errors and warnings, and chooses the exit status of a failure.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::error::{ContextKind::InvalidSubcommand, ErrorKind::ArgumentConflict};
use noughts::PortError;
use noughts::internal::printable_lines;

const FAILURE_STATUS: u8 = 1;
const BAD_FLAG_STATUS: u8 = 2;

/// A bad flag that `clap` cannot detect, because it is wrong only beside another flag or a file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadFlag(String);

impl BadFlag {
    /// The message is `FLAG: CAUSE`.
    pub fn new(flag: &str, cause: impl Display) -> Self {
        Self(format!("{flag}: {cause}"))
    }

    pub fn from_message(message: String) -> Self {
        Self(message)
    }
}

/// Prints the error, and returns the exit status for it.
pub fn report(error: anyhow::Error) -> ExitCode {
    // A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
    let is_pipe_closed = matches!(error.downcast_ref(), Some(PortError::Closed))
        || error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe);
    if is_pipe_closed {
        return ExitCode::SUCCESS;
    }
    if let Some(error) = error.downcast_ref::<clap::Error>() {
        return report_clap(error);
    }
    let status = if error.is::<BadFlag>() { BAD_FLAG_STATUS } else { FAILURE_STATUS };
    fail(&format!("error: {}", join_causes(&error)), status)
}

/// `clap` returns `--help` and `--version` as errors too.
fn report_clap(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return match error.print() {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => report(error.into()),
        };
    }
    if error.kind() == ArgumentConflict && error.get(InvalidSubcommand).is_some() {
        let advice = "error: flags go after the subcommand, as in: noughts solve --board 4";
        return fail(advice, BAD_FLAG_STATUS);
    }
    // `error.print()` would pass on any terminal escapes that the user's arguments contain.
    fail(&error.render().to_string(), BAD_FLAG_STATUS)
}

/// The error and its causes, joined by colons. A cause that is already in the text is skipped.
fn join_causes(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !text.contains(&cause) {
            text += &format!(": {cause}");
        }
    }
    text
}

fn fail(message: &str, status: u8) -> ExitCode {
    warn(message);
    ExitCode::from(status)
}

/// Writes a message to standard error. A failure to write is ignored: it has nowhere to go.
pub fn warn(message: &str) {
    let _ = io::stderr().write_all((printable_lines(message) + "\n").as_bytes());
}
