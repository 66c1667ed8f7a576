//! Text on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Writes text, unless its place is off the screen.
pub(super) fn put(buffer: &mut Buffer, x: u16, y: u16, text: &str, style: Style) {
    if buffer.area.contains((x, y).into()) {
        buffer.set_string(x, y, text, style);
    }
}

pub(super) fn put_in_middle(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    let x = area.x + area.width.saturating_sub(text.width() as u16) / 2;
    put(buffer, x, area.y + area.height / 2, text, style);
}

/// The text's lines, broken at spaces where they are too wide, or else anywhere. Unlike a
/// `Paragraph`, this tells how many there are.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest = line.trim_end();
        while let Some(overflow) = overflow(rest, width) {
            let space = match rest[overflow..].starts_with(' ') {
                true => Some(overflow),
                false => rest[..overflow].rfind(' '),
            };
            let end = space.filter(|&at| !rest[..at].trim().is_empty()).unwrap_or(overflow);
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
        lines.push(rest);
    }
    lines
}

/// Where the first character that does not fit starts. The very first always fits.
fn overflow(line: &str, width: usize) -> Option<usize> {
    let mut used = 0;
    let mut overflows = |&(at, character): &(usize, &str)| {
        used += character.width();
        used > width && at > 0
    };
    line.grapheme_indices(true).find(|each| overflows(each)).map(|(at, _)| at)
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn lines_break_at_spaces_and_keep_their_indents() {
        assert_eq!(wrapped("  one two three\n\nfour", 9), ["  one two", "three", "", "four"]);
        assert_eq!(wrapped("  abcdefgh 世界世", 5), ["  abc", "defgh", "世界", "世"]);
    }
}
