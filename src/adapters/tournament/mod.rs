//! Tournaments of programs and AIs: their files, their processes and their reports.

mod archive;
#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
mod html;
mod json;
mod openings;
mod roster;
mod text;

use std::path::Path;

pub use self::archive::Archive;
pub use self::json::json;
pub use self::openings::{OpeningsFormat, read_openings};
pub use self::roster::read_roster;
pub use self::text::{repeats_warning, text};
#[cfg(feature = "cli")]
pub use self::{
    csv::{claim_sheet, csv},
    html::html,
};
use crate::adapters::io::files::{numbered_lines, read_text, shown};
#[cfg(feature = "cli")]
pub use crate::adapters::page::ReportFile;
use crate::app::tournament::BoxError;
pub use crate::app::tournament::{Entrant, Plan, PlayerPool, Runner};

/// The most faulty lines that one error names.
const MAX_ERRORS: usize = 10;

/// Has `read` make something of each line that is neither blank nor a comment. `things` is what
/// the file is said to lack if there are none.
fn read_list<T>(
    path: &Path,
    things: &str,
    mut parse_line: impl FnMut(&str) -> Result<Option<T>, String>,
) -> Result<Vec<T>, BoxError> {
    let file = shown(path);
    let text = read_text(path).map_err(|error| format!("{file}: {error}"))?;
    let (mut items, mut errors) = (Vec::new(), Vec::new());
    for (number, line) in numbered_lines(&text).filter(|(_, line)| !line.starts_with('#')) {
        match parse_line(line) {
            Ok(item) => items.extend(item),
            Err(error) => errors.push(format!("{file}, line {number}: {error}")),
        }
        if errors.len() == MAX_ERRORS {
            break;
        }
    }
    match (errors.is_empty(), items.is_empty()) {
        (false, _) => Err(errors.join("\n").into()),
        (true, true) => Err(format!("{file}: it holds no {things}").into()),
        (true, false) => Ok(items),
    }
}
