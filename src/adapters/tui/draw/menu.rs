//! Draws the menu.

use std::ops::Range;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode::{self, Char, Enter, Esc};
use ratatui::layout::{Constraint::Length, Flex, Layout, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::text::{draw_symbol, put, shortened, shortened_at_start};
use super::theme::{self, BOLD, DIM};
use crate::adapters::text::padded;
use crate::adapters::tui::game_list::GameSummary;
use crate::adapters::tui::menu::{Menu, NameField};
use crate::adapters::tui::screen::{ClickTarget, ClickTargets, Screen};

const MAX_WIDTH: u16 = 74;

/// A line each for a row's title, its options, and the selected option's description. A short
/// screen puts the description beside the title, if it fits there.
const ROW_HEIGHT: u16 = 3;
const BUTTONS_HEIGHT: u16 = 2;

/// The heights of the banner and of a row, in the order of preference.
const HEIGHTS: [(Option<u16>, u16); 5] = [
    (Some(5), ROW_HEIGHT),
    (Some(3), ROW_HEIGHT),
    (Some(3), ROW_HEIGHT - 1),
    (None, ROW_HEIGHT),
    (None, ROW_HEIGHT - 1),
];

/// The columns that a title takes, if something follows it on its line.
const TITLE_WIDTH: u16 = 11;

/// The columns that a name has in its field. Two fields fit the narrowest screen.
const NAME_WIDTH: usize = 12;

/// Draws a banner if there is room, then the menu's rows, then the buttons.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    screen: &Screen,
    menu: &Menu,
    targets: &mut ClickTargets,
) {
    let (buffer, area) = (frame.buffer_mut(), area.centered_horizontally(Length(MAX_WIDTH)));
    let is_minor = |&row: &usize| menu.rows().get(row).is_some_and(|row| row.is_minor);
    let (minor_rows, major_rows): (Vec<_>, Vec<_>) = menu.order().into_iter().partition(is_minor);
    // A row that is not on offer keeps its line, so that the others stay still under the mouse.
    let minor_height = (0..menu.rows().len()).filter(is_minor).count() as u16;
    let heights = |(banner, row_height): (Option<u16>, u16)| -> Vec<u16> {
        let rows = major_rows.iter().map(|_| row_height);
        banner.into_iter().chain(rows).chain([minor_height, BUTTONS_HEIGHT]).collect()
    };
    let fits = |choice, spacing: u16| {
        heights(choice).iter().map(|height| height + spacing).sum::<u16>() <= area.height + spacing
    };
    let is_good = |&choice: &(Option<u16>, u16)| match choice {
        (Some(_), row_height) => {
            fits(choice, 1) && (row_height == ROW_HEIGHT || area.width == MAX_WIDTH)
        }
        (None, _) => fits(choice, 0),
    };
    let choice = HEIGHTS.into_iter().find(is_good).unwrap_or((None, ROW_HEIGHT - 1));
    let layout = Layout::vertical(heights(choice).into_iter().map(Length));
    let layout = match fits(choice, 1) {
        true => layout.spacing(1).flex(Flex::Center),
        false => layout.flex(Flex::SpaceEvenly),
    };
    let rects = layout.split(area);
    let mut rects = rects.iter().copied();

    if choice.0.is_some()
        && let Some(rect) = rects.next()
    {
        draw_banner(buffer, rect);
    }
    for (row, rect) in major_rows.into_iter().zip(&mut rects) {
        draw_row(buffer, rect, menu, row, targets);
    }
    for (row, rect) in minor_rows.into_iter().zip(rects.next().unwrap_or_default().rows()) {
        draw_row(buffer, rect, menu, row, targets);
    }
    if let Some(rect) = rects.next() {
        draw_buttons(buffer, rect, screen, menu, targets);
    }
}

/// Draws X O X O X in large symbols.
fn draw_banner(buffer: &mut Buffer, area: Rect) {
    let layout = Layout::horizontal([Length(2 * area.height + 1); 5]).flex(Flex::Center);
    for (index, &rect) in layout.spacing(2).split(area).iter().enumerate() {
        let seat = index % 2;
        draw_symbol(buffer, rect, ["X", "O"][seat], theme::seat(seat));
    }
}

