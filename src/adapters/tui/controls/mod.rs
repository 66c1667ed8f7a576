//! What each key and click does. This file finds out where it belongs; the others act on it there.

mod board;
mod overlays;
mod typing;
mod watching;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::request::Request;
use super::screen::{ClickTarget, Overlay, Screen};

/// Whether it is Ctrl-C or Ctrl-D, which wait behind nothing.
pub(super) fn is_abort(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| {
        key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'))
    })
}

impl Screen {
    /// `None` asks for nothing but a new frame.
    pub(super) fn react(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.decode(key),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) => {
                self.paste(&text);
                None
            }
            Event::Resize(..) => None,
            _ => Some(Request::Nothing),
        }
    }

    fn decode(&mut self, key: KeyEvent) -> Option<Request> {
        use KeyCode::Char;
        const NONE: KeyModifiers = KeyModifiers::NONE;
        const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
        // Windows reports a character that is typed with AltGr so.
        const ALT_GR: KeyModifiers = CONTROL.union(KeyModifiers::ALT);

        match (key.modifiers - KeyModifiers::SHIFT, key.code) {
            (CONTROL, Char('l')) => Some(Request::Redraw),
            (CONTROL, Char('z')) => Some(Request::Suspend),
            // Some terminals send these for Enter and Backspace.
            (CONTROL, Char('j')) => self.press(KeyCode::Enter),
            (CONTROL, Char('h')) => self.press(KeyCode::Backspace),
            (CONTROL, Char(_)) => Some(Request::Nothing),
            (NONE | CONTROL, code) => self.press(code),
            (ALT_GR, Char(c)) if cfg!(windows) && !c.is_ascii_alphabetic() => self.press(key.code),
            _ => Some(Request::Nothing),
        }
    }

    fn press(&mut self, code: KeyCode) -> Option<Request> {
        match (&self.typing, &self.overlay) {
            (Some(_), _) => self.press_while_typing(code),
            (_, Some(Overlay::Menu(_))) => self.press_in_menu(code),
            (_, Some(Overlay::Pager(_))) => self.press_on_page(code),
            (_, None) => (!self.wind(code)).then(|| self.press_on_board(code))?,
        }
    }

    fn point(&mut self, mouse: MouseEvent) -> Option<Request> {
        let (rows, cols) = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => return self.click(mouse.column, mouse.row),
            MouseEventKind::Moved => return self.hover(mouse.column, mouse.row),
            MouseEventKind::ScrollUp => (-1, 0),
            MouseEventKind::ScrollDown => (1, 0),
            MouseEventKind::ScrollLeft => (0, -1),
            MouseEventKind::ScrollRight => (0, 1),
            _ => return Some(Request::Nothing),
        };
        match &mut self.overlay {
            Some(Overlay::Menu(menu)) => menu.move_choice((rows + cols) as isize),
            Some(Overlay::Pager(page)) => page.scroll(3 * rows as isize),
            None => self.move_cursor(rows, cols),
        }
        None
    }

    fn click(&mut self, x: u16, y: u16) -> Option<Request> {
        let target = self.targets.iter().find(|(area, _)| area.contains((x, y).into()));
        match (target.map(|&(_, target)| target), &mut self.overlay) {
            (Some(ClickTarget::Key(code)), _) => return self.press(code),
            (Some(ClickTarget::Option { row, option }), Some(Overlay::Menu(menu))) => {
                menu.choose(row, option);
            }
            (Some(ClickTarget::Position(moves)), None) => self.jump_to(moves),
            (_, Some(Overlay::Pager(_))) => self.overlay = None,
            (_, None) if self.typing.is_none() => return self.click_on_board(x, y),
            _ => {}
        }
        None
    }
}
