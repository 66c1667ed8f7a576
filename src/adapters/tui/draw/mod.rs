//! One frame: a title, the board beside its panel or else the menu or a page, and the keys.

mod board;
mod footer;
mod glyph;
mod help;
mod keys;
mod labels;
mod menu;
mod page;
mod panel;
mod rack;
mod text;
mod theme;

use ratatui::Frame;
use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::screen::{Overlay, Screen};
use crate::adapters::view::wording::rules_in_force;

/// Columns and lines.
const SMALLEST: (u16, u16) = (40, 14);

pub(super) fn draw(frame: &mut Frame, screen: &mut Screen) {
    let area = frame.area();
    screen.targets.clear();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        screen.viewport = None;
        let plea = format!("Terminal too small: it needs {}x{}", SMALLEST.0, SMALLEST.1);
        return frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), area);
    }
    let [title, body, keys] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let heading = match screen.overlay {
        Some(Overlay::Menu(_)) => menu::draw(frame, body, screen),
        Some(Overlay::Pager(_)) => page::draw(frame, body, screen),
        None => draw_game(frame, body, screen),
    };
    let name = " Noughts ".bold().reversed();
    frame.render_widget(Line::from(vec![name, format!(" {heading}").into()]), title);
    if let Some(typed) = &screen.typing {
        footer::draw_command_line(frame, Rect { y: body.bottom() - 1, height: 1, ..body }, typed);
    }
    keys::draw(frame, keys, screen);
}

/// Returns the heading, as the menu and a page do.
fn draw_game(frame: &mut Frame, area: Rect, screen: &mut Screen) -> String {
    // On a narrow screen everyday news takes two lines, and would hide a row of the board.
    let news = Length(if area.width < 60 { 2 } else { 1 });
    let [body, news, status] = Layout::vertical([Fill(1), news, Length(1)]).areas(area);
    let panel_width = (area.width / 5 + 2).clamp(14, 32);
    let [room, side] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(body);

    let hidden = board::draw(frame.buffer_mut(), room, screen);
    panel::draw(frame, side, screen, hidden);
    footer::draw_news(frame, body.union(news), screen);
    footer::draw_status(frame, status, screen);
    rules_in_force(screen.game().rules())
}
