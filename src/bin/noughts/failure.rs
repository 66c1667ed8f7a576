//! What a failure prints, and its exit status: 2 for a bad flag, 1 for anything else.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::error::{ContextKind::InvalidSubcommand, ErrorKind::ArgumentConflict};
use noughts::PortError;
use noughts::internal::{open::OpenError, play::SetupError, printable_lines, rules::BadRules};

/// A flag's value that only turns out to be wrong beside the others.
#[derive(Debug, thiserror::Error)]
#[error("{0}: {1}")]
pub struct BadFlag(&'static str, String);

impl BadFlag {
    pub fn new(flag: &'static str, cause: impl Display) -> Self {
        Self(flag, cause.to_string())
    }
}

pub fn report(error: anyhow::Error) -> ExitCode {
    let closed = matches!(error.downcast_ref(), Some(PortError::Closed))
        || error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe);
    match error.downcast_ref::<clap::Error>() {
        _ if closed => ExitCode::SUCCESS,
        Some(help) if !help.use_stderr() => {
            help.print().map_or_else(|error| report(error.into()), |()| ExitCode::SUCCESS)
        }
        Some(usage)
            if usage.kind() == ArgumentConflict && usage.get(InvalidSubcommand).is_some() =>
        {
            fail("error: flags go after the subcommand, as in: noughts solve --board 4", 2)
        }
        // Printed by clap, this would echo a user's escapes along with its own colours.
        Some(usage) => fail(&usage.render().to_string(), 2),
        None => {
            fail(&format!("error: {}", causes(&error)), if is_bad_flag(&error) { 2 } else { 1 })
        }
    }
}

fn is_bad_flag(error: &anyhow::Error) -> bool {
    error.is::<BadFlag>()
        || error.is::<BadRules>()
        || error.downcast_ref().is_some_and(OpenError::is_bad_flag)
        || matches!(
            error.downcast_ref(),
            Some(SetupError::Players(_) | SetupError::FirstPlayer(_) | SetupError::Unfit(..))
        )
}

/// The chain of causes. An error that words its own cause does not get it twice.
fn causes(error: &anyhow::Error) -> String {
    let texts = error.chain().map(ToString::to_string);
    texts
        .reduce(|all, next| if all.contains(&next) { all } else { format!("{all}: {next}") })
        .unwrap_or_default()
}

fn fail(message: &str, status: u8) -> ExitCode {
    warn(message);
    ExitCode::from(status)
}

/// Writes to standard error. If that fails too, there is nobody left to tell.
pub fn warn(message: &str) {
    let _ = io::stderr().write_all((printable_lines(message) + "\n").as_bytes());
}
