//! Renders the results of the use cases `analyse`, `solve` and `review` as text, JSON and HTML.
//! It also holds the `review` command that a player types at a prompt.

mod command;
pub(crate) mod commentary;
mod json;
#[cfg(feature = "cli")]
mod page;
mod text;

pub(crate) use self::command::review_command;
pub use self::json::{analysis_json, review_json, solution_json};
#[cfg(feature = "cli")]
pub use self::page::review_page;
pub use self::text::{analysis_text, review_text, solution_text};
// The binary reaches these through `noughts::internal`, which re-exports this module.
#[cfg(feature = "cli")]
pub use crate::adapters::page::ReportFile;
pub use crate::app::analyse::{analyse, solve};
