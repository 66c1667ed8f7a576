//! The terminal user interface (TUI), which the manual calls the full screen.
//!
//! It runs on a thread of its own. The session talks to that thread through the two `ports`, which
//! send it an `event` for each message and each prompt. The `event_loop` applies those events to
//! the `screen`, passes keys to `controls`, and has `draw` render each frame on the `terminal`.
//! What the user enters waits in the `input_queue` until the session asks for it.

mod controls;
mod draw;
mod event;
mod event_loop;
mod input_queue;
mod overlay;
mod playback;
mod ports;
mod screen;
mod setup_menu;
mod system;
mod terminal;
#[cfg(test)]
mod tests;
mod viewport;

pub use ports::{TuiInput, TuiOutput, open_tui};

/// What the `noughts` program adds to [`open_tui`]: a menu, paced games between AIs, and replays.
pub mod full_screen {
    pub use super::ports::{Opening, open, replay};
    pub use super::setup_menu::prepare;
}
