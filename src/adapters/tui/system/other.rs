//! A system with no hang-ups and no job control. `unix.rs` says what each item is for.

use std::io;
use std::sync::mpsc::SyncSender;

use crate::adapters::tui::event::Event;

pub(in crate::adapters::tui) struct SignalWatcher;

impl SignalWatcher {
    pub(in crate::adapters::tui) fn start(_: &SyncSender<Event>) -> io::Result<Self> {
        Ok(Self)
    }
}

pub(in crate::adapters::tui) fn has_job_control() -> bool {
    false
}

pub(in crate::adapters::tui) fn is_in_background() -> bool {
    false
}

pub(in crate::adapters::tui) fn suspend_job() {}

pub(in crate::adapters::tui) fn suspend_process() {}
