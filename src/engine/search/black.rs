//! Black's shapes under renju: those of exactly five, told apart where fouls depend on it.

use super::shape::{Seen, Shape};

/// A line that forbids its cell: an overline, or two fours. Four bits hold no further shape, so
/// Black's loose fours count as plain ones and this takes their place.
const FOUL: Shape = Shape::LooseFour;

/// Black's shape at offset 0 of `line`, from its shape under the `exact` rule. An open four is then
/// a straight one, and an open three can become one.
pub(super) fn shape(exact: Shape, line: impl Fn(i32) -> Seen + Copy) -> Shape {
    match exact {
        _ if run(line) > 5 => FOUL,
        Shape::OpenFour if !is_straight_four(line) => FOUL,
        Shape::LooseFour => Shape::Four,
        _ if exact.is_open_three() && straight_fours(line).next().is_none() => Shape::LooseThree,
        _ => exact,
    }
}

/// Whether a cell with these shapes, none of them a five, is forbidden whatever lies around it.
pub(super) fn is_surely_foul(shapes: [Shape; 4]) -> bool {
    shapes.contains(&FOUL) || shapes.iter().filter(|&&shape| shape >= Shape::Four).count() >= 2
}

/// Whether a cell with these shapes may be forbidden.
pub(super) fn is_suspect(shapes: [Shape; 4]) -> bool {
    let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
    !shapes.contains(&Shape::Five) && (is_surely_foul(shapes) || threes >= 2)
}

/// The offsets at which one more mark makes a straight four through offset 0.
pub(super) fn straight_fours(line: impl Fn(i32) -> Seen + Copy) -> impl Iterator<Item = i32> {
    open_ends(line).filter(move |&end| is_straight_four(with(line, end)))
}

fn is_straight_four(line: impl Fn(i32) -> Seen + Copy) -> bool {
    run(line) == 4 && open_ends(line).filter(|&end| run(with(line, end)) == 5).count() == 2
}

fn with(line: impl Fn(i32) -> Seen + Copy, mark: i32) -> impl Fn(i32) -> Seen + Copy {
    move |offset| if offset == mark { Seen::Own } else { line(offset) }
}

fn open_ends(line: impl Fn(i32) -> Seen + Copy) -> impl Iterator<Item = i32> {
    ends(line).into_iter().filter(move |&end| line(end) == Seen::Empty)
}

/// How many marks are in a row once offset 0 has one.
fn run(line: impl Fn(i32) -> Seen) -> i32 {
    let [before, after] = ends(line);
    after - before - 1
}

/// The nearest offset on each side that holds no black mark.
fn ends(line: impl Fn(i32) -> Seen) -> [i32; 2] {
    [-1, 1].map(|way| way * (1 + (1..).take_while(|n| line(way * n) == Seen::Own).count() as i32))
}
