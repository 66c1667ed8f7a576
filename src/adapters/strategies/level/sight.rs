//! Choosing a move on sight, from the lines that a level notices.

use std::cmp::Reverse;

use super::attention::Attention;
use super::prospect::{Prospect, Urgency};
use crate::adapters::strategies::lines::{
    Lines, cells_near, gives_away, lines_at, props_up, weight,
};
use crate::domain::{Area, Cell, DIRECTIONS, Game, Variant};
use crate::engine::wins::turns_until;

/// It keeps in mind as many of the latest marks as make this many cells of lines: 300 at five in a
/// row. That bounds the cost of a move.
const SPAN: usize = 1500;

/// The move that looks best, unless none is near the action. `urgent` is considered wherever it is.
pub(super) fn best_move(attention: Attention, urgent: Option<Cell>) -> Option<Cell> {
    let cells = candidates(attention.game).into_iter().chain(urgent);
    cells.max_by_key(|&cell| rank(attention, cell))
}

fn candidates(game: &Game) -> Vec<Cell> {
    let rules = game.rules();
    let mut cells: Vec<Cell> = match rules.variant() {
        Variant::Gravity => game.legal_moves().collect(),
        Variant::Plain | Variant::Renju => {
            let setup = game.setup().iter().map(|&(mark, _)| mark);
            let latest = setup.chain(game.moves().iter().copied()).rev();
            let near =
                latest.take(SPAN / rules.win_length()).flat_map(|mark| cells_near(game, mark));
            // An unbounded board has no middle to come back to.
            let middle = Area::around(rules.size().centre(), 1).cells();
            let has_middle = !rules.size().is_unbounded() || game.mark_count() == 0;
            near.chain(middle.filter(|_| has_middle)).collect()
        }
    };
    cells.sort_unstable();
    cells.dedup();
    cells.retain(|&cell| game.check(cell).is_ok());
    cells
}

/// The greatest urgency comes first, then whoever would get there soonest, then the appeal.
fn rank(attention: Attention, cell: Cell) -> (Urgency, Reverse<usize>, u64) {
    let game = attention.game;
    let mut players: Vec<_> = lines_at(game, cell).collect();
    players.sort_by_key(|&(player, ..)| player);

    let (mut urgency, mut soonest) = (Urgency::Quiet, Reverse(0));
    let mut worth = 1 + elbow_room(game, cell);
    for lines in players.chunk_by(|a, b| a.0 == b.0) {
        let player = lines[0].0;
        let lines = lines.iter().map(|&(_, step, lines)| (step, lines));
        let prospect = Prospect::noticed(attention, player, cell, lines);
        let turn = turns_until(game, player);
        (urgency, soonest) = (urgency, soonest).max((prospect.urgency, Reverse(turn)));
        worth += prospect.worth * weight(turn);
    }
    if urgency < Urgency::Win && !attention.misses_above(cell) {
        if gives_away(game, cell) {
            urgency = Urgency::Poisoned;
        } else if props_up(game, cell, game.to_move()) {
            // The next player would block the win that was waiting there.
            worth /= 8;
        }
    }
    (urgency, soonest, attention.appeal(cell, worth))
}

/// What the cell is worth for lying on many of the mover's lines, with marks or without.
fn elbow_room(game: &Game, cell: Cell) -> u64 {
    let count = |step| Lines::through(game, cell, step, game.to_move()).count;
    // Where marks fall, the middle columns decide most games.
    let weight = if game.rules().has_gravity() { 100 } else { 1 };
    weight * DIRECTIONS.map(count).iter().sum::<u64>().pow(2) / game.rules().win_length() as u64
}
