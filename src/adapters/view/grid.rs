//! Lays out a numbered, aligned grid of text.

use super::paint::{Paint, TextStyle};
use crate::adapters::text::margins;
use crate::domain::{Area, Cell, Notation};

/// Grids up to this size are ruled. Larger ones would be twice as tall as a terminal.
const MAX_RULED_SIDE: usize = 9;
pub(crate) const TERMINAL_WIDTH: usize = 80;

pub(crate) struct Grid<'a> {
    pub(crate) area: Area,
    /// The terminal columns that the widest cell's text takes.
    pub(crate) text_width: usize,
    /// Stands in an empty cell where there are no rules to show it.
    pub(crate) empty: &'a str,
    pub(crate) paint: Paint,
}

impl Grid<'_> {
    /// Draws each cell's text centred in its place, labelled as the notation names the cells of
    /// `board`. Every line ends in a newline.
    pub(crate) fn draw(
        &self,
        notation: Notation,
        board: Area,
        content: impl Fn(Cell) -> Option<(String, TextStyle)>,
    ) -> String {
        let row_label = |row| notation.row_label(row, board).to_string();
        let columns: Vec<_> = self.area.cols().map(|col| notation.column_label(col)).collect();
        let (rows, cols) = (self.area.rows(), self.area.cols());
        let across = cols.clone().count();
        let ruled = across.max(rows.clone().count()) <= MAX_RULED_SIDE;
        let gap = usize::from(ruled);
        let margin = 1 + rows.clone().map(|row| row_label(row).len()).max().unwrap_or(0);
        let label = columns.iter().map(String::len).max().unwrap_or(0);
        let roomy = self.text_width.max(label + 1 - gap);
        let fits = margin + 1 + across * (roomy + gap) + gap <= TERMINAL_WIDTH;
        let width = if fits { roomy } else { self.text_width };

        let faint = |text: &str| self.paint.apply(TextStyle::Faint, text);
        let rule = |[left, middle, right]: [&str; 3]| {
            let inside = vec!["─".repeat(width); across].join(middle);
            faint(&format!("{:margin$} {left}{inside}{right}", ""))
        };
        let bar = if ruled { faint("│") } else { String::new() };
        let empty = if ruled { " " } else { self.empty };

        let header = header(&columns, margin + 1 + gap, width, gap, label);
        let mut lines: Vec<String> = header.iter().map(|line| faint(line)).collect();
        for row in rows.clone() {
            let joints =
                if row == *rows.start() { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] };
            lines.extend(ruled.then(|| rule(joints)));
            let mut line = faint(&format!("{:>margin$} ", row_label(row))) + &bar;
            for col in cols.clone() {
                let (text, style) =
                    content(Cell::new(row, col)).unwrap_or((empty.into(), TextStyle::Faint));
                let (before, after) = margins(&text, width);
                line.extend(
                    [&before, &self.paint.apply(style, &text), &after, &bar].map(String::as_str),
                );
            }
            lines.push(line);
        }
        lines.extend(ruled.then(|| rule(["└", "┴", "┘"])));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// The columns' labels. Those too wide to stand side by side take turns on several lines.
fn header(
    labels: &[String],
    indent: usize,
    width: usize,
    gap: usize,
    widest: usize,
) -> Vec<String> {
    let mut lines = vec![String::new(); (widest + 1).div_ceil(width + gap)];
    let count = lines.len();
    for (index, text) in labels.iter().enumerate() {
        let middle = indent + index * (width + gap) + (width - 1) / 2;
        let line = &mut lines[index % count];
        let spaces = middle.saturating_sub(text.len() / 2 + line.len()).max(1);
        line.extend([&" ".repeat(spaces), text.as_str()]);
    }
    lines.retain(|line| !line.is_empty());
    lines
}
