//! The tournament's adapters: what `noughts match` reads, starts and writes.
//!
//! `roster` and `openings` read its input files, `launcher` starts its entrants, and `archive`
//! saves its games. `journal` records them with their `settings`, for resuming. `text`, `json`, `csv` and `html` are its reports, and `destination` tries out
//! their paths.

mod archive;
#[cfg(feature = "cli")]
mod csv;
mod destination;
#[cfg(feature = "cli")]
mod html;
mod journal;
mod json;
mod launcher;
mod openings;
mod roster;
mod settings;
mod text;

use std::io;
use std::path::Path;

pub use self::archive::Archive;
pub use self::destination::Destination;
pub use self::journal::{Journal, ResumeError};
pub use self::json::json_report;
pub use self::launcher::EntrantLauncher;
pub use self::openings::{OpeningsFormat, read_openings};
pub use self::roster::{EntrantSpec, read_roster};
pub use self::settings::Difference;
pub use self::text::{repeats_warning, sprt_progress, text_report};
#[cfg(feature = "cli")]
pub use self::{
    csv::{csv_report_file, write_csv_report},
    html::html_report,
};
use crate::adapters::io::files::{printable_path, read_text};
#[cfg(feature = "cli")]
pub use crate::adapters::page::ReportFile;
use crate::adapters::text::numbered_lines;
use crate::app::tournament::BoxError;
pub use crate::app::tournament::{Plan, Runner, Runtime, SprtBounds};

/// The most invalid lines that one error message lists.
const MAX_ERRORS: usize = 10;

/// Reads a file with one item on each line, skipping blank lines and lines that start with `#`.
///
/// `parse_line` returns `None` for a line that holds no item. `plural_noun` names the items in the
/// error for a file that has none, or more than `max_items`.
fn read_list<T>(
    path: &Path,
    plural_noun: &str,
    max_items: usize,
    mut parse_line: impl FnMut(&str) -> Result<Option<T>, String>,
) -> Result<Vec<T>, BoxError> {
    let file = printable_path(path);
    let text = read_text(path).map_err(|error| format!("{file}: {error}"))?;
    let (mut items, mut errors) = (Vec::new(), Vec::new());
    for (number, line) in numbered_lines(&text).filter(|(_, line)| !line.starts_with('#')) {
        match parse_line(line) {
            Ok(item) => items.extend(item),
            Err(error) => errors.push(format!("{file}, line {number}: {error}")),
        }
        if items.len() > max_items {
            return Err(format!(
                "{file}: it holds over {max_items} {plural_noun}, which is the limit"
            )
            .into());
        }
        if errors.len() == MAX_ERRORS {
            break;
        }
    }
    if !errors.is_empty() {
        return Err(errors.join("\n").into());
    }
    if items.is_empty() {
        return Err(format!("{file}: it holds no {plural_noun}").into());
    }
    Ok(items)
}

fn file_error(path: &Path, error: &io::Error) -> BoxError {
    format!("{}: {error}", printable_path(path)).into()
}
