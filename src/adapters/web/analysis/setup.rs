//! A position that is set up by hand, one change at a time.

use serde::Deserialize;
use serde_json::{Value, json};

use super::position_of;
use crate::adapters::web::record::GameRecord;
use crate::adapters::web::summary::Summary;
use crate::adapters::web::summary::landings;
use crate::adapters::web::{Failure, link};
use crate::domain::{Cell, PlayerId};

/// A number is a player's place in the turn order.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::adapters::web) enum Change {
    /// Puts down a player's mark, in place of another's. The player's own is taken off instead.
    Place([i32; 2], u8),
    Erase([i32; 2]),
    Mover(u8),
    Clear,
}

/// Returns the changed position, in which every mark is part of the set-up.
pub(super) fn change(position: &GameRecord, change: Option<Change>) -> Result<Value, Failure> {
    let game = position.game();
    let (mut marks, mut mover): (Vec<_>, _) = (game.marks().collect(), game.to_move());
    let has_gravity = game.rules().has_gravity();
    let erase = |marks: &mut Vec<(Cell, PlayerId)>, cell: Cell| {
        marks.retain(|&(marked, _)| marked != cell);
        let falls = |other: Cell| has_gravity && other.col == cell.col && other.row < cell.row;
        marks.iter_mut().filter(|(other, _)| falls(*other)).for_each(|(other, _)| other.row += 1);
    };
    match change {
        Some(Change::Place([row, col], player)) => {
            let (cell, player) = (Cell::new(row, col), PlayerId::new(player));
            match marks.iter_mut().find(|(marked, _)| *marked == cell) {
                Some((_, owner)) if *owner == player => erase(&mut marks, cell),
                Some((_, owner)) => *owner = player,
                None => marks.push((game.landing(col).unwrap_or(cell), player)),
            }
        }
        Some(Change::Erase([row, col])) => erase(&mut marks, Cell::new(row, col)),
        Some(Change::Mover(player)) => mover = PlayerId::new(player),
        Some(Change::Clear) => marks.clear(),
        None => {}
    }
    let position = position_of(position, game.clone().with_setup(marks)?.with_first_mover(mover)?)?;
    Ok(json!({
        "summary": Summary::of(&position),
        "landings": landings(position.game()),
        "link": link::write(&position),
        "position": position,
    }))
}
