//! Undo and redo. One step goes from a human's turn to the next, past any moves of strategies.

use crate::domain::ports::Round;
use crate::domain::{Cell, ColourChoice, Ending, Message, Rejection, SessionState};

#[derive(Default)]
pub(super) struct History {
    /// The game that was left for the current one. An undo at the start of a game returns to it.
    left_game: Option<Round>,
    /// What each undo took back, the latest last.
    undone: Vec<Undone>,
}

enum Undone {
    /// The moves that were taken back, and the choices and the ending that the game had.
    Moves(Vec<Cell>, Vec<ColourChoice>, Option<Ending>),
    NewGame(Box<Round>),
}

impl History {
    /// Goes back to the previous human turn, or else to the game that was left.
    pub(super) fn undo(&mut self, state: &mut SessionState) -> Result<Message, Rejection> {
        if let Some(Ending::Timeout(_)) = state.game().ending() {
            return Err(Rejection::LostOnTime);
        }
        let Some(turn) = state.last_human_turn() else {
            let left = self.left_game.take().ok_or(Rejection::NothingToUndo)?;
            self.undone.push(Undone::NewGame(Box::new(state.replace_round(left))));
            return Ok(Message::GameStarted);
        };
        let choices = state.choices().to_vec();
        state.set_choices(choices[..turn.choices].to_vec());
        let game = state.game_mut();
        let moves = game.moves()[turn.moves..].to_vec();
        self.undone.push(Undone::Moves(moves.clone(), choices, game.ending().cloned()));
        game.rewind(turn.moves);
        Ok(Message::Undone(moves))
    }

    /// Reverses the latest undo.
    pub(super) fn redo(&mut self, state: &mut SessionState) -> Result<Message, Rejection> {
        match self.undone.pop().ok_or(Rejection::NothingToRedo)? {
            Undone::NewGame(round) => {
                self.left_game = Some(state.replace_round(*round));
                Ok(Message::GameStarted)
            }
            Undone::Moves(moves, choices, ending) => {
                state.set_choices(choices);
                let game = state.game_mut();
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

    /// Keeps a game that is being left. Unless it `matters`, the game kept earlier stays instead,
    /// so that typing `new` twice by mistake loses nothing.
    pub(super) fn keep_left_game(&mut self, left: Round, matters: bool) {
        self.clear_redo();
        if matters || self.left_game.is_none() {
            self.left_game = Some(left);
        }
    }

    #[inline(always)]
    pub(super) fn clear_redo(&mut self) {
        self.undone.clear();
    }
}
