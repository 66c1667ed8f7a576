//! The yardstick: every move of every position, judged by the domain's own rules.

use std::collections::HashMap;

use crate::domain::{Cell, Distance, Game, Outlook};

/// A win in `n` plies scores `WIN - n`, a loss the negative of that, and a draw 0.
const WIN: i32 = 1000;

/// Serves one position and those that follow it.
pub(super) struct Negamax {
    game: Game,
    columns: Vec<i32>,
    scores: HashMap<u64, i32>,
}

impl Negamax {
    pub(super) fn new(game: &Game) -> Self {
        let columns = game.legal_moves().map(|cell| cell.col).collect();
        Self { game: game.clone(), columns, scores: HashMap::new() }
    }

    /// The outlook of the best of these moves.
    pub(super) fn best_of(&mut self, moves: impl IntoIterator<Item = Cell>) -> Outlook {
        let score = moves.into_iter().map(|cell| self.score_of(cell)).max().unwrap();
        let distance = Distance::Exactly(WIN.abs_diff(score.abs()));
        match score {
            1.. => Outlook::Win(distance),
            0 => Outlook::Draw,
            _ => Outlook::Loss(distance),
        }
    }

    fn score(&mut self) -> i32 {
        let key = self.game.key();
        if let Some(&score) = self.scores.get(&key) {
            return score;
        }
        let moves: Vec<_> = self.columns.iter().filter_map(|&col| self.game.landing(col)).collect();
        let score = if moves.iter().any(|&cell| self.game.would_win(cell, self.game.to_move())) {
            WIN - 1
        } else {
            moves.into_iter().map(|cell| self.score_of(cell)).max().unwrap()
        };
        self.scores.insert(key, score);
        score
    }

    fn score_of(&mut self, cell: Cell) -> i32 {
        self.game.play(cell).unwrap();
        let score = match (self.game.winner(), self.game.is_over()) {
            (Some(_), _) => WIN,
            (None, true) => 0,
            (None, false) => -self.score(),
        };
        self.game.undo();
        score - score.signum()
    }
}

/// Whether all that `claim` says is true of a move with the outlook `truth`.
pub(super) fn bears_out(truth: Outlook, claim: Outlook) -> bool {
    use Distance::{AtMost, Exactly};
    match (truth, claim) {
        (Outlook::Win(Exactly(plies)), Outlook::Win(AtMost(most)))
        | (Outlook::Loss(Exactly(plies)), Outlook::Loss(AtMost(most))) => plies <= most,
        (_, Outlook::Estimate(_)) => true,
        _ => truth == claim,
    }
}
