//! Shapes: what a mark on an empty cell would make along one line, such as an open three. They are
//! derived from the rules, and kept in a lookup table.
//!
//! A *window* is a run of as many cells as the win length. It is *live* for a player if it holds
//! only their marks and empty cells. Under the exact rule it must also touch no mark of theirs at
//! either end.
//!
//! The names are those of five in a row. At any win length a "four" is one mark short of a win, and
//! a "three" two.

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

/// The fullest live windows through a cell once it is marked. The weakest shape comes first.
///
/// A shape is *open* if two of those windows differ in a single empty cell, so that one more mark
/// advances both. It is *wide* if three windows form such a chain, and *free* if four do. A *loose*
/// shape is not open, but has emptier live windows beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No live window, or none that lacks at most [`MAX_MISSING`] marks.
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

    /// The shape of `player` at offset 0 of `line`, which is read up to [`reach`] cells either way.
    pub(crate) fn of(rules: Rules, player: PlayerId, line: impl Fn(i32) -> Occupant) -> Self {
        let length = rules.win_length() as i32;
        let room =
            |sign: i32| (1..length).take_while(|n| line(sign * n) != Occupant::Blocked).count();
        // The offsets at which the first and the last unblocked window start.
        let (first, last) = (-(room(-1) as i32), room(1) as i32 + 1 - length);
        if first > last {
            return Self::Dead;
        }
        // Slide a window along the line, and keep count of its empty cells.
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

/// A summary of the live windows through a cell, which are added from left to right.
#[derive(Default)]
struct LiveWindows {
    live: usize,
    /// The marks that the fullest windows lack.
    fewest_missing: usize,
    /// The first empty cell of the latest fullest window, as an index among the line's empty cells.
    first_gap: usize,
    /// The length of the current chain of fullest windows, in which neighbours differ in one empty
    /// cell.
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

/// Under renju, Black's shape for a line that forbids its cell: an overline, or two fours.
///
/// A shape has only four bits, and all 16 are taken. So Black's loose fours count as plain fours,
/// and this shape takes their code.
const FORBIDDEN: Shape = Shape::LooseFour;

/// Black's shape under renju at offset 0 of `line`, given its shape under the `exact` rule. An open
/// four is then always a straight four, and an open three can become one.
fn black_renju_shape(exact: Shape, line: impl Fn(i32) -> Occupant + Copy) -> Shape {
    match exact {
        _ if run_length(line) > 5 => FORBIDDEN,
        Shape::OpenFour if !is_straight_four(line) => FORBIDDEN,
        Shape::LooseFour => Shape::Four,
        _ if exact.is_open_three() && straight_fours(line).next().is_none() => Shape::LooseThree,
        _ => exact,
    }
}

/// Whether these shapes of Black's make an overline or a double four. None of them may be a five.
pub(crate) fn is_surely_forbidden(shapes: [Shape; 4]) -> bool {
    shapes.contains(&FORBIDDEN) || shapes.iter().filter(|&&shape| shape >= Shape::Four).count() >= 2
}

/// Whether these shapes of Black's may forbid their cell. `renju.rs` decides on a double three.
pub(crate) fn may_be_forbidden(shapes: [Shape; 4]) -> bool {
    let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
    !shapes.contains(&Shape::Five) && (is_surely_forbidden(shapes) || threes >= 2)
}

/// The offsets at which one more mark makes a straight four through offset 0.
pub(crate) fn straight_fours(line: impl Fn(i32) -> Occupant + Copy) -> impl Iterator<Item = i32> {
    open_ends(line).filter(move |&end| is_straight_four(with_mark(line, end)))
}

/// Whether offset 0 makes a straight four: four in a row, which either end makes exactly five.
fn is_straight_four(line: impl Fn(i32) -> Occupant + Copy) -> bool {
    run_length(line) == 4
        && open_ends(line).filter(|&end| run_length(with_mark(line, end)) == 5).count() == 2
}

/// `line` with one more mark of Black's at the offset `mark`.
fn with_mark(line: impl Fn(i32) -> Occupant + Copy, mark: i32) -> impl Fn(i32) -> Occupant + Copy {
    move |offset| if offset == mark { Occupant::Own } else { line(offset) }
}

/// Those of the [`ends`] that are empty.
fn open_ends(line: impl Fn(i32) -> Occupant + Copy) -> impl Iterator<Item = i32> {
    ends(line).into_iter().filter(move |&end| line(end) == Occupant::Empty)
}

/// The number of marks in a row once offset 0 is marked.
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

/// The cells on each side of a cell that the [`ShapeTable`] covers.
pub(crate) const SPAN: usize = 5;
/// In a bitboard, a cell has one bit for each player's mark. A wall has both.
pub(crate) const WALL: u64 = 0b11;
const HALF_MASK: u64 = (1 << (2 * SPAN)) - 1;
/// The number of half-line codes. See [`ShapeTable`].
const HALF_LINES: usize = 2 << SPAN;

/// What the two bits of a `cell` mean to `player`.
pub(crate) fn occupant(cell: u64, player: usize) -> Occupant {
    match cell {
        0 => Occupant::Empty,
        _ if cell == 1 << player => Occupant::Own,
        _ => Occupant::Blocked,
    }
}

/// The lookup table from the cells of a line to both players' shapes in its middle. It works in two
/// steps, so that it fits in the L1 cache.
///
/// First the `SPAN` cells on each side become a *half-line code*. It has one bit for each cell up
/// to the first block, set for an own mark, with the nearest cell lowest. One more set bit on top
/// marks its length. Then the two codes index the shape.
pub(crate) struct ShapeTable {
    /// The codes, by side (before or after the cell), by the cells of that side, and by player.
    half_lines: [[[u8; 2]; HALF_MASK as usize + 1]; 2],
    /// The shapes, by the code before and the code after. The second half of the rows is Black's
    /// under renju, whose code before has `HALF_LINES` added.
    shapes: [[Shape; HALF_LINES]; 2 * HALF_LINES],
    /// See [`within_reach`](Self::within_reach).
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

    /// A mask over `2 * SPAN + 1` cells: the low bit of each cell whose shapes depend on the middle
    /// one.
    #[inline]
    pub(crate) fn within_reach(&self) -> u64 {
        self.within_reach
    }

    /// Both players' shapes in the middle of the lowest `2 * SPAN + 1` of these `cells`.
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
