//! The colours. Under `NO_COLOR` there are none, and shapes alone tell things apart.

use std::sync::LazyLock;

use ratatui::style::{Color, Style};

use crate::domain::{PlayerId, SessionState};

pub(super) const DIM: Style = Style::new().dim();
pub(super) const BOLD: Style = Style::new().bold();

/// The frame of a gravity board. It is from the 256-colour palette, because a terminal's theme may
/// turn the basic blue pale.
pub(super) const FRAME_BLUE: Color = Color::Indexed(19);

pub(super) fn has_colour() -> bool {
    static COLOUR: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));
    *COLOUR
}

fn foreground(colour: Color) -> Style {
    if has_colour() { Style::new().fg(colour) } else { Style::new() }
}

/// The colour of a player's symbol. It stays the same whoever starts, and whoever takes the symbol.
pub(super) fn player(player: PlayerId, state: &SessionState) -> Style {
    seat(state.symbol_seat(player))
}

pub(super) fn seat(index: usize) -> Style {
    const COLOURS: [Color; 6] =
        [Color::Red, Color::Cyan, Color::Yellow, Color::Green, Color::Magenta, Color::Blue];
    foreground(COLOURS[index % COLOURS.len()]).bold()
}

pub(super) fn warning() -> Style {
    foreground(Color::Yellow)
}

pub(super) fn low_time() -> Style {
    foreground(Color::LightRed).bold()
}

/// The menu's focused row, and its default button.
pub(super) fn accent() -> Style {
    foreground(Color::Green).bold()
}

/// The symbol on a disc: black, and on white in the winning line.
pub(super) fn on_disc(is_winning: bool) -> Style {
    let style = Style::new().fg(Color::Indexed(16)).bold();
    if is_winning { style.bg(Color::Indexed(231)) } else { style }
}
