//! Reads the files that have a game on each line: links, and Connect Four's strings of columns.

use super::letters::{self, move_lines};
use super::parsed::{ParseError, ParsedGame, Place, Selection};
use crate::adapters::saved::move_list::{Link, play_list};
use crate::adapters::text::{numbered_lines, quoted};
use crate::domain::{BoardSize, Game, Preset, Rules};

/// Whether the text starts with a link to any site.
pub(super) fn detect_links(text: &str) -> bool {
    let is_link = |line: &str| line.starts_with("http") && line.contains("://");
    link_lines(text).next().is_some_and(|(_, line)| is_link(line) || Link::parse(line).is_some())
}

/// Reads the link at `index`, counted from 0. `default_board` is the board of a gomocalc link.
pub(super) fn read_link(
    text: &str,
    default_board: BoardSize,
    index: usize,
) -> Result<Selection<ParsedGame>, ParseError> {
    select_line(link_lines(text), index, |number, line| match Link::parse(line) {
        Some(Link::Gomocalc(moves)) => letters::parse_game([(number, moves)], default_board),
        Some(Link::GameSolver(columns)) => {
            play_columns(columns, number, Preset::FourInARow.rules())
        }
        None => {
            let cause =
                "is not a game at gomocalc.com or connect4.gamesolver.org; no link is fetched";
            Err(ParseError::new(number, format!("{} {cause}", quoted(line))))
        }
    })
}

/// A link has a `#` inside it, so only a whole line can be a comment.
fn link_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.starts_with('#'))
}

/// Whether the first line has only whole numbers.
pub(super) fn detect_columns(text: &str) -> bool {
    let is_numbers = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_digit())
            && line.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "+-".contains(c))
    };
    move_lines(text).next().is_some_and(|(_, line)| is_numbers(line))
}

/// Reads the line at `index`, counted from 0, under `rules`, which have gravity.
pub(super) fn read_columns(
    text: &str,
    rules: Rules,
    index: usize,
) -> Result<Selection<ParsedGame>, ParseError> {
    select_line(move_lines(text), index, |number, line| {
        play_columns(without_score(line), number, rules)
    })
}

/// Removes the score from `4453 -2`. The line `4 4` is two columns.
fn without_score(line: &str) -> &str {
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [columns, score] if columns.len() > 1 || score.starts_with(['-', '+', '0']) => columns,
        _ => line,
    }
}

/// The cell of a move depends on the moves before it, so the columns are played here.
fn play_columns(columns: &str, line: usize, rules: Rules) -> Result<ParsedGame, ParseError> {
    let mut game = Game::new(rules);
    play_list(&mut game, columns).map_err(|error| ParseError::new(line, error.to_string()))?;
    let mut parsed = ParsedGame::default();
    parsed.rules = Some(rules);
    for &cell in game.moves() {
        parsed
            .push(cell, Place::Line(line), &cell.col.to_string())
            .map_err(|cause| ParseError::new(line, cause))?;
    }
    Ok(parsed)
}

fn select_line<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    index: usize,
    read: impl Fn(usize, &str) -> Result<ParsedGame, ParseError>,
) -> Result<Selection<ParsedGame>, ParseError> {
    let mut selection = Selection { game: None, game_count: 0 };
    for (number, line) in lines {
        if selection.game_count == index {
            selection.game = Some(read(number, line)?);
        }
        selection.game_count += 1;
    }
    Ok(selection)
}
