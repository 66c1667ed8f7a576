//! Draws what takes the board's place: the menu, or the pager with the help or a long notice.

use std::mem;
use std::ops::Range;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint::Length, Flex, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::text::{draw_symbol, put, wrap};
use super::theme::{self, BOLD, DIM};
use crate::adapters::text::{padded, printable};
use crate::adapters::tui::overlay::{Menu, MenuRow, Overlay, PagerContent};
use crate::adapters::tui::screen::{ClickTarget, ClickTargets, Screen};

// The menu.

const MAX_MENU_WIDTH: u16 = 74;

/// A line each for a row's title, its options, and the selected option's description.
const ROW_HEIGHT: u16 = 3;
const BANNER_HEIGHT: u16 = 5;

/// Draws a banner if there is room, then the menu's rows, then a line of buttons.
pub(super) fn draw_menu(
    buffer: &mut Buffer,
    area: Rect,
    screen: &Screen,
    menu: &Menu,
    targets: &mut ClickTargets,
) {
    let area = area.centered_horizontally(Length(MAX_MENU_WIDTH));
    let row_count = menu.rows().len();
    // The height of the rows and the buttons, with a blank line after each row.
    let spaced_height = row_count as u16 * (ROW_HEIGHT + 1) + 1;
    let has_banner = area.height >= spaced_height + BANNER_HEIGHT + 2;

    let mut heights = if has_banner { vec![Length(BANNER_HEIGHT)] } else { Vec::new() };
    heights.extend(vec![Length(ROW_HEIGHT); row_count]);
    heights.push(Length(1));
    let layout = match area.height >= spaced_height {
        true => Layout::vertical(heights).spacing(1).flex(Flex::Center),
        false => Layout::vertical(heights).flex(Flex::SpaceEvenly),
    };
    let rects = layout.split(area);
    let mut rects = rects.iter().copied();

    if has_banner && let Some(rect) = rects.next() {
        draw_banner(buffer, rect);
    }
    for (row, rect) in (0..row_count).zip(&mut rects) {
        draw_row(buffer, rect, menu, row, targets);
    }
    if let Some(rect) = rects.next() {
        draw_buttons(buffer, rect, screen, menu, targets);
    }
}

/// Draws X O X O X in large symbols.
fn draw_banner(buffer: &mut Buffer, area: Rect) {
    let layout = Layout::horizontal([Length(2 * BANNER_HEIGHT + 1); 5]).flex(Flex::Center);
    for (index, &rect) in layout.spacing(2).split(area).iter().enumerate() {
        let seat = index % 2;
        draw_symbol(buffer, rect, ["X", "O"][seat], theme::seat(seat));
    }
}

