//! What may be played in a game, and what ends it.

use super::renju;
use crate::domain::{Cell, Ending, Foul, Game, MoveError, Outcome, PlayerId, Variant};

pub(crate) const UNBOUNDED_MOVE_LIMIT: usize = 100_000;

impl Game {
    /// Checks a move without making it.
    ///
    /// # Errors
    /// If the game is over, or the cell is off the board, marked, floating or forbidden.
    #[inline(always)]
    pub fn check(&self, cell: Cell) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        self.check_free(cell)?;
        if self.rules().variant() == Variant::Plain { Ok(()) } else { self.check_variant(cell) }
    }

    /// Out of line, so that the plain check is small enough to inline.
    #[inline(never)]
    fn check_variant(&self, cell: Cell) -> Result<(), MoveError> {
        let fault = match self.rules().variant() {
            Variant::Plain => None,
            Variant::Gravity => self.floats(cell).then_some(MoveError::Floating(cell)),
            Variant::Renju if self.to_move() != PlayerId::FIRST => None,
            Variant::Renju => self.foul(cell).map(|foul| MoveError::Forbidden(cell, foul)),
        };
        fault.map_or(Ok(()), Err)
    }

    /// Those of [`free_cells`](Self::free_cells) that the player to move may play, in no
    /// particular order. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + Clone {
        self.free_cells().iter().copied().filter(|&cell| self.check(cell).is_ok())
    }

    /// Where a mark dropped into this column lands. It is `None` if the column is full or off the
    /// board, and without gravity.
    pub fn landing(&self, col: i32) -> Option<Cell> {
        let board = self.rules().has_gravity().then(|| self.rules().size().area())?;
        let mut upwards = board.rows().rev().map(|row| Cell::new(row, col));
        upwards.find(|&cell| self.check_free(cell).is_ok())
    }

    /// Whether this player, if it were their turn, could mark the cell and win.
    pub fn would_win(&self, cell: Cell, player: PlayerId) -> bool {
        self.completes_line(cell, player) && !self.floats(cell)
    }

    /// As [`would_win`](Self::would_win), but under gravity the cell may be out of reach as yet.
    pub(crate) fn completes_line(&self, cell: Cell, player: PlayerId) -> bool {
        self.check_free(cell).is_ok() && !self.is_over() && self.win_at(cell, player).is_some()
    }

    /// Under renju, why the first player may not mark this empty cell, whoever is to move.
    pub(crate) fn foul(&self, cell: Cell) -> Option<Foul> {
        let applies = self.rules().is_renju() && self.check_free(cell).is_ok();
        applies.then(|| renju::foul(&self.board, self.rules().size().area(), cell))?
    }

    /// The cells that the player to move may not play for a foul, in reading order.
    pub(crate) fn forbidden_cells(&self) -> impl Iterator<Item = (Cell, Foul)> {
        let cells = self.rules().is_renju().then(|| self.extent().cells()).into_iter().flatten();
        cells.filter_map(|cell| match self.check(cell) {
            Err(MoveError::Forbidden(cell, foul)) => Some((cell, foul)),
            _ => None,
        })
    }

    #[inline(always)]
    pub(super) fn check_free(&self, cell: Cell) -> Result<(), MoveError> {
        if !self.rules().size().area().contains(cell) {
            Err(MoveError::OffBoard(cell))
        } else if self.owner(cell).is_some() {
            Err(MoveError::Taken(cell))
        } else {
            Ok(())
        }
    }

    pub(super) fn floats(&self, cell: Cell) -> bool {
        self.rules().has_gravity() && self.check_free(cell.offset(1, 0)).is_ok()
    }

    /// The win that this player's mark on `cell` is, or would be, part of.
    #[inline]
    pub(super) fn win_at(&self, cell: Cell, player: PlayerId) -> Option<Outcome> {
        let line = self.board.line_through(cell, player, self.rules())?;
        Some(Outcome::Won { player, line })
    }

    pub(super) fn draw(&self) -> Option<Outcome> {
        if self.free_cells().is_empty() {
            return Some(Outcome::BoardFull);
        }
        if self.rules().is_renju() && self.legal_moves().next().is_none() {
            return Some(Outcome::Stalemate);
        }
        (self.moves().len() >= UNBOUNDED_MOVE_LIMIT).then_some(Outcome::Ended(Ending::MoveLimit))
    }
}
