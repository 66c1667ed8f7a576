//! The standings as CSV, for a spreadsheet.

use std::collections::HashSet;
use std::path::Path;

use serde::Deserialize;

use super::text::{label, milliseconds, points};
use crate::adapters::io::files::printable_path;
use crate::adapters::page::{ReportFile, ReportFileError};
use crate::adapters::text::printable;
use crate::app::tournament::{BoxError, Results};

/// The start of every file. Excel needs the byte-order mark to read names as UTF-8.
const HEADER: &str =
    "\u{feff}rank,name,points,score,games,wins,draws,losses,forfeits,first_forfeit";

/// Checks that the CSV report may be written at `path`.
///
/// # Errors
/// If its folder is missing, or the path holds something other than an earlier CSV report.
pub fn csv_report_file(path: &Path) -> Result<ReportFile, ReportFileError> {
    ReportFile::for_sheet(path, HEADER)
}

/// Writes the CSV report. If a person may have edited the sheet that is there, it is
/// first copied to a numbered name, and the result is a notice that says so.
///
/// # Errors
/// If the report or the copy cannot be written. The earlier sheet is then unchanged.
pub fn write_csv_report(
    file: &ReportFile,
    results: &Results,
    with_times: bool,
) -> Result<Option<String>, BoxError> {
    let new = csv_report(results, with_times)?;
    let must_keep = |old: &[u8]| may_be_edited(old, new.as_bytes());
    Ok(file.write_keeping(&new, must_keep)?.map(|copy| {
        let (path, copy) = (printable_path(file.path()), printable_path(&copy));
        format!("note: the earlier {path} may have been edited, so it is kept as {copy}")
    }))
}

/// The header, and then a row for each entrant from best to worst.
fn csv_report(results: &Results, with_times: bool) -> Result<String, csv::Error> {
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

/// Whether the sheet `old` has figures that Noughts would not write, or any column or text that `new`
/// lacks.
fn may_be_edited(old: &[u8], new: &[u8]) -> bool {
    let (Ok((old_headings, old)), Ok((new_headings, new))) = (read_sheet(old), read_sheet(new))
    else {
        return true;
    };
    if old_headings.iter().any(|heading| !new_headings.iter().any(|kept| kept == heading)) {
        return true;
    }
    let new_texts: HashSet<_> = new.iter().map(SheetRow::texts).collect();
    let is_ranked = old.iter().enumerate().all(|(index, row)| {
        row.rank
            == match old[..index].last() {
                Some(above) if above.score == row.score => above.rank,
                _ => index + 1,
            }
    });
    !is_ranked || old.iter().any(|row| !row.adds_up() || !new_texts.contains(&row.texts()))
}

/// The headings and the rows. Rows of different lengths are an error.
fn read_sheet(sheet: &[u8]) -> Result<(csv::StringRecord, Vec<SheetRow>), csv::Error> {
    let mut reader = csv::Reader::from_reader(sheet);
    Ok((reader.headers()?.clone(), reader.deserialize().collect::<Result<_, _>>()?))
}

/// A row of a sheet, as it is read back.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SheetRow {
    rank: usize,
    name: String,
    points: f64,
    score: Option<f64>,
    games: f64,
    wins: f64,
    draws: f64,
    losses: f64,
    forfeits: f64,
    first_forfeit: String,
    #[serde(rename = "mean_ms")]
    _mean_ms: Option<f64>,
    #[serde(rename = "longest_ms")]
    _longest_ms: Option<f64>,
}

impl SheetRow {
    fn texts(&self) -> [&str; 2] {
        [&self.name, &self.first_forfeit]
    }

    /// Whether the figures agree with each other. The score is rounded to four places.
    fn adds_up(&self) -> bool {
        let is_score_right = match self.score {
            Some(score) => (score - self.points / self.games).abs() < 1e-4,
            None => self.games == 0.0,
        };
        is_score_right
            && self.games == self.wins + self.draws + self.losses
            && self.points == self.wins + self.draws / 2.0
            && self.forfeits <= self.losses
            && (self.forfeits == 0.0) == self.first_forfeit.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::{HEADER, may_be_edited};

    #[test]
    fn an_added_column_is_seen_with_or_without_a_heading() {
        let sheet =
            |heading, cell| format!("{HEADER}{heading}\r\n1,a,1.0,1.0,1,1,0,0,0,{cell}\r\n");
        let new = sheet("", "");
        for (old, is_edited) in [
            (sheet("", ""), false),
            (sheet(",grade", ",A"), true),
            (sheet(",", ",A"), true),
            (sheet("", ",A"), true),
            (sheet(",mean_ms,longest_ms", ",1,2"), true),
        ] {
            assert_eq!(may_be_edited(old.as_bytes(), new.as_bytes()), is_edited, "{old}");
        }
    }
}
