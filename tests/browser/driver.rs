//! As much of WebDriver as the tests need, spoken to a `chromedriver` of their own.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use minreq::{Method, Request};
use serde_json::{Value, json};

/// Chromium with no window, and none of its own traffic.
const FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// A browser with a new, empty profile. Dropping it closes the browser and ends the driver.
pub struct Driver {
    process: Child,
    url: String,
}

impl Driver {
    pub fn start() -> Self {
        let process = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let process = process.expect("chromedriver must be on the PATH");
        let mut driver = Self { process, url: String::new() };
        let mut output = BufReader::new(driver.process.stdout.take().unwrap());
        let port = port(&mut output).expect("chromedriver names its port");
        std::thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        driver.url = format!("http://127.0.0.1:{port}/session");

        // Chromium does not start as root with its sandbox.
        let as_root = rustix::process::geteuid().is_root().then_some("--no-sandbox");
        let flags: Vec<_> = FLAGS.into_iter().chain(as_root).collect();
        let wanted =
            json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let session = driver.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        driver.url += &format!("/{}", session["sessionId"].as_str().unwrap());
        driver
    }

    /// Sends a command to the session, and returns its value.
    pub fn post(&self, path: &str, body: Value) -> Value {
        let request = Request::new(Method::Post, format!("{}{path}", self.url));
        let response = request.with_body(body.to_string()).send().unwrap();
        let mut answer: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert_eq!(response.status_code, 200, "{path} {body}: {}", answer["value"]["message"]);
        answer["value"].take()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = Request::new(Method::Delete, &self.url).send();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The port in the driver's greeting.
fn port(greeting: impl BufRead) -> Option<u16> {
    greeting.lines().map_while(Result::ok).find_map(|line| {
        line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
    })
}
