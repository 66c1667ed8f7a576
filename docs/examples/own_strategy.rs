//! Your own strategy: `cargo run --example own_strategy`, and play X against it.

use noughts::adapters::{ConsoleReader, ConsoleWriter};
use noughts::{Budget, Decision, Game, MoveStrategy, Rules, Seat, SessionBuilder, StrategyError};

/// Wins if it can, and otherwise stays as near to the centre as it can.
struct Homebody;

impl MoveStrategy for Homebody {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let (me, centre) = (game.to_move(), game.rules().size().centre());
        let moves = game.legal_moves();
        let best = moves.min_by_key(|&cell| (!game.would_win(cell, me), cell.distance(centre)));
        best.map(Decision::new).ok_or(StrategyError::Failed("there is no move".into()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    SessionBuilder::new(Rules::default())
        .add_player("X", Seat::human())
        .add_player("O", Seat::ai("homebody", Homebody))
        .build(ConsoleReader::stdin(), ConsoleWriter::stdout())?
        .run()?;
    Ok(())
}
