//! The pages, in headless Chromium. These tests need `chromedriver` and its browser on the `PATH`,
//! so they run only when asked: `cargo test --test browser -- --ignored`.
#![cfg(all(unix, feature = "cli"))]

mod browser;
mod driver;
mod review;
mod tournament;

use browser::Browser;
