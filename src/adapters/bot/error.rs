use std::io::{self, ErrorKind};
use std::{error::Error, fmt};

use crate::adapters::text::printable;

/// Why a bot or an engine could not be started. Its [`source`](Error::source) is the system's
/// error, if there was one.
///
/// ```
/// use noughts::adapters::BotStrategy;
/// use std::{error::Error, io};
///
/// let error = BotStrategy::start("./missing", |_| ()).unwrap_err();
/// let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
/// assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::NotFound));
/// ```
#[derive(Debug)]
pub struct BotError(pub(super) Cause);

#[derive(Debug)]
pub(super) enum Cause {
    Empty,
    OpenQuote,
    Spawn(String, io::Error),
}

impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Empty => f.write_str("a bot needs a command, as in bot:python3 my_bot.py"),
            Cause::OpenQuote => f.write_str("the bot's command has a quote that is not closed"),
            Cause::Spawn(program, error) => {
                let remedy = match error.kind() {
                    ErrorKind::NotFound => "; check the spelling, and that it is installed",
                    ErrorKind::PermissionDenied => "; make it executable, or name its interpreter",
                    _ => "",
                };
                write!(f, "cannot start the bot {}: {error}{remedy}", printable(program))
            }
        }
    }
}

impl Error for BotError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.0 {
            Cause::Spawn(_, error) => Some(error),
            Cause::Empty | Cause::OpenQuote => None,
        }
    }
}
