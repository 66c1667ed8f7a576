//! What a mark on an empty cell would make along one line, derived from the rules.
//!
//! A *window* is as many cells in a row as win. It is *live* for a player if it holds nothing but
//! their marks and empty cells and, under the exact rule, touches no mark of theirs at either end.
//! The names are those of five in a row: at any win length a "four" lacks one mark of a line.

use crate::domain::{PlayerId, Rules};

/// A cell as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seen {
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
pub(super) enum Shape {
    /// No live window, or none within [`HORIZON`] marks of a line.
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
pub(super) const HORIZON: usize = 4;

impl Shape {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 16] = [
        Self::Dead, Self::One, Self::OpenOne,
        Self::Two, Self::LooseTwo, Self::OpenTwo, Self::WideTwo, Self::FreeTwo,
        Self::Three, Self::LooseThree, Self::OpenThree, Self::WideThree,
        Self::Four, Self::LooseFour, Self::OpenFour, Self::Five,
    ];

    pub(super) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    /// A player's shape at offset 0 of `line`, which is read up to [`reach`] cells either way.
    pub(super) fn of(rules: Rules, player: PlayerId, line: impl Fn(i32) -> Seen) -> Self {
        let length = rules.win_length() as i32;
        let room = |way: i32| (1..length).take_while(|n| line(way * n) != Seen::Blocked).count();
        let (first, last) = (-(room(-1) as i32), room(1) as i32 + 1 - length);
        if first > last {
            return Self::Dead;
        }
        let gap = |at: i32| usize::from(at != 0 && line(at) == Seen::Empty);
        let mut missing: usize = (first..first + length - 1).map(gap).sum();
        let mut windows = Windows::default();
        let mut gaps_passed = 0;
        for start in first..=last {
            missing += gap(start + length - 1);
            let overlong = || line(start - 1) == Seen::Own || line(start + length) == Seen::Own;
            if !(rules.is_exact_for(player) && overlong()) {
                windows.add(missing, gaps_passed);
            }
            missing -= gap(start);
            gaps_passed += gap(start);
        }
        windows.shape()
    }
}

/// How far along a line a mark can change a shape.
pub(super) fn reach(rules: Rules) -> usize {
    rules.win_length() - usize::from(!rules.is_exact_for(PlayerId::FIRST))
}

/// The live windows through a cell, added from left to right.
#[derive(Default)]
struct Windows {
    live: usize,
    fewest_missing: usize,
    /// Which of the line's empty cells is the first in the latest of the fullest windows.
    first_gap: usize,
    chain: usize,
    longest_chain: usize,
}

impl Windows {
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
            (HORIZON, 1 | 2, _) => Shape::One,
            (HORIZON, _, _) => Shape::OpenOne,
            _ => Shape::Dead,
        }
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
                Some(b'X') => Seen::Own,
                Some(b'.' | b'*') => Seen::Empty,
                _ => Seen::Blocked,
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
