//! Helpers for untrusted text from users, files and bots: decoding it, making it safe for a
//! terminal, aligning it, and checking players' symbols.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::domain::{SeatingError, is_blank};

/// The text on one line, safe to print. Control characters could command the terminal, and
/// bidirectional controls could reorder the line, so both are removed.
pub fn printable(text: &str) -> String {
    let spaced = text.chars().map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c });
    spaced.filter(|&c| !is_control_or_bidi(c)).collect()
}

/// As [`printable`], but line breaks stay.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A program's line without its terminal escape sequences, such as colours. [`printable`] removes
/// only the control character that starts each, and that is all that happens without the `cli` feature.
pub(crate) fn without_escapes(line: String) -> String {
    #[cfg(feature = "cli")]
    if line.contains('\x1b') {
        return anstream::adapter::strip_str(&line).to_string();
    }
    line
}

fn is_control_or_bidi(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first 80 characters of untrusted text, printable and in quotes, for an error message.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    let start: String = text.chars().take(MAX_CHARS).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", printable(&start))
}

/// Decodes a text file: as UTF-8, unless a byte-order mark says UTF-16.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') { Err(NotText) } else { Ok(text.into_owned()) }
}

#[derive(Debug, thiserror::Error)]
#[error("the file is not text in UTF-8, or in UTF-16 with a byte-order mark")]
pub(crate) struct NotText;

/// The lines that are not blank, trimmed and numbered from 1. They may end in LF, CRLF or CR.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// The count with its noun in the singular or the plural: `1 move`, `2 moves`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

#[cfg(any(feature = "tui", feature = "web"))]
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Checks that each symbol is one visible character (one grapheme cluster), and that no two look the
/// same. The domain checks less, since it has no Unicode tables.
///
/// # Errors
/// Names the first symbol at fault.
pub fn check_symbols<'a>(symbols: impl IntoIterator<Item = &'a str>) -> Result<(), SeatingError> {
    let mut seen = Vec::new();
    for symbol in symbols {
        if !is_one_visible_character(symbol) {
            return Err(SeatingError::BadSymbol(symbol.chars().take(40).collect()));
        }
        let visible = visible_form(symbol);
        if seen.contains(&visible) {
            return Err(SeatingError::DuplicateSymbol(symbol.to_owned()));
        }
        seen.push(visible);
    }
    Ok(())
}

fn is_one_visible_character(symbol: &str) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    let visible = visible_form(symbol);
    // Between two letters, a stray accent or joiner would merge with one of them.
    let is_one_grapheme = format!("a{symbol}a").graphemes(true).count() == 3;
    let has_blank = symbol.contains(|c| is_control_or_bidi(c) || is_blank(c) || c == BLANK_BRAILLE);
    // Invisible characters join the parts of an emoji. Beside a single letter they have no use.
    let has_stray_invisible = visible.chars().count() <= 1
        && symbol.contains(|c| is_default_ignorable(c) && !is_variation_selector(c));
    is_one_grapheme && visible.width() > 0 && !has_blank && !has_stray_invisible
}

/// The symbol without its invisible characters, in Unicode normal form C. Two symbols with the same
/// visible form look alike.
fn visible_form(symbol: &str) -> String {
    // The invisible tag characters after a black flag choose which flag is drawn, so they stay.
    let is_flag = symbol.starts_with('🏴');
    let is_kept = |&c: &char| !is_default_ignorable(c) || (is_flag && !is_variation_selector(c));
    symbol.chars().filter(is_kept).nfc().collect()
}

/// Unicode's `Default_Ignorable_Code_Point`: the characters that are invisible.
fn is_default_ignorable(c: char) -> bool {
    matches!(u32::from(c), 0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5
        | 0x180B..=0x180F | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164
        | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3
        | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}

/// The two selectors that choose a character's text form or its emoji form. Keyboards add them
/// without the user knowing.
fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

/// The spaces to put before and after the text to centre it in `width` terminal columns.
pub(crate) fn margins(text: &str, width: usize) -> (String, String) {
    let spare = width.saturating_sub(text.width());
    (" ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

/// The text, padded on the right to `width` terminal columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The name that a mistyped word most resembles, if it resembles any.
pub(crate) fn closest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    // The number of typing errors. A prefix of three letters or more has none.
    let distance = |name: &str| {
        if length >= 3 && name.starts_with(&typed) { 0 } else { strsim::osa_distance(&typed, name) }
    };
    // Allow one error in three letters. With more, any short word would resemble any other. The
    // test for a reversed word catches two swapped letters, as in `ia` for `ai`.
    let is_close = |name: &&str| {
        distance(name) <= length.max(name.len()) / 3 || typed.chars().rev().eq(name.chars())
    };
    names.into_iter().filter(is_close).min_by_key(|name| distance(name))
}
