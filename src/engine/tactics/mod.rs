//! Tactics as data: what a move blocks and what it threatens, found without a search.
//!
//! The names are those of five in a row, at every win length:
//!
//! - A *four* is one move short of a win.
//! - An *open four* can be completed at either end.
//! - An *open three* is one move short of an open four.

pub(crate) mod lines;

use self::lines::{Axis, is_playable};
use crate::domain::{Cell, Foul, Game, PlayerId};

/// What a move does on the board, whatever its value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    Wins,
    /// The game goes on. The move may block something, threaten something, both or neither.
    Plays(Option<Defence>, Option<Attack>),
}

/// The most urgent threat that a move blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Defence {
    Four,
    OpenThree,
}

/// The strongest threat that a move makes. A `Cell` is the one that would complete the four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attack {
    OpenFour,
    DoubleFour,
    /// Under renju, a four that Black may not block.
    Foul(Cell, Foul),
    /// Under gravity, a four whose block lets the mover win in the cell above.
    Stacked(Cell),
    FourThree(Cell),
    Four(Cell),
    DoubleThree,
    OpenThree,
    /// Under gravity, a four whose last cell cannot be played yet.
    Waiting(Cell),
}

impl Tactic {
    /// What the move on `cell` does, or `None` if it is illegal. The move is played and undone, at
    /// a cost that does not grow with the game.
    pub(crate) fn of(game: &mut Game, cell: Cell) -> Option<Self> {
        let mover = game.to_move();
        let opponents: Vec<PlayerId> = game.turn_order().skip(1).collect();
        let blocks = opponents.iter().any(|&opponent| game.would_win(cell, opponent));
        let threes = |game: &Game| -> Vec<[bool; 4]> {
            opponents.iter().map(|&opponent| open_threes(game, cell, opponent)).collect()
        };
        let (their_threes, own_threes) = (threes(game), open_threes(game, cell, mover));

        game.play(cell).ok()?;
        let tactic = if game.winner().is_some() {
            Self::Wins
        } else {
            let mut pairs = their_threes.iter().zip(threes(game));
            let defence = if blocks {
                Some(Defence::Four)
            } else if pairs.any(|(&before, after)| count_only_in(before, after) > 0) {
                Some(Defence::OpenThree)
            } else {
                None
            };
            Self::Plays(defence, attack(game, cell, mover, own_threes))
        };
        game.undo();
        Some(tactic)
    }
}

/// The strongest threat of the mark that `mover` has just put on `cell`. `old_threes` says which
/// directions held an open three before it.
fn attack(game: &Game, cell: Cell, mover: PlayerId, old_threes: [bool; 4]) -> Option<Attack> {
    let axes = Axis::through(game, cell, mover);
    let wins_on_top = |cell: Cell| {
        let above = cell.offset(-1, 0);
        (game.rules().has_gravity() && game.completes_line(above, mover)).then_some(above)
    };
    let mut gaps: Vec<Cell> = axes.iter().flat_map(|axis| axis.gaps()).collect();
    gaps.extend(wins_on_top(cell).filter(|above| !gaps.contains(above)));
    let (ready, waiting): (Vec<Cell>, _) = gaps.iter().partition(|&&gap| is_playable(game, gap));

    // A line that holds a four is not counted as a three too.
    let mut threes = open_threes(game, cell, mover);
    for (three, axis) in threes.iter_mut().zip(axes) {
        *three &= axis.gaps().next().is_none();
    }
    Some(match (&ready[..], count_only_in(threes, old_threes)) {
        ([_, _, ..], _) if axes.iter().any(|axis| axis.is_open_four()) => Attack::OpenFour,
        ([_, _, ..], _) => Attack::DoubleFour,
        (&[gap], threes) => match game.foul(gap).filter(|_| mover != PlayerId::FIRST) {
            Some(foul) => Attack::Foul(gap, foul),
            None if wins_on_top(gap).is_some() => Attack::Stacked(gap),
            None if threes > 0 => Attack::FourThree(gap),
            None => Attack::Four(gap),
        },
        ([], 2..) => Attack::DoubleThree,
        ([], 1) => Attack::OpenThree,
        ([], 0) => Attack::Waiting(*waiting.first()?),
    })
}

/// For each of the four directions through `cell`, whether the player has an open three there.
fn open_threes(game: &Game, cell: Cell, player: PlayerId) -> [bool; 4] {
    Axis::through(game, cell, player).map(Axis::has_open_three)
}

/// The number of directions that have an open three in `these` but not in `others`.
fn count_only_in(these: [bool; 4], others: [bool; 4]) -> usize {
    these.into_iter().zip(others).filter(|&(this, other)| this && !other).count()
}
