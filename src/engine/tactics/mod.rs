//! Names the threats that a move makes and stops.

pub(crate) mod lines;

use self::lines::{Axis, is_playable};
use crate::domain::{Cell, Foul, Game, PlayerId};

/// What a move does on the board, whatever its value is.
/// What a move does on the board. It says nothing of whether the move is good.
///
/// The terms are those of five in a row, whatever the win length. A *four* is one move short of a
/// win. An *open three* is one move short of a four that can be completed at both ends.
///
/// ```
/// use noughts::{Cell, Defence, Game, Rules, Tactic};
///
/// let mut game = Game::new(Rules::default());
/// for cell in [(1, 1), (2, 2), (1, 2)] {
///     game.play(cell.into())?;
/// }
/// let tactic = Tactic::of_move(&game, Cell::new(1, 3));
/// assert!(matches!(tactic, Some(Tactic::Plays(Some(Defence::Four), _))));
/// # Ok::<(), noughts::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    /// It completes a line.
    Wins,
    /// It may stop a threat, make one, do both or do neither.
    Plays(Option<Defence>, Option<Attack>),
}

/// The strongest threat that a move stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defence {
    /// An opponent would have won on this cell.
    Four,
    /// An opponent's open three ran through this cell.
    OpenThree,
}

/// The strongest threat that a move makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// A four that can be completed at both ends.
    OpenFour,
    /// Two fours.
    DoubleFour,
    /// Under renju, a four whose only block, on this cell, would be a foul.
    Foul(Cell, Foul),
    /// Under gravity, a four whose block on this cell allows a win on the cell above.
    Stacked(Cell),
    /// A four that this cell completes, and an open three.
    FourThree(Cell),
    /// A four that this cell completes.
    Four(Cell),
    /// Two open threes.
    DoubleThree,
    /// An open three.
    OpenThree,
    /// Under gravity, a four that this cell completes once the column has filled up to it.
    Waiting(Cell),
}

impl Tactic {
    /// What the player to move does by marking `cell`, or `None` if that move is illegal.
    pub fn of_move(game: &Game, cell: Cell) -> Option<Self> {
        Self::of(&mut game.clone(), cell)
    }

    /// As [`of_move`](Self::of_move), but it makes the move on `game` and takes it back. Its cost
    /// therefore does not grow with the game.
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
