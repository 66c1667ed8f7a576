//! The course of a game as a bar chart in text.

use unicode_width::UnicodeWidthStr;

use crate::adapters::text::padded;

/// The rows on each side of the axis. Each shows two steps.
const ROWS: usize = 3;
const WIDTH: usize = 64;

/// Draws a bar for each of the first player's scores: upwards where that player is ahead, and
/// downwards where the second is. In a long game a bar is the last of several moves.
pub(super) fn graph(course: &[u8], [first, second]: [&str; 2]) -> String {
    let moves_a_bar = course.len().div_ceil(WIDTH).max(1);
    let bar_width = (WIDTH / course.len().max(1)).clamp(1, 3);
    let scores = course.chunks(moves_a_bar).filter_map(<[u8]>::last);
    let steps = |score: &u8| ((f32::from(*score) / 50.0 - 1.0) * 2.0 * ROWS as f32).round() as i32;
    let bars: Vec<i32> = scores.map(steps).collect();

    let margin = first.width().max(second.width());
    let row = |side: i32, level: usize, label: &str| {
        let block = |bar: &i32| match bar * side - 2 * level as i32 {
            ..=0 => " ",
            1 if side > 0 => "▄",
            1 => "▀",
            2.. => "█",
        };
        let blocks: String = bars.iter().map(|bar| block(bar).repeat(bar_width)).collect();
        format!("{} │{blocks}", padded(if level == ROWS - 1 { label } else { "" }, margin))
    };
    let mut numbers = String::new();
    for bar in 0..bars.len() {
        let (number, column) = (((bar + 1) * moves_a_bar).min(course.len()), bar * bar_width);
        if bar == 0 || (bar + 1) % if bar_width == 1 { 10 } else { 5 } == 0 {
            numbers = format!("{numbers:column$}{number}");
        }
    }
    let lines = (0..ROWS).rev().map(|level| row(1, level, first));
    let lines = lines
        .chain([format!("{:margin$} ├{}", "", "─".repeat(bars.len() * bar_width))])
        .chain((0..ROWS).map(|level| row(-1, level, second)))
        .chain([format!("{:margin$}  {numbers}", "")]);
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}
