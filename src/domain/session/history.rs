//! Undo and redo. They move between the points at which a human is asked something.

use crate::domain::ports::Round;
use crate::domain::{Cell, Ending, Message, Rejection, SessionState};

#[derive(Default)]
pub(super) struct History {
    /// The game that was left for this one, to which an undo from this one's start goes back.
    left: Option<Round>,
    /// What each undo took back, the latest last.
    undone: Vec<Undone>,
}

enum Undone {
    Moves(Vec<Cell>, Option<Ending>),
    NewGame(Box<Round>),
}

impl History {
    /// Goes back to the previous human turn, or else to the game that was left.
    pub(super) fn undo(&mut self, state: &mut SessionState) -> Result<Message, Rejection> {
        let Some(turn) = state.last_human_turn() else {
            let left = self.left.take().ok_or(Rejection::NothingToUndo)?;
            self.undone.push(Undone::NewGame(Box::new(state.exchange(left))));
            return Ok(Message::GameStarted);
        };
        let game = &mut state.round.game;
        let moves = game.moves()[turn..].to_vec();
        self.undone.push(Undone::Moves(moves.clone(), game.ending().cloned()));
        game.rewind(turn);
        Ok(Message::Undone(moves))
    }

    /// Reverses the latest undo.
    pub(super) fn redo(&mut self, state: &mut SessionState) -> Result<Message, Rejection> {
        match self.undone.pop().ok_or(Rejection::NothingToRedo)? {
            Undone::NewGame(round) => {
                self.left = Some(state.exchange(*round));
                Ok(Message::GameStarted)
            }
            Undone::Moves(moves, ending) => {
                let game = &mut state.round.game;
                for &cell in &moves {
                    game.play(cell).map_err(|_| Rejection::NothingToRedo)?;
                }
                if let Some(ending) = ending.filter(|_| !game.is_over()) {
                    game.end(ending).map_err(|_| Rejection::NothingToRedo)?;
                }
                Ok(Message::Redone(moves))
            }
        }
    }

    /// Keeps a game that is left. One that no human has `played` in gives way to the one kept
    /// before, so that a second slip of the finger loses nothing either.
    pub(super) fn keep(&mut self, left: Round, played: bool) {
        self.forget_undone();
        if played || self.left.is_none() {
            self.left = Some(left);
        }
    }

    #[inline(always)]
    pub(super) fn forget_undone(&mut self) {
        self.undone.clear();
    }
}
