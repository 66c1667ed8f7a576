//! The command line.

use ratatui::crossterm::event::KeyCode;

use crate::adapters::io::lines::MAX_LINE;
use crate::adapters::text::printable;
use crate::adapters::tui::menu::MENU;
use crate::adapters::tui::request::{QueuedInput, Request};
use crate::adapters::tui::screen::{Mode, Overlay, Screen};
use crate::domain::{Flaw, Input};

impl Screen {
    pub(super) fn press_while_typing(&mut self, code: KeyCode) -> Option<Request> {
        let line = self.typing.as_mut()?;
        match code {
            KeyCode::Char(c) => append(line, [c]),
            KeyCode::Backspace if !line.is_empty() => drop(line.pop()),
            KeyCode::Enter if !line.is_empty() => {
                return self.typing.take().and_then(|line| self.enter(line));
            }
            KeyCode::Esc | KeyCode::Enter | KeyCode::Backspace => self.typing = None,
            _ => {}
        }
        None
    }

    /// Pasted text is never taken for keys, and its line breaks run nothing.
    pub(super) fn paste(&mut self, text: &str) {
        if matches!(self.overlay, Some(Overlay::Menu(_))) {
            return;
        }
        let lines: Vec<_> = text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
        let text = printable(&lines.join(" "));
        let text = text.strip_prefix(':').filter(|_| self.typing.is_none()).unwrap_or(&text);
        self.overlay = None;
        append(self.typing.get_or_insert_default(), text.chars());
    }

    fn enter(&mut self, line: String) -> Option<Request> {
        if line.len() > MAX_LINE && !self.is_replay() {
            return Some(QueuedInput::Command(Input::Unreadable(Flaw::TooLong)).into());
        }
        let word = line.trim().to_lowercase();
        match (word.parse(), &self.role) {
            (Ok(moves), _) if self.is_watched() && moves <= self.timeline.move_count() => {
                self.jump_to(moves)
            }
            (_, Mode::WithMenu { .. }) if word == MENU => self.open_menu(),
            (_, Mode::Replay(_)) if matches!(&*word, "q" | "quit" | "exit") => {
                return Some(self.quit());
            }
            (Ok(_), _) | (_, Mode::Replay(_)) if self.is_watched() => {
                self.warn(format!(
                    "Type the number of a move, from 0 to {}",
                    self.timeline.move_count()
                ));
            }
            _ => return Some(QueuedInput::command(line).into()),
        }
        None
    }
}

/// It stops just past the longest line, so that one which was cut short is refused and not run.
fn append(line: &mut String, text: impl IntoIterator<Item = char>) {
    for c in text {
        if line.len() > MAX_LINE {
            break;
        }
        line.push(c);
    }
}
