//! Patterns: the four shapes that meet in an empty cell, and the threat that they add up to.

use std::sync::LazyLock;

use super::frame::Point;
use super::shape::{self, Shape};

/// What a position knows of one point. Its arrays are indexed by player. A marked cell or a wall
/// has no shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Square {
    pub(crate) shapes: [Shapes; 2],
    pub(crate) patterns: [Pattern; 2],
    pub(crate) point: Point,
    /// Its row and column in the frame.
    pub(crate) place: [u8; 2],
    pub(crate) empty: bool,
    /// Whether it is in the position's list of candidate moves.
    pub(crate) is_candidate: bool,
    /// Whether a window through this cell leaves the frame.
    pub(crate) is_near_cut: bool,
}

/// A player, relative to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The side to move.
    Us,
    /// Its opponent.
    Them,
}

/// Whether the side to move is free to choose, or must stop an open four or a double four.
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

    /// The threat of a cell whose two strongest shapes are `best` and `second`.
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

    /// The strongest of the four.
    #[inline]
    pub(crate) fn best(self) -> Shape {
        (0..4).fold(Shape::Dead, |best, direction| best.max(self.get(direction)))
    }

    #[inline]
    pub(crate) fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }
}

/// One player's four shapes on a cell, whatever their directions.
///
/// The low `NUMBER_BITS` number the combination of shapes. The bits above hold its [`Threat`] plus
/// 1, or 0 if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern(u16);

const NUMBER_BITS: u32 = 12;

impl Pattern {
    /// Every pattern's number is below this.
    pub(crate) const LIMIT: usize = 1 << NUMBER_BITS;

    /// A pattern with a lower number has no mark in any of its windows.
    pub(crate) const FIRST_ACTIVE: usize = 15;

    /// A cell that may be forbidden to Black. No combination of shapes has this number, so it adds
    /// nothing to a policy score.
    const MAYBE_FORBIDDEN: Self = Self(Self::LIMIT as u16 - 1);
    /// Such a cell that also makes a four. It may turn out legal, or become so after White's move.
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

    /// It is at least [`LIMIT`](Self::LIMIT) if the pattern has a threat.
    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0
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

/// The number of unordered pairs of shapes.
const SHAPE_PAIRS: usize = Shape::ALL.len() * (Shape::ALL.len() + 1) / 2;
/// For a byte that holds two shapes, the number of that pair. It is below [`SHAPE_PAIRS`].
const PAIR_NUMBERS: [u8; 256] = {
    let (mut numbers, mut byte) = ([0; 256], 0);
    while byte < numbers.len() {
        let (a, b) = (byte / 16, byte % 16);
        numbers[byte] = if a > b { a * (a + 1) / 2 + b } else { b * (b + 1) / 2 + a } as u8;
        byte += 1;
    }
    numbers
};

/// The lookup table from [`Shapes`] to [`Pattern`]. It is indexed by two pairs of shapes, which
/// makes it small enough for the L1 cache.
pub(crate) struct PatternTable(Box<[Pattern; SHAPE_PAIRS * SHAPE_PAIRS]>);

impl PatternTable {
    /// The bytes that a table takes.
    pub(crate) const MEMORY: usize = size_of::<Pattern>() * SHAPE_PAIRS * SHAPE_PAIRS;

    pub(crate) fn new() -> Self {
        Self::from_patterns(Pattern::all())
    }

    /// Black's table under renju, which flags the cells that may be forbidden. It is built once.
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
            // Each way to split the four shapes into two pairs, with the pairs in both orders.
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

/// For one player, the number of cells with each threat. The eight counts of 16 bits share one
/// integer, so that an update takes no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ThreatCounts(u128);

impl ThreatCounts {
    /// For a pattern's threat bits, the integer that adds 1 to that threat's count.
    const UNITS: [u128; 16] = {
        let (mut units, mut threat) = ([0; 16], 0);
        while threat < Threat::ALL.len() {
            units[threat + 1] = 1 << (16 * threat);
            threat += 1;
        }
        units
    };

    /// Updates the counts for a cell whose pattern has changed from `old` to `new`.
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
