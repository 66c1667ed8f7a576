//! Choosing a move on sight, from the lines that a level notices.

use std::cmp::Reverse;

use super::mistakes::Attention;
use crate::domain::{Area, Cell, DIRECTIONS, Game, PlayerId, Variant};
use crate::engine::tactics::lines::{
    Lines, Step, cells_near, gives_away, lines_at, props_up, weight,
};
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

/// The most that a line seems worth when its danger is overlooked.
const GLIMPSED: u64 = 150;

/// Why a move cannot wait, from the least reason to the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// Another player would win on top of it.
    Poisoned,
    Quiet,
    /// Two lines that are each about to threaten twice: a double three.
    TwoOpenings,
    /// A threat that gains the time for such a line: a four and a three.
    ThreatAndOpening,
    /// More threats than a move can block.
    TwoThreats,
    Win,
}

/// What a mark on one cell would do for one player, as far as a level notices.
struct Prospect {
    urgency: Urgency,
    worth: u64,
}

impl Prospect {
    fn noticed(
        attention: Attention,
        player: PlayerId,
        cell: Cell,
        all_lines: impl Iterator<Item = (Step, Lines)>,
    ) -> Self {
        let Attention { game, skill, .. } = attention;
        let gravity = game.rules().has_gravity();
        // A block that holds up another win, or that is forbidden, is no block.
        let is_trap = |&gap: &Cell| {
            props_up(game, gap, player) || (player != PlayerId::FIRST && game.foul(gap).is_some())
        };
        let (mut worth, mut in_one_line) = (0, Urgency::Quiet);
        let (mut all_threats, mut openings) = (0, 0);
        for (step, lines) in all_lines {
            let threats = lines.threats(game, cell).count();
            // Under gravity, the cells that an open line needs are seldom there to be played.
            let opens = lines.opens && threats == 0 && !gravity;
            let chance = if lines.wins { skill.misses_win } else { skill.misses_line };
            if (lines.wins || threats > 0 || opens) && attention.misses(chance, player, cell, step)
            {
                worth += lines.worth.min(GLIMPSED);
                continue;
            }
            // A pile of marks can only ever threaten the one cell on top.
            worth += if gravity && step == (1, 0) { lines.worth / 3 } else { lines.worth };
            in_one_line = in_one_line.max(match threats {
                _ if lines.wins => Urgency::Win,
                2.. => Urgency::TwoThreats,
                _ => Urgency::Quiet,
            });
            all_threats += threats + lines.threats(game, cell).filter(is_trap).count();
            openings += usize::from(opens);
        }
        let together = match (all_threats, openings) {
            _ if attention.misses_forks(player) => Urgency::Quiet,
            (2.., _) => Urgency::TwoThreats,
            (1, 1..) => Urgency::ThreatAndOpening,
            (0, 2..) => Urgency::TwoOpenings,
            _ => Urgency::Quiet,
        };
        Self { urgency: in_one_line.max(together), worth }
    }
}
