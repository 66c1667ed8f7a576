use std::collections::BTreeSet;

use super::bookmark::Bookmark;
use super::scan::gaps;
use crate::domain::{Cell, DIRECTIONS, Game, PlayerId};

/// The wins in one move of a game that is being played. Each question costs only the moves made
/// since the last, unless the game has gone back or is another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wins {
    bookmark: Bookmark,
    gaps: BTreeSet<(PlayerId, Cell)>,
}

impl Wins {
    /// The cells on which the player could win now, in reading order.
    pub(crate) fn of(&mut self, game: &Game, player: PlayerId) -> impl Iterator<Item = Cell> {
        self.catch_up(game);
        let (first, last) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
        let cells = self.gaps.range((player, first)..=(player, last)).map(|&(_, cell)| cell);
        cells.filter(move |&cell| game.would_win(cell, player))
    }

    /// The win of the player to move, or else a legal block of whoever could win soonest.
    pub(crate) fn urgent_move(&mut self, game: &Game) -> Option<Cell> {
        let is_legal = |&cell: &Cell| game.check(cell).is_ok();
        game.turn_order().find_map(|player| self.of(game, player).find(is_legal))
    }

    fn catch_up(&mut self, game: &Game) {
        // A finished game shows no wins, yet it may be reopened as it stands.
        if game.is_over() {
            return;
        }
        match self.bookmark.advance(game) {
            Some(marks) => marks.for_each(|(mark, owner)| self.note(game, mark, owner)),
            None => self.gaps = gaps(game).map(|(cell, player)| (player, cell)).collect(),
        }
    }

    /// A mark fills its cell, and makes or spoils a win only at the ends of the runs that it joins.
    fn note(&mut self, game: &Game, mark: Cell, owner: PlayerId) {
        for player in game.turn_order() {
            self.gaps.remove(&(player, mark));
        }
        let length = game.rules().win_length() as i32;
        for (rows, cols) in DIRECTIONS {
            for side in [1, -1] {
                let mut run = (1..=length).map(|n| mark.offset(n * side * rows, n * side * cols));
                let Some(end) = run.find(|&cell| game.owner(cell) != Some(owner)) else { continue };
                if game.completes_line(end, owner) {
                    self.gaps.insert((owner, end));
                } else {
                    self.gaps.remove(&(owner, end));
                }
            }
        }
    }
}

/// How many moves are made before this player's next.
pub(crate) fn turns_until(game: &Game, player: PlayerId) -> usize {
    let players = game.player_count();
    (player.index() + players - game.to_move().index()) % players
}
