//! The menu: a banner if there is room, a strip of options for each row, and the buttons.

use std::ops::Range;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint::Length, Flex, Layout, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::board::draw_symbol;
use super::text::put;
use super::theme::{self, BOLD, DIM};
use crate::adapters::tui::menu::Menu;
use crate::adapters::tui::screen::{ClickTarget, Overlay, Screen};

const WIDEST: u16 = 74;

/// A row's title, options and description.
const ROW_HEIGHT: u16 = 3;
const BANNER_HEIGHT: u16 = 5;

type Targets = Vec<(Rect, ClickTarget)>;

/// Returns the heading.
pub(super) fn draw(frame: &mut Frame, area: Rect, screen: &mut Screen) -> String {
    let Some(Overlay::Menu(menu)) = &screen.overlay else { return String::new() };
    let (buffer, area) = (frame.buffer_mut(), area.centered_horizontally(Length(WIDEST)));
    let rows = menu.rows.len() as u16;
    let needed = rows * (ROW_HEIGHT + 1) + 1;
    let banner = (area.height >= needed + BANNER_HEIGHT + 2).then_some(BANNER_HEIGHT);
    let heights = banner.into_iter().chain((0..rows).map(|_| ROW_HEIGHT)).chain([1]);
    let layout = match area.height >= needed {
        true => Layout::vertical(heights.map(Length)).spacing(1).flex(Flex::Center),
        false => Layout::vertical(heights.map(Length)).flex(Flex::SpaceEvenly),
    };
    let places = layout.split(area);
    let mut places = places.iter().copied();

    if let Some(place) = banner.and_then(|_| places.next()) {
        draw_banner(buffer, place);
    }
    let mut targets = Targets::new();
    for (row, place) in (0..menu.rows.len()).zip(&mut places) {
        draw_row(buffer, place, menu, row, &mut targets);
    }
    if let Some(place) = places.next() {
        draw_buttons(buffer, place, screen, menu, &mut targets);
    }
    screen.targets.extend(targets);
    "What shall we play?".into()
}

fn draw_banner(buffer: &mut Buffer, area: Rect) {
    let places = Layout::horizontal([Length(2 * BANNER_HEIGHT + 1); 5]).flex(Flex::Center);
    for (&place, seat) in places.spacing(2).split(area).iter().zip([0, 1].into_iter().cycle()) {
        draw_symbol(buffer, place, ["X", "O"][seat], theme::seat(seat));
    }
}

fn draw_row(buffer: &mut Buffer, area: Rect, menu: &Menu, row: usize, targets: &mut Targets) {
    let (options, chosen) = (&menu.rows[row].options, menu.chosen[row]);
    let (pointer, accent) = if row == menu.focus { ("▸", theme::accent()) } else { (" ", BOLD) };
    put(buffer, area.x, area.y, &format!(" {pointer} {}", menu.rows[row].title), accent);
    put(buffer, area.x + 3, area.y + 2, &options[chosen].about, DIM);

    let widths: Vec<_> = options.iter().map(|option| option.label.width() as u16 + 2).collect();
    let in_sight = window(&widths, chosen, area.width - 4);
    let mut x = area.x + 1;
    let mut add = |text: &str, style, option: Option<usize>| {
        let place = Rect::new(x, area.y + 1, text.width() as u16, 1);
        put(buffer, place.x, place.y, text, style);
        targets.extend(option.map(|option| (place, ClickTarget::Option { row, option })));
        x = place.right();
    };
    let before = in_sight.start.checked_sub(1);
    add(if before.is_some() { "◂" } else { " " }, accent, before);
    for option in in_sight.clone() {
        let label = &options[option].label;
        match option == chosen {
            true => add(&format!("[{label}]"), accent.reversed(), Some(option)),
            false => add(&format!(" {label} "), Style::new(), Some(option)),
        }
    }
    if in_sight.end < options.len() {
        add("▸", accent, Some(in_sight.end));
    }
}

/// The options around the chosen one that fit the room.
fn window(widths: &[u16], chosen: usize, room: u16) -> Range<usize> {
    let fits = |range: &Range<usize>| {
        widths.get(range.clone()).is_some_and(|widths| widths.iter().sum::<u16>() <= room)
    };
    let mut range = chosen..chosen + 1;
    loop {
        let (left, right) = (range.start.wrapping_sub(1)..range.end, range.start..range.end + 1);
        let is_left_short = chosen - range.start < range.end - 1 - chosen;
        match if is_left_short { [left, right] } else { [right, left] }.into_iter().find(fits) {
            Some(wider) => range = wider,
            None => return range,
        }
    }
}

fn draw_buttons(
    buffer: &mut Buffer,
    area: Rect,
    screen: &Screen,
    menu: &Menu,
    targets: &mut Targets,
) {
    let is_under_way = screen.state.game().mark_count() + screen.timeline.move_count() > 0
        && !screen.state.game().is_over();
    let buttons: &[_] = match (is_under_way, screen.menu_starts_a_game(menu)) {
        (false, _) => &[("Play", KeyCode::Enter)],
        (true, true) => &[("New game", KeyCode::Enter), ("Esc: carry on", KeyCode::Esc)],
        (true, false) => &[("Carry on", KeyCode::Enter), ("n: new game", KeyCode::Char('n'))],
    };
    let mut x = area.x + 2;
    for &(label, code) in buttons {
        let text = format!("[  {label}  ]");
        let place = Rect::new(x, area.y, text.len() as u16, 1);
        let style = if code == KeyCode::Enter { theme::accent().reversed() } else { Style::new() };
        put(buffer, place.x, place.y, &text, style);
        targets.push((place, ClickTarget::Key(code)));
        x = place.right() + 2;
    }
}
