//! The menu: rows of options, of which one each is chosen. It knows nothing of what they mean.

/// The command that opens the menu, and with a word from each row carries out its choice.
pub(crate) const MENU: &str = "menu";

pub(crate) struct MenuOption {
    pub(crate) label: String,
    pub(crate) about: String,
    /// What stands for it in the command.
    pub(crate) word: String,
}

pub(crate) struct MenuRow {
    pub(crate) title: &'static str,
    pub(crate) options: Vec<MenuOption>,
    /// The option that is in force.
    pub(crate) current: usize,
}

pub(super) struct Menu {
    pub(super) rows: Vec<MenuRow>,
    pub(super) chosen: Vec<usize>,
    /// The row that the arrows change.
    pub(super) focus: usize,
}

impl Menu {
    pub(super) fn new(rows: Vec<MenuRow>) -> Self {
        Self { chosen: rows.iter().map(|row| row.current).collect(), rows, focus: 0 }
    }

    pub(super) fn is_changed(&self) -> bool {
        self.rows.iter().zip(&self.chosen).any(|(row, &chosen)| row.current != chosen)
    }

    pub(super) fn command(&self) -> String {
        let words = self.rows.iter().zip(&self.chosen).map(|(row, &at)| &row.options[at].word);
        words.fold(MENU.to_owned(), |line, word| line + " " + word)
    }

    /// Goes round from the last row to the first.
    pub(super) fn move_focus(&mut self, rows: isize) {
        self.focus = (self.focus as isize + rows).rem_euclid(self.rows.len() as isize) as usize;
    }

    /// Stops at the row's ends.
    pub(super) fn move_choice(&mut self, options: isize) {
        self.choose(self.focus, self.chosen[self.focus].saturating_add_signed(options));
    }

    pub(super) fn choose(&mut self, row: usize, option: usize) {
        if let Some(MenuRow { options, .. }) = self.rows.get(row) {
            (self.focus, self.chosen[row]) = (row, option.min(options.len() - 1));
        }
    }

    /// Chooses the first option whose label is this number, or starts with it as a word.
    pub(super) fn choose_number(&mut self, digit: char) {
        let is_it = |option: &MenuOption| {
            option.label.split(' ').next().is_some_and(|word| word.chars().eq([digit]))
        };
        let mut places = self.rows.iter().map(|row| row.options.iter().position(is_it)).enumerate();
        if let Some((row, option)) = places.find_map(|(row, option)| Some((row, option?))) {
            self.choose(row, option);
        }
    }
}
