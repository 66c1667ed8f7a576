//! What a mark on an empty cell would make along one line, derived from the rules.
//!
//! A *window* is as many cells in a row as win. It is *live* for a player if it holds nothing but
//! their marks and empty cells and, under the exact rule, touches no mark of theirs at either end.
//! The names are those of five in a row: at any win length a "four" lacks one mark of a line.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::domain::{PlayerId, Rules};

/// A cell as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    Empty,
    Own,
    Blocked,
}

/// The fullest live windows through a cell once it is marked, weakest first.
///
/// A shape is *open* if two of those windows differ in a single empty cell, so that one more mark
/// advances both; *wide* and *free* chain three and four. A *loose* one is not open, but has
/// emptier windows beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No live window, or none within [`MAX_MISSING`] marks of a line.
    Dead,
    One,
    OpenOne,
    Two,
    LooseTwo,
    OpenTwo,
    WideTwo,
    FreeTwo,
    Three,
    LooseThree,
    OpenThree,
    WideThree,
    Four,
    LooseFour,
    OpenFour,
    Five,
}

/// The most marks that a window may lack and still have a shape.
pub(crate) const MAX_MISSING: usize = 4;

impl Shape {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 16] = [
        Self::Dead, Self::One, Self::OpenOne,
        Self::Two, Self::LooseTwo, Self::OpenTwo, Self::WideTwo, Self::FreeTwo,
        Self::Three, Self::LooseThree, Self::OpenThree, Self::WideThree,
        Self::Four, Self::LooseFour, Self::OpenFour, Self::Five,
    ];

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    /// A player's shape at offset 0 of `line`, which is read up to [`reach`] cells either way.
    pub(crate) fn of(rules: Rules, player: PlayerId, line: impl Fn(i32) -> Occupant) -> Self {
        let length = rules.win_length() as i32;
        let room =
            |sign: i32| (1..length).take_while(|n| line(sign * n) != Occupant::Blocked).count();
        let (first, last) = (-(room(-1) as i32), room(1) as i32 + 1 - length);
        if first > last {
            return Self::Dead;
        }
        let gap = |at: i32| usize::from(at != 0 && line(at) == Occupant::Empty);
        let mut missing: usize = (first..first + length - 1).map(gap).sum();
        let mut windows = LiveWindows::default();
        let mut gaps_passed = 0;
        for start in first..=last {
            missing += gap(start + length - 1);
            let is_overline =
                || line(start - 1) == Occupant::Own || line(start + length) == Occupant::Own;
            if !(rules.is_exact_for(player) && is_overline()) {
                windows.add(missing, gaps_passed);
            }
            missing -= gap(start);
            gaps_passed += gap(start);
        }
        windows.shape()
    }
}

/// How far along a line a mark can change a shape.
pub(crate) fn reach(rules: Rules) -> usize {
    rules.win_length() - usize::from(!rules.is_exact_for(PlayerId::FIRST))
}

/// The live windows through a cell, added from left to right.
#[derive(Default)]
struct LiveWindows {
    live: usize,
    fewest_missing: usize,
    /// Which of the line's empty cells is the first in the latest of the fullest windows.
    first_gap: usize,
    chain: usize,
    longest_chain: usize,
}

impl LiveWindows {
    fn add(&mut self, missing: usize, first_gap: usize) {
        self.live += 1;
        if self.live == 1 || missing < self.fewest_missing {
            *self =
                Self { fewest_missing: missing, first_gap, chain: 1, longest_chain: 1, ..*self };
        } else if missing == self.fewest_missing && first_gap != self.first_gap {
            self.chain = if first_gap == self.first_gap + 1 { self.chain + 1 } else { 1 };
            self.longest_chain = self.longest_chain.max(self.chain);
            self.first_gap = first_gap;
        }
    }

    fn shape(&self) -> Shape {
        match (self.fewest_missing, self.longest_chain, self.live) {
            (_, _, 0) => Shape::Dead,
            (0, _, _) => Shape::Five,
            (1, 1, 1) => Shape::Four,
            (1, 1, _) => Shape::LooseFour,
            (1, _, _) => Shape::OpenFour,
            (2, 1, 1) => Shape::Three,
            (2, 1, _) => Shape::LooseThree,
            (2, 2, _) => Shape::OpenThree,
            (2, _, _) => Shape::WideThree,
            (3, 1, 1) => Shape::Two,
            (3, 1, _) => Shape::LooseTwo,
            (3, 2, _) => Shape::OpenTwo,
            (3, 3, _) => Shape::WideTwo,
            (3, _, _) => Shape::FreeTwo,
            (MAX_MISSING, 1 | 2, _) => Shape::One,
            (MAX_MISSING, _, _) => Shape::OpenOne,
            _ => Shape::Dead,
        }
    }
}

