//! Choosing a move on sight, from the lines that a level notices.

use std::cmp::Reverse;

use super::mistakes::Mistakes;
use crate::domain::{Area, Cell, DIRECTIONS, Game, PlayerId, Variant};
use crate::engine::tactics::lines::{
    CellLines, Step, cells_near, lets_opponent_win, lines_at, supports_win, turn_weight,
};
use crate::engine::wins::turns_until;

/// It keeps in mind as many of the latest marks as make this many cells of lines: 300 at five in a
/// row. That bounds the cost of a move.
const MAX_SCANNED_CELLS: usize = 1500;

/// The move that looks best, unless none is near the action. `urgent` is considered wherever it is.
pub(super) fn best_move(mistakes: Mistakes, urgent: Option<Cell>) -> Option<Cell> {
    let cells = candidates(mistakes.game).into_iter().chain(urgent);
    cells.max_by_key(|&cell| rank(mistakes, cell))
}

fn candidates(game: &Game) -> Vec<Cell> {
    let rules = game.rules();
    let mut cells: Vec<Cell> = match rules.variant() {
        Variant::Gravity => game.legal_moves().collect(),
        Variant::Plain | Variant::Renju => {
            let setup = game.setup().iter().map(|&(mark, _)| mark);
            let latest = setup.chain(game.moves().iter().copied()).rev();
            let near = latest
                .take(MAX_SCANNED_CELLS / rules.win_length())
                .flat_map(|mark| cells_near(game, mark));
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
fn rank(mistakes: Mistakes, cell: Cell) -> (Urgency, Reverse<usize>, u64) {
    let game = mistakes.game;
    let mut players: Vec<_> = lines_at(game, cell).collect();
    players.sort_by_key(|&(player, ..)| player);

    let (mut urgency, mut soonest) = (Urgency::Quiet, Reverse(0));
    let mut value = 1 + centrality(game, cell);
    for lines in players.chunk_by(|a, b| a.0 == b.0) {
        let player = lines[0].0;
        let lines = lines.iter().map(|&(_, step, lines)| (step, lines));
        let assessment = Assessment::new(mistakes, player, cell, lines);
        let turn = turns_until(game, player);
        (urgency, soonest) = (urgency, soonest).max((assessment.urgency, Reverse(turn)));
        value += assessment.value * turn_weight(turn);
    }
    if urgency < Urgency::Win && !mistakes.misses_above(cell) {
        if lets_opponent_win(game, cell) {
            urgency = Urgency::LosesAtOnce;
        } else if supports_win(game, cell, game.to_move()) {
            // The next player would block the win that was waiting there.
            value /= 8;
        }
    }
    (urgency, soonest, mistakes.noisy_value(cell, value))
}

/// What the cell is worth for lying on many of the mover's lines, with marks or without.
fn centrality(game: &Game, cell: Cell) -> u64 {
    let count = |step| CellLines::through(game, cell, step, game.to_move()).count;
    // Where marks fall, the middle columns decide most games.
    let weight = if game.rules().has_gravity() { 100 } else { 1 };
    weight * DIRECTIONS.map(count).iter().sum::<u64>().pow(2) / game.rules().win_length() as u64
}

/// The most that a line seems worth when its danger is overlooked.
const MAX_OVERLOOKED_VALUE: u64 = 150;

/// Why a move cannot wait, from the least reason to the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// Another player would win on top of it.
    LosesAtOnce,
    Quiet,
    /// Two lines that are each about to threaten twice: a double three.
    DoubleThree,
    /// A threat that gains the time for such a line: a four and a three.
    FourThree,
    /// More threats than a move can block.
    DoubleFour,
    Win,
}

/// What a mark on one cell would do for one player, as far as a level notices.
struct Assessment {
    urgency: Urgency,
    value: u64,
}

impl Assessment {
    fn new(
        mistakes: Mistakes,
        player: PlayerId,
        cell: Cell,
        all_lines: impl Iterator<Item = (Step, CellLines)>,
    ) -> Self {
        let Mistakes { game, skill, .. } = mistakes;
        let gravity = game.rules().has_gravity();
        // A block that holds up another win, or that is forbidden, is no block.
        let is_trap = |&gap: &Cell| {
            supports_win(game, gap, player)
                || (player != PlayerId::FIRST && game.foul(gap).is_some())
        };
        let (mut value, mut in_one_line) = (0, Urgency::Quiet);
        let (mut all_threats, mut open_threes) = (0, 0);
        for (step, lines) in all_lines {
            let threats = lines.threats(game, cell).count();
            // Under gravity, the cells that an open line needs are seldom there to be played.
            let makes_open_three = lines.makes_open_three && threats == 0 && !gravity;
            let chance = if lines.wins { skill.misses_win } else { skill.misses_line };
            if (lines.wins || threats > 0 || makes_open_three)
                && mistakes.misses(chance, player, cell, step)
            {
                value += lines.value.min(MAX_OVERLOOKED_VALUE);
                continue;
            }
            // A pile of marks can only ever threaten the one cell on top.
            value += if gravity && step == (1, 0) { lines.value / 3 } else { lines.value };
            in_one_line = in_one_line.max(match threats {
                _ if lines.wins => Urgency::Win,
                2.. => Urgency::DoubleFour,
                _ => Urgency::Quiet,
            });
            all_threats += threats + lines.threats(game, cell).filter(is_trap).count();
            open_threes += usize::from(makes_open_three);
        }
        let together = match (all_threats, open_threes) {
            _ if mistakes.misses_forks(player) => Urgency::Quiet,
            (2.., _) => Urgency::DoubleFour,
            (1, 1..) => Urgency::FourThree,
            (0, 2..) => Urgency::DoubleThree,
            _ => Urgency::Quiet,
        };
        Self { urgency: in_one_line.max(together), value }
    }
}
