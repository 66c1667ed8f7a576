//! Runs a child in its own process group, or on Windows in its own job object.
//!
//! This has two benefits. Ctrl-C reaches only our process, so it does not make a bot forfeit. And
//! killing the group also kills every process that the bot has started.

use std::collections::BTreeMap;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The live groups, by id. The list is global so that the code that handles signals can reach it.
static GROUPS: Mutex<BTreeMap<u64, system::GroupLeader>> = Mutex::new(BTreeMap::new());
static NEXT_ID: AtomicU64 = AtomicU64::new(0);

fn groups() -> MutexGuard<'static, BTreeMap<u64, system::GroupLeader>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every bot and engine. Call it when this process is about to die of a signal, which runs no
/// destructors. The list stays locked, so a thread that uses a bot afterwards blocks for ever.
pub fn kill_all_bots() {
    let mut groups = groups();
    groups.values_mut().for_each(system::GroupLeader::kill_group);
    std::mem::forget(groups);
}

/// A handle on one group. Dropping it kills the group.
pub(super) struct ProcessGroup {
    id: u64,
    process_id: u32,
    status: Option<ExitStatus>,
}

impl ProcessGroup {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let mut groups = groups();
        // The lock is held during the spawn, so that `kill_all_bots` cannot miss a new child.
        let leader = system::GroupLeader::spawn(command)?;
        let process_id = leader.process_id();
        groups.insert(id, leader);
        Ok(Self { id, process_id, status: None })
    }

    /// The system's number for the child.
    pub(super) fn process_id(&self) -> u32 {
        self.process_id
    }

    /// The child's exit status, if it has exited by itself.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.status = self.status.or_else(|| groups().get_mut(&self.id)?.status());
        self.status
    }

    /// Kills the group, and reaps the child. Later calls do nothing, because the system may have
    /// given the group's id to another process.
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

/// The calls that differ between systems. Both versions ignore errors from killing and waiting,
/// which fail only if the process is already gone.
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

        pub(super) fn process_id(&self) -> u32 {
            self.0.id()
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

    /// Waiting on the job object would last until all its processes end, so `status` and `reap` ask
    /// the child inside it.
    pub(super) struct GroupLeader(Box<dyn ChildWrapper>);

    impl GroupLeader {
        pub(super) fn spawn(command: Command) -> io::Result<Self> {
            let mut command = CommandWrap::from(command);
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).spawn().map(Self)
        }

        pub(super) fn process_id(&self) -> u32 {
            self.0.id()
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
