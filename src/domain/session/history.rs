//! Undo and redo. They move between the points at which a human is asked something.

use crate::domain::{Cell, Ending, Game, Player, Rejection};

/// What each undo took back, the latest last.
#[derive(Default)]
pub(super) struct History(Vec<Undone>);

struct Undone {
    moves: Vec<Cell>,
    ending: Option<Ending>,
}

impl History {
    /// Goes back to the previous human turn, and returns the moves taken back.
    pub(super) fn undo(
        &mut self,
        game: &mut Game,
        players: &[Player],
    ) -> Result<Vec<Cell>, Rejection> {
        let played = game.moves().len();
        // A human who resigns has used a turn without moving, and gets that turn back.
        let turns = played + usize::from(matches!(game.ending(), Some(Ending::Resignation(_))));
        let turn = (0..turns).rfind(|turn| players[game.mover_of(*turn).index()].is_human());
        let turn = turn.ok_or(Rejection::NothingToUndo)?;

        let moves = game.moves()[turn..].to_vec();
        self.0.push(Undone { moves: moves.clone(), ending: game.ending().cloned() });
        game.rewind(turn);
        Ok(moves)
    }

    /// Reverses the latest undo, and returns the moves made again.
    pub(super) fn redo(&mut self, game: &mut Game) -> Result<Vec<Cell>, Rejection> {
        let Undone { moves, ending } = self.0.pop().ok_or(Rejection::NothingToRedo)?;
        for &cell in &moves {
            game.play(cell).map_err(|_| Rejection::NothingToRedo)?;
        }
        if let Some(ending) = ending.filter(|_| !game.is_over()) {
            game.end(ending).map_err(|_| Rejection::NothingToRedo)?;
        }
        Ok(moves)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}
