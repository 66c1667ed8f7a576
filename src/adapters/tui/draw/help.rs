//! The text of the help: the keys, and the commands in the session's table.

use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::text::wrapped;
use crate::adapters::text::{padded, printable};
use crate::adapters::tui::screen::{Mode, Screen};

type Entry<'a> = (&'a str, &'a str);

const PLAYING: [Entry; 8] = [
    ("arrows, hjkl", "move; HJKL by five"),
    ("Enter, space", "play; so does a click"),
    ("digits", "type a column or a move"),
    ("u, r", "undo, redo"),
    ("t", "a hint"),
    ("c", "go to the last move"),
    ("y, n", "answer a question"),
    (", . Home End", "wind a finished game"),
];

const WATCHING: [Entry; 8] = [
    ("space, p", "pause, or play on"),
    ("← → or , .", "a move back, or on"),
    ("Home, End", "the start, the end"),
    ("digits", "type a move's number"),
    ("a click", "go to a listed move"),
    ("-, +", "slower, faster"),
    ("hjkl", "scroll a large board"),
    ("c", "go to the last move"),
];

/// The keys take two columns from this width on.
const WIDE: usize = 76;

pub(super) fn lines(screen: &Screen, width: usize) -> Vec<Line<'static>> {
    let keys = keys(screen);
    let mut lines = table(&keys, width);
    if width >= WIDE {
        let right = lines.split_off(keys.len().div_ceil(2));
        for (left, right) in lines.iter_mut().zip(right) {
            left.push_span(" ".repeat((WIDE / 2 + 1).saturating_sub(left.width())));
            left.spans.extend(right.spans);
        }
    }
    let commands = screen.state.help().iter().map(|line| (line.usage(), line.summary()));
    if !screen.is_replay() {
        lines.push(Line::default());
        lines.extend(table(&commands.collect::<Vec<_>>(), width));
    }
    lines
}

fn keys(screen: &Screen) -> Vec<Entry<'static>> {
    let own = if screen.is_watched() { WATCHING } else { PLAYING };
    let optional = [
        (screen.is_replay(), ("PgUp, PgDn", "ten moves back, or on")),
        (matches!(screen.role, Mode::WithMenu { .. }), ("m", "the menu")),
        (screen.has_command("review"), ("v", "review the game")),
        (!screen.is_replay(), (":", "type a command below")),
    ];
    let optional = optional.into_iter().filter_map(|(applies, entry)| applies.then_some(entry));
    let always = [("Ctrl-L, -Z", "redraw, suspend"), ("?", "this help"), ("q, Ctrl-C", "quit")];
    own.into_iter().chain(optional).chain(always).collect()
}

/// What to press or type, and beside it what that does. An entry too long for that takes more lines.
fn table(entries: &[Entry], width: usize) -> Vec<Line<'static>> {
    let widths = entries.iter().map(|(usage, _)| usage.width() + 2);
    let indent = widths.filter(|&indent| indent <= width * 2 / 5).max().unwrap_or(2);
    let mut lines = Vec::new();
    for (usage, does) in entries {
        let mut usage = printable(usage);
        if usage.width() + 2 > indent {
            lines.push(std::mem::take(&mut usage).bold().into());
        }
        for part in wrapped(&printable(does), width - indent) {
            let start = padded(&std::mem::take(&mut usage), indent).bold();
            lines.push(Line::from(vec![start, part.to_owned().into()]));
        }
        lines.extend((!usage.is_empty()).then(|| usage.bold().into()));
    }
    lines
}