fn draw_row(buffer: &mut Buffer, area: Rect, menu: &Menu, row: usize, targets: &mut ClickTargets) {
    let MenuRow { title, options, .. } = &menu.rows()[row];
    let selected = menu.selected(row);
    let (pointer, accent) =
        if row == menu.focus() { ("▸", theme::accent()) } else { (" ", BOLD) };
    put(buffer, area.x, area.y, &format!(" {pointer} {title}"), accent);
    put(buffer, area.x + 3, area.y + 2, &options[selected].description, DIM);

    let widths: Vec<_> = options.iter().map(|option| option.label.width() as u16 + 2).collect();
    let visible = visible_options(&widths, selected, area.width - 4);
    let mut x = area.x + 1;
    // Writes `text` after what is on the line already. A click on it selects `option`.
    let mut append = |text: &str, style, option: Option<usize>| {
        let rect = Rect::new(x, area.y + 1, text.width() as u16, 1);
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
        let label = &options[option].label;
        match option == selected {
            true => append(&format!("[{label}]"), accent.reversed(), Some(option)),
            false => append(&format!(" {label} "), Style::new(), Some(option)),
        }
    }
    if visible.end < options.len() {
        append("▸", accent, Some(visible.end));
    }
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

fn draw_buttons(
    buffer: &mut Buffer,
    area: Rect,
    screen: &Screen,
    menu: &Menu,
    targets: &mut ClickTargets,
) {
    let game = screen.state().game();
    let has_marks = game.mark_count() > 0 || screen.timeline().move_count() > 0;
    let buttons: &[_] = if !has_marks || game.is_over() {
        &[("Play", KeyCode::Enter)]
    } else if screen.menu_starts_new_game(menu) {
        &[("New game", KeyCode::Enter), ("Esc: carry on", KeyCode::Esc)]
    } else {
        &[("Carry on", KeyCode::Enter), ("n: new game", KeyCode::Char('n'))]
    };
    let mut x = area.x + 2;
    for &(label, code) in buttons {
        let text = format!("[  {label}  ]");
        let rect = Rect::new(x, area.y, text.len() as u16, 1);
        let style = if code == KeyCode::Enter { theme::accent().reversed() } else { Style::new() };
        put(buffer, rect.x, rect.y, &text, style);
        targets.push((rect, ClickTarget::Key(code)));
        x = rect.right() + 2;
    }
}

// The pager.

/// Returns the heading for the title line. If the text scrolls, that says which lines are visible.
pub(super) fn draw_pager(frame: &mut Frame, area: Rect, screen: &mut Screen) -> String {
    let area = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let help = help_lines(screen, width);
    let Some(Overlay::Pager(pager)) = screen.overlay_mut() else { return String::new() };
    let (title, lines) = match pager.content() {
        PagerContent::Help => ("Keys and commands", help),
        PagerContent::Notice(text) => {
            ("", wrap(text, width).into_iter().map(|line| line.to_owned().into()).collect())
        }
    };
    pager.resize(lines.len(), height);
    for (line, row) in lines.iter().skip(pager.top()).zip(area.rows()) {
        frame.render_widget(line, row);
    }
    if !pager.can_scroll() {
        return title.to_owned();
    }
    let (first, last) = (pager.top() + 1, pager.top() + height);
    format!("{title}  Lines {first} to {last} of {}", lines.len()).trim_start().to_owned()
}

/// What to press or type, and what that does.
type HelpEntry<'a> = (&'a str, &'a str);

const PLAYING_KEYS: [HelpEntry; 8] = [
    ("arrows, hjkl", "move; HJKL by five"),
    ("Enter, space", "play; so does a click"),
    ("digits", "type a column or a move"),
    ("u, r", "undo, redo"),
    ("t", "a hint"),
    ("c", "go to the last move"),
    ("y, n", "answer a question"),
    (", . Home End", "wind a finished game"),
];

const SPECTATING_KEYS: [HelpEntry; 8] = [
    ("space, p", "pause, or play on"),
    ("← → or , .", "a move back, or on"),
    ("Home, End", "the start, the end"),
    ("digits", "type a move's number"),
    ("a click", "go to a listed move"),
    ("-, +", "slower, faster"),
    ("hjkl", "scroll a large board"),
    ("c", "go to the last move"),
];

/// From this width on, the help lists the keys in two columns.
const TWO_COLUMN_WIDTH: usize = 76;

/// The help: the keys, and then the session's commands.
fn help_lines(screen: &Screen, width: usize) -> Vec<Line<'static>> {
    let keys = help_keys(screen);
    let mut lines = help_table(&keys, width);
    if width >= TWO_COLUMN_WIDTH {
        let second_column = lines.split_off(keys.len().div_ceil(2));
        for (left, right) in lines.iter_mut().zip(second_column) {
            left.push_span(" ".repeat((TWO_COLUMN_WIDTH / 2 + 1).saturating_sub(left.width())));
            left.spans.extend(right.spans);
        }
    }
    if !screen.is_replay() {
        let commands = screen.state().help().iter().map(|line| (line.usage(), line.summary()));
        lines.push(Line::default());
        lines.extend(help_table(&commands.collect::<Vec<_>>(), width));
    }
    lines
}

fn help_keys(screen: &Screen) -> Vec<HelpEntry<'static>> {
    let mut keys = Vec::from(if screen.is_spectating() { SPECTATING_KEYS } else { PLAYING_KEYS });
    if screen.is_replay() {
        keys.push(("PgUp, PgDn", "ten moves back, or on"));
    }
    if screen.has_menu() {
        keys.push(("m", "the menu"));
    }
    if screen.has_command("review") {
        keys.push(("v", "review the game"));
    }
    if !screen.is_replay() {
        keys.push((":", "type a command below"));
    }
    keys.extend([("Ctrl-L, -Z", "redraw, suspend"), ("?", "this help"), ("q, Ctrl-C", "quit")]);
    keys
}

/// Sets each entry's usage beside its summary, which wraps. The usages take at most 2/5 of `width`,
/// and a wider one gets a line to itself.
fn help_table(entries: &[HelpEntry], width: usize) -> Vec<Line<'static>> {
    let usage_widths = entries.iter().map(|(usage, _)| usage.width() + 2);
    let indent = usage_widths.filter(|&indent| indent <= width * 2 / 5).max().unwrap_or(2);
    let mut lines = Vec::new();
    for (usage, summary) in entries {
        // Whichever line shows the usage takes it, and leaves it empty for the later lines.
        let mut usage = printable(usage);
        if usage.width() + 2 > indent {
            lines.push(mem::take(&mut usage).bold().into());
        }
        for part in wrap(&printable(summary), width - indent) {
            let left = padded(&mem::take(&mut usage), indent).bold();
            lines.push(Line::from(vec![left, part.to_owned().into()]));
        }
        if !usage.is_empty() {
            lines.push(usage.bold().into());
        }
    }
    lines
}
