//! A page as its reader uses it. In Chromium, every step fails if the console has an error.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::{Driver, Engine};
use crate::service::eventually;

pub struct Browser {
    pub driver: Driver,
    folder: TempDir,
}

impl Browser {
    pub const LEFT: &str = "\u{e012}";
    pub const UP: &str = "\u{e013}";
    pub const RIGHT: &str = "\u{e014}";
    pub const DOWN: &str = "\u{e015}";
    pub const HOME: &str = "\u{e011}";
    pub const END: &str = "\u{e010}";
    pub const ESCAPE: &str = "\u{e00c}";
    pub const TAB: &str = "\u{e004}";
    pub const ENTER: &str = "\u{e007}";

    pub fn start(engine: Engine) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { driver: Driver::start(engine, folder.path()), folder }
    }

    /// Runs `noughts` in an empty folder, and opens from disk the `page.html` that it writes.
    pub fn showing(arguments: &str) -> Self {
        Self::showing_with(&[], arguments)
    }

    /// As [`showing`](Self::showing), with these files, by name and text, in the folder.
    pub fn showing_with(files: &[(&str, &str)], arguments: &str) -> Self {
        let browser = Self::start(Engine::Chromium);
        for (name, text) in files {
            browser.write(name, text);
        }
        browser.noughts(arguments);
        browser.visit(&format!("file://{}/page.html", browser.folder().display()));
        browser
    }

    /// A folder that goes when the browser does.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    /// Runs `noughts` in that folder, which is its data folder too, and returns what it prints.
    pub fn noughts(&self, arguments: &str) -> String {
        let mut noughts = Command::new(env!("CARGO_BIN_EXE_noughts"));
        noughts.args(shlex::split(arguments).unwrap()).current_dir(self.folder());
        noughts.env("NOUGHTS_HOME", self.folder());
        if arguments.starts_with("web") {
            // It then finds no program with which to open a browser of its own.
            noughts.env("PATH", self.folder());
        }
        let run = noughts.output().unwrap();
        assert!(run.status.success(), "{arguments}: {}", String::from_utf8_lossy(&run.stderr));
        String::from_utf8(run.stdout).unwrap()
    }

    pub fn visit(&self, url: &str) {
        self.send("/url", json!({"url": url}));
    }

    /// `back`, `forward` or `refresh`.
    pub fn go(&self, button: &str) {
        self.send(&format!("/{button}"), json!({}));
    }

    /// Clicks the first element that the CSS selector finds.
    pub fn click(&self, selector: &str) {
        let element = self.element(selector);
        // The driver would leave it at the edge of the screen, under whatever floats there.
        self.run(
            "document.querySelector(arguments[0]).scrollIntoView({block: 'nearest'})",
            selector,
        );
        self.send(&format!("{element}/click"), json!({}));
    }

    /// Types into a field or, for a file's field, chooses that file.
    pub fn type_into(&self, selector: &str, text: &str) {
        self.send(&format!("{}/value", self.element(selector)), json!({"text": text}));
    }

    pub fn retype(&self, selector: &str, text: &str) {
        self.type_into(selector, &format!("\u{e009}a\u{e000}{text}"));
    }

    fn element(&self, selector: &str) -> String {
        self.wait_for(selector);
        let found = self.send("/element", json!({"using": "css selector", "value": selector}));
        format!(
            "/element/{}",
            found.as_object().unwrap().values().next().unwrap().as_str().unwrap()
        )
    }

    /// The middle of the first element that the selector finds, and its width.
    pub fn place(&self, selector: &str) -> ([i64; 2], f64) {
        self.wait_for(selector);
        let script = "const found = document.querySelector(arguments[0]);
            found.scrollIntoView({block: 'nearest'});
            const {x, y, width, height} = found.getBoundingClientRect();
            return [[x + width / 2, y + height / 2].map(Math.round), width]";
        serde_json::from_value(self.run(script, selector)).unwrap()
    }

    pub fn tap(&self, selector: &str) {
        let is_on_top = "const [selector, point] = arguments[0];
            return document.elementFromPoint(...point)?.closest(selector) != null";
        let mut point = [0, 0];
        let is_in_reach = eventually(|| {
            point = self.place(selector).0;
            self.run(is_on_top, json!([selector, point])) == true
        });
        assert!(is_in_reach, "{selector} is covered");
        self.touch(&[&[point]]);
    }

    /// Puts each finger down at its first point, moves it through the others, and lifts it.
    pub fn touch(&self, fingers: &[&[[i64; 2]]]) {
        // WebKitGTK's driver has no fingers.
        let kind = if self.driver.engine == Engine::WebKit { "mouse" } else { "touch" };
        let finger = |(number, points): (usize, &&[[i64; 2]])| {
            let to =
                |[x, y]: &[i64; 2]| json!({"type": "pointerMove", "x": x, "y": y, "duration": 0});
            let mut steps: Vec<_> = points.iter().map(to).collect();
            steps.insert(1, json!({"type": "pointerDown", "button": 0}));
            steps.push(json!({"type": "pointerUp", "button": 0}));
            let id = format!("finger {number}");
            json!({"type": "pointer", "id": id, "parameters": {"pointerType": kind}, "actions": steps})
        };
        let fingers: Vec<_> = fingers.iter().enumerate().map(finger).collect();
        self.send("/actions", json!({"actions": fingers}));
    }

    /// Presses each of these keys in turn.
    pub fn press(&self, keys: &str) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let strokes: Vec<_> = keys.chars().flat_map(stroke).collect();
        self.send("/actions", json!({"actions": [{"type": "key", "id": "k", "actions": strokes}]}));
    }

    /// The visible text of the first element that the selector finds, on one line.
    pub fn text(&self, selector: &str) -> String {
        let text =
            self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector);
        text.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// How many elements the selector finds.
    pub fn count(&self, selector: &str) -> u64 {
        let count = self.run("return document.querySelectorAll(arguments[0]).length", selector);
        count.as_u64().unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, selector: &str) {
        assert!(eventually(|| self.count(selector) > 0), "no {selector} in: {}", self.text("#app"));
    }

    #[track_caller]
    pub fn wait_for_count(&self, selector: &str, count: u64) {
        let is_met = eventually(|| self.count(selector) == count);
        assert!(
            is_met,
            "{} of {selector}, not {count}: {}",
            self.count(selector),
            self.text("#app")
        );
    }

    /// Waits until the element's text contains `wanted`.
    #[track_caller]
    pub fn wait_for_text(&self, selector: &str, wanted: &str) {
        let is_met = eventually(|| self.text(selector).contains(wanted));
        assert!(is_met, "{selector} lacks {wanted:?}: {}", self.text("#app"));
    }

    /// Gives the page a screen of this size, which may be narrower than any window.
    pub fn resize(&self, width: i64, height: i64) {
        if self.driver.engine == Engine::Chromium {
            let screen =
                json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
            self.devtools("Emulation.setDeviceMetricsOverride", screen);
            self.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": width < 500}));
            return;
        }
        // WebKitGTK's window gets no narrower than this.
        let width = if self.driver.engine == Engine::WebKit { width.max(450) } else { width };
        let frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]", "");
        let [wider, taller]: [i64; 2] = serde_json::from_value(frame).unwrap();
        self.send("/window/rect", json!({"width": width + wider, "height": height + taller}));
        let size = || self.run("return [innerWidth, innerHeight]", "");
        assert!(eventually(|| size() == json!([width, height])), "the page is {}", size());
    }

    /// Whether the whole of the first element that the selector finds is on the screen.
    pub fn shows(&self, selector: &str) -> bool {
        let script = "const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.height > 0 && box.top > -1 && box.bottom < innerHeight + 1
                && box.left > -1 && box.right < innerWidth + 1";
        self.run(script, selector) == true
    }

    /// Whether the page is wider than the screen.
    pub fn overflows(&self) -> bool {
        self.run("const it = document.documentElement; return it.scrollWidth > it.clientWidth", "")
            == true
    }

    /// Runs the body of a function, which may return a promise.
    pub fn run(&self, script: &str, argument: impl Into<Value>) -> Value {
        self.send("/execute/sync", json!({"script": script, "args": [argument.into()]}))
    }

    /// A command of Chromium's DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.send("/goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    /// Has Chromium run this script before each page's own.
    pub fn preload(&self, script: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    pub fn send(&self, path: &str, body: Value) -> Value {
        let value = self.driver.post(path, body);
        if self.driver.engine == Engine::Chromium {
            let log = self.driver.post("/se/log", json!({"type": "browser"}));
            // Offline, the browser itself logs that it could not look for a new release.
            let is_error = |entry: &&Value| {
                entry["level"] == "SEVERE"
                    && !entry["message"].to_string().contains("fetching the script")
            };
            let errors: Vec<_> = log.as_array().unwrap().iter().filter(is_error).collect();
            assert_eq!(errors, [] as [&Value; 0], "the console has errors");
        }
        value
    }
}
