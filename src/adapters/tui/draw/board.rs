//! The board: its rules, marks and cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::glyph::glyph;
use super::text::{put, put_in_middle};
use super::theme::{self, DIM};
use super::{labels, rack};
use crate::adapters::tui::screen::Screen;
use crate::adapters::tui::viewport::{BoardStyle, Scale, Viewport};
use crate::adapters::view::picture::{
    Emphasis, empty_mark, forbidden_mark, marks_outside, symbol_width,
};
use crate::domain::{Cell, MoveError};

/// Draws the board in `room`, and returns how many marks are out of sight.
pub(super) fn draw(buffer: &mut Buffer, room: Rect, screen: &mut Screen) -> usize {
    let view = place(room, screen);
    labels::draw(buffer, room, &view, screen);
    match view.scale.look {
        BoardStyle::Discs => rack::draw(buffer, &view, screen),
        BoardStyle::Grid => {
            draw_rules(buffer, &view);
            view.visible.cells().for_each(|cell| draw_cell(buffer, &view, screen, cell));
            frame_the_aim(buffer, &view, screen);
        }
        BoardStyle::Dots => {
            view.visible.cells().for_each(|cell| draw_cell(buffer, &view, screen, cell))
        }
    }
    marks_outside(screen.game(), view.visible)
}

/// Fits the board to the room, and scrolls it to the latest move and the cursor.
fn place(room: Rect, screen: &mut Screen) -> Viewport {
    let (rules, size) = (screen.game().rules(), screen.game().rules().size());
    // Wide enough for any row number that this frame may come to show.
    let furthest =
        [Some(screen.cursor), screen.reveal].into_iter().flatten().map(|cell| cell.row.abs()).max();
    let longest = size
        .sides()
        .map_or(-furthest.unwrap_or(0) - i32::from(room.height), |(rows, _)| rows as i32);
    let margin = longest.to_string().len() as u16 + 2;
    let inside = Rect::new(room.x + margin, room.y + 1, room.width - margin - 1, room.height - 1);

    let symbol_width = symbol_width(&screen.state).min(inside.width.into()) as u16;
    // Without colour a disc would merge with the frame.
    let racked = rules.has_gravity() && theme::has_colour();
    let scale = Scale::choose(inside, size, symbol_width, racked);
    let corner = screen.viewport.map(|view| view.visible.top_left());
    let mut view = Viewport::fit(inside, size, scale, corner, screen.cursor);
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
        put(buffer, spot.x, spot.y, symbol, DIM);
    }
}

fn frame_the_aim(buffer: &mut Buffer, view: &Viewport, screen: &Screen) {
    if let Some(aim) =
        screen.target_cell().filter(|&aim| screen.is_playable() && view.visible.contains(aim))
    {
        let cell = view.rect(aim);
        let around = Rect::new(cell.x - 1, cell.y - 1, cell.width + 2, cell.height + 2);
        let style = theme::player(screen.game().to_move(), &screen.state).not_dim();
        Block::bordered().border_type(BorderType::Thick).border_style(style).render(around, buffer);
    }
}

fn draw_cell(buffer: &mut Buffer, view: &Viewport, screen: &Screen, cell: Cell) {
    let (game, state) = (screen.game(), &screen.state);
    let (area, emphasis) = (view.rect(cell), Emphasis::of(game, cell));
    let is_forbidden = matches!(game.check(cell), Err(MoveError::Forbidden(..)));
    let (symbol, mut style) = match game.owner(cell) {
        Some(player) => (state.symbol(player), theme::player(player, state)),
        None if is_forbidden => (forbidden_mark(state), theme::warning().bold()),
        None if view.scale.look == BoardStyle::Grid => return,
        None => (empty_mark(state), DIM),
    };
    let mut brackets = emphasis.brackets();
    // Without rules there is no room for a frame, so the cursor is drawn inside its cell.
    let pointed_at = view.scale.look == BoardStyle::Dots
        && screen.is_playable()
        && screen.target_cell() == Some(cell);
    if pointed_at && !is_forbidden {
        style = theme::player(game.owner(cell).unwrap_or(game.to_move()), state);
    }
    if pointed_at && emphasis == Emphasis::None {
        brackets = [">", "<"];
    }
    if pointed_at || emphasis == Emphasis::Winning {
        style = style.reversed();
        buffer.set_style(area, style);
    }
    draw_symbol(buffer, area, symbol, style);
    let middle = area.y + area.height / 2;
    put(buffer, area.x, middle, brackets[0], style);
    put(buffer, area.right() - 1, middle, brackets[1], style);
}

/// As large as the area allows.
pub(super) fn draw_symbol(buffer: &mut Buffer, area: Rect, symbol: &str, style: Style) {
    match glyph(symbol, area.width, area.height) {
        Some(lines) => {
            (area.y..).zip(lines).for_each(|(y, line)| put(buffer, area.x, y, &line, style));
        }
        None => put_in_middle(buffer, area, symbol, style),
    }
}
