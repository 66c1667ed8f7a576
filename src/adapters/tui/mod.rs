//! The full-screen adapter. The `ports` send each `event` to the `pump`, which keeps the `screen` up
//! to date, lets the `controls` change it, and has `draw` put it on the `terminal`.

mod controls;
mod draw;
mod event;
mod event_loop;
pub mod full_screen;
mod input_queue;
mod menu;
mod page;
mod playback;
mod ports;
mod request;
mod screen;
mod system;
mod terminal;
#[cfg(test)]
mod tests;
mod viewport;

pub use ports::{TuiInput, TuiOutput, open_tui};

pub(crate) use menu::{MENU, MenuOption, MenuRow};
pub(crate) use ports::{open_as, show_replay};
pub(crate) use screen::Mode;
