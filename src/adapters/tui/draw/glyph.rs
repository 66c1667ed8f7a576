//! A cross or a nought as large as its cell.

/// The lines of the shape for `X` or `O`, for a cell this large, or `None` if the symbol is to be
/// shown as itself.
pub(super) fn glyph(symbol: &str, width: u16, height: u16) -> Option<Vec<String>> {
    // Three lines are too few for a shape of dots.
    let outline = |lines: [&str; 3]| lines.map(|line| format!("{line:^0$}", width.into())).into();
    let (radius, stroke) = (f32::from(height) - 1.0, if height < 7 { 0.6 } else { 1.0 });
    let cross =
        |x: f32, y: f32| (x.abs() - y.abs()).abs() <= stroke && x.abs().max(y.abs()) < radius;
    let nought = |x: f32, y: f32| (radius - 2.0 * stroke..=radius).contains(&x.hypot(y));
    match (symbol, height) {
        ("X", 3) => Some(outline(["╲ ╱", "╳", "╱ ╲"])),
        ("O", 3) => Some(outline(["╭───╮", "│   │", "╰───╯"])),
        ("X", 4..) => Some(dotted(width, height, cross)),
        ("O", 4..) => Some(dotted(width, height, nought)),
        _ => None,
    }
}

/// Draws in half blocks, two square dots to a character. `inked` is given how far a dot is
/// to the right of the middle, and below it.
pub(super) fn dotted(width: u16, height: u16, inked: impl Fn(f32, f32) -> bool) -> Vec<String> {
    let from_middle = |at: u16, length: u16| f32::from(at) - f32::from(length - 1) / 2.0;
    let dot = |x, y| inked(from_middle(x, width), from_middle(y, 2 * height));
    let block = |x, line| match (dot(x, 2 * line), dot(x, 2 * line + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..height).map(|line| (0..width).map(|x| block(x, line)).collect()).collect()
}
