//! What the root is asked, and what it answers.

use crate::engine::search::frame::Point;
use crate::engine::search::value::Value;

/// The question that every thread of a search works on.
#[derive(Clone, Copy)]
pub(in crate::engine::search) struct Task<'a> {
    pub(in crate::engine::search) advice: Advice<Point>,
    pub(in crate::engine::search) aim: Aim,
    /// Moves that count as illegal for this turn.
    pub(in crate::engine::search) left_out: &'a [Point],
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine::search) enum Aim {
    Move,
    /// Only a proved value is of any use.
    Proof,
}

/// A move with its value. A proved value holds for that very move.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine::search) struct Choice<Place> {
    pub(in crate::engine::search) place: Place,
    pub(in crate::engine::search) value: Value,
    /// The iterations that were finished, and the nodes that they took.
    pub(in crate::engine::search) iterations: i32,
    pub(in crate::engine::search) nodes: u64,
}

impl<Place> Choice<Place> {
    pub(in crate::engine::search) fn unsearched(place: Place, value: Value) -> Self {
        Self { place, value, iterations: 0, nodes: 0 }
    }
}

/// The move that the caller would play without a search.
#[derive(Clone, Copy)]
pub(in crate::engine::search) enum Advice<Place> {
    /// Every other move loses at once.
    Forced(Place),
    /// It is to be played if the search cannot tell moves apart.
    Plain(Place),
}

impl<Place> Advice<Place> {
    pub(in crate::engine::search) fn place(self) -> Place {
        let (Self::Forced(place) | Self::Plain(place)) = self;
        place
    }
}

impl Task<'_> {
    pub(super) fn allows(&self, point: Point) -> bool {
        match self.advice {
            Advice::Forced(block) => point == block,
            Advice::Plain(_) => !self.left_out.contains(&point),
        }
    }
}
