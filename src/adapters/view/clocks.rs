//! What the full screen and the browser agree on about clocks.

use std::time::Duration;

use crate::domain::TimeControl;

/// The time controls that a menu offers, each as minutes and seconds of increment.
const USUAL: [(u64, u64); 6] = [(1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 30)];

/// The time controls that a menu offers, the shortest first.
pub(crate) fn usual_time_controls() -> impl Iterator<Item = TimeControl> {
    USUAL.into_iter().filter_map(|(minutes, seconds)| {
        TimeControl::new(Duration::from_secs(60 * minutes), Duration::from_secs(seconds)).ok()
    })
}

/// `5 min + 3 s a move`.
pub(crate) fn time_control_in_words(control: TimeControl) -> String {
    let words = |time: Duration| match time.as_millis() {
        millis if millis % 60_000 == 0 => format!("{} min", millis / 60_000),
        _ => format!("{} s", time.as_secs_f64()),
    };
    match control.increment() {
        Duration::ZERO => format!("{} each", words(control.main())),
        increment => format!("{} + {} a move", words(control.main()), words(increment)),
    }
}

/// A clock with less than this stands out: a tenth of the main time, from 10 to 60 seconds.
pub(crate) fn low_time(control: TimeControl) -> Duration {
    (control.main() / 10).clamp(Duration::from_secs(10), Duration::from_secs(60))
}
