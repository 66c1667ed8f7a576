//! Terminal colour. It only decorates: every drawing can be read without it.

/// The role of a piece of text, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Faint,
    Strong,
    /// A mark of the player in this seat. The colour goes by seat and not by turn order, so a
    /// symbol keeps it whoever starts.
    Mark(usize),
    /// The same, highlighted.
    WinningMark(usize),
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
    let mark = |seat: usize| colours[seat % colours.len()].on_default().bold();
    match style {
        TextStyle::Faint => anstyle::Style::new().dimmed(),
        TextStyle::Strong => anstyle::Style::new().bold(),
        TextStyle::Mark(seat) => mark(seat),
        TextStyle::WinningMark(seat) => mark(seat).invert(),
    }
}
