//! The threats along one line of the board.

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId};

/// One of the four lines through a cell, as it would be with a player's mark on that cell.
#[derive(Clone, Copy)]
pub(super) struct Ray<'a> {
    game: &'a Game,
    player: PlayerId,
    cell: Cell,
    step: (i32, i32),
}

/// The first and last of a run of marks, in steps from the ray's cell.
type Run = (i32, i32);

impl<'a> Ray<'a> {
    pub(super) fn through(game: &'a Game, cell: Cell, player: PlayerId) -> [Self; 4] {
        DIRECTIONS.map(|step| Self { game, player, cell, step })
    }

    /// The empty cells that would complete a line through the mark.
    pub(super) fn gaps(self) -> impl Iterator<Item = Cell> {
        let (first, last) = self.grown((0, 0));
        let tried = [(first - 1, (first - 1, last)), (last + 1, (first, last + 1))];
        let completes = move |&(gap, run): &(i32, Run)| {
            self.is_empty(self.at(gap)) && self.wins(self.grown(run))
        };
        tried.into_iter().filter(completes).map(move |(gap, _)| self.at(gap))
    }

    /// Whether the mark is in a run that can be completed at either end: an open four.
    pub(super) fn is_open(self) -> bool {
        let (first, last) = self.grown((0, 0));
        (last - first + 2) as usize == self.game.rules().win_length()
            && self.gaps().filter(|&gap| is_in_reach(self.game, gap)).count() == 2
    }

    /// Whether one move near the cell, as the board stands, would make an open run on this line:
    /// the player has an open three there.
    pub(super) fn could_open(self) -> bool {
        let reach = self.game.rules().win_length() as i32;
        // Such a move is the cell, or one of the two empty cells nearest to it on a side.
        let nearest = |side: i32| {
            let cells = (1..=reach).map(move |steps| self.at(steps * side));
            let others = cells.filter(|&cell| self.game.owner(cell) != Some(self.player));
            others.take_while(|&cell| self.is_empty(cell)).take(2)
        };
        let own = self.is_empty(self.cell).then_some(self.cell);
        nearest(-1).chain(nearest(1)).chain(own).any(|cell| {
            let is_foul = || self.player == PlayerId::FIRST && self.game.foul(cell).is_some();
            is_in_reach(self.game, cell) && Self { cell, ..self }.is_open() && !is_foul()
        })
    }

    /// The run, with the player's marks that adjoin it.
    fn grown(self, (first, last): Run) -> Run {
        let reach = self.game.rules().win_length() as i32;
        let more = |end: i32, side: i32| {
            let owns = |n: &i32| self.game.owner(self.at(end + n * side)) == Some(self.player);
            (1..=reach).take_while(owns).count() as i32
        };
        (first - more(first, -1), last + more(last, 1))
    }

    fn wins(self, (first, last): Run) -> bool {
        let (rules, length) = (self.game.rules(), (last - first + 1) as usize);
        length == rules.win_length()
            || (length > rules.win_length() && !rules.is_exact_for(self.player))
    }

    fn at(self, steps: i32) -> Cell {
        self.cell.offset(steps * self.step.0, steps * self.step.1)
    }

    fn is_empty(self, cell: Cell) -> bool {
        self.game.rules().size().area().contains(cell) && self.game.owner(cell).is_none()
    }
}

/// Whether an empty cell has what it needs underneath.
pub(super) fn is_in_reach(game: &Game, cell: Cell) -> bool {
    !game.rules().has_gravity() || game.landing(cell.col) == Some(cell)
}
