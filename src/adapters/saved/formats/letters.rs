//! Reads and writes a letter list: a file that holds only moves, such as `h8i9j10`.

use super::parsed::{Notice, ParseError, ParsedGame, Place, Selection};
use super::transcript::{Transcript, Unsupported};
use crate::adapters::saved::SavedGame;
use crate::adapters::saved::move_list::{is_letter_list, letter_cell, letter_words};
use crate::adapters::text::numbered_lines;
use crate::domain::{BoardSize, Notation};

const PASS: &str = "pass";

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
pub(super) fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default()))
        .filter(|(_, line)| letter_words(line).next().is_some())
}

pub(super) fn parse_game<'a>(
    lines: impl IntoIterator<Item = (usize, &'a str)>,
    size: BoardSize,
) -> Result<ParsedGame, ParseError> {
    let mut parsed = ParsedGame::default();
    for (line_number, line) in lines {
        push_moves(&mut parsed, line, line_number, size)?;
    }
    Ok(parsed)
}

/// Adds the moves in `text`, which is on the line `line`.
pub(super) fn push_moves(
    parsed: &mut ParsedGame,
    text: &str,
    line: usize,
    size: BoardSize,
) -> Result<(), ParseError> {
    for mut word in letter_words(text) {
        // In a joined list, a pass runs into the next move: `passh8`.
        while let Some((start, rest)) = word.split_at_checked(PASS.len())
            && start.eq_ignore_ascii_case(PASS)
        {
            parsed.pass();
            word = rest;
        }
        if word.is_empty() {
            continue;
        }
        let move_number = parsed.transcript.moves.len() + 1;
        let cell = letter_cell(move_number, word, size)
            .map_err(|error| ParseError::new(line, error.to_string()))?;
        parsed.push(cell, Place::Line(line), word).map_err(|why| ParseError::new(line, why))?;
    }
    Ok(())
}

/// Writes the moves joined, on one line.
pub(super) fn write(saved: &SavedGame) -> Result<String, Unsupported> {
    let (moves, size) = (Transcript::of_moves(saved)?.moves, saved.game().rules().size());
    if !Notation::Letters.fits(size) {
        return Err(Unsupported::Side(26));
    }
    if moves.is_empty() {
        return Err(Unsupported::NoMoves);
    }
    let words = moves.into_iter().map(|cell| Notation::Letters.format(cell, size.area()));
    Ok(words.collect::<String>() + "\n")
}

/// Whether [`write`] could have written this text.
pub(super) fn is_own(text: &str) -> bool {
    let is_move = |word: &str| matches!(word.as_bytes(), [b'a'..=b'z', b'1'..=b'9', ..]);
    let moves: String = letter_words(text).filter(|word| is_move(word)).collect();
    !moves.is_empty() && moves + "\n" == text
}
