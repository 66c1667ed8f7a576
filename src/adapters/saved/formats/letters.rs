//! Reads a letter list: a file that holds only moves, such as `h8i9j10`.

use super::transcript::{Notice, ParseError, ParsedGame, Selection};
use crate::adapters::saved::move_list::{is_letter_list, letter_cell, letter_words};
use crate::adapters::text::numbered_lines;
use crate::domain::BoardSize;

pub(super) fn detect(text: &str) -> bool {
    move_lines(text).next().is_some_and(|(_, line)| is_letter_list(line))
}

/// Reads the game at `index`, counted from 0. A file is one game, however many lines it has,
/// unless [`has_one_game_per_line`].
pub(super) fn read(
    text: &str,
    size: BoardSize,
    index: usize,
) -> Result<Selection<ParsedGame>, ParseError> {
    let line_count = move_lines(text).count();
    if has_one_game_per_line(text) {
        let game = move_lines(text).nth(index).map(|line| parse_game([line], size)).transpose()?;
        return Ok(Selection { game, game_count: line_count });
    }
    let mut parsed = parse_game(move_lines(text), size)?;
    // Lines of one or two moves are clearly one game. Longer lines could be a list of openings.
    if every_line_has_moves(text, 3) {
        parsed.notices.push(Notice::LinesJoined { line_count });
    }
    Ok(Selection::from_single(parsed, index))
}

/// Lines that all start on the same cell cannot be one game, since a cell is played only once.
fn has_one_game_per_line(text: &str) -> bool {
    let mut first_moves = move_lines(text).filter_map(|(_, line)| letter_words(line).next());
    let first = first_moves.next().unwrap_or_default();
    every_line_has_moves(text, 2) && first_moves.all(|other| other.eq_ignore_ascii_case(first))
}

fn every_line_has_moves(text: &str, at_least: usize) -> bool {
    move_lines(text).all(|(_, line)| letter_words(line).count() >= at_least)
}

/// The lines that hold moves, each with its number and without its `#` comment.
fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default()))
        .filter(|(_, line)| letter_words(line).next().is_some())
}

fn parse_game<'a>(
    lines: impl IntoIterator<Item = (usize, &'a str)>,
    size: BoardSize,
) -> Result<ParsedGame, ParseError> {
    let mut parsed = ParsedGame::default();
    for (line_number, line) in lines {
        for word in letter_words(line) {
            let move_number = parsed.transcript.moves.len() + 1;
            let cell = letter_cell(move_number, word, size)
                .map_err(|error| ParseError::new(line_number, error.to_string()))?;
            parsed
                .push(cell, line_number, word)
                .map_err(|why| ParseError::new(line_number, why))?;
        }
    }
    Ok(parsed)
}
