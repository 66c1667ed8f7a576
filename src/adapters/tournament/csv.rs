//! The standings as CSV, for a spreadsheet.

use std::path::Path;

use super::text::{label, milliseconds, points};
use crate::adapters::page::{ReportFile, ReportFileError};
use crate::adapters::text::printable;
use crate::app::tournament::Results;

/// The start of every file. Excel needs the byte-order mark to read names as UTF-8.
const HEADER: &str =
    "\u{feff}rank,name,points,score,games,wins,draws,losses,forfeits,first_forfeit";

/// Checks that the CSV report may be written at `path`.
///
/// # Errors
/// If its folder is missing, or the path holds something other than an earlier CSV report.
pub fn csv_report_file(path: &Path) -> Result<ReportFile, ReportFileError> {
    ReportFile::new(path, "sheet", HEADER)
}

/// The header, and then a row for each entrant from best to worst.
///
/// # Errors
/// Only if the rows differ in length, which would be a bug.
pub fn csv_report(results: &Results, with_times: bool) -> Result<String, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut header: Vec<&str> = HEADER.split(',').collect();
    if with_times {
        header.extend(["mean_ms", "longest_ms"]);
    }
    writer.write_record(header)?;

    for (entrant, standing) in results.ranked() {
        let record = standing.record();
        let mut row = vec![
            standing.rank().to_string(),
            escape_formulas(&label(results, entrant)),
            points(record),
            record.score().map(|score| format!("{score:.4}")).unwrap_or_default(),
            record.games().to_string(),
            record.wins().to_string(),
            record.draws().to_string(),
            record.losses().to_string(),
            record.forfeits().to_string(),
            escape_formulas(&printable(standing.first_forfeit().unwrap_or_default())),
        ];
        if with_times {
            let times = standing.stats().move_times();
            let cells = times.map(|times| times.map(|time| format!("{:.3}", milliseconds(time))));
            row.extend(cells.unwrap_or_default());
        }
        writer.write_record(row)?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. In many locales a
/// semicolon starts a new cell, so the text after each one is checked too.
fn escape_formulas(text: &str) -> String {
    let escape = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    text.split(';').map(escape).collect::<Vec<_>>().join(";")
}
