//! The app and the pages, in a real browser. These tests need the browser and its driver on the
//! `PATH`, so they run only when asked: `cargo test --test browser -- --ignored`.
//!
//! | Variable | Sets | Default |
//! |---|---|---|
//! | `NOUGHTS_SITE` | the folder of the app to test | `docs/play` |
//! | `NOUGHTS_BROWSER` | the browser of the `whole_games` tests: `chromium`, `firefox` or `webkit` | `chromium` |
//!
//! WebKit needs a display, and `--test-threads 1` so that its windows do not take each other's focus.
#![cfg(all(unix, feature = "cli"))]

mod app;
mod browser;
mod driver;
mod review;
mod service;
mod tournament;

use browser::Browser;
