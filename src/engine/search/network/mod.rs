//! The network that judges positions and moves. `docs/search.md` draws it.
//!
//! Each `cell` is a vector that follows from its patterns. The `sums` of those vectors over lines
//! and blocks are kept up as cells change, and the `head` turns them into a value and an order.
//! All arithmetic is on integers that wrap, so every CPU gives the same results, and taking a cell
//! out of a sum restores it exactly.

mod cell;
mod head;
mod sums;
mod vector;

pub(super) use cell::{BLOCK, GROUPS, Site, View, region};
pub(super) use head::Head;
pub(super) use sums::Sums;
