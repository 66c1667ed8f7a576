//! A progress bar on standard error. It is shown only if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use noughts::internal::with_ticks;

/// How often the bar is redrawn. Work that ends before the first tick never shows a bar.
const TICK: Duration = Duration::from_millis(250);

/// A bar that is full after `steps` steps, drawn with an `indicatif` template.
pub fn bar(steps: u64, template: &str) -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::new(steps).with_style(ProgressStyle::with_template(template)?))
}

/// Runs `work`. Meanwhile another thread sets the bar to `position()` at every tick.
pub fn track<T>(
    bar: &ProgressBar,
    position: impl Fn() -> u64 + Send,
    work: impl FnOnce() -> T,
) -> T {
    if bar.is_hidden() {
        return work();
    }
    let result = with_ticks(TICK, move || bar.set_position(position()), work);
    bar.finish_and_clear();
    result
}
