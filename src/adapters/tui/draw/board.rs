//! Draws the board in any [`BoardStyle`], with its labels, its marks and the cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::text::{draw_symbol, half_blocks, put, put_centred, put_lines};
use super::theme::{self, BOLD, DIM, FRAME_BLUE};
use crate::adapters::tui::screen::Screen;
use crate::adapters::tui::viewport::{BoardStyle, Scale, Viewport};
use crate::adapters::view::picture::{
    Emphasis, empty_mark, forbidden_mark, marks_outside, symbol_width,
};
use crate::domain::{Cell, MoveError};

/// Draws the board in `area`, and returns the number of marks that are out of view.
pub(super) fn draw(buffer: &mut Buffer, area: Rect, screen: &mut Screen) -> usize {
    let view = lay_out(area, screen);
    draw_row_labels(buffer, &view, screen);
    draw_column_labels(buffer, area, &view, screen);
    let cells = view.visible().cells();
    match view.scale().style() {
        BoardStyle::Discs => {
            cells.for_each(|cell| draw_disc_cell(buffer, &view, screen, cell));
            draw_stand(buffer, view.bounds());
        }
        BoardStyle::Grid => {
            draw_grid_lines(buffer, &view);
            cells.for_each(|cell| draw_cell(buffer, &view, screen, cell));
            draw_cursor_box(buffer, &view, screen);
        }
        BoardStyle::Dots => cells.for_each(|cell| draw_cell(buffer, &view, screen, cell)),
    }
    draw_hinted_area(buffer, &view, screen);
    marks_outside(screen.game(), view.visible())
}

/// Whether every column fits `width` as dots at their usual spacing.
pub(super) fn fits_width(width: u16, screen: &Screen) -> bool {
    screen.game().rules().size().sides().is_some_and(|(rows, cols)| {
        let margins = rows.to_string().len() + 3;
        cols * (symbol_width(screen.state()) + 2) + margins <= width.into()
    })
}

/// Leaves room in `area` for the labels, and fits the board into the rest.
fn lay_out(area: Rect, screen: &mut Screen) -> Viewport {
    let rules = screen.game().rules();
    let margin = row_label_width(area, screen) + 2;
    let inside = Rect::new(area.x + margin, area.y + 1, area.width - margin - 1, area.height - 1);
    let symbol_width = symbol_width(screen.state()).min(inside.width.into()) as u16;
    // Without colour, a disc could not be told from the frame.
    let allow_discs = rules.has_gravity() && theme::has_colour();
    screen.update_viewport(inside, Scale::choose(inside, rules.size(), symbol_width, allow_discs))
}

/// A width that is enough for any row number that this frame may show.
fn row_label_width(area: Rect, screen: &Screen) -> u16 {
    let widest_number = match screen.game().rules().size().sides() {
        Some((rows, _)) => rows as i32,
        None => {
            // The view will hold the cursor or the scroll target, so it ends within one screen's
            // height of them. The number is negative to leave room for a minus sign.
            let target_row = screen.scroll_target().map_or(0, |cell| cell.row.abs());
            -(screen.cursor().row.abs().max(target_row) + i32::from(area.height))
        }
    };
    widest_number.to_string().len() as u16
}

// Labels.

fn draw_row_labels(buffer: &mut Buffer, view: &Viewport, screen: &Screen) {
    let (notation, board) = (screen.state().notation(), screen.game().rules().size().area());
    for row in view.visible().rows() {
        let text = notation.row_label(row, board).to_string();
        let rect = view.cell_rect(Cell::new(row, view.visible().top_left().col));
        let x = view.bounds().x.saturating_sub(text.len() as u16 + 1);
        let is_target = screen.target_cell().is_some_and(|target| target.row == row);
        let style = if is_target && screen.is_playable() { BOLD } else { DIM };
        put(buffer, x, rect.y + rect.height / 2, &text, style);
    }
}

fn draw_column_labels(buffer: &mut Buffer, area: Rect, view: &Viewport, screen: &Screen) {
    let (notation, cursor) = (screen.state().notation(), screen.cursor());
    let has_gravity = screen.game().rules().has_gravity();
    // If the labels are too wide to stand side by side, only one in `step` is drawn. The cursor's
    // is always among them.
    let widest = view.visible().cols().map(|col| notation.column_label(col).len()).max();
    let step = (widest.unwrap_or(1) + 1).div_ceil(view.scale().pitch().width.into()) as i32;
    for col in view.visible().cols().filter(|col| (col - cursor.col) % step == 0) {
        let rect = view.cell_rect(Cell::new(view.visible().top_left().row, col));
        let mut text = notation.column_label(col);
        let style = if !screen.is_playable() {
            DIM
        } else if has_gravity && col == cursor.col {
            if rect.width >= 7 {
                text = format!("▼ {text} ▼");
            }
            mover_style(screen)
        } else if has_gravity || col == cursor.col {
            BOLD
        } else {
            DIM
        };
        let width = text.chars().count() as u16;
        let x = (rect.x + (rect.width - 1) / 2).saturating_sub(width / 2);
        if x + width <= area.right() {
            put(buffer, x, view.bounds().y - 1, &text, style);
        }
    }
}

/// The colour of the player to move.
fn mover_style(screen: &Screen) -> Style {
    theme::player(screen.game().to_move(), screen.state())
}

