//! A child in a process group of its own, and on Windows in a job. Ctrl-C then reaches only us, and
//! does not kill a bot into a forfeit; and killing the group takes whatever the bot has started too.

use std::collections::BTreeMap;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The live groups, by serial number. Global, as signals are.
static GROUPS: Mutex<BTreeMap<u64, system::GroupLeader>> = Mutex::new(BTreeMap::new());
static NEXT_ID: AtomicU64 = AtomicU64::new(0);

fn groups() -> MutexGuard<'static, BTreeMap<u64, system::GroupLeader>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every bot, for a process that is about to die of a signal and so will run no destructor.
/// Any thread that uses a bot afterwards waits for ever.
pub fn kill_all_bots() {
    let mut groups = groups();
    groups.values_mut().for_each(system::GroupLeader::kill_group);
    std::mem::forget(groups);
}

pub(super) struct ProcessGroup {
    id: u64,
    status: Option<ExitStatus>,
}

impl ProcessGroup {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        // Locked first, so that no child exists unlisted.
        let mut groups = groups();
        groups.insert(id, system::GroupLeader::spawn(command)?);
        Ok(Self { id, status: None })
    }

    /// How the child ended, if it did so by itself.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.status = self.status.or_else(|| groups().get_mut(&self.id)?.status());
        self.status
    }

    /// Acts only once, since the group's id may be another's afterwards.
    pub(super) fn kill(&mut self) {
        let mut groups = groups();
        if let Some(mut leader) = groups.remove(&self.id) {
            leader.kill_group();
            drop(groups);
            leader.reap();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

/// In both systems, a kill or a wait fails only if there is nothing left to kill or to wait for.
#[cfg(not(windows))]
mod system {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    pub(super) struct GroupLeader(Child);

    impl GroupLeader {
        pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            command.spawn().map(Self)
        }

        pub(super) fn status(&mut self) -> Option<ExitStatus> {
            self.0.try_wait().ok().flatten()
        }

        pub(super) fn kill_group(&mut self) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            }
            // The child may have left its group.
            let _ = self.0.kill();
        }

        pub(super) fn reap(mut self) {
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::process::{Command, ExitStatus};

    use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// The job's own waits last until it is empty, so the child inside is asked instead.
    pub(super) struct GroupLeader(Box<dyn ChildWrapper>);

    impl GroupLeader {
        pub(super) fn spawn(command: Command) -> io::Result<Self> {
            let mut command = CommandWrap::from(command);
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).spawn().map(Self)
        }

        pub(super) fn status(&mut self) -> Option<ExitStatus> {
            self.0.inner_mut().try_wait().ok().flatten()
        }

        pub(super) fn kill_group(&mut self) {
            let _ = self.0.start_kill();
        }

        pub(super) fn reap(mut self) {
            let _ = self.0.inner_mut().wait();
        }
    }
}
