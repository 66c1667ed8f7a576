//! Games in files: the formats, safe reads and writes, the `save` command and the autosave.

mod autosave;
mod command;
mod contents;
pub mod convert;
mod document;
mod draft;
mod error;
mod exchange;
mod export;
mod file;
mod format;
mod game;
mod json;
pub(crate) mod move_list;
pub mod open;
mod store;
mod typed_path;

pub use autosave::Autosave;
pub use command::save_command;
pub(crate) use command::save_command_after;
pub(crate) use contents::{Entry, read_entry};
pub use error::SavedGameError;
pub(crate) use exchange::Five;
pub use export::Receipt;
pub(crate) use export::export;
pub use game::SavedGame;
