//! A progress bar on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use noughts::internal::with_ticks;

/// Work that is done by the first tick never shows a bar.
const TICK: Duration = Duration::from_millis(250);

/// A bar for so many steps, in the `indicatif` template given.
pub fn bar(steps: u64, template: &str) -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::new(steps).with_style(ProgressStyle::with_template(template)?))
}

/// Runs `work`, and meanwhile keeps the bar at `position`.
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
