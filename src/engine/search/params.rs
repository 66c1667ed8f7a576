//! The numbers that shape the tree. Depths are in sixteenths of a ply, margins in value units.

/// The depth that an ordinary move costs, and that each iteration adds.
pub(crate) const PLY: i32 = 16;
/// The search deepens at most so often.
pub(crate) const MAX_ITERATIONS: i32 = 80;
/// The depth that an answer to an open three costs. A forced block costs none.
pub(crate) const DEFENCE_COST: i32 = 4;
/// The depth that a move making an open three costs.
pub(crate) const THREE_COST: i32 = 10;
/// The depth that a move making a four costs.
pub(crate) const FOUR_COST: i32 = 5;
/// The depth that a node loses if the table knows no move for it, as such a node seldom matters.
pub(crate) const UNHINTED_COST: i32 = 10;

/// A node is cut if its estimate beats beta by this much, and by the next for each ply of depth.
pub(crate) const SURPLUS_BASE: i32 = 110;
pub(crate) const SURPLUS_PER_PLY: i32 = 50;
/// A node goes straight to the leaf search if its estimate misses alpha by this much, likewise.
pub(crate) const DEFICIT_BASE: i32 = 70;
pub(crate) const DEFICIT_PER_PLY: i32 = 130;

/// A node tries this many moves, and the next for each four plies of depth.
pub(crate) const WIDTH_BASE: i32 = 3;
pub(crate) const WIDTH_PER_FOUR_PLIES: i32 = 11;
/// A node skips moves whose promise lags the best by this much, and the next for each ply.
pub(crate) const LAG_BASE: i32 = 2200;
pub(crate) const LAG_PER_PLY: i32 = 1100;
/// The network rates the moves whose plain promise lags the best by at most this much.
pub(crate) const RATED_LAG: i32 = 6000;
/// A move that has refuted every other lately gains so much promise.
pub(crate) const HISTORY: i32 = 1000;
/// A node whose every move so far loses gives up after this many more.
pub(crate) const LOST_WIDTH: i32 = 24;

/// A late move's depth is reduced by this much for each doubling of its rank.
pub(crate) const REDUCTION_PER_DOUBLING: i32 = 9;
/// And by this much for each factor of e by which it is less likely than the best.
pub(crate) const REDUCTION_PER_LAG: i32 = 5;
/// And by this many hundredths more for each ply of depth.
pub(crate) const REDUCTION_GROWTH: i32 = 4;
/// And by this much less on the principal variation.
pub(crate) const PRINCIPAL_RELIEF: i32 = 6;

/// The most fours in a row that a leaf tries.
pub(crate) const MAX_FOURS: i32 = 12;
/// The half-width of the first window around the previous iteration's value.
pub(crate) const ASPIRATION: i32 = 40;
