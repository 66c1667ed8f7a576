//! The standings as CSV.

use std::path::Path;

use super::text::{label, milliseconds, points};
use crate::adapters::page::{ReportFile, ReportFileError};
use crate::adapters::text::printable;
use crate::app::tournament::Results;

/// How every sheet starts. Without the byte-order mark, Excel would not read names as UTF-8.
const TITLES: &str =
    "\u{feff}rank,name,points,score,games,wins,draws,losses,forfeits,first_forfeit";

/// Checks that a sheet may be written at this path.
///
/// # Errors
/// If its folder is missing, or something other than an earlier sheet is there.
pub fn claim_sheet(path: &Path) -> Result<ReportFile, ReportFileError> {
    ReportFile::claim_as(path, "sheet", TITLES)
}

/// A row for each entrant, by rank.
///
/// # Errors
/// Only if the writer breaks its own rules.
pub fn csv(results: &Results, with_times: bool) -> Result<String, csv::Error> {
    let time_titles = if with_times { &["mean_ms", "longest_ms"][..] } else { &[] };
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(TITLES.split(',').chain(time_titles.iter().copied()))?;
    for (entrant, standing) in results.ranked() {
        let (record, times) = (standing.record(), standing.stats.times());
        let lead = [
            standing.rank().to_string(),
            escape_formulas(&label(results, entrant)),
            points(record),
            record.score().map(|score| format!("{score:.4}")).unwrap_or_default(),
        ];
        let counts = [record.games(), record.wins, record.draws, record.losses, record.forfeits];
        let forfeit = escape_formulas(&printable(standing.first_forfeit().unwrap_or_default()));
        let time = |which: usize| times.map(|times| format!("{:.3}", milliseconds(times[which])));
        let times = (0..time_titles.len()).map(|which| time(which).unwrap_or_default());
        let counts = counts.map(|count| count.to_string());
        sheet.write_record(lead.into_iter().chain(counts).chain([forfeit]).chain(times))?;
    }
    let bytes = sheet.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula. In much of the world
/// it starts a new cell at a semicolon too.
fn escape_formulas(text: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}
