//! The four shapes that meet in a cell, and the threat that they add up to.

use std::sync::LazyLock;

use super::frame::Point;
use super::shape::{self, Shape};

/// A marked cell or a wall has no shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Square {
    pub(crate) shapes: [Shapes; 2],
    pub(crate) patterns: [Pattern; 2],
    pub(crate) point: Point,
    /// Its row and column in the frame.
    pub(crate) place: [u8; 2],
    pub(crate) empty: bool,
    pub(crate) is_candidate: bool,
    /// Whether a window through here leaves the frame.
    pub(crate) is_near_cut: bool,
}

/// Whose shapes, threats or latest move a weight is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Us,
    Them,
}

/// Whether the player to move is free to choose, or must stop a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Free,
    Defending,
}

/// What a mark on a cell would threaten, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    OpenThree,
    /// An open three that also advances another line to an open two or better.
    OpenThreePlus,
    DoubleThree,
    Four,
    /// A four that also advances another line to an open two or better.
    FourPlus,
    FourThree,
    /// An open four or two fours: two ways to win, of which only one can be blocked.
    Fork,
    Five,
}

impl Threat {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 8] = [
        Self::OpenThree, Self::OpenThreePlus, Self::DoubleThree,
        Self::Four, Self::FourPlus, Self::FourThree, Self::Fork, Self::Five,
    ];

    fn of(best: Shape, second: Shape) -> Option<Self> {
        let four = best >= Shape::Four;
        Some(match best {
            Shape::Five => Self::Five,
            Shape::OpenFour => Self::Fork,
            _ if second >= Shape::Four => Self::Fork,
            _ if four && second >= Shape::OpenThree => Self::FourThree,
            _ if four && second >= Shape::OpenTwo => Self::FourPlus,
            _ if four => Self::Four,
            _ if second >= Shape::OpenThree => Self::DoubleThree,
            _ if best < Shape::OpenThree => return None,
            _ if second >= Shape::OpenTwo => Self::OpenThreePlus,
            _ => Self::OpenThree,
        })
    }
}

/// One player's shape in each direction, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shapes(u16);

impl Shapes {
    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    #[inline]
    pub(crate) fn get(self, direction: usize) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * direction) & 15)]
    }

    #[inline]
    pub(crate) fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }
}

/// Four shapes in any order: their number among all such sets, and above it their threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern(u16);

const NUMBER_BITS: u32 = 12;

impl Pattern {
    /// More than any pattern's number.
    pub(crate) const LIMIT: usize = 1 << NUMBER_BITS;

    /// The patterns with lower numbers than this have no mark in any window.
    pub(crate) const FIRST_ACTIVE: usize = 15;

    /// A cell that may be forbidden to Black. No set of shapes has this number, so it has no worth.
    const MAYBE_FORBIDDEN: Self = Self(Self::LIMIT as u16 - 1);
    /// One that also makes a four, which may turn out legal, or become so after a move of White's.
    const MAYBE_FORBIDDEN_FOUR: Self =
        Self((Threat::Four as u16 + 1) << NUMBER_BITS | Self::MAYBE_FORBIDDEN.0);

    /// Every pattern with its shapes, strongest shape first, in the order of their numbers.
    pub(crate) fn all() -> impl Iterator<Item = (Self, [Shape; 4])> {
        let up_to = |top: Shape| Shape::ALL.into_iter().take(top as usize + 1);
        let pairs = up_to(Shape::Five).flat_map(move |a| up_to(a).map(move |b| (a, b)));
        let triples = pairs.flat_map(move |(a, b)| up_to(b).map(move |c| (a, b, c)));
        let sets = triples.flat_map(move |(a, b, c)| up_to(c).map(move |d| [a, b, c, d]));
        sets.zip(0..).map(|(shapes, number)| {
            let threat_code =
                Threat::of(shapes[0], shapes[1]).map_or(0, |threat| threat as u16 + 1);
            (Self(threat_code << NUMBER_BITS | number), shapes)
        })
    }

    #[inline]
    pub(crate) fn number(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }

    #[inline]
    pub(crate) fn may_be_forbidden(self) -> bool {
        self.number() == Self::MAYBE_FORBIDDEN.number()
    }

