//! Colour. Every picture reads the same without it.

use crate::domain::PlayerId;

/// What a piece of text is, and so how it is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Faint,
    Strong,
    Mark(PlayerId),
    WinningMark(PlayerId),
}

/// Whether to colour.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    /// Text alone.
    Plain,
    /// Text with terminal escapes.
    #[cfg(feature = "colour")]
    Colour,
}

impl Paint {
    pub(crate) fn apply(self, ink: Ink, text: &str) -> String {
        match (self, ink) {
            (Self::Plain, _) => text.to_owned(),
            #[cfg(feature = "colour")]
            (Self::Colour, ink) => format!("{0}{text}{0:#}", style(ink)),
        }
    }
}

#[cfg(feature = "colour")]
fn style(ink: Ink) -> anstyle::Style {
    use anstyle::AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};

    let colours = [Red, Cyan, Yellow, Green, Magenta, Blue];
    let mark = |player: PlayerId| colours[player.index() % colours.len()].on_default().bold();
    match ink {
        Ink::Faint => anstyle::Style::new().dimmed(),
        Ink::Strong => anstyle::Style::new().bold(),
        Ink::Mark(player) => mark(player),
        Ink::WinningMark(player) => mark(player).invert(),
    }
}
