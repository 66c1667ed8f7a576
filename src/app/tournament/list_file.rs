//! Files that list one thing a line.

use std::path::Path;

use super::entrant::Failure;
use crate::adapters::io::files::{numbered_lines, read_text, shown};

/// The most faulty lines that one error names.
const MOST_FAULTS: usize = 10;

/// Has `read` make something of each line that is neither blank nor a comment. `things` is what
/// the file is said to lack if there are none.
pub(super) fn read_list<T>(
    path: &Path,
    things: &str,
    mut read: impl FnMut(&str) -> Result<Option<T>, String>,
) -> Result<Vec<T>, Failure> {
    let file = shown(path);
    let text = read_text(path).map_err(|error| format!("{file}: {error}"))?;
    let (mut items, mut faults) = (Vec::new(), Vec::new());
    for (number, line) in numbered_lines(&text).filter(|(_, line)| !line.starts_with('#')) {
        match read(line) {
            Ok(item) => items.extend(item),
            Err(fault) => faults.push(format!("{file}, line {number}: {fault}")),
        }
        if faults.len() == MOST_FAULTS {
            break;
        }
    }
    match (faults.is_empty(), items.is_empty()) {
        (false, _) => Err(faults.join("\n").into()),
        (true, true) => Err(format!("{file}: it holds no {things}").into()),
        (true, false) => Ok(items),
    }
}
