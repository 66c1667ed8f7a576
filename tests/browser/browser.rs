//! A page as its reader uses it. Every step fails if the console has an error.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::Driver;

pub struct Browser {
    driver: Driver,
    _folder: TempDir,
}

impl Browser {
    pub const LEFT: &str = "\u{e012}";
    pub const RIGHT: &str = "\u{e014}";
    pub const HOME: &str = "\u{e011}";
    pub const END: &str = "\u{e010}";
    pub const ESCAPE: &str = "\u{e00c}";
    pub const TAB: &str = "\u{e004}";
    pub const ENTER: &str = "\u{e007}";

    /// Runs `noughts` in an empty folder, and opens from disk the `page.html` that it writes.
    pub fn showing(arguments: &str) -> Self {
        Self::showing_with(&[], arguments)
    }

    /// As [`showing`](Self::showing), with these files, by name and text, in the folder.
    pub fn showing_with(files: &[(&str, &str)], arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let mut noughts = Command::new(env!("CARGO_BIN_EXE_noughts"));
        noughts.args(shlex::split(arguments).unwrap()).current_dir(&folder);
        let run = noughts.output().unwrap();
        assert!(run.status.success(), "{arguments}: {}", String::from_utf8_lossy(&run.stderr));

        let url = format!("file://{}", folder.path().join("page.html").display());
        let browser = Self { driver: Driver::start(), _folder: folder };
        browser.send("/url", json!({"url": url}));
        browser
    }

    /// Clicks the first element that the CSS selector finds.
    pub fn click(&self, selector: &str) {
        let found = self.send("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send(&format!("/element/{id}/click"), json!({}));
    }

    /// Presses each of these keys in turn.
    pub fn press(&self, keys: &str) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let strokes: Vec<_> = keys.chars().flat_map(stroke).collect();
        self.send("/actions", json!({"actions": [{"type": "key", "id": "k", "actions": strokes}]}));
    }

    /// The visible text of the first element that the selector finds, on one line.
    pub fn text(&self, selector: &str) -> String {
        let text = self.eval("document.querySelector(arguments[0]).innerText", selector);
        text.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// How many elements the selector finds.
    pub fn count(&self, selector: &str) -> u64 {
        self.eval("document.querySelectorAll(arguments[0]).length", selector).as_u64().unwrap()
    }

    /// Gives the page a screen of this size, which may be narrower than any window.
    pub fn resize(&self, width: u32, height: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        let command = json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": screen});
        self.send("/goog/cdp/execute", command);
    }

    /// Whether the page is wider than the screen.
    pub fn overflows(&self) -> bool {
        let wider = "document.documentElement.scrollWidth > document.documentElement.clientWidth";
        self.eval(wider, "") == true
    }

    fn eval(&self, expression: &str, argument: &str) -> Value {
        let script = json!({"script": format!("return {expression}"), "args": [argument]});
        self.send("/execute/sync", script)
    }

    fn send(&self, path: &str, body: Value) -> Value {
        let value = self.driver.post(path, body);
        let log = self.driver.post("/se/log", json!({"type": "browser"}));
        let errors = log.as_array().unwrap().iter().filter(|entry| entry["level"] == "SEVERE");
        assert_eq!(errors.collect::<Vec<_>>(), [] as [&Value; 0], "the console has errors");
        value
    }
}
