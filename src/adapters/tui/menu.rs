//! The menu widget: rows of options, a row of text fields for the players' names, and under that
//! the minor rows, which most games leave alone.

use ratatui::crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, Down, End, Home, Left, Right, Tab, Up,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::adapters::data_folder::games::KeptGame;
use crate::adapters::play::MAX_NAME_LENGTH;
use crate::adapters::text::printable;

/// The command that opens the menu. Followed by a word for each row and then by the names, it
/// carries out a choice.
pub(super) const MENU_COMMAND: &str = "menu";

/// In place of the rows' words, this changes the names and keeps the game.
pub(super) const NAMES_ONLY: &str = "names";

/// One option is selected in each row. The menu knows nothing of what the options mean.
pub(super) struct Menu {
    rows: Vec<MenuRow>,
    /// For each row, the index of the selected option.
    selected: Vec<usize>,
    /// The row that the left and right arrows change. The row of names has the index `rows.len()`.
    focus: usize,
    names: Vec<NameField>,
    /// The field that gets what is typed in the row of names.
    selected_name: usize,
    /// The game that Continue opens.
    unfinished: Option<KeptGame>,
}

pub(super) struct MenuRow {
    pub(super) title: &'static str,
    pub(super) options: Vec<MenuOption>,
    /// The index of the option that the current game uses.
    pub(super) current: usize,
    /// Whether it takes one line, under the names.
    pub(super) is_minor: bool,
    /// The options of the first row with which this row is offered. `None` stands for all of them.
    pub(super) offered_with: Option<Vec<usize>>,
}

impl MenuRow {
    pub(super) fn new(title: &'static str, options: Vec<MenuOption>, current: usize) -> Self {
        Self { title, options, current, is_minor: false, offered_with: None }
    }
}

pub(super) struct MenuOption {
    pub(super) label: String,
    pub(super) description: String,
    /// The word for this option in the menu's command.
    pub(super) word: String,
}

pub(super) struct NameField {
    pub(super) symbol: String,
    pub(super) text: String,
    /// The name in the current game, or nothing.
    pub(super) current: String,
    /// The row that can put somebody else in this player's seat.
    pub(super) seat_row: Option<usize>,
}

impl Menu {
    pub(super) fn new(
        rows: Vec<MenuRow>,
        names: Vec<NameField>,
        unfinished: Option<KeptGame>,
    ) -> Self {
        let selected = rows.iter().map(|row| row.current).collect();
        Self { rows, selected, focus: 0, names, selected_name: 0, unfinished }
    }

    pub(super) fn rows(&self) -> &[MenuRow] {
        &self.rows
    }

    /// The rows that are on offer, the row of names among them, from the top down.
    pub(super) fn order(&self) -> Vec<usize> {
        let offered = (0..self.rows.len()).filter(|&row| self.is_offered(row));
        let (minor, major): (Vec<_>, _) = offered.partition(|&row| self.rows[row].is_minor);
        [major, vec![self.rows.len()], minor].concat()
    }

    fn is_offered(&self, row: usize) -> bool {
        self.rows[row].offered_with.as_ref().is_none_or(|with| with.contains(&self.selected[0]))
    }

    pub(super) fn names(&self) -> &[NameField] {
        &self.names
    }

    pub(super) fn unfinished(&self) -> Option<&KeptGame> {
        self.unfinished.as_ref()
    }

    /// The index of the selected option or, in the row of names, of the selected field.
    pub(super) fn selected(&self, row: usize) -> usize {
        self.selected.get(row).copied().unwrap_or(self.selected_name)
    }

    pub(super) fn focus(&self) -> usize {
        self.focus
    }

    /// Whether letters and digits go into a name, and are not shortcuts.
    pub(super) fn is_typing(&self) -> bool {
        self.focus == self.rows.len()
    }

    /// Whether any selection differs from what the current game uses.
    pub(super) fn is_changed(&self) -> bool {
        self.rows.iter().zip(&self.selected).any(|(row, &selected)| row.current != selected)
    }

    /// The command line that starts a new game with the selection. The minor rows' words come
    /// first. A row that is not on offer gives its first option.
    pub(super) fn new_game_command(&self) -> String {
        let mut rows = Vec::from_iter(0..self.rows.len());
        rows.sort_by_key(|&row| !self.rows[row].is_minor);
        self.command(rows.into_iter().map(|row| {
            let option = if self.is_offered(row) { self.selected[row] } else { 0 };
            self.rows[row].options[option].word.as_str()
        }))
    }

    /// The command line that changes only the names, if any was edited.
    pub(super) fn rename_command(&self) -> Option<String> {
        let is_edited = self.names.iter().any(|field| field.text != field.current);
        is_edited.then(|| self.command([NAMES_ONLY].into_iter()))
    }

    fn command<'a>(&'a self, choices: impl Iterator<Item = &'a str>) -> String {
        let names = self.names.iter().map(|field| field.text.as_str());
        // Quoting fails only for a NUL, which no symbol or name has.
        shlex::try_join([MENU_COMMAND].into_iter().chain(choices).chain(names)).unwrap_or_default()
    }

    /// Handles a key that changes the focus, a selection or a name, and ignores any other.
    pub(super) fn handle_key(&mut self, code: KeyCode) {
        let order = self.order();
        let place = order.iter().position(|&row| row == self.focus).unwrap_or(0);
        match code {
            Char(c) if self.is_typing() => self.type_text(&c.to_string()),
            Backspace | Delete if self.is_typing() => {
                let text = &mut self.names[self.selected_name].text;
                text.truncate(text.grapheme_indices(true).next_back().map_or(0, |(at, _)| at));
            }
            Up | BackTab | Char('k') => self.focus = order[(place + order.len() - 1) % order.len()],
            Down | Tab | Char('j') => self.focus = order[(place + 1) % order.len()],
            Left | Char('h') => self.move_selection(-1),
            Right | Char('l') => self.move_selection(1),
            Home => self.move_selection(isize::MIN),
            End => self.move_selection(isize::MAX),
            Char(digit @ '1'..='9') => self.select_by_digit(digit),
            _ => {}
        }
    }

    /// Adds `text` to the selected name, as far as it fits, if the row of names has the focus.
    pub(super) fn type_text(&mut self, text: &str) {
        if self.is_typing() {
            let name = &mut self.names[self.selected_name].text;
            let longer = format!("{name}{}", printable(text));
            *name = longer.graphemes(true).take(MAX_NAME_LENGTH).collect();
        }
    }

    /// Moves the selection in the focused row by `offset`, and stops at the row's ends.
    pub(super) fn move_selection(&mut self, offset: isize) {
        self.select(self.focus, self.selected(self.focus).saturating_add_signed(offset));
    }

    pub(super) fn select(&mut self, row: usize, option: usize) {
        self.focus = row.min(self.rows.len());
        let Some(MenuRow { options, current, .. }) = self.rows.get(row) else {
            self.selected_name = option.min(self.names.len() - 1);
            return;
        };
        self.selected[row] = option.min(options.len() - 1);
        // A name leaves the seat with its player, and comes back with them.
        let is_same_player = self.selected[row] == *current;
        for field in self.names.iter_mut().filter(|field| field.seat_row == Some(row)) {
            if field.text.is_empty() || field.text == field.current {
                field.text = if is_same_player { field.current.clone() } else { String::new() };
            }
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
