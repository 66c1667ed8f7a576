//! The colours. Under `NO_COLOR` there are none, and shapes alone tell things apart.

use std::sync::LazyLock;

use ratatui::style::{Color, Style};

use crate::domain::{PlayerId, SessionState};

pub(super) const DIM: Style = Style::new().dim();
pub(super) const BOLD: Style = Style::new().bold();

/// The blue of a rack, from the 256 colours, which no terminal's theme turns pale.
pub(super) const RACK: Color = Color::Indexed(19);

pub(super) fn has_colour() -> bool {
    static COLOUR: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));
    *COLOUR
}

fn tinted(colour: Color) -> Style {
    if has_colour() { Style::new().fg(colour) } else { Style::new() }
}

/// A symbol keeps its colour whatever the order of play.
pub(super) fn player(player: PlayerId, state: &SessionState) -> Style {
    seat(state.seat(player))
}

pub(super) fn seat(index: usize) -> Style {
    const COLOURS: [Color; 6] =
        [Color::Red, Color::Cyan, Color::Yellow, Color::Green, Color::Magenta, Color::Blue];
    tinted(COLOURS[index % COLOURS.len()]).bold()
}

pub(super) fn warning() -> Style {
    tinted(Color::Yellow)
}

/// What the keys act on in the menu.
pub(super) fn accent() -> Style {
    tinted(Color::Green).bold()
}

/// The symbol on a disc in a rack.
pub(super) fn on_disc(is_winning: bool) -> Style {
    let style = Style::new().fg(Color::Indexed(16)).bold();
    if is_winning { style.bg(Color::Indexed(231)) } else { style }
}
