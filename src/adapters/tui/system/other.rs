//! A system with no hang-ups and no job control. `unix.rs` says what each item is for.

use std::io;
use std::sync::mpsc::SyncSender;

use super::event::Event;

pub(super) struct Watch;

impl Watch {
    pub(super) fn start(_: &SyncSender<Event>) -> io::Result<Self> {
        Ok(Self)
    }
}

pub(super) fn has_job_control() -> bool {
    false
}

pub(super) fn is_in_background() -> bool {
    false
}

pub(super) fn suspend_job() {}

pub(super) fn suspend_process() {}
