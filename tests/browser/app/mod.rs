//! The browser app.

mod analysis;
mod club;
mod figures;
mod hosting;
mod keeping;
mod links;
mod playing;
mod practice;
mod whole_games;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Browser;
use crate::driver::Engine;
use crate::service::{Service, free_port};

const PHONE: (i64, i64) = (360, 640);
const DESKTOP: (i64, i64) = (1280, 800);
const PIECES: &str = ".board .piece";
/// Matches while a person may move.
const MY_TURN: &str = "[name=resign][aria-disabled=false]";

fn committed_site() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/play")
}

fn site() -> PathBuf {
    std::env::var_os("NOUGHTS_SITE").map_or_else(committed_site, PathBuf::from)
}

fn cell(name: &str) -> String {
    format!("[role=gridcell][aria-label^='{name}, ']")
}

struct App {
    browser: Browser,
    /// The app's address, without a fragment.
    url: String,
    server: Option<Service>,
}

impl App {
    /// The app from disk, in Chromium on a phone, at this fragment.
    fn at(fragment: &str) -> Self {
        let app = Self::on_disk(Engine::Chromium);
        app.open(fragment);
        app
    }

    fn on_disk(engine: Engine) -> Self {
        let url = format!("file://{}/index.html", site().display());
        let app = Self { browser: Browser::start(engine), url, server: None };
        app.resize(PHONE.0, PHONE.1);
        app
    }

    /// A copy of the site, in a sub-folder of a local server.
    fn hosted(engine: Engine) -> Self {
        let mut app = Self::on_disk(engine);
        std::fs::create_dir_all(app.hosted_folder()).unwrap();
        for file in std::fs::read_dir(site()).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), app.hosted_folder().join(file.file_name())).unwrap();
        }
        let port = free_port();
        let mut python = Command::new("python3");
        python.args(["-m", "http.server", "--bind", "127.0.0.1", &port.to_string()]);
        app.server = Some(Service::start(python.current_dir(app.folder()), port));
        app.url = format!("http://127.0.0.1:{port}/games/noughts/");
        app
    }

    fn hosted_folder(&self) -> PathBuf {
        self.folder().join("games/noughts")
    }

    /// Loads the page afresh, as a new tab would.
    fn open(&self, fragment: &str) {
        self.visit("about:blank");
        self.visit(&format!("{}#{fragment}", self.url));
        self.wait_for("main:not(.loading)");
    }

    fn wait_until_cached(&self) {
        self.run("return navigator.serviceWorker.ready.then(() => true)", "");
        let is_served =
            || self.run("return navigator.serviceWorker.controller !== null", "") == true;
        assert!(crate::service::eventually(is_served));
    }

    fn fragment(&self) -> String {
        self.run("return location.hash.slice(1)", "").as_str().unwrap().into()
    }

    /// Plays a cell by touch, with the second tap that a small cell takes.
    fn play(&self, name: &str) {
        self.wait_for(MY_TURN);
        let before = self.run("return location.href", "");
        let is_aimed = self.text("[name=confirm]") == format!("Play {name}");
        let (point, width) = self.place(&cell(name));
        self.touch(&[&[point]]);
        if width < 40.0 && !is_aimed && self.driver.engine != Engine::WebKit {
            self.wait_for_text("[name=confirm]", name);
            self.tap("[name=confirm]");
        }
        let has_moved = || self.run("return location.href", "") != before;
        assert!(crate::service::eventually(has_moved), "{name}: {}", self.text("#app"));
    }

    /// Goes to My games, and waits until it lists so many.
    #[track_caller]
    fn expect_kept(&self, games: u64) {
        self.run("location.hash = 'games'", "");
        self.wait_for(".games :is(.empty, .kept li)");
        self.wait_for_count(".kept li", games);
    }
}

impl Deref for App {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}
