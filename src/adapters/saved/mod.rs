//! Saved games: the file format, safe reads and writes, the `save` command and the autosave.

mod autosave;
mod command;
mod draft;
mod error;
mod file;
mod game;
mod json;
pub(crate) mod move_list;
mod store;
mod typed_path;

pub use autosave::Autosave;
pub use command::save_command;
pub use error::SavedGameError;
pub use game::SavedGame;
