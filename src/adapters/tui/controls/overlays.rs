//! The keys in the menu and on a page.

use ratatui::crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

use crate::adapters::tui::menu::Menu;
use crate::adapters::tui::page::PagerContent;
use crate::adapters::tui::request::{QueuedInput, Request};
use crate::adapters::tui::screen::{Overlay, Screen};

impl Screen {
    pub(super) fn press_in_menu(&mut self, code: KeyCode) -> Option<Request> {
        let Some(Overlay::Menu(menu)) = &self.overlay else { return None };
        let starts = match code {
            Enter | Char(' ') => self.menu_starts_a_game(menu),
            Char('n' | 'N') => true,
            Esc | Char('m' | 'M') => false,
            Char('q' | 'Q') => return Some(self.quit()),
            _ => {
                self.change_menu(code);
                return None;
            }
        };
        let choice = starts.then(|| QueuedInput::Choice(menu.command()).into());
        self.overlay = None;
        if starts {
            self.playback.set_paused(false);
        }
        choice
    }

    /// Whether Enter starts another game. A menu that is left as it was found loses none.
    pub(in crate::adapters::tui) fn menu_starts_a_game(&self, menu: &Menu) -> bool {
        menu.is_changed() || self.state.game().is_over()
    }

    fn change_menu(&mut self, code: KeyCode) {
        let Some(Overlay::Menu(menu)) = &mut self.overlay else { return };
        match code {
            Up | BackTab | Char('k') => menu.move_focus(-1),
            Down | Tab | Char('j') => menu.move_focus(1),
            Left | Char('h') => menu.move_choice(-1),
            Right | Char('l') => menu.move_choice(1),
            Home => menu.move_choice(isize::MIN),
            End => menu.move_choice(isize::MAX),
            Char(digit @ '1'..='9') => menu.choose_number(digit),
            _ => {}
        }
    }

    pub(super) fn press_on_page(&mut self, code: KeyCode) -> Option<Request> {
        let Some(Overlay::Pager(page)) = &mut self.overlay else { return None };
        let screenful = page.height.saturating_sub(1).max(1) as isize;
        let lines = match code {
            Up | Char('k') => Some(-1),
            Down | Char('j') => Some(1),
            PageUp | Char('K' | 'b') => Some(-screenful),
            PageDown | Char('J' | ' ') => Some(screenful),
            Home => Some(isize::MIN),
            End => Some(isize::MAX),
            _ => None,
        };
        if let Some(lines) = lines.filter(|_| page.scrolls()) {
            page.scroll(lines);
            return None;
        }
        // The help says that q quits. In a long text people press it to close that.
        let acts = matches!(code, Char(':' | 'm' | 'M'))
            || matches!((code, &page.topic), (Char('q' | 'Q'), PagerContent::Help));
        self.overlay = None;
        if acts { self.press_on_board(code) } else { None }
    }
}
