//! The results of `analyse`, `solve` and `review` as text, JSON and HTML.

mod command;
mod commentary;
mod json;
#[cfg(feature = "cli")]
mod page;
mod text;

#[cfg(feature = "cli")]
pub use crate::adapters::page::ReportFile;
pub use crate::app::analyse::{analyse, solve};
pub use crate::app::review::review;
pub(crate) use command::review_command;
