//! The two widgets that can take the board's place, each with its own keys: a menu and a pager.

use ratatui::crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

/// The command that opens the menu. Followed by a word for each row, it carries out a choice.
pub(super) const MENU_COMMAND: &str = "menu";

pub(super) enum Overlay {
    Menu(Menu),
    Pager(Pager),
}

/// Rows of options, with one option selected in each. It knows nothing of what they mean.
pub(super) struct Menu {
    rows: Vec<MenuRow>,
    /// For each row, the index of the selected option.
    selected: Vec<usize>,
    /// The row that the left and right arrows change.
    focus: usize,
}

pub(super) struct MenuRow {
    pub(super) title: &'static str,
    pub(super) options: Vec<MenuOption>,
    /// The index of the option that the current game uses.
    pub(super) current: usize,
}

pub(super) struct MenuOption {
    pub(super) label: String,
    pub(super) description: String,
    /// The word for this option in the menu's command.
    pub(super) word: String,
}

impl Menu {
    pub(super) fn new(rows: Vec<MenuRow>) -> Self {
        Self { selected: rows.iter().map(|row| row.current).collect(), rows, focus: 0 }
    }

    pub(super) fn rows(&self) -> &[MenuRow] {
        &self.rows
    }

    pub(super) fn selected(&self, row: usize) -> usize {
        self.selected[row]
    }

    pub(super) fn focus(&self) -> usize {
        self.focus
    }

    /// Whether any selection differs from what the current game uses.
    pub(super) fn is_changed(&self) -> bool {
        self.rows.iter().zip(&self.selected).any(|(row, &selected)| row.current != selected)
    }

    /// The command line that carries out the selection.
    pub(super) fn command(&self) -> String {
        let mut words = vec![MENU_COMMAND];
        for (row, &selected) in self.rows.iter().zip(&self.selected) {
            words.push(&row.options[selected].word);
        }
        words.join(" ")
    }

    /// Handles a key that changes the focus or a selection, and ignores any other.
    pub(super) fn handle_key(&mut self, code: KeyCode) {
        let row_count = self.rows.len();
        match code {
            Up | BackTab | Char('k') => self.focus = (self.focus + row_count - 1) % row_count,
            Down | Tab | Char('j') => self.focus = (self.focus + 1) % row_count,
            Left | Char('h') => self.move_selection(-1),
            Right | Char('l') => self.move_selection(1),
            Home => self.move_selection(isize::MIN),
            End => self.move_selection(isize::MAX),
            Char(digit @ '1'..='9') => self.select_by_digit(digit),
            _ => {}
        }
    }

    /// Moves the selection in the focused row by `offset`, and stops at the row's ends.
    pub(super) fn move_selection(&mut self, offset: isize) {
        self.select(self.focus, self.selected[self.focus].saturating_add_signed(offset));
    }

    pub(super) fn select(&mut self, row: usize, option: usize) {
        if let Some(MenuRow { options, .. }) = self.rows.get(row) {
            self.focus = row;
            self.selected[row] = option.min(options.len() - 1);
        }
    }

    /// Selects the first option whose label has `digit` as its first word.
    fn select_by_digit(&mut self, digit: char) {
        let digit = digit.to_string();
        let has_digit = |option: &MenuOption| option.label.split(' ').next() == Some(&digit);
        for row in 0..self.rows.len() {
            if let Some(option) = self.rows[row].options.iter().position(has_digit) {
                return self.select(row, option);
            }
        }
    }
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