fn draw_row(buffer: &mut Buffer, area: Rect, menu: &Menu, row: usize, targets: &mut ClickTargets) {
    let (selected, has_focus) = (menu.selected(row), row == menu.focus());
    let (title, labels, description): (_, Vec<_>, _) = match menu.rows().get(row) {
        Some(row) => {
            let labels = row.options.iter().map(|option| option.label.clone()).collect();
            (row.title, labels, row.options[selected].description.as_str())
        }
        None => {
            let fields = menu.names().iter().enumerate();
            let labels =
                fields.map(|(index, field)| name_label(field, has_focus && index == selected));
            let advice =
                if has_focus { "Type a name; ← → for another player" } else { "Optional" };
            ("Names", labels.collect(), advice)
        }
    };
    // A field that gets no keys is not highlighted.
    let highlighted = (has_focus || row < menu.rows().len()).then_some(selected);
    let (pointer, accent) = if has_focus { ("▸", theme::accent()) } else { (" ", BOLD) };
    put(buffer, area.x, area.y, &format!(" {pointer} {title}"), accent);

    // A minor row has its options beside its title.
    let (indent, y) = if area.height == 1 { (TITLE_WIDTH - 1, area.y) } else { (0, area.y + 1) };
    let widths: Vec<_> = labels.iter().map(|label| label.width() as u16 + 2).collect();
    let visible = visible_options(&widths, selected, area.width - indent - 4);
    let mut x = area.x + indent + 1;
    // Writes `text` after what is on the line already. A click on it selects `option`.
    let mut append = |text: &str, style, option: Option<usize>| {
        let rect = Rect::new(x, y, text.width() as u16, 1);
        put(buffer, rect.x, rect.y, text, style);
        if let Some(option) = option {
            targets.push((rect, ClickTarget::MenuOption { row, option }));
        }
        x = rect.right();
    };
    match visible.start {
        0 => append(" ", accent, None),
        start => append("◂", accent, Some(start - 1)),
    }
    for option in visible.clone() {
        let label = &labels[option];
        match Some(option) == highlighted {
            true => append(&format!("[{label}]"), accent.reversed(), Some(option)),
            false => append(&format!(" {label} "), Style::new(), Some(option)),
        }
    }
    if visible.end < labels.len() {
        append("▸", accent, Some(visible.end));
    }

    let x = if area.height == 1 { x + 1 } else { area.x + TITLE_WIDTH + 4 };
    if area.height == ROW_HEIGHT {
        put(buffer, area.x + 3, area.y + 2, description, DIM);
    } else if usize::from(x) + description.width() <= buffer.area.right().into() {
        put(buffer, x, area.y, description, DIM);
    }
}

/// A player's symbol and name. The field that is being typed in shows the end of a long name.
fn name_label(field: &NameField, is_typing: bool) -> String {
    let name = match (is_typing, field.text.is_empty()) {
        (true, _) => shortened_at_start(&format!("{}_", field.text), NAME_WIDTH),
        (false, true) => "_".repeat(NAME_WIDTH),
        (false, false) => shortened(&field.text, NAME_WIDTH),
    };
    format!("{}: {}", field.symbol, padded(&name, NAME_WIDTH))
}

/// The options around `selected` that fit `max_width`. The range grows by one option at a time, on
/// its shorter side if it can.
fn visible_options(widths: &[u16], selected: usize, max_width: u16) -> Range<usize> {
    let fits = |range: Range<usize>| widths[range].iter().sum::<u16>() <= max_width;
    let (mut start, mut end) = (selected, selected + 1);
    loop {
        let can_grow_left = start > 0 && fits(start - 1..end);
        let can_grow_right = end < widths.len() && fits(start..end + 1);
        let is_left_shorter = selected - start < end - 1 - selected;
        if can_grow_left && (is_left_shorter || !can_grow_right) {
            start -= 1;
        } else if can_grow_right {
            end += 1;
        } else {
            return start..end;
        }
    }
}

/// The first line of buttons is for this game, and the second for the kept games.
fn draw_buttons(
    buffer: &mut Buffer,
    area: Rect,
    screen: &Screen,
    menu: &Menu,
    targets: &mut ClickTargets,
) {
    let this_game: &[_] = if !screen.has_game_in_play() {
        &[("Play", Enter)]
    } else if screen.menu_starts_new_game(menu) {
        &[("New game", Enter), ("Esc: carry on", Esc)]
    } else {
        &[("Carry on", Enter), ("n: new game", Char('n'))]
    };
    draw_button_line(buffer, area.x, area.y, this_game, targets);
    if !screen.keeps_games() {
        return;
    }
    let Some(kept) = menu.unfinished() else {
        draw_button_line(buffer, area.x, area.y + 1, &[("g: My games", Char('g'))], targets);
        return;
    };
    let buttons = [("g: My games", Char('g')), ("c: Continue", Char('c'))];
    let x = draw_button_line(buffer, area.x, area.y + 1, &buttons, targets);
    let GameSummary { game, players, .. } = GameSummary::of(kept.saved());
    let room = area.right().saturating_sub(x).into();
    put(buffer, x, area.y + 1, &shortened(&format!("{game}, {players}"), room), DIM);
}

/// Returns the column after the last button.
fn draw_button_line(
    buffer: &mut Buffer,
    left: u16,
    y: u16,
    buttons: &[(&str, KeyCode)],
    targets: &mut ClickTargets,
) -> u16 {
    let mut x = left + 2;
    for &(label, code) in buttons {
        let text = format!("[  {label}  ]");
        let rect = Rect::new(x, y, text.len() as u16, 1);
        let style = if code == Enter { theme::accent().reversed() } else { Style::new() };
        put(buffer, x, y, &text, style);
        targets.push((rect, ClickTarget::Key(code)));
        x = rect.right() + 2;
    }
    x
}
