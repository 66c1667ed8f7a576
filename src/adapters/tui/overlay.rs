//! The widgets that can take the board's place, and the simplest of them, the pager.

use ratatui::crossterm::event::KeyCode::{self, Char, Down, End, Home, PageDown, PageUp, Up};

use super::game_list::GameList;
use super::menu::Menu;

pub(super) enum Overlay {
    Menu(Box<Menu>),
    Games(GameList),
    Pager(Pager),
}

/// A text that takes the whole screen, and scrolls.
pub(super) struct Pager {
    content: PagerContent,
    /// The index of the first visible line.
    top: usize,
    /// The largest `top` that made sense at the last frame.
    max_top: usize,
    /// The number of lines that were visible at the last frame.
    height: usize,
}

pub(super) enum PagerContent {
    Help,
    Notice(String),
}

impl Pager {
    pub(super) fn new(content: PagerContent) -> Self {
        Self { content, top: 0, max_top: usize::MAX, height: 1 }
    }

    pub(super) fn content(&self) -> &PagerContent {
        &self.content
    }

    pub(super) fn top(&self) -> usize {
        self.top
    }

    /// Notes that the wrapped text has `line_count` lines, and that `height` lines fit the screen.
    pub(super) fn resize(&mut self, line_count: usize, height: usize) {
        self.height = height;
        self.max_top = line_count.saturating_sub(height);
        self.top = self.top.min(self.max_top);
    }

    pub(super) fn can_scroll(&self) -> bool {
        self.max_top > 0
    }

    pub(super) fn scroll(&mut self, lines: isize) {
        self.top = self.top.saturating_add_signed(lines).min(self.max_top);
    }

    /// Handles a key that scrolls. Returns false for any other key, or if the whole text fits.
    pub(super) fn handle_key(&mut self, code: KeyCode) -> bool {
        let page = self.height.saturating_sub(1).max(1) as isize;
        let lines = match code {
            Up | Char('k') => -1,
            Down | Char('j') => 1,
            PageUp | Char('K' | 'b') => -page,
            PageDown | Char('J' | ' ') => page,
            Home => isize::MIN,
            End => isize::MAX,
            _ => return false,
        };
        self.scroll(lines);
        self.can_scroll()
    }
}
