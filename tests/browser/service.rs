//! A process that listens on a port of this machine: a browser's driver, or a web server.

use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

/// Dropping it ends the process.
pub struct Service(Child);

impl Service {
    /// Waits for an answer over HTTP. A connection alone proves nothing: a process that another test
    /// is starting can hold the listener of [`free_port`] open for a moment.
    pub fn start(command: &mut Command, port: u16) -> Self {
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let service = Self(process.unwrap_or_else(|error| panic!("{command:?}: {error}")));
        let status = minreq::get(format!("http://127.0.0.1:{port}/status")).with_timeout(5);
        assert!(eventually(|| status.clone().send().is_ok()), "{command:?}");
        service
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A port that no other test gets. It lies below those that the system hands out, so no browser or
/// connection takes it before the service has started.
pub fn free_port() -> u16 {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let first = std::process::id() % 100 * 100;
    let next = |_| (20_000 + (first + TRIED.fetch_add(1, Ordering::Relaxed)) % 10_000) as u16;
    (0..10_000).map(next).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// Whether the condition comes true. The deadline is only there to end a test that has failed.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}