    #[inline]
    pub(crate) fn is(self, threat: Threat) -> bool {
        self.0 >> NUMBER_BITS == threat as u16 + 1
    }

    #[inline]
    pub(crate) fn at_least(self, threat: Threat) -> bool {
        self.0 >> NUMBER_BITS > threat as u16
    }
}

/// The ways to choose two shapes in any order.
const SHAPE_PAIRS: usize = Shape::ALL.len() * (Shape::ALL.len() + 1) / 2;
/// The number, below [`SHAPE_PAIRS`], of the two shapes in a byte.
const PAIR_NUMBERS: [u8; 256] = {
    let (mut numbers, mut byte) = ([0; 256], 0);
    while byte < numbers.len() {
        let (a, b) = (byte / 16, byte % 16);
        numbers[byte] = if a > b { a * (a + 1) / 2 + b } else { b * (b + 1) / 2 + a } as u8;
        byte += 1;
    }
    numbers
};

/// The pattern of every arrangement of shapes. Going by pairs keeps the table in the fastest cache.
pub(crate) struct PatternTable(Box<[Pattern; SHAPE_PAIRS * SHAPE_PAIRS]>);

impl PatternTable {
    /// The bytes that a table takes.
    pub(crate) const MEMORY: usize = size_of::<Pattern>() * SHAPE_PAIRS * SHAPE_PAIRS;

    pub(crate) fn new() -> Self {
        Self::from_patterns(Pattern::all())
    }

    /// Black's under renju, built once.
    pub(crate) fn for_black() -> &'static Self {
        static BLACK: LazyLock<PatternTable> = LazyLock::new(|| {
            PatternTable::from_patterns(Pattern::all().map(|(pattern, shapes)| {
                match shape::may_be_forbidden(shapes) {
                    true if shapes[0] >= Shape::Four => (Pattern::MAYBE_FORBIDDEN_FOUR, shapes),
                    true => (Pattern::MAYBE_FORBIDDEN, shapes),
                    false => (pattern, shapes),
                }
            }))
        });
        &BLACK
    }

    fn from_patterns(patterns: impl Iterator<Item = (Pattern, [Shape; 4])>) -> Self {
        let mut table = Box::new([Pattern::default(); _]);
        for (pattern, [a, b, c, d]) in patterns {
            for [b, c, d] in [[b, c, d], [c, b, d], [d, b, c]] {
                let shapes = Shapes::default().with(0, a).with(1, b).with(2, c).with(3, d);
                table[Self::index(shapes)] = pattern;
                table[Self::index(Shapes(shapes.0.swap_bytes()))] = pattern;
            }
        }
        Self(table)
    }

    #[inline]
    pub(crate) fn of(&self, shapes: Shapes) -> Pattern {
        self.0[Self::index(shapes)]
    }

    #[inline]
    fn index(shapes: Shapes) -> usize {
        let [a, b] = shapes.0.to_le_bytes().map(|pair| PAIR_NUMBERS[usize::from(pair)]);
        usize::from(a) * SHAPE_PAIRS + usize::from(b)
    }
}

/// How many cells hold each threat, sixteen bits each, so that an update takes no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ThreatCounts(u128);

impl ThreatCounts {
    const UNITS: [u128; 16] = {
        let (mut units, mut threat) = ([0; 16], 0);
        while threat < Threat::ALL.len() {
            units[threat + 1] = 1 << (16 * threat);
            threat += 1;
        }
        units
    };

    #[inline]
    pub(crate) fn replace(&mut self, old: Pattern, new: Pattern) {
        let unit = |pattern: Pattern| Self::UNITS[usize::from(pattern.0 >> NUMBER_BITS)];
        self.0 = self.0 - unit(old) + unit(new);
    }

    #[inline]
    pub(crate) fn count(self, threat: Threat) -> usize {
        usize::from((self.0 >> (16 * threat as u32)) as u16)
    }

    #[inline]
    pub(crate) fn has(self, threat: Threat) -> bool {
        self.count(threat) > 0
    }

    #[inline]
    pub(crate) fn has_at_least(self, threat: Threat) -> bool {
        self.0 >> (16 * threat as u32) != 0
    }
}
