//! The colours. Under `NO_COLOR` there are none, and shapes alone tell things apart.

use std::sync::LazyLock;

use ratatui::style::{Color, Style};

use crate::domain::PlayerId;

static COLOUR: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));

fn tinted(colour: Color) -> Style {
    if *COLOUR { Style::new().fg(colour) } else { Style::new() }
}

pub(super) fn player(player: PlayerId) -> Style {
    const COLOURS: [Color; 6] =
        [Color::Red, Color::Cyan, Color::Yellow, Color::Green, Color::Magenta, Color::Blue];
    tinted(COLOURS[player.index() % COLOURS.len()]).bold()
}

pub(super) fn warning() -> Style {
    tinted(Color::Yellow)
}
