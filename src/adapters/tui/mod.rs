//! The full-screen adapter. The `ports` send each `event` to the `pump`, which keeps the `screen` up
//! to date, has the `controls` change it, and has `draw` put it on the `terminal`.

mod controls;
mod draw;
mod event;
mod ports;
mod pump;
mod screen;
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(not(unix), path = "system/other.rs")]
mod system;
mod terminal;
mod viewport;

pub use ports::{TuiInput, TuiOutput, open_tui};
