//! Drawing primitives: placing text, wrapping it, and large symbols made of block characters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Writes `text` at (`x`, `y`), unless that is off the screen.
pub(super) fn put(buffer: &mut Buffer, x: u16, y: u16, text: &str, style: Style) {
    if buffer.area.contains((x, y).into()) {
        buffer.set_string(x, y, text, style);
    }
}

pub(super) fn put_centred(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    let x = area.x + area.width.saturating_sub(text.width() as u16) / 2;
    put(buffer, x, area.y + area.height / 2, text, style);
}

/// Writes `lines` downwards from the top left corner of `area`.
pub(super) fn put_lines(buffer: &mut Buffer, area: Rect, lines: &[String], style: Style) {
    for (y, line) in (area.y..).zip(lines) {
        put(buffer, area.x, y, line, style);
    }
}

/// Draws an `X` or an `O` as large as `area` allows. Any other symbol is written as it is.
pub(super) fn draw_symbol(buffer: &mut Buffer, area: Rect, symbol: &str, style: Style) {
    match large_glyph(symbol, area.width, area.height) {
        Some(lines) => put_lines(buffer, area, &lines, style),
        None => put_centred(buffer, area, symbol, style),
    }
}

fn large_glyph(symbol: &str, width: u16, height: u16) -> Option<Vec<String>> {
    // Three lines have too few pixels for a shape, so they use box-drawing characters.
    let outline = |lines: [&str; 3]| lines.map(|line| format!("{line:^0$}", width.into())).into();
    let radius = f32::from(height) - 1.0;
    let half_stroke = if height < 7 { 0.6 } else { 1.0 };
    let on_cross =
        |x: f32, y: f32| (x.abs() - y.abs()).abs() <= half_stroke && x.abs().max(y.abs()) < radius;
    let on_ring = |x: f32, y: f32| (radius - 2.0 * half_stroke..=radius).contains(&x.hypot(y));
    match (symbol, height) {
        ("X", 3) => Some(outline(["╲ ╱", "╳", "╱ ╲"])),
        ("O", 3) => Some(outline(["╭───╮", "│   │", "╰───╯"])),
        ("X", 4..) => Some(half_blocks(width, height, on_cross)),
        ("O", 4..) => Some(half_blocks(width, height, on_ring)),
        _ => None,
    }
}

/// Rasterises a shape into `height` lines of `width` characters. Each character holds two square
/// pixels, one above the other. `is_filled(x, y)` is given a pixel's offset from the centre, with
/// `x` to the right and `y` downwards.
pub(super) fn half_blocks(
    width: u16,
    height: u16,
    is_filled: impl Fn(f32, f32) -> bool,
) -> Vec<String> {
    let from_centre = |index: u16, length: u16| f32::from(index) - f32::from(length - 1) / 2.0;
    let pixel = |x, y| is_filled(from_centre(x, width), from_centre(y, 2 * height));
    let block = |x, line| match (pixel(x, 2 * line), pixel(x, 2 * line + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..height).map(|line| (0..width).map(|x| block(x, line)).collect()).collect()
}

/// `text`, cut to `width` columns with an ellipsis if it is wider.
pub(super) fn shortened(text: &str, width: usize) -> String {
    fitted(text.graphemes(true), text.width(), width).concat()
}

/// As [`shortened`], but it is the start that is cut.
pub(super) fn shortened_at_start(text: &str, width: usize) -> String {
    fitted(text.graphemes(true).rev(), text.width(), width).into_iter().rev().collect()
}

fn fitted<'a>(
    graphemes: impl Iterator<Item = &'a str>,
    full_width: usize,
    width: usize,
) -> Vec<&'a str> {
    if full_width <= width {
        return graphemes.collect();
    }
    let mut used = 0;
    let kept = graphemes.take_while(|grapheme| {
        used += grapheme.width();
        used < width
    });
    kept.chain((width > 0).then_some("…")).collect()
}

/// Wraps `text` to `width` columns: at a space if possible, and otherwise within a word. Ratatui's
/// `Paragraph` wraps too, but does not tell how many lines result.
pub(super) fn wrap(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest = line.trim_end();
        while let Some(overflow) = first_overflow(rest, width) {
            let space = match rest[overflow..].starts_with(' ') {
                true => Some(overflow),
                false => rest[..overflow].rfind(' '),
            };
            // A space in the line's indent is no place to break.
            let end = space.filter(|&at| !rest[..at].trim().is_empty()).unwrap_or(overflow);
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
        lines.push(rest);
    }
    lines
}

/// The byte offset of the first grapheme that does not fit `width`. It is never 0, so that wrapping
/// always makes progress.
fn first_overflow(line: &str, width: usize) -> Option<usize> {
    let mut used = 0;
    for (offset, grapheme) in line.grapheme_indices(true) {
        used += grapheme.width();
        if used > width && offset > 0 {
            return Some(offset);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{shortened, shortened_at_start, wrap};

    #[test]
    fn shortening_counts_columns_and_splits_no_character() {
        assert_eq!(shortened("Zoe\u{308}", 3), "Zoe\u{308}");
        assert_eq!(shortened("世界世界", 6), "世界…");
        assert_eq!(shortened_at_start("Zoe\u{308}y!!", 5), "…e\u{308}y!!");
    }

    #[test]
    fn lines_break_at_spaces_and_keep_their_indents() {
        assert_eq!(wrap("  one two three\n\nfour", 9), ["  one two", "three", "", "four"]);
        assert_eq!(wrap("  abcdefgh 世界世", 5), ["  abc", "defgh", "世界", "世"]);
    }
}
