//! The last line: the keys that matter now. A click on one presses it.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, End, Enter, Esc, Home, Up};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::adapters::tui::screen::{ClickTarget, Mode, Overlay, Screen};

struct Key {
    label: String,
    does: &'static str,
    code: Option<KeyCode>,
    /// On a narrow screen the highest ranks are left out.
    rank: u8,
}

impl Key {
    fn width(&self) -> usize {
        self.label.width() + self.does.len() + 3
    }
}

fn key(code: KeyCode, does: &'static str, rank: u8) -> Key {
    let label = match code {
        Enter => "Enter".into(),
        Up => "↑".into(),
        Down => "↓".into(),
        code => code.to_string(),
    };
    Key { label, does, code: Some(code), rank }
}

fn several(label: impl Into<String>, does: &'static str, rank: u8) -> Key {
    Key { label: label.into(), does, code: None, rank }
}

pub(super) fn draw(frame: &mut Frame, mut area: Rect, screen: &mut Screen) {
    let mut keys = keys(screen);
    while keys.iter().map(Key::width).sum::<usize>() > usize::from(area.width) + 1
        && let Some(least) = (0..keys.len()).max_by_key(|&at| keys[at].rank)
    {
        keys.remove(least);
    }
    for key in keys {
        let place = Rect { width: area.width.min(key.width() as u16), ..area };
        let (label, does) = (format!(" {}", key.label), format!(" {}", key.does));
        frame.render_widget(Line::from(vec![label.bold(), does.dim()]), place);
        screen.targets.extend(key.code.map(|code| (place, ClickTarget::Key(code))));
        (area.x, area.width) = (place.right(), area.width - place.width);
    }
}

fn keys(screen: &Screen) -> Vec<Key> {
    let quit = key(Char('q'), "quit", 0);
    let mut keys = match (&screen.typing, &screen.overlay) {
        (Some(_), _) => return vec![key(Enter, "run", 0), key(Esc, "cancel", 0)],
        (_, Some(Overlay::Pager(page))) if page.scrolls() => {
            let scroll = [key(Down, "down", 0), key(Up, "up", 0), key(Char(' '), "next page", 1)];
            return scroll.into_iter().chain([key(Esc, "close", 0)]).collect();
        }
        (_, Some(Overlay::Pager(_))) => return vec![key(Esc, "close", 0)],
        (_, Some(Overlay::Menu(_))) => {
            let (rows, options) = (several("↑↓", "row", 1), several("←→", "choose", 0));
            return vec![rows, options, key(Enter, "play", 0), key(Esc, "close", 2), quit];
        }
        _ if screen.is_watched() => watching(screen),
        _ if screen.can_seek() => after_the_game(screen),
        _ => playing(screen),
    };
    keys.extend(matches!(screen.role, Mode::WithMenu { .. }).then(|| key(Char('m'), "menu", 0)));
    keys.extend((!screen.is_replay()).then(|| key(Char(':'), "command", 4)));
    keys.extend([key(Char('?'), "help", 0), quit]);
    keys
}

fn playing(screen: &Screen) -> Vec<Key> {
    let rules = screen.game().rules();
    let columns = format!("1-{}", rules.size().area().cols().end());
    let mut keys = match (screen.drops_by_digit(), rules.has_gravity()) {
        (true, _) => vec![several("←→", "aim", 3), several(columns + ", Enter", "drop", 1)],
        (_, true) => vec![several("←→", "aim", 3), key(Enter, "drop", 1)],
        _ => vec![several("←↓↑→", "move", 3), key(Enter, "play", 1)],
    };
    keys.extend([key(Char('u'), "undo", 2), key(Char('r'), "redo", 5), key(Char('t'), "hint", 2)]);
    keys
}

fn after_the_game(screen: &Screen) -> Vec<Key> {
    let mut keys =
        vec![key(Char('y'), "yes", 1), key(Char('n'), "no", 1), key(Char('u'), "undo", 2)];
    keys.extend(screen.has_command("review").then(|| key(Char('v'), "review", 2)));
    keys.extend([key(Char(','), "back", 3), key(Char('.'), "on", 3)]);
    keys
}

fn watching(screen: &Screen) -> Vec<Key> {
    let has_ended = screen.timeline.is_at_end() && !screen.expects_more_moves();
    let space = match (has_ended, screen.playback.paused) {
        (true, _) => "replay",
        (_, true) => "play",
        (_, false) => "pause",
    };
    let step = |arrow: &str, code, does| {
        let key = key(Char(code), does, if screen.is_replay() { 1 } else { 2 });
        if screen.arrows_seek() { Key { label: arrow.into(), ..key } } else { key }
    };
    let mut keys = vec![step("←", ',', "back"), step("→", '.', "step")];
    keys.push(key(Char(' '), space, if screen.is_replay() { 2 } else { 1 }));
    if screen.is_replay() && (has_ended || screen.playback.paused) {
        keys.extend([key(Home, "start", 3), key(End, "end", 3), several("0-9", "jump", 4)]);
    } else if has_ended {
        keys.push(key(Char('y'), "again", 1));
        keys.extend(screen.has_command("review").then(|| key(Char('v'), "review", 3)));
    } else {
        keys.extend([key(Char('-'), "slower", 3), key(Char('+'), "faster", 3)]);
    }
    keys
}
