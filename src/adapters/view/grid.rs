//! Lays out a grid of text, with a label for each row and column.

use super::paint::{Paint, TextStyle};
use crate::adapters::text::margins;
use crate::domain::{Area, Cell, Notation};

/// The width, in terminal columns, into which output should fit.
pub(crate) const TERMINAL_WIDTH: usize = 80;
/// A grid with no longer side than this has lines between its cells. Lines double its height, so
/// a larger grid would not fit a terminal.
const MAX_RULED_SIDE: usize = 9;

/// What to draw. Every width is in terminal columns.
pub(super) struct Grid<'a> {
    /// The cells to draw, which may be only a part of the board.
    pub(super) area: Area,
    /// The width of the widest text in a cell.
    pub(super) text_width: usize,
    /// The text of an empty cell, in a grid that has no lines to show where its cells are.
    pub(super) empty: &'a str,
    pub(super) paint: Paint,
}

impl Grid<'_> {
    /// Draws the text that `content` gives for each cell, centred. `None` stands for an empty cell.
    ///
    /// Rows and columns are labelled as `notation` names them on the whole `board`. Every line of
    /// the result ends in a newline.
    pub(super) fn draw(
        &self,
        notation: Notation,
        board: Area,
        content: impl Fn(Cell) -> Option<(String, TextStyle)>,
    ) -> String {
        let (rows, cols) = (self.area.rows(), self.area.cols());
        let row_label = |row| notation.row_label(row, board).to_string();
        let column_labels: Vec<_> = cols.clone().map(|col| notation.column_label(col)).collect();
        let column_count = column_labels.len();
        let is_ruled = column_count.max(rows.clone().count()) <= MAX_RULED_SIDE;

        // A cell is made wide enough for its column's label, if the grid then still fits.
        let gap = usize::from(is_ruled);
        let margin = 1 + rows.clone().map(|row| row_label(row).len()).max().unwrap_or(0);
        let label_width = column_labels.iter().map(String::len).max().unwrap_or(0);
        let preferred_width = self.text_width.max(label_width + 1 - gap);
        let fits = margin + 1 + column_count * (preferred_width + gap) + gap <= TERMINAL_WIDTH;
        let cell_width = if fits { preferred_width } else { self.text_width };

        let faint = |text: &str| self.paint.apply(TextStyle::Faint, text);
        let horizontal_line = |[left, middle, right]: [&str; 3]| {
            let inside = vec!["─".repeat(cell_width); column_count].join(middle);
            faint(&format!("{:margin$} {left}{inside}{right}", ""))
        };
        let separator = if is_ruled { faint("│") } else { String::new() };
        let empty = if is_ruled { " " } else { self.empty };

        let header = header(&column_labels, margin + 1 + gap, cell_width, gap);
        let mut lines: Vec<String> = header.iter().map(|line| faint(line)).collect();
        for row in rows.clone() {
            if is_ruled {
                let is_top = row == *rows.start();
                lines.push(horizontal_line(if is_top {
                    ["┌", "┬", "┐"]
                } else {
                    ["├", "┼", "┤"]
                }));
            }
            let mut line = faint(&format!("{:>margin$} ", row_label(row))) + &separator;
            for col in cols.clone() {
                let (text, style) =
                    content(Cell::new(row, col)).unwrap_or((empty.into(), TextStyle::Faint));
                let (before, after) = margins(&text, cell_width);
                line += &before;
                line += &self.paint.apply(style, &text);
                line += &after;
                line += &separator;
            }
            lines.push(line);
        }
        if is_ruled {
            lines.push(horizontal_line(["└", "┴", "┘"]));
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// The column `labels`, each centred over its cell. The first cell starts at `indent`, and `gap`
/// separates the cells. Labels that are too wide to stand side by side are staggered over several
/// lines.
fn header(labels: &[String], indent: usize, cell_width: usize, gap: usize) -> Vec<String> {
    let label_width = labels.iter().map(String::len).max().unwrap_or(0);
    let line_count = (label_width + 1).div_ceil(cell_width + gap);
    let mut lines = vec![String::new(); line_count];
    for (index, label) in labels.iter().enumerate() {
        let centre = indent + index * (cell_width + gap) + (cell_width - 1) / 2;
        let line = &mut lines[index % line_count];
        let spaces = centre.saturating_sub(label.len() / 2 + line.len()).max(1);
        line.push_str(&" ".repeat(spaces));
        line.push_str(label);
    }
    lines.retain(|line| !line.is_empty());
    lines
}
