//! Chooses a level's move without a search, from the lines that it notices.

use std::cmp::Reverse;

use super::mistakes::Mistakes;
use crate::domain::{Area, Cell, DIRECTIONS, Game, PlayerId, Variant};
use crate::engine::tactics::lines::{
    CellLines, Step, cells_near, lets_opponent_win, lines_at, supports_win, turn_weight,
};
use crate::engine::wins::turns_until;

/// Only cells near the latest `MAX_SCANNED_CELLS / win_length` marks are candidates: 300 marks at
/// five in a row. That bounds the cost of a move.
const MAX_SCANNED_CELLS: usize = 1500;

/// The candidate that looks best, if there is one. `urgent` is a candidate wherever it lies.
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

/// A sort key for a move: first the urgency, then how soon the player with that urgency moves, then
/// the noisy value.
fn rank(mistakes: Mistakes, cell: Cell) -> (Urgency, Reverse<usize>, u64) {
    let game = mistakes.game;
    if mistakes.misses_all() {
        return (Urgency::Quiet, Reverse(0), mistakes.noisy_value(cell, 1));
    }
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

/// A bonus for lying in many of the mover's windows, with marks or without.
fn centrality(game: &Game, cell: Cell) -> u64 {
    let count = |step| CellLines::through(game, cell, step, game.to_move()).count;
    // Under gravity, the middle columns decide most games.
    let weight = if game.rules().has_gravity() { 100 } else { 1 };
    weight * DIRECTIONS.map(count).iter().sum::<u64>().pow(2) / game.rules().win_length() as u64
}

/// The most that a line is worth to a level that overlooks its threat.
const MAX_OVERLOOKED_VALUE: u64 = 150;

/// How urgent a move is, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// Under gravity, another player would win on top of it.
    LosesAtOnce,
    Quiet,
    /// Two open threes.
    DoubleThree,
    /// A four, which gains the time to use an open three.
    FourThree,
    /// More threats than one move can block.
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
        // A threat counts twice if its block is forbidden, or lets the player win on top of it.
        let is_trap = |&gap: &Cell| {
            supports_win(game, gap, player)
                || (player != PlayerId::FIRST && game.foul(gap).is_some())
        };
        let (mut value, mut in_one_line) = (0, Urgency::Quiet);
        let (mut all_threats, mut open_threes) = (0, 0);
        for (step, lines) in all_lines {
            let threats = lines.threats(game, cell).count();
            // Under gravity, the cells that an open three needs are seldom playable.
            let makes_open_three = lines.makes_open_three && threats == 0 && !gravity;
            let chance = if lines.wins { skill.misses_win } else { skill.misses_line };
            if (lines.wins || threats > 0 || makes_open_three)
                && mistakes.misses(chance, player, cell, step)
            {
                value += lines.value.min(MAX_OVERLOOKED_VALUE);
                continue;
            }
            // A vertical line can only ever threaten the one cell on top.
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
