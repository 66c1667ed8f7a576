//! Renders one frame: a title line, a body, and a line of key hints. The body is the board with its
//! side panel, or else the menu or the pager.

mod board;
mod footer;
mod overlay;
mod panel;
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

use super::overlay::Overlay;
use super::screen::{ClickTargets, Screen};
use crate::adapters::view::wording::rules_in_words;

const MIN_WIDTH: u16 = 40;
const MIN_HEIGHT: u16 = 14;

/// Draws `screen`, and stores in it where everything went, for scrolling and for the mouse.
pub(super) fn draw(frame: &mut Frame, screen: &mut Screen) {
    let area = frame.area();
    let mut targets = ClickTargets::new();
    if area.width < MIN_WIDTH || area.height < MIN_HEIGHT {
        screen.clear_viewport();
        screen.set_click_targets(targets);
        let text = format!("Terminal too small: it needs {MIN_WIDTH}x{MIN_HEIGHT}");
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
        return;
    }
    let [title, body, hints] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let heading = match screen.overlay() {
        Some(Overlay::Menu(menu)) => {
            overlay::draw_menu(frame.buffer_mut(), body, screen, menu, &mut targets);
            "What shall we play?".into()
        }
        Some(Overlay::Pager(_)) => overlay::draw_pager(frame, body, screen),
        None => {
            draw_game(frame, body, screen, &mut targets);
            rules_in_words(screen.game().rules())
        }
    };
    let name = " Noughts ".bold().reversed();
    frame.render_widget(Line::from(vec![name, format!(" {heading}").into()]), title);
    if let Some(typed) = screen.command_line() {
        footer::draw_command_line(frame, Rect { y: body.bottom() - 1, height: 1, ..body }, typed);
    }
    footer::draw_key_hints(frame, hints, screen, &mut targets);
    screen.set_click_targets(targets);
}

fn draw_game(frame: &mut Frame, area: Rect, screen: &mut Screen, targets: &mut ClickTargets) {
    // On a narrow screen an ordinary message takes two lines, and would hide a row of the board.
    let message_height = if area.width < 60 { 2 } else { 1 };
    let [body, message, status] =
        Layout::vertical([Fill(1), Length(message_height), Length(1)]).areas(area);
    let panel_width = (area.width / 5 + 2).clamp(14, 32);
    let [board_area, panel_area] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(body);

    let hidden_marks = board::draw(frame.buffer_mut(), board_area, screen);
    panel::draw(frame, panel_area, screen, hidden_marks, targets);
    footer::draw_message(frame, body.union(message), screen);
    footer::draw_status(frame, status, screen);
}
