//! One-move tactics under any rules, for any number of players.

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId};

/// Every cell on which a player could win now, with that player. A cell may come more than once.
pub(crate) fn winning_cells(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    let short = game.rules().win_length() <= 3;
    game.marks().flat_map(move |(mark, player)| {
        let steps = DIRECTIONS.into_iter().flat_map(|(rows, cols)| [(rows, cols), (-rows, -cols)]);
        // The gap in a line of four or more has two marks in a row on one side of it.
        steps
            .filter(move |&(rows, cols)| {
                short || game.owner(mark.offset(-rows, -cols)) == Some(player)
            })
            .map(move |(rows, cols)| (mark.offset(rows, cols), player))
            .filter(|&(cell, player)| game.would_win(cell, player))
    })
}

/// The win of the player to move, or else the block of whoever could win soonest.
pub(crate) fn urgent_move(game: &Game) -> Option<Cell> {
    winning_cells(game).min_by_key(|&(_, player)| turns_until(game, player)).map(|(cell, _)| cell)
}

/// How many moves are made before this player's next.
pub(crate) fn turns_until(game: &Game, player: PlayerId) -> usize {
    let players = game.player_count();
    (player.index() + players - game.to_move().index()) % players
}
