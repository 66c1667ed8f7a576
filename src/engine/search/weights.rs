//! The fitted numbers: where each one lies in a flat list, and that list as a text table.

use std::fmt;

use super::pattern::Threat;
use super::shape::Shape;

/// A weight of this much multiplies the odds of a win, or of a move being best, by e.
pub(super) const UNIT: i32 = 1024;
/// Threats are counted up to this many cells.
const MAX_COUNT: usize = 3;
/// Rows or columns from an earlier move beyond which all distances are alike.
pub(super) const FAR: usize = 5;

/// Whether the player to move is free to choose, or must stop a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    Free,
    Defending,
}

/// Whose shapes, threats or latest move a weight is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Mover,
    Waiter,
}

pub(super) const ROLES: [Role; 2] = [Role::Mover, Role::Waiter];

/// What a table of pairs of shapes is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Value,
    Order,
}

/// Every stance and role, in the order of [`case`].
pub(super) const CASES: [(Stance, Role); 4] = [
    (Stance::Free, Role::Mover),
    (Stance::Free, Role::Waiter),
    (Stance::Defending, Role::Mover),
    (Stance::Defending, Role::Waiter),
];

#[inline]
pub(super) fn case(stance: Stance, role: Role) -> usize {
    2 * stance as usize + role as usize
}

/// A five ends the game, so no weight is about it.
const SHAPES: usize = Shape::Five as usize;
const THREATS: usize = Threat::Five as usize;
const PAIRS: usize = triangle(SHAPES, 0);
const DISTANCES: usize = triangle(FAR + 1, 0);

const COUNTS_START: usize = 2 * CASES.len() * PAIRS;
const DISTANCES_START: usize = COUNTS_START + CASES.len() * THREATS * (MAX_COUNT + 1);
const TURN_START: usize = DISTANCES_START + 2 * DISTANCES;
pub(super) const LEN: usize = TURN_START + 2;

const fn triangle(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// The weights that add up to a cell's worth: one for each two of its shapes, strongest first.
///
/// Two lines without a mark add nothing to a value, or it would grow with the size of the board.
pub(super) fn pairs(
    purpose: Purpose,
    case: usize,
    [a, b, c, d]: [Shape; 4],
) -> impl Iterator<Item = usize> {
    let start = (purpose as usize * CASES.len() + case) * PAIRS;
    let weakest = if purpose == Purpose::Value { Shape::Two } else { Shape::Dead };
    ([(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].into_iter())
        .filter(move |(stronger, _)| (weakest..Shape::Five).contains(stronger))
        .map(move |(stronger, weaker)| start + triangle(stronger as usize, weaker as usize))
}

/// The weight for having `count` cells with a threat short of a five.
#[inline]
pub(super) fn threat_count(case: usize, threat: Threat, count: usize) -> usize {
    COUNTS_START + (case * THREATS + threat as usize) * (MAX_COUNT + 1) + count.min(MAX_COUNT)
}

/// The weight for a move so many rows and columns from a player's latest, each at most [`FAR`].
pub(super) fn distance(role: Role, rows: usize, cols: usize) -> usize {
    DISTANCES_START + role as usize * DISTANCES + triangle(rows.max(cols), rows.min(cols))
}

/// The weight for being the one to move.
#[inline]
pub(super) fn turn(stance: Stance) -> usize {
    TURN_START + stance as usize
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Weights(pub(super) [i16; LEN]);

impl Weights {
    pub(super) fn shipped() -> Self {
        Self::parse(include_str!("weights.txt"))
    }

    /// Reads the numbers of a table in order, and skips its comments and labels.
    fn parse(text: &str) -> Self {
        let rows = text.lines().filter(|line| !line.starts_with('#'));
        let mut numbers = rows.flat_map(str::split_whitespace).filter_map(|word| word.parse().ok());
        Self(std::array::from_fn(|_| numbers.next().unwrap_or(0)))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut weights = self.0.iter();
        let mut row = |f: &mut fmt::Formatter<'_>, label: String, len: usize| {
            write!(f, "{label:<13}")?;
            weights.by_ref().take(len).try_for_each(|weight| write!(f, " {weight:>5}"))?;
            writeln!(f)
        };
        writeln!(f, "# Written by `noughts fit`. A weight of {UNIT} multiplies the odds by e.")?;
        writeln!(f, "# The columns of a triangle are in the order of its rows.")?;
        for purpose in [Purpose::Value, Purpose::Order] {
            for (stance, role) in CASES {
                writeln!(f, "\n# {purpose:?} of two shapes in a cell: {stance:?}, {role:?}")?;
                for shape in &Shape::ALL[..SHAPES] {
                    row(f, format!("{shape:?}"), *shape as usize + 1)?;
                }
            }
        }
        for (stance, role) in CASES {
            writeln!(f, "\n# Value of 0, 1, 2 and more cells with a threat: {stance:?}, {role:?}")?;
            for threat in &Threat::ALL[..THREATS] {
                row(f, format!("{threat:?}"), MAX_COUNT + 1)?;
            }
        }
        for role in ROLES {
            writeln!(f, "\n# Order by rows and columns from the latest move: {role:?}")?;
            (0..=FAR).try_for_each(|longer| row(f, format!("Away{longer}"), longer + 1))?;
        }
        writeln!(f, "\n# Value of the turn: Free, Defending")?;
        row(f, "Turn".into(), 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_every_weight_in_order() {
        let weights = Weights(std::array::from_fn(|index| index as i16 - 500));
        assert_eq!(Weights::parse(&weights.to_string()), weights);
    }

    #[test]
    fn the_shipped_table_has_the_current_layout() {
        assert!(Weights::shipped().to_string().lines().eq(include_str!("weights.txt").lines()));
    }
}