/// Whether Enter would mark `cell`.
fn is_targeted(screen: &Screen, cell: Cell) -> bool {
    screen.is_playable() && screen.target_cell() == Some(cell)
}

/// Puts a question mark on each move in the area that a puzzle's hint has given away.
fn draw_hinted_area(buffer: &mut Buffer, view: &Viewport, screen: &Screen) {
    let Some(area) = screen.caption().and_then(|caption| caption.area) else { return };
    for cell in view.visible().cells().filter(|&cell| area.contains(cell)) {
        if screen.game().check(cell).is_ok() {
            put_centred(buffer, view.cell_rect(cell), "?", theme::accent());
        }
    }
}

// The grid and the dots.

fn draw_grid_lines(buffer: &mut Buffer, view: &Viewport) {
    const JUNCTIONS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
    let junction_index = |offset: u16, length: u16| match offset {
        0 => 0,
        _ if offset < length - 1 => 1,
        _ => 2,
    };
    let (bounds, pitch) = (view.bounds(), view.scale().pitch());
    for position in bounds.positions() {
        let (x, y) = (position.x - bounds.x, position.y - bounds.y);
        let symbol = match (x % pitch.width, y % pitch.height) {
            (0, 0) => JUNCTIONS[junction_index(y, bounds.height)][junction_index(x, bounds.width)],
            (0, _) => "│",
            (_, 0) => "─",
            _ => continue,
        };
        put(buffer, position.x, position.y, symbol, DIM);
    }
}

/// Thickens the grid lines around the cell that Enter would mark.
fn draw_cursor_box(buffer: &mut Buffer, view: &Viewport, screen: &Screen) {
    if let Some(target) = screen.target_cell()
        && screen.is_playable()
        && view.visible().contains(target)
    {
        let rect = view.cell_rect(target);
        let around = Rect::new(rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2);
        let style = mover_style(screen).not_dim();
        Block::bordered().border_type(BorderType::Thick).border_style(style).render(around, buffer);
    }
}

fn draw_cell(buffer: &mut Buffer, view: &Viewport, screen: &Screen, cell: Cell) {
    let (game, state) = (screen.game(), screen.state());
    let (rect, emphasis) = (view.cell_rect(cell), Emphasis::of(game, cell));
    let is_forbidden = matches!(game.check(cell), Err(MoveError::Forbidden(..)));
    let (symbol, mut style) = match game.owner(cell) {
        Some(player) => (state.symbol(player), theme::player(player, state)),
        None if is_forbidden => (forbidden_mark(state), theme::warning().bold()),
        None if view.scale().style() == BoardStyle::Grid => return,
        None => (empty_mark(state), DIM),
    };
    let mut brackets = emphasis.brackets();
    // Without grid lines there is no room for a box, so the cursor is drawn inside its cell.
    let has_cursor = view.scale().style() == BoardStyle::Dots && is_targeted(screen, cell);
    if has_cursor && !is_forbidden {
        style = theme::player(game.owner(cell).unwrap_or(game.to_move()), state);
    }
    if has_cursor && emphasis == Emphasis::None {
        brackets = [">", "<"];
    }
    if has_cursor || emphasis == Emphasis::Winning {
        style = style.reversed();
        buffer.set_style(rect, style);
    }
    draw_symbol(buffer, rect, symbol, style);
    let middle = rect.y + rect.height / 2;
    put(buffer, rect.x, middle, brackets[0], style);
    put(buffer, rect.right() - 1, middle, brackets[1], style);
}

// The gravity board: discs behind the round holes of a blue frame, like the toy.

fn draw_disc_cell(buffer: &mut Buffer, view: &Viewport, screen: &Screen, cell: Cell) {
    let (game, state, rect) = (screen.game(), screen.state(), view.cell_rect(cell));
    // The frame is the foreground, and a disc is the background colour that shows through the hole.
    // The hole lies half a pixel low, so that its centre is on a line of text.
    let radius = f32::from(rect.height) - 0.5;
    let frame = half_blocks(rect.width, rect.height, |x, y| x.hypot(y - 0.5) > radius);
    let disc_colour = game.owner(cell).and_then(|player| theme::player(player, state).fg);
    put_lines(buffer, rect, &frame, Style { bg: disc_colour, ..Style::new().fg(FRAME_BLUE) });

    if let Some(player) = game.owner(cell) {
        let emphasis = Emphasis::of(game, cell);
        let [open, close] = emphasis.brackets();
        let text = format!("{open}{}{close}", state.symbol(player));
        put_centred(buffer, rect, &text, theme::on_disc(emphasis == Emphasis::Winning));
    } else if is_targeted(screen, cell) {
        // Shade the hole in which the next disc would land.
        for position in rect.positions() {
            if let Some(character) = buffer.cell_mut(position)
                && character.symbol() == " "
            {
                character.set_symbol("░").set_style(mover_style(screen));
            }
        }
    }
}

/// Draws the frame's bottom edge, with a leg at each end.
fn draw_stand(buffer: &mut Buffer, bounds: Rect) {
    let stand = format!("██{}██", "▀".repeat(usize::from(bounds.width) - 4));
    put(buffer, bounds.x, bounds.bottom() - 1, &stand, Style::new().fg(FRAME_BLUE));
}
