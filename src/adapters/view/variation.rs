//! A line of play, as a list and on the board.

use super::grid::Grid;
use super::paint::{Ink, Paint};
use super::picture::{empty_mark, marks_outside, symbol_width, window};
use crate::adapters::text::{counted, printable};
use crate::domain::{Cell, SessionState};

const WIDTH: usize = 80;

/// A move as it is typed: `h8`, `8,8` or, under gravity, its column.
pub(crate) fn move_name(cell: Cell, state: &SessionState) -> String {
    let (notation, rules) = (state.notation(), state.game().rules());
    match rules.has_gravity() {
        true => notation.column_label(cell.col),
        false => notation.format(cell, rules.size().area()),
    }
}

/// The moves, indented, on as many lines as they need. Every line ends in a newline.
pub(crate) fn line_in_words(line: &[Cell], state: &SessionState, indent: usize) -> String {
    let names: Vec<String> = line.iter().map(|&cell| move_name(cell, state)).collect();
    let widest = names.iter().map(String::len).max().unwrap_or(0);
    // An even number to a row, so that each row starts with the same player.
    let pairs = (WIDTH.saturating_sub(indent) / (widest + 1) / 2).max(1);
    names.chunks(2 * pairs).map(|row| format!("{:indent$}{}\n", "", row.join(" "))).collect()
}

/// Draws the position with the line's moves numbered from 1, and a legend underneath.
pub(crate) fn draw_line(state: &SessionState, line: &[Cell], paint: Paint) -> String {
    let game = state.game();
    let mut end = game.clone();
    let played = line.iter().take_while(|&&cell| end.play(cell).is_ok()).count();
    let area = window(&end, line.first().copied());
    let text_width = symbol_width(state).max(played.to_string().len()).max(2) + 1;
    let grid = Grid { area, text_width, empty: empty_mark(state), paint };
    let mut text = grid.draw_in(state.notation(), game.rules().size().area(), |cell| {
        let player = end.owner(cell)?;
        Some(match line[..played].iter().position(|&moved| moved == cell) {
            Some(index) => ((index + 1).to_string(), Ink::WinningMark(player)),
            None => (printable(state.symbol(player)), Ink::Mark(player)),
        })
    });
    text += &format!("{} plays the odd numbers", printable(state.symbol(game.to_move())));
    match marks_outside(&end, area) {
        0 => text + "\n",
        outside => format!("{text}; {} outside this window\n", counted(outside, "mark")),
    }
}
