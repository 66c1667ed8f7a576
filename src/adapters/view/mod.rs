//! The English wording and the text drawings of the board. The console, the JSON writer, the
//! terminal UI and the HTML pages share them.

#[cfg(any(feature = "tui", feature = "web"))]
pub(crate) mod clocks;
pub(crate) mod diagram;
pub(crate) mod grid;
#[cfg(feature = "web")]
pub(crate) mod look;
pub(crate) mod paint;
pub(crate) mod picture;
pub(crate) mod tactics;
pub(crate) mod wording;
