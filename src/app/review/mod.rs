//! Tells a learner where a game was lost, and what would have held.

mod judge;
mod report;

use crate::adapters::SavedGame;
use crate::domain::{Budget, Decision, Distance, Game, Outlook};
use crate::engine::Analysis;
use crate::engine::wins::winning_cells;
use judge::judge;

/// The review of a game, as text. Each position gets the whole budget, and `progress` is called
/// after each.
pub fn review(saved: &SavedGame, budget: &Budget, seed: u64, mut progress: impl FnMut()) -> String {
    let mut analysis = Analysis::new();
    analysis.reset(seed);
    let moves = saved.game().moves();
    let mut game = saved.game_after(moves.len());
    let mut after =
        Outlook::at_the_end(&game).or_else(|| best_move(&mut analysis, &game, budget)?.outlook());

    // Backwards, since what is proved late in a game helps with what came before it.
    let mut judgements = Vec::with_capacity(moves.len());
    while let Some(played) = game.undo() {
        let best = best_move(&mut analysis, &game, budget);
        let two_players = game.player_count() == 2;
        let wins = game.would_win(played, game.to_move());
        let (judgement, before) = judge(played, best, after.filter(|_| two_players || wins));
        judgements.push(judgement);
        after = before;
        progress();
    }
    judgements.reverse();
    report::write(saved, &judgements)
}

/// Among three or more players, nothing but an immediate win can be proved.
fn best_move(analysis: &mut Analysis, game: &Game, budget: &Budget) -> Option<Decision> {
    analysis.best_move(game, budget).ok().or_else(|| {
        let (cell, _) = winning_cells(game).find(|&(_, player)| player == game.to_move())?;
        Some(Decision::new(cell).with_outlook(Outlook::Win(Distance::Exactly(1))))
    })
}
