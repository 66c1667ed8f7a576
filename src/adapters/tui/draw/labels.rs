//! The labels of the rows and the columns, in the notation in force.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::text::put;
use super::theme::{self, BOLD, DIM};
use crate::adapters::tui::{screen::Screen, viewport::Viewport};
use crate::domain::Cell;

pub(super) fn draw(buffer: &mut Buffer, room: Rect, view: &Viewport, screen: &Screen) {
    let (notation, board) = (screen.state.notation(), screen.game().rules().size().area());
    let (cursor, corner) = (screen.cursor, view.visible.top_left());
    let style = |current: bool| if current && screen.is_playable() { BOLD } else { DIM };
    for row in view.visible.rows() {
        let text = notation.row_label(row, board).to_string();
        let cell = view.rect(Cell::new(row, corner.col));
        let x = view.grid.x.saturating_sub(text.len() as u16 + 1);
        let aimed_at = screen.target_cell().is_some_and(|aim| aim.row == row);
        put(buffer, x, cell.y + cell.height / 2, &text, style(aimed_at));
    }

    // Labels too wide to stand side by side are thinned out, keeping the cursor's.
    let widest = view.visible.cols().map(|col| notation.column_label(col).len()).max();
    let every = (widest.unwrap_or(1) + 1).div_ceil(view.scale.pitch().0.into()) as i32;
    let drops = screen.game().rules().has_gravity() && screen.is_playable();
    for col in view.visible.cols().filter(|col| (col - cursor.col) % every == 0) {
        let (text, cell) = (notation.column_label(col), view.rect(Cell::new(corner.row, col)));
        let (text, style) = match (drops, col == cursor.col) {
            (true, true) => {
                let mover = theme::player(screen.game().to_move(), &screen.state);
                (if cell.width >= 7 { format!("▼ {text} ▼") } else { text }, mover)
            }
            (_, current) => (text, style(current || drops)),
        };
        let width = text.chars().count() as u16;
        let x = (cell.x + (cell.width - 1) / 2).saturating_sub(width / 2);
        if x + width <= room.right() {
            put(buffer, x, view.grid.y - 1, &text, style);
        }
    }
}
