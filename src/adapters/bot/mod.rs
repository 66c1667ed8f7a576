//! A strategy in any language, run as a child process. `docs/bots.md` is the protocol.

mod attendance;
mod command;
mod error;
mod group;
mod process;
mod program;
mod ration;
mod request;
mod stderr;
mod strategy;

pub(crate) use attendance::Attendance;
pub(crate) use command::BotCommand;
pub use error::BotError;
pub use group::kill_all_bots;
pub(crate) use process::Dialect;
pub(crate) use program::{Host, Program, Turn};
pub use ration::Ration;
pub(crate) use stderr::Listener;
pub use strategy::BotStrategy;
