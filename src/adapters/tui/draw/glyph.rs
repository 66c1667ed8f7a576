//! A cross or a nought as large as its cell, in half blocks.

/// The lines of the shape for `X` or `O`, for a cell this large, or `None` if the symbol is to be
/// shown as itself.
pub(super) fn glyph(symbol: &str, width: u16, height: u16) -> Option<Vec<String>> {
    // A character is two square dots tall. One dot of the cell is left clear above and below.
    let (radius, stroke) = (f32::from(height) - 1.0, if height < 7 { 0.6 } else { 1.1 });
    let inked: &dyn Fn(f32, f32) -> bool = match symbol {
        _ if height < 3 => return None,
        "X" => &|x, y| (x.abs() - y.abs()).abs() <= stroke && x.abs().max(y.abs()) <= radius,
        "O" => &|x, y| (radius - 2.0 * stroke..=radius + 0.2).contains(&x.hypot(y)),
        _ => return None,
    };
    let dot = |x: u16, y: u16| {
        inked(f32::from(x) - f32::from(width - 1) / 2.0, f32::from(y) - f32::from(height) + 0.5)
    };
    let block = |x, line| match (dot(x, 2 * line), dot(x, 2 * line + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    Some((0..height).map(|line| (0..width).map(|x| block(x, line)).collect()).collect())
}
