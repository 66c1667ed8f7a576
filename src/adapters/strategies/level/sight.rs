//! Choosing a move on sight, from the lines that a level notices.

use std::cmp::Reverse;

use super::attention::Attention;
use crate::adapters::strategies::lines::{Lines, Step, cells_near, gives_away, lines_at, props_up};
use crate::domain::{Area, Cell, DIRECTIONS, Game, PlayerId, Variant};
use crate::engine::wins::turns_until;

/// It keeps in mind as many of the latest marks as make this many cells of lines: 300 at five in a
/// row. That bounds the cost of a move.
const SPAN: usize = 1500;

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
    let mut seen: Vec<_> = lines_at(game, cell).collect();
    seen.sort_by_key(|&(player, ..)| player);

    let mut most = (Urgency::Quiet, Reverse(0));
    let mut worth = 1 + elbow_room(game, cell);
    for lines in seen.chunk_by(|a, b| a.0 == b.0) {
        let player = lines[0].0;
        let mut prospect = Prospect::default();
        lines
            .iter()
            .for_each(|&(_, step, lines)| prospect.add(attention, player, cell, step, lines));
        let turn = turns_until(game, player);
        most = most.max((prospect.urgency(attention.misses_forks(player)), Reverse(turn)));
        // Building a line is worth a little more than spoiling the same line.
        worth += prospect.worth * if turn == 0 { 5 } else { 4 };
    }
    if most.0 < Urgency::Win && !attention.misses_above(cell) {
        if gives_away(game, cell) {
            most.0 = Urgency::Poisoned;
        } else if props_up(game, cell, game.to_move()) {
            // The next player would block the win that was waiting there.
            worth /= 8;
        }
    }
    (most.0, most.1, attention.appeal(cell, worth))
}

/// What the cell is worth for lying on many of the mover's lines, with marks or without.
fn elbow_room(game: &Game, cell: Cell) -> u64 {
    let count = |step| Lines::through(game, cell, step, game.to_move()).count;
    DIRECTIONS.map(count).iter().sum::<u64>().pow(2) / game.rules().win_length() as u64
}

/// What a mark on one cell would do for one player, over the lines that are noticed.
#[derive(Default)]
struct Prospect {
    worth: u64,
    wins: bool,
    /// Whether a single line would be past stopping.
    unstoppable: bool,
    threats: usize,
    openings: usize,
}

impl Prospect {
    fn add(
        &mut self,
        attention: Attention,
        player: PlayerId,
        cell: Cell,
        step: Step,
        lines: Lines,
    ) {
        let Attention { game, skill, .. } = attention;
        let threats = lines.threats(game, cell).count();
        // Under gravity, the cells that an open line needs are seldom there to be played.
        let opens = lines.opens && threats == 0 && !game.rules().has_gravity();
        let chance = if lines.wins { skill.misses_win } else { skill.misses_line };
        if (lines.wins || threats > 0 || opens) && attention.misses(chance, player, cell, step) {
            self.worth += lines.worth.min(GLIMPSED);
            return;
        }
        self.worth += lines.worth;
        self.wins |= lines.wins;
        self.unstoppable |= threats > 1;
        self.openings += usize::from(opens);
        for gap in lines.threats(game, cell) {
            // A block that is forbidden, or that holds up another win, is no block.
            let trap = props_up(game, gap, player)
                || player != PlayerId::FIRST && game.foul(gap).is_some();
            self.threats += 1 + usize::from(trap);
        }
    }

    fn urgency(&self, misses_forks: bool) -> Urgency {
        match (self.threats, self.openings) {
            _ if self.wins => Urgency::Win,
            _ if self.unstoppable => Urgency::TwoThreats,
            _ if misses_forks => Urgency::Quiet,
            (2.., _) => Urgency::TwoThreats,
            (1, 1..) => Urgency::ThreatAndOpening,
            (0, 2..) => Urgency::TwoOpenings,
            _ => Urgency::Quiet,
        }
    }
}
