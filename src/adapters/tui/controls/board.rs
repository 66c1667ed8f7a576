//! The keys and the mouse on the board.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;

use crate::adapters::tui::page::PagerContent;
use crate::adapters::tui::request::{QueuedInput, Request};
use crate::adapters::tui::screen::{Activity, Screen, StatusMessage};
use crate::domain::Cell;

/// How many cells a capital letter or a page key moves the cursor.
const LEAP: i32 = 5;

/// An Enter this soon after a column's number only ends the number, as it would at the console.
const HABIT: Duration = Duration::from_secs(1);

impl Screen {
    pub(super) fn press_on_board(&mut self, code: KeyCode) -> Option<Request> {
        use KeyCode::{Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Up};

        let by_habit = self.column_typed.take().is_some_and(|at| at.elapsed() < HABIT);
        match code {
            Left | Char('h') => self.move_cursor(0, -1),
            Right | Char('l') => self.move_cursor(0, 1),
            Up | Char('k') => self.move_cursor(-1, 0),
            Down | Char('j') => self.move_cursor(1, 0),
            Char('H') => self.move_cursor(0, -LEAP),
            Char('L') => self.move_cursor(0, LEAP),
            PageUp | Char('K') => self.move_cursor(-LEAP, 0),
            PageDown | Char('J') => self.move_cursor(LEAP, 0),
            Char('c' | 'C') => self.move_cursor_to(None),
            Char('m' | 'M') => self.open_menu(),
            Char(':') => self.typing = Some(String::new()),
            Char('?') | KeyCode::F(1) => self.open_page(PagerContent::Help),
            Char(digit @ '0'..='9') => return self.press_digit(digit),
            Char('q' | 'Q') => return Some(self.quit()),
            Esc if self.activity == Activity::Working => return Some(Request::Cancel),
            Esc => self.news = StatusMessage::default(),
            Enter if by_habit => {}
            _ if self.is_replay() => {}
            _ => return self.order(code).map(Into::into),
        }
        None
    }

    fn order(&self, code: KeyCode) -> Option<QueuedInput> {
        use KeyCode::Char;

        Some(match code {
            KeyCode::Enter | Char(' ') => QueuedInput::Play(self.cursor),
            Char('u' | 'U') => QueuedInput::command("undo"),
            Char('r' | 'R') => QueuedInput::command("redo"),
            Char('t' | 'T') => QueuedInput::command("hint"),
            Char('v' | 'V') if self.has_command("review") => QueuedInput::command("review"),
            Char('y' | 'Y') => QueuedInput::Answer("y"),
            Char('n' | 'N') => QueuedInput::Answer("n"),
            _ => return None,
        })
    }

    pub(super) fn quit(&self) -> Request {
        if self.is_replay() { Request::Abort } else { QueuedInput::Quit.into() }
    }

    /// Drops a mark where one digit names each column, and otherwise starts a typed number.
    fn press_digit(&mut self, digit: char) -> Option<Request> {
        if self.is_watched() || !self.drops_by_digit() {
            self.typing = Some(digit.into());
            return None;
        }
        let cell = Cell::new(self.cursor.row, digit as i32 - '0' as i32);
        self.move_cursor_to(Some(cell));
        self.column_typed = Some(Instant::now());
        Some(QueuedInput::Play(cell).into())
    }

    /// Whether marks fall, on a board of up to nine columns.
    pub(in crate::adapters::tui) fn drops_by_digit(&self) -> bool {
        let rules = self.game().rules();
        rules.has_gravity() && rules.size().sides().is_some_and(|(_, cols)| cols <= 9)
    }

    pub(super) fn click_on_board(&mut self, x: u16, y: u16) -> Option<Request> {
        self.cursor = self.column_under(x, y).or_else(|| self.viewport?.cell_at(x, y))?;
        (!self.is_watched()).then(|| QueuedInput::Play(self.cursor).into())
    }

    /// Under gravity the cursor follows the mouse, unless that would scroll the board from under it.
    pub(super) fn hover(&mut self, x: u16, y: u16) -> Option<Request> {
        let follows = self.overlay.is_none() && self.is_playable() && !self.scrolls_sideways();
        match self.column_under(x, y) {
            Some(cell) if follows && cell != self.cursor => self.cursor = cell,
            _ => return Some(Request::Nothing),
        }
        None
    }

    /// Under gravity, the cursor's place in the column that is drawn there.
    fn column_under(&self, x: u16, y: u16) -> Option<Cell> {
        let view = self.viewport.filter(|_| self.game().rules().has_gravity())?;
        Some(Cell::new(self.cursor.row, view.column_at(x, y)?))
    }

    pub(super) fn scrolls_sideways(&self) -> bool {
        let board = self.game().rules().size().area();
        self.viewport.is_some_and(|view| view.visible.cols() != board.cols())
    }

    pub(super) fn move_cursor(&mut self, rows: i32, cols: i32) {
        self.move_cursor_to(Some(self.cursor.offset(rows, cols)));
        // On a tall board, this scrolls to where the mark will land.
        if let Some(aim) = self.target_cell().filter(|_| cols != 0) {
            self.cursor = aim;
        }
    }
}
