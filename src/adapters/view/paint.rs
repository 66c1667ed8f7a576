//! Terminal colour. It only decorates: every drawing can be read without it.

use crate::domain::PlayerId;

/// The role of a piece of text, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Faint,
    Strong,
    Mark(PlayerId),
    WinningMark(PlayerId),
}

/// Whether output is coloured.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    /// Plain text.
    Plain,
    /// Text with ANSI escape codes.
    #[cfg(feature = "colour")]
    Colour,
}

impl Paint {
    /// Returns `text` in this `style`, or unchanged if colour is off.
    pub(crate) fn apply(self, style: TextStyle, text: &str) -> String {
        match (self, style) {
            (Self::Plain, _) => text.to_owned(),
            #[cfg(feature = "colour")]
            // `{0}` writes the code that starts the style, and `{0:#}` the code that ends it.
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
