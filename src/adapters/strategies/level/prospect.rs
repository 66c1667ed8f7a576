use super::attention::Attention;
use crate::adapters::strategies::lines::{Lines, Step, props_up};
use crate::domain::{Cell, PlayerId};

/// The most that a line seems worth when its danger is overlooked.
const GLIMPSED: u64 = 150;

/// Why a move cannot wait, from the least reason to the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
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
pub(super) struct Prospect {
    pub(super) urgency: Urgency,
    pub(super) worth: u64,
}

impl Prospect {
    pub(super) fn noticed(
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
