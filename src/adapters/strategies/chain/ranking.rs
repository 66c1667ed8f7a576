use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::rank::Rank;
use crate::adapters::strategies::lines::cells_near;
use crate::domain::{Cell, DIRECTIONS, Game, StopFlag};
use crate::engine::wins::Bookmark;

/// The ranks of the empty cells for one player, kept from move to move so that a move costs the
/// same however long the game. It serves rules under which a mark matters only along its lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranking {
    bookmark: Bookmark,
    ranks: BTreeMap<Cell, Rank>,
    order: BTreeSet<(Reverse<Rank>, Cell)>,
}

impl Ranking {
    /// The cells of the highest rank, in reading order, or none if it is asked to stop.
    pub(super) fn best(&mut self, game: &Game, stop: &StopFlag) -> impl Iterator<Item = Cell> {
        let stale: Vec<Cell> = match self.bookmark.advance(game) {
            Some(marks) => marks
                .take_while(|_| !stop.is_raised())
                .flat_map(|(mark, _)| cells_in_line(game, mark))
                .collect(),
            None => {
                self.ranks.clear();
                self.order.clear();
                (game.marks().take_while(|_| !stop.is_raised()))
                    .flat_map(|(mark, _)| cells_near(game, mark))
                    .collect()
            }
        };
        for cell in stale.into_iter().take_while(|_| !stop.is_raised()) {
            self.update(game, cell);
        }
        if stop.is_raised() {
            *self = Self::default();
        }
        let best = self.order.first().map(|&(rank, _)| rank);
        self.order.iter().take_while(move |&&(rank, _)| Some(rank) == best).map(|&(_, cell)| cell)
    }

    fn update(&mut self, game: &Game, cell: Cell) {
        if let Some(old) = self.ranks.remove(&cell) {
            self.order.remove(&(Reverse(old), cell));
        }
        if let Some(new) = game.check(cell).ok().and_then(|()| Rank::of(game, cell)) {
            self.ranks.insert(cell, new);
            self.order.insert((Reverse(new), cell));
        }
    }
}

/// The cells whose rank a mark can change, its own included.
fn cells_in_line(game: &Game, mark: Cell) -> impl Iterator<Item = Cell> {
    let length = game.rules().win_length() as i32;
    DIRECTIONS.into_iter().flat_map(move |(rows, cols)| {
        (-length..=length).map(move |n| mark.offset(n * rows, n * cols))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Rules, derive_seed};

    #[test]
    fn catching_up_gives_the_ranks_that_starting_afresh_does() {
        for (board, win, exact, players) in
            [("9", 5, false, 2), ("8", 4, true, 3), ("infinite", 7, false, 2), ("9", 2, true, 20)]
        {
            let rules = Rules::new(board.parse().unwrap()).with_win_length(win).unwrap();
            let mut game = Game::with_players(rules.with_exact(exact), players).unwrap();
            let mut ranking = Ranking::default();
            for roll in (0..120).map(|index| derive_seed(2, index) as usize) {
                if game.is_over() || roll % 23 == 0 {
                    game.rewind(game.moves().len().saturating_sub(3));
                }
                game.play(game.free_cells()[roll % game.free_cells().len()]).unwrap();
                if game.to_move().index() == 0 && !game.is_over() {
                    ranking.best(&game, &StopFlag::default()).for_each(drop);
                    let rank = |&cell: &Cell| Some((cell, Rank::of(&game, cell)?));
                    assert_eq!(ranking.ranks, game.free_cells().iter().filter_map(rank).collect());
                    assert_eq!(ranking.order.len(), ranking.ranks.len());
                }
            }
        }
    }

    #[test]
    fn a_stop_leaves_no_half_made_ranking() {
        let mut game = Game::new(Rules::new("infinite".parse().unwrap()));
        game.play(Cell::new(1, 1)).unwrap();
        let (mut ranking, stop) = (Ranking::default(), StopFlag::default());
        stop.raise();
        assert_eq!(ranking.best(&game, &stop).count(), 0);
        assert_eq!(ranking.best(&game, &StopFlag::default()).count(), 8);
    }
}
