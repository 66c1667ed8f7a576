//! A level's error model: what it overlooks during one move.

use super::Skill;
use crate::domain::{Cell, Game, PlayerId, derive_seed};
use crate::engine::tactics::lines::Step;

/// The random mistakes of one move. Each roll is a hash of `seed` and of what the roll is about. So
/// a line that is overlooked from one end is overlooked from the other too.
#[derive(Clone, Copy)]
pub(super) struct Mistakes<'a> {
    pub(super) game: &'a Game,
    pub(super) skill: &'a Skill,
    pub(super) seed: u64,
}

/// What a roll decides. The order is part of the hash, so changing it changes seeded games.
enum RollKind {
    Line,
    Fork,
    Above,
    Noise,
    Search,
    SearchEffort,
    All,
}

impl Mistakes<'_> {
    /// Whether the level overlooks `player`'s line through `cell` in the direction `step`.
    ///
    /// The probability in percent is `chance * (1 + diagonal + gap + away)`. The three terms are 1
    /// if the line is diagonal, has a gap, or passes through none of the latest moves. For the
    /// level's own lines it is a third of that.
    pub(super) fn misses(self, chance: u64, player: PlayerId, cell: Cell, step: Step) -> bool {
        let (game, (rows, cols)) = (self.game, step);
        // Identifies a line of this direction: all of its cells give the same number.
        let line_of = |cell: Cell| cell.row * cols - cell.col * rows;
        let owns = |side: i32| game.owner(cell.offset(side * rows, side * cols)) == Some(player);
        let mut latest = game.moves().iter().rev().take(game.player_count());

        let diagonal = rows != 0 && cols != 0;
        let gap = owns(1) == owns(-1);
        let away = !latest.any(|&mark| line_of(mark) == line_of(cell));
        let chance = chance * (1 + u64::from(diagonal) + u64::from(gap) + u64::from(away));
        let out_of = if player == game.to_move() { 300 } else { 100 };
        self.roll(RollKind::Line, &[player.index() as i32, rows, cols, line_of(cell)]) % out_of
            < chance
    }

    /// Whether the level fails to see that two of `player`'s lines cross in a fork.
    pub(super) fn misses_forks(self, player: PlayerId) -> bool {
        self.roll(RollKind::Fork, &[player.index() as i32]) % 100 < self.skill.misses_fork
    }

    /// Under gravity, whether the level forgets to look at the cell above `cell`.
    pub(super) fn misses_above(self, cell: Cell) -> bool {
        self.roll(RollKind::Above, &[cell.col]) % 100 < self.skill.misses_above
    }

    /// Whether the level looks at no line at all on this move. That happens only under gravity.
    pub(super) fn misses_all(self) -> bool {
        self.game.rules().has_gravity()
            && self.roll(RollKind::All, &[]) % 100 < self.skill.misses_all
    }

    /// If the level searches on this move, the percentage of its usual nodes that it spends: 20 to
    /// 180. It varies so that a line of play which beat the level once does not always.
    pub(super) fn search_effort(self) -> Option<u64> {
        let searches = self.roll(RollKind::Search, &[]) % 100 < self.skill.searches;
        searches.then(|| 20 + self.roll(RollKind::SearchEffort, &[]) % 161)
    }

    /// `value` as the level sees it: raised by random noise, and lowered with the distance from the
    /// last move.
    pub(super) fn noisy_value(self, cell: Cell, value: u64) -> u64 {
        const SCALE: u64 = 100_000;
        let noise = self.skill.noise * SCALE / 100;
        let bonus = self.roll(RollKind::Noise, &[cell.row, cell.col]) % (noise + 1);
        let steps = self.game.last_move().map_or(0, |last| last.distance(cell).min(8));
        value * SCALE * (SCALE + bonus) / (SCALE + noise * u64::from(steps) / 16)
    }

    fn roll(self, kind: RollKind, about: &[i32]) -> u64 {
        let start = derive_seed(self.seed, kind as u64);
        about.iter().fold(start, |seed, &part| derive_seed(seed, part as u64))
    }
}
