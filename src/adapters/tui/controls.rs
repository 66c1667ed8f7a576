//! What each key and click does.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::screen::{Mode, Screen};
use crate::adapters::io::lines::MAX_LINE;
use crate::domain::{Cell, Input, Prompt};

/// How many cells a capital letter or a page key moves the cursor.
const LEAP: i32 = 5;

/// The keys, as the help lists them.
pub(super) const KEYS: [(&str, &str); 9] = [
    ("arrows, hjkl", "move the cursor; HJKL move it five cells"),
    ("Enter, space", "play at the cursor; a click plays too"),
    ("u, r", "undo, redo"),
    ("t", "a hint"),
    ("c", "go to the last move"),
    ("y, n", "answer a question"),
    (":", "type one of the commands below"),
    ("?", "this help"),
    ("q, Ctrl-C", "quit"),
];

/// What a key asks for beyond the screen itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Not even a new frame.
    Nothing,
    Play(Cell),
    Answer(&'static str),
    Command(String),
    Quit,
    Redraw,
    Suspend,
    /// Quit without waiting for anything.
    Abort,
}

impl Request {
    /// What to tell the session, unless the key means nothing at this prompt.
    pub(super) fn input_for(self, prompt: Prompt) -> Option<Input> {
        match (self, prompt) {
            (Self::Play(cell), Prompt::Move(_)) => Some(cell.into()),
            (Self::Answer(_), Prompt::Move(_)) => None,
            (Self::Answer(answer), _) => Some(answer.into()),
            (Self::Command(line), _) => Some(line.into()),
            (Self::Quit, _) => Some("quit".into()),
            _ => None,
        }
    }
}

impl Screen {
    pub(super) fn react(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Resize(..) => None,
            _ => Some(Request::Nothing),
        }
    }

    fn press(&mut self, key: KeyEvent) -> Option<Request> {
        let code = match (key.modifiers == KeyModifiers::CONTROL, key.code) {
            (true, KeyCode::Char('c' | 'd')) => return Some(Request::Abort),
            (true, KeyCode::Char('l')) => return Some(Request::Redraw),
            (true, KeyCode::Char('z')) => return Some(Request::Suspend),
            // Some terminals send these for Enter and Backspace.
            (true, KeyCode::Char('j')) => KeyCode::Enter,
            (true, KeyCode::Char('h')) => KeyCode::Backspace,
            (true, KeyCode::Char(_)) => return None,
            (_, code) => code,
        };
        match (&mut self.mode, code) {
            (Mode::Board, _) => return self.press_on_board(code),
            (Mode::Command(line), KeyCode::Char(c)) if line.len() < MAX_LINE => line.push(c),
            (Mode::Command(line), KeyCode::Backspace) if !line.is_empty() => drop(line.pop()),
            (Mode::Command(line), KeyCode::Enter) if !line.is_empty() => {
                let request = Request::Command(std::mem::take(line));
                self.mode = Mode::Board;
                return Some(request);
            }
            (Mode::Help, KeyCode::Char('q' | 'Q' | ':')) => {
                self.mode = Mode::Board;
                return self.press_on_board(code);
            }
            (Mode::Help, _) | (_, KeyCode::Esc | KeyCode::Enter | KeyCode::Backspace) => {
                self.mode = Mode::Board
            }
            (Mode::Command(_), _) => {}
        }
        None
    }

    fn press_on_board(&mut self, code: KeyCode) -> Option<Request> {
        use KeyCode::{Char, Down, Left, PageDown, PageUp, Right, Up};

        let command = |word: &str| Some(Request::Command(word.into()));
        match code {
            Left | Char('h') => self.step(0, -1),
            Right | Char('l') => self.step(0, 1),
            Up | Char('k') => self.step(-1, 0),
            Down | Char('j') => self.step(1, 0),
            Char('H') => self.step(0, -LEAP),
            Char('L') => self.step(0, LEAP),
            PageUp | Char('K') => self.step(-LEAP, 0),
            PageDown | Char('J') => self.step(LEAP, 0),
            Char('c' | 'C') => self.look_at(None),
            Char(':') => self.mode = Mode::Command(String::new()),
            Char('?') | KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Esc => self.dismiss_news(),
            KeyCode::Enter | Char(' ') => return Some(Request::Play(self.cursor)),
            Char('u' | 'U') => return command("undo"),
            Char('r' | 'R') => return command("redo"),
            Char('t' | 'T') => return command("hint"),
            Char('y' | 'Y') => return Some(Request::Answer("y")),
            Char('n' | 'N') => return Some(Request::Answer("n")),
            Char('q' | 'Q') => return Some(Request::Quit),
            _ => {}
        }
        None
    }

    fn point(&mut self, mouse: MouseEvent) -> Option<Request> {
        match (mouse.kind, &self.mode) {
            (MouseEventKind::Down(MouseButton::Left), Mode::Board) => {
                self.cursor = self.viewport.as_ref()?.cell_at(mouse.column, mouse.row)?;
                return Some(Request::Play(self.cursor));
            }
            (MouseEventKind::Down(_), Mode::Help) => self.mode = Mode::Board,
            (MouseEventKind::ScrollUp, _) => self.step(-1, 0),
            (MouseEventKind::ScrollDown, _) => self.step(1, 0),
            (MouseEventKind::ScrollLeft, _) => self.step(0, -1),
            (MouseEventKind::ScrollRight, _) => self.step(0, 1),
            _ => return Some(Request::Nothing),
        }
        None
    }

    fn step(&mut self, rows: i32, cols: i32) {
        self.look_at(Some(self.cursor.offset(rows, cols)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_acts_when_pressed_and_not_when_released() {
        let enter =
            |kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind));
        let mut screen = Screen::new();
        assert_eq!(screen.react(enter(KeyEventKind::Press)), Some(Request::Play(Cell::new(2, 2))));
        assert_eq!(screen.react(enter(KeyEventKind::Release)), Some(Request::Nothing));
    }

    #[test]
    fn the_cursor_stops_at_the_edges() {
        let mut screen = Screen::new();
        for key in "hhhhJJ".chars() {
            screen.react(Event::Key(KeyCode::Char(key).into()));
        }
        assert_eq!(screen.cursor, Cell::new(3, 1));
    }
}
