//! What to play.

use std::collections::HashMap;

use super::entrant::Entrant;
use crate::adapters::tournament::Archive;
use crate::domain::{Budget, Cell, Rules};

/// Two careful players could go on for ever on an unbounded board.
const UNBOUNDED_MOVE_LIMIT: usize = 400;

/// A tournament's entrants and settings.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Each plays every other, unless it is a gauntlet.
    pub entrants: Vec<Entrant>,
    /// Whether the first entrant plays each of the others, who do not meet.
    pub is_gauntlet: bool,
    /// The rules of every game.
    pub rules: Rules,
    /// What a move may cost. Its stop flag ends the tournament early.
    pub budget: Budget,
    /// With a game's number, this decides every random choice in it.
    pub seed: u64,
    /// The games for each pair, who change seats after each.
    pub games: u64,
    /// Taken in turn, each for two games running.
    pub openings: Vec<Vec<Cell>>,
    /// A game this long is a draw.
    pub move_limit: Option<usize>,
    /// How many games are played at once.
    pub jobs: usize,
    /// Where to keep the games and the logs.
    pub archive: Option<Archive>,
    /// Whether to time the moves.
    pub is_timed: bool,
    /// Whether the results are to hold some of the games.
    pub is_sampled: bool,
}

impl Plan {
    /// The usual settings, and nobody to play yet.
    pub fn new(rules: Rules) -> Self {
        Self {
            entrants: Vec::new(),
            is_gauntlet: false,
            rules,
            budget: Budget::default(),
            seed: 0,
            games: 100,
            openings: Vec::new(),
            move_limit: None,
            jobs: 1,
            archive: None,
            is_timed: false,
            is_sampled: false,
        }
    }

    /// The games in all.
    pub fn total(&self) -> u64 {
        self.games.saturating_mul(self.pairs().count() as u64)
    }

    /// The entrants' names, numbered where two share one.
    pub fn labels(&self) -> Vec<String> {
        let mut uses = HashMap::<&str, usize>::new();
        self.entrants.iter().for_each(|entrant| *uses.entry(&entrant.name).or_default() += 1);
        let label = |(place, Entrant { name, .. }): (usize, &Entrant)| match uses[name.as_str()] {
            1 => name.clone(),
            _ => format!("{name} #{place}"),
        };
        (1..).zip(&self.entrants).map(label).collect()
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.entrants.len();
        let firsts = 0..if self.is_gauntlet { 1 } else { count };
        firsts.flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
    }

    /// How many games running are one trial for the statistics. An opening may favour a side, so
    /// where openings differ, its two games are not independent.
    pub(crate) fn games_per_trial(&self) -> u64 {
        if self.openings.len() > 1 { 2 } else { 1 }
    }

    /// How a pair's game starts.
    pub(crate) fn opening(&self, round: u64) -> &[Cell] {
        let turn = (round / 2).checked_rem(self.openings.len() as u64);
        turn.map_or(&[], |turn| &self.openings[turn as usize])
    }

    pub(crate) fn longest_game(&self) -> usize {
        let is_unbounded = self.rules.size().is_unbounded();
        self.move_limit.unwrap_or(if is_unbounded { UNBOUNDED_MOVE_LIMIT } else { usize::MAX })
    }

    /// What files, logs and the page call the game with this index, from 0.
    pub(crate) fn number(&self, index: u64) -> u64 {
        self.archive.as_ref().map_or(0, |archive| archive.last_number) + index + 1
    }
}
