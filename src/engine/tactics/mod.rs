//! What a move does on the board, whatever it leads to. The names are those of five in a row: a
//! four is one move short of a win, and an open three is one move short of a four with two ends.

pub(crate) mod lines;

use self::lines::{Axis, is_playable};
use crate::domain::{Cell, Foul, Game, PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    Wins,
    Plays(Option<Defence>, Option<Attack>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Defence {
    Four,
    OpenThree,
}

/// A move's strongest threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attack {
    OpenFour,
    DoubleFour,
    /// Under renju, a four that Black may not block.
    Foul(Cell, Foul),
    /// Under gravity, a four whose block holds up another win.
    Stacked(Cell),
    FourThree(Cell),
    Four(Cell),
    DoubleThree,
    OpenThree,
    /// Under gravity, a four whose last cell nothing holds up yet.
    Waiting(Cell),
}

impl Tactic {
    /// What a move does, unless it is illegal. It is made and taken back, at a cost that does not
    /// grow with the game.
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

/// The threats of the mark that `mover` has just put on `cell`, given the threes there before.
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

/// Whether the player has an open three on each of the lines through the cell.
fn open_threes(game: &Game, cell: Cell, player: PlayerId) -> [bool; 4] {
    Axis::through(game, cell, player).map(Axis::has_open_three)
}

/// The number of directions that have an open three in `these` but not in `others`.
fn count_only_in(these: [bool; 4], others: [bool; 4]) -> usize {
    these.into_iter().zip(others).filter(|&(this, other)| this && !other).count()
}
