//! A tournament's results as tables, as JSON, as a sheet and as a page.

mod json;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod sheet;
mod text;
mod words;

pub use json::json;
pub use text::text;
pub use words::repeats_warning;
#[cfg(feature = "cli")]
pub use {crate::adapters::page::ReportFile, page::html, sheet::claim_sheet, sheet::csv};
