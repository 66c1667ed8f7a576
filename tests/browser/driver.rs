//! As much of WebDriver as the tests need, spoken to a driver process of their own.

use std::fs;
use std::path::Path;
use std::process::Command;

use minreq::{Method, Request};
use serde_json::{Value, json};

use crate::service::{Service, free_port};

/// Chromium with no window, and none of its own traffic.
const CHROMIUM_FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Chromium,
    Firefox,
    WebKit,
}

impl Engine {
    /// The one that `NOUGHTS_BROWSER` names.
    pub fn chosen() -> Self {
        match std::env::var("NOUGHTS_BROWSER").as_deref() {
            Ok("chromium") | Err(_) => Self::Chromium,
            Ok("firefox") => Self::Firefox,
            Ok("webkit") => Self::WebKit,
            Ok(other) => panic!("NOUGHTS_BROWSER is chromium, firefox or webkit, not {other}"),
        }
    }

    fn driver_and_capabilities(self, folder: &Path) -> (&'static str, Value) {
        // Chromium does not start as root with its sandbox.
        let as_root = rustix::process::geteuid().is_root().then_some("--no-sandbox");
        let flags: Vec<_> = CHROMIUM_FLAGS.into_iter().chain(as_root).collect();
        match self {
            Self::Chromium => (
                "chromedriver",
                json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}}),
            ),
            Self::Firefox => {
                // Its toolbars keep a window wider than a phone, unless the profile restyles them.
                let profile = folder.join("profile");
                fs::create_dir_all(profile.join("chrome")).unwrap();
                let style = "* { min-width: 0 !important } #navigator-toolbox { display: none }";
                fs::write(profile.join("chrome/userChrome.css"), style).unwrap();
                let options = json!({
                    "args": ["-headless", "-profile", profile],
                    "prefs": {"toolkit.legacyUserProfileCustomizations.stylesheets": true},
                });
                ("geckodriver", json!({"moz:firefoxOptions": options}))
            }
            Self::WebKit => ("WebKitWebDriver", json!({})),
        }
    }
}

/// A browser with a new, empty profile. Dropping it closes the browser and ends the driver.
pub struct Driver {
    pub engine: Engine,
    url: String,
    _service: Service,
}

impl Driver {
    /// `folder` is for the browser's own files.
    pub fn start(engine: Engine, folder: &Path) -> Self {
        let (port, (program, wanted)) = (free_port(), engine.driver_and_capabilities(folder));
        let _service = Service::start(Command::new(program).arg(format!("--port={port}")), port);
        let mut driver = Self { engine, url: format!("http://127.0.0.1:{port}/session"), _service };
        let session = driver.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        driver.url += &format!("/{}", session["sessionId"].as_str().unwrap());
        driver
    }

    /// Sends a command to the session, and returns its value.
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.send(Method::Post, path, body.to_string())
    }

    pub fn get(&self, path: &str) -> Value {
        self.send(Method::Get, path, String::new())
    }

    fn send(&self, method: Method, path: &str, body: String) -> Value {
        let request = Request::new(method, format!("{}{path}", self.url));
        let request = request.with_header("Content-Type", "application/json");
        let response = request.with_body(&*body).send().unwrap();
        let mut answer: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert_eq!(response.status_code, 200, "{path} {body:.300}: {}", answer["value"]["message"]);
        answer["value"].take()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = Request::new(Method::Delete, &self.url).send();
    }
}
