//! Colour. Every picture reads the same without it.

use crate::domain::PlayerId;

/// What a piece of text is, and so how it is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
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
    pub(crate) fn apply(self, style: TextStyle, text: &str) -> String {
        match (self, style) {
            (Self::Plain, _) => text.to_owned(),
            #[cfg(feature = "colour")]
            (Self::Colour, style) => format!("{0}{text}{0:#}", ansi_style(style)),
        }
    }
}

#[cfg(feature = "colour")]
fn ansi_style(style: TextStyle) -> anstyle::Style {
    use anstyle::AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};

    let colours = [Red, Cyan, Yellow, Green, Magenta, Blue];
    let mark = |player: PlayerId| colours[player.index() % colours.len()].on_default().bold();
    match style {
        TextStyle::Faint => anstyle::Style::new().dimmed(),
        TextStyle::Strong => anstyle::Style::new().bold(),
        TextStyle::Mark(player) => mark(player),
        TextStyle::WinningMark(player) => mark(player).invert(),
    }
}
