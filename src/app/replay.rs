//! A cursor over a game's moves, for stepping back and forth through them.

use std::collections::VecDeque;

use crate::domain::{Cell, ColourChoice, Ending, Game, SessionState};

/// A game's moves, with a cursor that says how many of them are shown.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// Its game is the position at the cursor.
    state: SessionState,
    /// The moves after the cursor, in order.
    later_moves: VecDeque<Cell>,
    /// How the game was cut short, if it was. It applies only after the last move.
    ending: Option<Ending>,
    /// Every choice of the game's opening. The state has those up to the cursor.
    choices: Vec<ColourChoice>,
}

impl Timeline {
    /// Starts with the cursor after the last move of the game in `state`.
    pub fn new(state: SessionState) -> Self {
        let (ending, choices) = (state.game().ending().cloned(), state.choices().to_vec());
        Self { state, later_moves: VecDeque::new(), ending, choices }
    }

    /// The players and the notation, with the position at the cursor. Before a swap of colours, the
    /// players are in the places that they had then.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    /// The position at the cursor.
    pub fn game(&self) -> &Game {
        self.state.game()
    }

    /// The number of moves before the cursor.
    pub fn shown(&self) -> usize {
        self.game().moves().len()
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
        self.game().moves().iter().chain(&self.later_moves).copied()
    }

    /// Appends a legal move. A cursor that was at the end follows it, and any other stays put.
    pub fn push(&mut self, cell: Cell) {
        let was_at_end = self.is_at_end();
        self.later_moves.push_back(cell);
        if was_at_end {
            self.seek(usize::MAX);
        }
    }

    /// Shows the first `count` moves, or all of them if there are fewer. After the last move, the
    /// game's ending is shown too.
    pub fn seek(&mut self, count: usize) {
        self.seek_before_ending(count);
        self.apply_ending();
    }

    /// Like [`seek`](Self::seek), but a game that was cut short is still open after its last move.
    pub fn seek_before_ending(&mut self, count: usize) {
        let game = self.state.game_mut();
        for &cell in game.moves().iter().skip(count).rev() {
            self.later_moves.push_front(cell);
        }
        game.rewind(count);
        while game.moves().len() < count
            && let Some(cell) = self.later_moves.pop_front()
        {
            // This cannot fail: the move was accepted before, in the same position.
            let _ = game.play(cell);
        }
        self.state.fit_choices(&self.choices);
    }

    /// If the cursor is at the end of a game that was cut short, ends the game in that way.
    pub fn apply_ending(&mut self) {
        if self.is_at_end()
            && let Some(ending) = &self.ending
        {
            // This fails only if the ending is in place already.
            let _ = self.state.game_mut().end(ending.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Timeline;
    use crate::domain::{Cell, Ending, Game, Player, PlayerId, Rules, SessionState};

    fn timeline_of(game: Game) -> Timeline {
        Timeline::new(SessionState::new(game, ["X", "O"].map(Player::human).into()).unwrap())
    }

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
        let mut timeline = timeline_of(game.clone());
        timeline.seek(1);
        assert_eq!((timeline.shown(), timeline.move_count()), (1, 2));
        assert!(!timeline.game().is_over());
        timeline.seek(99);
        assert_eq!(timeline.game(), &game);
        timeline.seek_before_ending(2);
        assert_eq!(timeline.game(), &two_moves());
    }

    #[test]
    fn only_a_cursor_at_the_end_follows_a_new_move() {
        let mut timeline = timeline_of(two_moves());
        timeline.push(Cell::new(3, 3));
        assert_eq!(timeline.shown(), 3);
        timeline.seek(0);
        timeline.push(Cell::new(1, 2));
        assert_eq!(timeline.shown(), 0);
        assert_eq!(timeline.moves().last(), Some(Cell::new(1, 2)));
    }
}
