//! A process that listens on a port of this machine: a browser's driver, or a web server.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Dropping it ends the process.
pub struct Service(Child);

impl Service {
    pub fn start(command: &mut Command, port: u16) -> Self {
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let service = Self(process.unwrap_or_else(|error| panic!("{command:?}: {error}")));
        assert!(eventually(|| TcpStream::connect(("127.0.0.1", port)).is_ok()), "{command:?}");
        service
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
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
