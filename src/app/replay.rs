//! A cursor over a game's moves, for stepping back and forth through them.

use std::collections::VecDeque;

use crate::domain::{Cell, Ending, Game};

/// A game's moves, with a cursor that says how many of them are shown.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// The position at the cursor.
    game: Game,
    /// The moves after the cursor, in order.
    later_moves: VecDeque<Cell>,
    /// How the game was cut short, if it was. It applies only after the last move.
    ending: Option<Ending>,
}

impl Timeline {
    /// Starts with the cursor after the last move of `game`.
    pub fn new(game: Game) -> Self {
        Self { ending: game.ending().cloned(), game, later_moves: VecDeque::new() }
    }

    /// The position at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of moves before the cursor.
    pub fn shown(&self) -> usize {
        self.game.moves().len()
    }

    /// The number of moves, shown or not.
    pub fn move_count(&self) -> usize {
        self.shown() + self.later_moves.len()
    }

    /// Whether every move is shown.
    pub fn is_at_end(&self) -> bool {
        self.later_moves.is_empty()
    }

    /// Every move, shown or not.
    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        self.game.moves().iter().chain(&self.later_moves).copied()
    }

    /// Appends a legal move. A cursor that was at the end follows it, and any other stays put.
    pub fn push(&mut self, cell: Cell) {
        let was_at_end = self.is_at_end();
        self.later_moves.push_back(cell);
        if was_at_end {
            self.seek(usize::MAX);
        }
    }

    /// Shows the first `count` moves, or all of them if there are fewer.
    pub fn seek(&mut self, count: usize) {
        while self.shown() > count
            && let Some(cell) = self.game.undo()
        {
            self.later_moves.push_front(cell);
        }
        // Each move, and the ending, was accepted before in the same position. The only refusal
        // is of an ending that is in place already.
        while self.shown() < count
            && let Some(cell) = self.later_moves.pop_front()
        {
            let _ = self.game.play(cell);
        }
        if self.is_at_end()
            && let Some(ending) = &self.ending
        {
            let _ = self.game.end(ending.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Timeline;
    use crate::domain::{Cell, Ending, Game, PlayerId, Rules};

    fn two_moves() -> Game {
        let mut game = Game::new(Rules::default());
        game.play(Cell::new(1, 1)).unwrap();
        game.play(Cell::new(2, 2)).unwrap();
        game
    }

    #[test]
    fn a_resignation_shows_only_after_the_last_move() {
        let mut game = two_moves();
        game.end(Ending::Resignation(PlayerId::FIRST)).unwrap();
        let mut timeline = Timeline::new(game.clone());
        timeline.seek(1);
        assert_eq!((timeline.shown(), timeline.move_count()), (1, 2));
        assert!(!timeline.game().is_over());
        timeline.seek(99);
        assert_eq!(timeline.game(), &game);
    }

    #[test]
    fn only_a_cursor_at_the_end_follows_a_new_move() {
        let mut timeline = Timeline::new(two_moves());
        timeline.push(Cell::new(3, 3));
        assert_eq!(timeline.shown(), 3);
        timeline.seek(0);
        timeline.push(Cell::new(1, 2));
        assert_eq!(timeline.shown(), 0);
        assert_eq!(timeline.moves().last(), Some(Cell::new(1, 2)));
    }
}
