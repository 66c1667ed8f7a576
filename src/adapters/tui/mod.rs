//! The terminal user interface (TUI), which the manual calls the full screen.
//!
//! It runs on a thread of its own. The session talks to that thread through the two `ports`, which
//! send it an `event` for each message and each prompt. The `event_loop` applies those events to
//! the `screen`, passes keys to `controls`, and has `draw` render each frame on the `terminal`.
//! What the user enters waits in the `input_queue` until the session asks for it.

mod clocks;
mod commands;
mod controls;
mod draw;
mod event;
mod event_loop;
mod game_list;
mod input_queue;
mod menu;
mod overlay;
mod playback;
mod ports;
mod puzzle;
mod screen;
mod setup_menu;
mod system;
mod terminal;
#[cfg(test)]
mod tests;
mod turn;
mod viewport;

pub use ports::{TuiInput, TuiOutput, open_tui};

/// What the `noughts` program adds to [`open_tui`]: a menu, kept games, paced AIs, replays and
/// puzzles.
pub mod full_screen {
    pub use super::commands::prepare;
    pub use super::ports::{Opening, open, replay, take_opened_game};
    pub use super::puzzle::open_for_puzzles;
    pub use crate::adapters::data_folder::games::{KeptGame, kept_games};
    pub use crate::adapters::data_folder::recorder::Recorder;
    pub use crate::adapters::data_folder::setup::RememberedSetup;
}
