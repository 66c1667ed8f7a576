//! A file of openings: one list of moves a line.

use std::path::Path;

use super::Failure;
use crate::adapters::io::files::{read_text, shown};
use crate::adapters::saved::move_list::play_list;
use crate::domain::{Cell, Game, Rules, is_blank};

/// Reads the openings. Blank lines and what follows a `#` are skipped.
///
/// # Errors
/// Names the file, and the line at fault.
pub fn read_openings(path: &Path, rules: Rules) -> Result<Vec<Vec<Cell>>, Failure> {
    let file = shown(path);
    let text = read_text(path).map_err(|error| format!("{file}: {error}"))?;
    let (mut game, mut openings) = (Game::new(rules), Vec::new());
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let line = line.split('#').next().unwrap_or_default();
        // Quotes come along from a command line or a spreadsheet.
        let line = line.trim_matches(|c| is_blank(c) || c == '"');
        play_list(&mut game, line).map_err(|error| format!("{file}, line {number}: {error}"))?;
        if game.is_over() {
            return Err(format!("{file}, line {number}: these moves finish the game").into());
        }
        if !game.moves().is_empty() {
            openings.push(game.moves().to_vec());
            game.rewind(0);
        }
    }
    if openings.is_empty() {
        Err(format!("{file}: it holds no openings").into())
    } else {
        Ok(openings)
    }
}
