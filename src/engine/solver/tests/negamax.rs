//! The yardstick: every move of every position, judged by the domain's own rules.

use std::collections::HashMap;

use crate::domain::{Cell, Game, PlayerId};
use crate::engine::score::Proved;

/// A win in `n` plies scores `WIN - n`, a loss the negative of that, and a draw 0.
const WIN: i32 = 1000;

/// Remembers scores, so one of these serves a single board and set of rules.
#[derive(Default)]
pub(super) struct Negamax(HashMap<[u128; 2], i32>);

impl Negamax {
    pub(super) fn value(&mut self, game: &Game) -> Proved {
        proved(self.score(&mut game.clone(), key(game)))
    }

    /// The value, for the player to move, of playing `cell`.
    pub(super) fn value_of(&mut self, game: &Game, cell: Cell) -> Proved {
        proved(self.score_of(&mut game.clone(), key(game), cell))
    }

    /// The score of playing `cell`, for comparing moves.
    pub(super) fn merit(&mut self, game: &Game, cell: Cell) -> i32 {
        self.score_of(&mut game.clone(), key(game), cell)
    }

    /// The moves of its own that `player` needs to force a win, if it can.
    pub(super) fn moves_to_win(&mut self, game: &Game, player: PlayerId) -> Option<u32> {
        if game.is_over() {
            return (game.winner() == Some(player)).then_some(0);
        }
        match (self.value(game), player == game.to_move()) {
            (Proved::Win { plies }, true) | (Proved::Loss { plies }, false) => {
                plies.map(|plies| plies.div_ceil(2))
            }
            _ => None,
        }
    }

    fn score(&mut self, game: &mut Game, key: [u128; 2]) -> i32 {
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let cells = game.free_cells().to_vec();
        let score = if cells.iter().any(|&cell| game.would_win(cell, game.to_move())) {
            WIN - 1
        } else {
            cells.into_iter().map(|cell| self.score_of(game, key, cell)).max().unwrap()
        };
        self.0.insert(key, score);
        score
    }

    fn score_of(&mut self, game: &mut Game, [own, other]: [u128; 2], cell: Cell) -> i32 {
        game.play(cell).unwrap();
        let score = match (game.winner(), game.is_over()) {
            (Some(_), _) => WIN,
            (None, true) => 0,
            (None, false) => -self.score(game, [other, own | bit(game, cell)]),
        };
        game.undo();
        score - score.signum()
    }
}

/// The marks of the player to move, then the other's.
pub(super) fn key(game: &Game) -> [u128; 2] {
    [true, false].map(|own| {
        let marks = game.marks().filter(|&(_, player)| own == (player == game.to_move()));
        marks.map(|(cell, _)| bit(game, cell)).sum()
    })
}

fn bit(game: &Game, cell: Cell) -> u128 {
    let cols = game.rules().size().area().bottom_right().col;
    1 << ((cell.row - 1) * cols + cell.col - 1)
}

fn proved(score: i32) -> Proved {
    let plies = Some((WIN - score.abs()).unsigned_abs());
    match score {
        1.. => Proved::Win { plies },
        0 => Proved::Draw,
        _ => Proved::Loss { plies },
    }
}