/// A line that forbids its cell: an overline, or two fours. Four bits hold no further shape, so
/// Black's loose fours count as plain ones and this takes their place.
const FORBIDDEN: Shape = Shape::LooseFour;

/// Black's shape at offset 0 of `line`, from its shape under the `exact` rule. An open four is then
/// a straight one, and an open three can become one.
fn black_renju_shape(exact: Shape, line: impl Fn(i32) -> Occupant + Copy) -> Shape {
    match exact {
        _ if run_length(line) > 5 => FORBIDDEN,
        Shape::OpenFour if !is_straight_four(line) => FORBIDDEN,
        Shape::LooseFour => Shape::Four,
        _ if exact.is_open_three() && straight_fours(line).next().is_none() => Shape::LooseThree,
        _ => exact,
    }
}

/// Whether a cell with these shapes, none of them a five, is forbidden whatever lies around it.
pub(crate) fn is_surely_forbidden(shapes: [Shape; 4]) -> bool {
    shapes.contains(&FORBIDDEN) || shapes.iter().filter(|&&shape| shape >= Shape::Four).count() >= 2
}

/// Whether a cell with these shapes may be forbidden.
pub(crate) fn may_be_forbidden(shapes: [Shape; 4]) -> bool {
    let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
    !shapes.contains(&Shape::Five) && (is_surely_forbidden(shapes) || threes >= 2)
}

/// The offsets at which one more mark makes a straight four through offset 0.
pub(crate) fn straight_fours(line: impl Fn(i32) -> Occupant + Copy) -> impl Iterator<Item = i32> {
    open_ends(line).filter(move |&end| is_straight_four(with_mark(line, end)))
}

fn is_straight_four(line: impl Fn(i32) -> Occupant + Copy) -> bool {
    run_length(line) == 4
        && open_ends(line).filter(|&end| run_length(with_mark(line, end)) == 5).count() == 2
}

fn with_mark(line: impl Fn(i32) -> Occupant + Copy, mark: i32) -> impl Fn(i32) -> Occupant + Copy {
    move |offset| if offset == mark { Occupant::Own } else { line(offset) }
}

fn open_ends(line: impl Fn(i32) -> Occupant + Copy) -> impl Iterator<Item = i32> {
    ends(line).into_iter().filter(move |&end| line(end) == Occupant::Empty)
}

/// How many marks are in a row once offset 0 has one.
fn run_length(line: impl Fn(i32) -> Occupant) -> i32 {
    let [before, after] = ends(line);
    after - before - 1
}

/// The nearest offset on each side that holds no black mark.
fn ends(line: impl Fn(i32) -> Occupant) -> [i32; 2] {
    [-1, 1].map(|sign| {
        sign * (1 + (1..).take_while(|n| line(sign * n) == Occupant::Own).count() as i32)
    })
}

/// The cells on either side that the table covers.
pub(crate) const SPAN: usize = 5;
/// A cell has a bit for each player's mark, and a wall has both.
pub(crate) const WALL: u64 = 0b11;
const HALF_MASK: u64 = (1 << (2 * SPAN)) - 1;
/// The ways that `SPAN` cells can look to one player, who sees nothing behind a block.
const HALF_LINES: usize = 2 << SPAN;

pub(crate) fn occupant(cell: u64, player: usize) -> Occupant {
    match cell {
        0 => Occupant::Empty,
        _ if cell == 1 << player => Occupant::Own,
        _ => Occupant::Blocked,
    }
}

/// It looks up in two steps, so that the tables fit the fastest cache.
///
/// A *view* of one side has a bit for each cell up to the first block, nearest lowest and set for
/// an own mark, and one more set bit on top.
pub(crate) struct ShapeTable {
    /// Each player's view of the cells before a cell, and of those after it.
    half_lines: [[[u8; 2]; HALF_MASK as usize + 1]; 2],
    /// By the two views. The later rows are Black's under renju, whose views before lead there.
    shapes: [[Shape; HALF_LINES]; 2 * HALF_LINES],
    /// The low bit of each cell within reach of the middle one of `2 * SPAN + 1`.
    within_reach: u64,
}

