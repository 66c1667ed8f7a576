//! The board: its rules, numbers, marks and cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::glyph::glyph;
use super::theme;
use crate::adapters::tui::{screen::Screen, viewport::Viewport};
use crate::adapters::view::picture::{Emphasis, empty_mark, marks_outside, symbol_width};
use crate::domain::Cell;

const FAINT: Style = Style::new().dim();
const STRONG: Style = Style::new().bold();

/// Draws the board in `room`, and returns how many marks are out of sight.
pub(super) fn draw(buffer: &mut Buffer, room: Rect, screen: &mut Screen) -> usize {
    let view = place(room, screen);
    if view.scale.ruled {
        draw_rules(buffer, &view);
    }
    draw_numbers(buffer, room, &view, screen.cursor);
    view.visible.cells().for_each(|cell| draw_cell(buffer, &view, screen, cell));
    if view.scale.ruled && !screen.game.is_over() {
        let cell = view.rect(screen.cursor);
        let around = Rect::new(cell.x - 1, cell.y - 1, cell.width + 2, cell.height + 2);
        let style = theme::player(screen.game.to_move()).not_dim();
        Block::bordered().border_type(BorderType::Thick).border_style(style).render(around, buffer);
    }
    marks_outside(&screen.game, view.visible)
}

/// Fits the board to the room, and scrolls it to the latest move and the cursor.
fn place(room: Rect, screen: &mut Screen) -> Viewport {
    let size = screen.game.rules().size();
    // Wide enough for any row number that this frame may come to show.
    let furthest =
        [Some(screen.cursor), screen.reveal].into_iter().flatten().map(|cell| cell.row.abs()).max();
    let longest = size
        .sides()
        .map_or(-furthest.unwrap_or(0) - i32::from(room.height), |(rows, _)| rows as i32);
    let margin = longest.to_string().len() as u16 + 2;
    let inside = Rect::new(room.x + margin, room.y + 1, room.width - margin - 1, room.height - 1);

    let symbol_width = symbol_width(&screen.state).min(inside.width.into()) as u16;
    let corner = screen.viewport.map(|view| view.visible.top_left());
    let mut view = Viewport::fit(inside, size, symbol_width, corner, screen.cursor);
    if let Some(latest) = screen.reveal.take() {
        view.follow(latest);
        if !view.visible.contains(screen.cursor) {
            screen.cursor = latest;
        }
    }
    view.follow(screen.cursor);
    *screen.viewport.insert(view)
}

fn draw_rules(buffer: &mut Buffer, view: &Viewport) {
    let (grid, (across, down)) = (view.grid, view.scale.pitch());
    let part = |at: u16, length: u16| usize::from(at > 0) + usize::from(at == length - 1);
    for spot in grid.positions() {
        let (x, y) = (spot.x - grid.x, spot.y - grid.y);
        let joints = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
        let symbol = match (x % across, y % down) {
            (0, 0) => joints[part(y, grid.height)][part(x, grid.width)],
            (0, _) => "│",
            (_, 0) => "─",
            _ => continue,
        };
        put(buffer, spot.x, spot.y, symbol, FAINT);
    }
}

/// Column numbers too wide to stand side by side are thinned out, keeping the cursor's.
fn draw_numbers(buffer: &mut Buffer, room: Rect, view: &Viewport, cursor: Cell) {
    let style = |current| if current { STRONG } else { FAINT };
    for row in view.visible.rows() {
        let (text, cell) = (row.to_string(), view.rect(Cell::new(row, cursor.col)));
        let x = view.grid.x.saturating_sub(text.len() as u16 + 1);
        put(buffer, x, cell.y + cell.height / 2, &text, style(row == cursor.row));
    }
    let widest = view.visible.cols().map(|col| col.to_string().len()).max().unwrap_or(1);
    let every = (widest + 1).div_ceil(view.scale.pitch().0.into()) as i32;
    for col in view.visible.cols().filter(|col| (col - cursor.col) % every == 0) {
        let (text, cell) = (col.to_string(), view.rect(Cell::new(cursor.row, col)));
        let x = (cell.x + (cell.width - 1) / 2).saturating_sub(text.len() as u16 / 2);
        if x + text.len() as u16 <= room.right() {
            put(buffer, x, view.grid.y - 1, &text, style(col == cursor.col));
        }
    }
}

fn draw_cell(buffer: &mut Buffer, view: &Viewport, screen: &Screen, cell: Cell) {
    let (area, emphasis) = (view.rect(cell), Emphasis::of(&screen.game, cell));
    let (symbol, mut style) = match screen.game.owner(cell) {
        Some(player) => (screen.state.symbol(player), theme::player(player)),
        None if view.scale.ruled => return,
        None => (empty_mark(&screen.state), FAINT),
    };
    let mut brackets = emphasis.brackets();
    // Without rules there is no room for a frame, so the cursor is drawn inside its cell.
    let pointed_at = !view.scale.ruled && cell == screen.cursor && !screen.game.is_over();
    if pointed_at {
        style = theme::player(screen.game.owner(cell).unwrap_or(screen.game.to_move()));
        brackets = if emphasis == Emphasis::None { [">", "<"] } else { brackets };
    }
    if pointed_at || emphasis == Emphasis::Winning {
        style = style.reversed();
        buffer.set_style(area, style);
    }

    let middle = area.y + area.height / 2;
    match glyph(symbol, area.width, area.height) {
        Some(lines) => {
            (area.y..).zip(lines).for_each(|(y, line)| put(buffer, area.x, y, &line, style))
        }
        None => put(
            buffer,
            area.x + area.width.saturating_sub(symbol.width() as u16) / 2,
            middle,
            symbol,
            style,
        ),
    }
    put(buffer, area.x, middle, brackets[0], style);
    put(buffer, area.right() - 1, middle, brackets[1], style);
}

/// Writes text, unless its place is off the screen.
fn put(buffer: &mut Buffer, x: u16, y: u16, text: &str, style: Style) {
    if buffer.area.contains((x, y).into()) {
        buffer.set_string(x, y, text, style);
    }
}
