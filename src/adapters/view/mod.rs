//! Words and pictures, shared by the console, JSON, the full screen and the pages.

pub(crate) mod diagram;
pub(crate) mod grid;
pub(crate) mod paint;
pub(crate) mod picture;
pub(crate) mod tactics;
pub(crate) mod wording;
