//! Your own strategy against the built-in ones: `cargo run --release --example tournament`.

use noughts::adapters::{ChainStrategy, RandomStrategy};
use noughts::tournament::{Tournament, TournamentError};
use noughts::{Budget, Decision, Game, MoveStrategy, Preset, StrategyError, built_in_ai};

/// Wins if it can, blocks if it must, and otherwise plays as near to the centre as it can.
struct Careful;

impl MoveStrategy for Careful {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let centre = game.rules().size().centre();
        let best = game.legal_moves().min_by_key(|&cell| {
            let first_to_win = game.turn_order().position(|player| game.would_win(cell, player));
            (first_to_win.unwrap_or(usize::MAX), cell.distance(centre), cell)
        });
        best.map(Decision::new).ok_or(StrategyError::Failed("there is no move".into()))
    }
}

fn main() -> Result<(), TournamentError> {
    let results = Tournament::new(Preset::FourInARow.rules())
        .add_entrant("careful", || Careful)
        .add_entrant("random", RandomStrategy::default)
        .add_seat("easy", || built_in_ai("easy"))
        .add_entrant("chain", ChainStrategy::default)
        .with_games(200)
        .with_jobs(2)
        .with_seed(1)
        .play()?;

    let mine = &results.standings()[0];
    println!("{results}\n\ncareful has rank {}, with {} wins", mine.rank(), mine.record().wins());
    Ok(())
}
