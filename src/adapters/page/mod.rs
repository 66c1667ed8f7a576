//! Pages: single HTML files that work from disk, and the board on which they replay games.
//!
//! All of a user's text reaches a page through the template engine, which escapes it. The scripts
//! only copy and move those nodes, and never parse text as markup.

mod file;
mod frame;
mod replay;
mod replayer;

pub use file::{ReportFile, ReportFileError};
pub(crate) use frame::page;
pub(crate) use replay::{Note, Replay, line_button};
pub(crate) use replayer::{piece, replay_button, replayer, replayer_dialog};
