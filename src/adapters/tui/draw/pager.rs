//! Draws the pager, with the help or a long notice.

use std::mem;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::text::wrap;
use crate::adapters::text::{padded, printable};
use crate::adapters::tui::overlay::{Overlay, PagerContent};
use crate::adapters::tui::screen::Screen;

/// Returns the heading for the title line. If the text scrolls, that says which lines are visible.
pub(super) fn draw(frame: &mut Frame, area: Rect, screen: &mut Screen) -> String {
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

const PLAYING_KEYS: [HelpEntry; 9] = [
    ("arrows, hjkl", "move the cursor"),
    ("H J K L", "move it five cells"),
    ("Enter, space", "play; a click does too"),
    ("2 3, h8, 4", "type a cell or column"),
    ("u, r", "undo, redo"),
    ("t", "show a hint"),
    ("c", "find the last move"),
    ("y, n", "answer yes or no"),
    (", and .", "replay a finished game"),
];

const PUZZLE_KEYS: [HelpEntry; 7] = [
    ("arrows, hjkl", "move the cursor"),
    ("Enter, space", "play, or go on"),
    ("2 3, h8, 4", "type a cell or column"),
    ("t", "show the next hint"),
    ("s", "show the solution"),
    ("Tab", "skip this puzzle"),
    (", and .", "replay a finished line"),
];

const SPECTATING_KEYS: [HelpEntry; 8] = [
    ("space, p", "pause or resume"),
    ("← → or , .", "previous or next move"),
    ("Home, End", "first or last move"),
    ("a number", "go to that move"),
    ("a click", "go to a listed move"),
    ("-, +", "slower, faster"),
    ("hjkl", "scroll a large board"),
    ("c", "find the last move"),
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
    let mut keys = match screen.caption() {
        Some(_) => PUZZLE_KEYS.to_vec(),
        None if screen.is_spectating() => SPECTATING_KEYS.to_vec(),
        None => PLAYING_KEYS.to_vec(),
    };
    if screen.is_replay() {
        keys.push(("PgUp, PgDn", "skip ten moves"));
    }
    if screen.state().opening().is_some() && !screen.is_spectating() {
        keys.push(("1, 2, 3", "Black, White, add two"));
    }
    if screen.has_menu() {
        keys.push(("m", "open the menu"));
    }
    if screen.has_command("review") {
        keys.push(("v", "review the game"));
    }
    if !screen.is_replay() {
        keys.push((":", "type a command"));
    }
    keys.extend([
        ("Ctrl-L, -Z", "redraw, suspend"),
        ("?", "show this help"),
        ("q, Ctrl-C", "quit"),
    ]);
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
