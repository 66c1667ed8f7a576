//! Renders one frame: a title line, a body, and a line of key hints. The body is the board with its
//! side panel, or else the menu, My games or the pager.

mod board;
mod clocks;
mod footer;
mod game_list;
mod menu;
mod pager;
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

/// Below this width, the side panel and the spare line for messages give way to a large board.
const NARROW_WIDTH: u16 = 60;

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
    let [mut title, body, hints] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let name = " Noughts ".bold().reversed();
    let heading = match screen.overlay() {
        Some(Overlay::Menu(menu)) => {
            menu::draw(frame, body, screen, menu, &mut targets);
            "What shall we play?".into()
        }
        Some(Overlay::Games(_)) => draw_games(frame, body, screen, &mut targets),
        Some(Overlay::Pager(_)) => pager::draw(frame, body, screen),
        None => {
            let shows_clocks = draw_game(frame, body, screen, &mut targets);
            if screen.clocks().control().is_some() && !shows_clocks {
                let [_, rest] =
                    Layout::horizontal([Length(name.width() as u16), Fill(1)]).areas(title);
                title.width -= clocks::draw_in_line(frame, rest, screen);
            }
            let rule = screen.state().opening().map(|opening| format!(", {}", opening.rule()));
            let rules = rules_in_words(screen.game().rules()) + &rule.unwrap_or_default();
            match screen.caption() {
                Some(caption) => format!("{}: {rules}", caption.title),
                None => rules,
            }
        }
    };
    let heading = match usize::from(title.width).saturating_sub(name.width() + 1) {
        room if title.width < area.width && heading.len() > room => String::new(),
        _ => heading,
    };
    frame.render_widget(Line::from(vec![name, format!(" {heading}").into()]), title);
    if let Some(typed) = screen.command_line() {
        footer::draw_command_line(frame, Rect { y: body.bottom() - 1, height: 1, ..body }, typed);
    }
    footer::draw_key_hints(frame, hints, screen, &mut targets);
    screen.set_click_targets(targets);
}

/// Returns the heading for the title line.
fn draw_games(
    frame: &mut Frame,
    area: Rect,
    screen: &mut Screen,
    targets: &mut ClickTargets,
) -> String {
    let Some(Overlay::Games(list)) = screen.overlay_mut() else { return String::new() };
    let heading = game_list::draw(frame, area, list, targets);
    if screen.message().is_warning {
        footer::draw_message(frame, area, screen);
    }
    heading
}

/// Returns whether the side panel has room for the clocks.
fn draw_game(
    frame: &mut Frame,
    area: Rect,
    screen: &mut Screen,
    targets: &mut ClickTargets,
) -> bool {
    let is_narrow = area.width < NARROW_WIDTH;
    let panel_width = (area.width / 5 + 2).clamp(14, 32);
    let has_panel = !is_narrow || board::fits_width(area.width - panel_width, screen);
    // On a narrow screen many a message takes two lines, and would hide a row of the board. The
    // second line is given up only if the whole board then fits, under its line of labels.
    let rows = screen.game().rules().size().sides().map(|(rows, _)| rows);
    let needs_every_line = rows == Some(usize::from(area.height) - 3);
    let message_height = if is_narrow && !needs_every_line { 2 } else { 1 };
    let [body, message, status] =
        Layout::vertical([Fill(1), Length(message_height), Length(1)]).areas(area);
    let panel_width = if has_panel { panel_width } else { 0 };
    let [board_area, panel_area] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(body);

    let hidden_marks = board::draw(frame.buffer_mut(), board_area, screen);
    if has_panel {
        panel::draw(frame, panel_area, screen, hidden_marks, targets);
    }
    let (mut above, mut status) = (body.union(message), status);
    if !screen.offered_choices().is_empty() {
        // The buttons go under their question. The board keeps its place.
        footer::draw_choices(frame, status, screen, targets);
        above.height -= 1;
        status.y -= 1;
    }
    footer::draw_message(frame, above, screen);
    footer::draw_status(frame, status, screen, if has_panel { 0 } else { hidden_marks });
    panel::has_room_for_clocks(panel_area)
}
