//! A game that can be wound back and forth.

use std::collections::VecDeque;

use crate::domain::{Cell, Ending, Game};

pub(super) struct Timeline {
    /// The position on show.
    game: Game,
    /// The moves after it.
    later: VecDeque<Cell>,
    ending: Option<Ending>,
}

impl Timeline {
    /// Wound to its end.
    pub(super) fn new(game: Game) -> Self {
        Self { ending: game.ending().cloned(), game, later: VecDeque::new() }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// How many moves are on show.
    pub(super) fn shown(&self) -> usize {
        self.game.moves().len()
    }

    pub(super) fn len(&self) -> usize {
        self.shown() + self.later.len()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.later.is_empty()
    }

    /// Every move, shown or not.
    pub(super) fn moves(&self) -> impl Iterator<Item = Cell> {
        self.game.moves().iter().chain(&self.later).copied()
    }

    /// Adds a move, which comes on show only if the one before it was.
    pub(super) fn push(&mut self, cell: Cell) {
        let following = self.is_at_end();
        self.later.push_back(cell);
        if following {
            self.seek(usize::MAX);
        }
    }

    /// Shows the position after so many moves, or the last one.
    pub(super) fn seek(&mut self, moves: usize) {
        while self.shown() > moves
            && let Some(cell) = self.game.undo()
        {
            self.later.push_front(cell);
        }
        // Neither can be refused: each has been made before in the same position.
        while self.shown() < moves
            && let Some(cell) = self.later.pop_front()
        {
            let _ = self.game.play(cell);
        }
        if let Some(ending) = self.ending.clone().filter(|_| self.is_at_end()) {
            let _ = self.game.end(ending);
        }
    }
}