impl ShapeTable {
    /// The table for rules whose reach is at most [`SPAN`], built once.
    pub(crate) fn shared(rules: Rules) -> &'static Self {
        static TABLES: [[OnceLock<Box<ShapeTable>>; 3]; SPAN + 1] =
            [const { [const { OnceLock::new() }; 3] }; SPAN + 1];
        let rule = if rules.is_renju() { 2 } else { usize::from(rules.is_exact()) };
        TABLES[reach(rules)][rule].get_or_init(|| Self::new(rules))
    }

    fn new(rules: Rules) -> Box<Self> {
        let half_line = |cells: usize, player: usize, before: bool| {
            let shift = |n: usize| 2 * if before { SPAN - 1 - n } else { n };
            let cell = |n: usize| occupant(cells as u64 >> shift(n) & WALL, player);
            let room = (0..SPAN).take_while(|&n| cell(n) != Occupant::Blocked).count();
            let code =
                (0..room).fold(1 << room, |code, n| code | u8::from(cell(n) == Occupant::Own) << n);
            let is_renju_black = player == 0 && rules.is_renju();
            if before && is_renju_black { code + HALF_LINES as u8 } else { code }
        };
        let shape = |before: usize, after: usize| {
            let line = |offset: i32| {
                let half_line = if offset < 0 { before % HALF_LINES } else { after };
                match (half_line << 1) >> offset.unsigned_abs() {
                    0 | 1 => Occupant::Blocked,
                    rest if rest % 2 == 1 => Occupant::Own,
                    _ => Occupant::Empty,
                }
            };
            match (before < HALF_LINES, rules.is_renju()) {
                (true, _) => Shape::of(rules, PlayerId::SECOND, line),
                (false, true) => black_renju_shape(Shape::of(rules, PlayerId::FIRST, line), line),
                (false, false) => Shape::Dead,
            }
        };
        let reach = reach(rules);
        Box::new(Self {
            half_lines: [true, false]
                .map(|before| from_fn(|cells| from_fn(|player| half_line(cells, player, before)))),
            shapes: from_fn(|before| from_fn(|after| shape(before, after))),
            within_reach: (SPAN - reach..=SPAN + reach).map(|cell| 1 << (2 * cell)).sum(),
        })
    }

    #[inline]
    pub(crate) fn within_reach(&self) -> u64 {
        self.within_reach
    }

    /// The shapes in the middle of the lowest `2 * SPAN + 1` cells.
    #[inline]
    pub(crate) fn shapes(&self, cells: u64) -> [Shape; 2] {
        let before = self.half_lines[0][(cells & HALF_MASK) as usize];
        let after = self.half_lines[1][(cells >> (2 * SPAN + 2) & HALF_MASK) as usize];
        let row = |player: usize| &self.shapes[usize::from(before[player]) % (2 * HALF_LINES)];
        [0, 1].map(|player| row(player)[usize::from(after[player]) % HALF_LINES])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::BoardSize;

    /// The shape at the `*` of a line of `X`, `O` and `.` between two walls.
    fn shape(line: &str, length: usize, exact: bool) -> Shape {
        let rules = Rules::new(BoardSize::UNBOUNDED).with_win_length(length).unwrap();
        let centre = line.find('*').unwrap() as i32;
        Shape::of(rules.with_exact(exact), PlayerId::FIRST, |at| {
            match line.as_bytes().get((centre + at) as usize) {
                Some(b'X') => Occupant::Own,
                Some(b'.' | b'*') => Occupant::Empty,
                _ => Occupant::Blocked,
            }
        })
    }

    #[test]
    fn names_the_shapes_of_five_in_a_row() {
        for (line, expected) in [
            ("XX*XX", Shape::Five),
            (".XX*X.", Shape::OpenFour),
            ("X.X*X.X", Shape::OpenFour),
            ("OXX*X.", Shape::Four),
            ("..XX*.X..", Shape::LooseFour),
            ("..X*X..", Shape::WideThree),
            ("O.X*X..", Shape::OpenThree),
            ("..X.*X..", Shape::OpenThree),
            ("..X.*.X..", Shape::LooseThree),
            ("O.X*X.O", Shape::Three),
            ("....X*....", Shape::FreeTwo),
            ("....*....", Shape::OpenOne),
            ("OXX*XO", Shape::Dead),
        ] {
            assert_eq!(shape(line, 5, false), expected, "{line}");
        }
    }

    #[test]
    fn follows_the_win_length_and_the_exact_rule() {
        assert_eq!(shape("XXX*XX", 5, false), Shape::Five);
        assert_eq!(shape("XXX*XX", 5, true), Shape::Dead);
        assert_eq!(shape("X.XX*X.", 5, true), Shape::Four);
        assert_eq!(shape(".X*.", 3, false), Shape::OpenFour);
        assert_eq!(shape("..XXX*XXX..", 9, false), Shape::WideThree);
    }
}
