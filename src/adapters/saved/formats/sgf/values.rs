//! Reads and writes the values of SGF properties: points, sizes, colours, rules, results and text.

use encoding_rs::Encoding;

use crate::adapters::saved::formats::transcript::{GameResult, WinReason};
use crate::domain::{Area, BoardSize, Cell, GomokuRule, PlayerId};

/// The letters that number the rows and the columns, from 1 to 52.
pub(super) const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A point is its column's letter and then its row's. `aa` is at the top left.
pub(super) fn read_point(value: &str) -> Option<Cell> {
    let number = |letter| (1..).zip(LETTERS).find_map(|(n, &known)| (known == letter).then_some(n));
    let &[col, row] = value.as_bytes() else { return None };
    Some(Cell::new(number(row)?, number(col)?))
}

pub(super) fn write_point(cell: Cell) -> String {
    let letter = |number| (1..).zip(LETTERS).find_map(|(n, &known)| (n == number).then_some(known));
    [cell.col, cell.row].into_iter().filter_map(letter).map(char::from).collect()
}

/// A value that is not text, without its white space.
pub(super) fn compact(raw: &[u8]) -> String {
    String::from_utf8_lossy(raw).split_whitespace().collect()
}

/// The moves in one value of the property `name`, each as its player and its point. Gomoku Quest's
/// opening moves name no player: they are played in turn.
pub(super) fn read_moves(name: &str, raw: &[u8]) -> Vec<(Option<PlayerId>, String)> {
    match name {
        "B" => vec![(Some(PlayerId::FIRST), compact(raw))],
        "W" => vec![(Some(PlayerId::SECOND), compact(raw))],
        "QPR" | "QSLB" | "QSLW" => {
            let value = compact(raw);
            let points = value.split_terminator(',').take(LETTERS.len().pow(2) + 1);
            points.map(|point| (None, point.into())).collect()
        }
        _ => Vec::new(),
    }
}

/// One point, or a rectangle given by two corners: `aa:cc`.
pub(super) fn read_points(value: &str) -> Option<Area> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    Some(Area::new(read_point(from)?, read_point(to)?))
}

/// `15` is a square board, and `7:6` has 7 columns and 6 rows.
pub(super) fn read_size(value: &str) -> Option<BoardSize> {
    let (cols, rows) = value.split_once(':').unwrap_or((value, value));
    BoardSize::new(rows.parse().ok()?, cols.parse().ok()?).ok()
}

pub(super) fn write_size(size: BoardSize) -> String {
    let (rows, cols) = size.sides().unwrap_or_default();
    if rows == cols { rows.to_string() } else { format!("{cols}:{rows}") }
}

pub(super) fn read_colour(value: &str) -> Option<PlayerId> {
    match value.to_lowercase().as_str() {
        "b" | "black" | "1" => Some(PlayerId::FIRST),
        "w" | "white" | "2" => Some(PlayerId::SECOND),
        _ => None,
    }
}

pub(super) fn write_colour(player: PlayerId) -> &'static str {
    if player == PlayerId::FIRST { "B" } else { "W" }
}

/// Gomocup's number for a rule, its name, or the name of an opening rule that is played with it.
pub(super) fn read_rule(value: &str) -> Option<GomokuRule> {
    const RENJU_OPENINGS: [&str; 3] = ["soosyrv", "taraguchi", "yamaguchi"];
    match value.to_lowercase().as_str() {
        "0" | "freestyle" => Some(GomokuRule::Freestyle),
        "1" | "standard" | "swap2" => Some(GomokuRule::Exact),
        "4" | "renju" | "rif" => Some(GomokuRule::Renju),
        name if RENJU_OPENINGS.iter().any(|start| name.starts_with(start)) => {
            Some(GomokuRule::Renju)
        }
        _ => None,
    }
}

pub(super) fn write_rule(rule: GomokuRule) -> &'static str {
    match rule {
        GomokuRule::Freestyle => "0",
        GomokuRule::Exact => "1",
        GomokuRule::Renju => "4",
    }
}

/// `0` is a draw. A win is the winner's colour, a `+` and perhaps a reason: `W+R` or `W+Resign`.
pub(super) fn read_result(value: &str) -> Option<GameResult> {
    let value = value.to_lowercase();
    if matches!(value.as_str(), "0" | "draw" | "jigo") {
        return Some(GameResult::Draw);
    }
    let (winner, how) = value.split_once('+')?;
    let reason = match how.chars().next() {
        Some('r') => WinReason::Resignation,
        Some('t') => WinReason::Time,
        Some('f') => WinReason::Forfeit,
        _ => WinReason::Unstated,
    };
    Some(GameResult::Win(read_colour(winner)?, reason))
}

pub(super) fn write_result(result: GameResult) -> String {
    let GameResult::Win(winner, reason) = result else { return "0".into() };
    let how = match reason {
        WinReason::Unstated => "",
        WinReason::Resignation => "R",
        WinReason::Time => "T",
        WinReason::Forfeit => "F",
    };
    format!("{}+{how}", write_colour(winner))
}

/// As [`read_text`], on one line.
pub(super) fn read_line(value: &[u8], encoding: &'static Encoding) -> String {
    read_text(value, encoding).replace('\n', " ")
}

/// Decodes and unescapes text. A byte that does not decode becomes U+FFFD.
pub(super) fn read_text(value: &[u8], encoding: &'static Encoding) -> String {
    let decoded = encoding.decode_without_bom_handling(value).0.replace("\r\n", "\n");
    let (mut characters, mut text) = (decoded.chars(), String::new());
    while let Some(character) = characters.next() {
        match character {
            // A backslash before a line break removes both.
            '\\' => text.extend(characters.next().filter(|&escaped| escaped != '\n')),
            '\r' => text.push('\n'),
            '\t' => text.push(' '),
            _ => text.push(character),
        }
    }
    text
}

pub(super) fn write_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
