//! A child in a process group of its own. Ctrl-C then reaches only us, and does not kill a bot
//! into a forfeit; and killing the group takes whatever the bot has started too.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The ids of the live groups. Global, as signals are.
static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn groups() -> MutexGuard<'static, Vec<u32>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every bot, for a process that is about to die of a signal and so will run no destructor.
/// Any thread that starts or drops a bot afterwards waits for ever.
pub fn kill_all_bots() {
    let groups = groups();
    groups.iter().copied().for_each(kill_group);
    std::mem::forget(groups);
}

pub(super) struct Group(pub(super) Child);

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut groups = groups();
        let child = command.spawn()?;
        groups.push(child.id());
        Ok(Self(child))
    }

    /// How the child itself ended, if it has.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    pub(super) fn kill(&mut self) {
        let id = self.0.id();
        // Only once, since the id may be another's afterwards.
        groups().extract_if(.., |live| *live == id).for_each(kill_group);
        // Either fails only if the child is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(id as i32) {
        // It fails only if the group is empty already.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}
