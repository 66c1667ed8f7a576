//! The settings of a tournament, as plain data: who plays whom, and under which conditions.

use std::collections::HashMap;

use super::sprt::SprtBounds;
use crate::domain::{Budget, Cell, OpeningRule, Rules, TimeControl};

/// The default move limit on an unbounded board, where two careful players could go on for ever.
const UNBOUNDED_MOVE_LIMIT: usize = 400;

/// The most entrants in a round robin. Memory grows with the number of pairs, which is then about
/// two million.
const MAX_ROUND_ROBIN_ENTRANTS: usize = 2_000;

/// The most entrants in a gauntlet, and so in any tournament.
pub(crate) const MAX_ENTRANTS: usize = 20_000;

/// A tournament's entrants and settings.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Who plays. Everywhere else, an entrant is referred to by its index in this list.
    pub entrants: Vec<Entrant>,
    /// If true, the first entrant plays each of the others, and they do not play each other.
    pub is_gauntlet: bool,
    /// The rules of every game.
    pub rules: Rules,
    /// The time that each entrant has for a game.
    pub time_control: Option<TimeControl>,
    /// How the entrants open a game. Where an opening runs past a choice, that swap is declined.
    pub opening_rule: Option<OpeningRule>,
    /// The limits on each move. Its stop flag ends the tournament early.
    pub budget: Budget,
    /// Each game's seed is derived from this one and the game's index.
    pub seed: u64,
    /// How many games each pair plays. The two swap seats after each game.
    pub games_per_pair: u64,
    /// The test that ends a match of two entrants early, if there is one.
    pub sprt: Option<SprtBounds>,
    /// The openings, used in order. Each is played twice, so that both entrants get both sides.
    pub openings: Vec<Vec<Cell>>,
    /// A game that reaches this number of moves is a draw.
    pub move_limit: Option<usize>,
    /// The number of workers, and so of games in progress at once.
    pub jobs: usize,
    /// The number that files, logs and reports give to the first game.
    pub first_game_number: u64,
    /// Whether to time the moves of every entrant. Those of a program are always timed.
    pub is_timed: bool,
    /// Whether the results should include a sample of the games.
    pub is_sampled: bool,
}

impl Plan {
    /// The default settings, with no entrants.
    pub fn new(rules: Rules) -> Self {
        Self {
            entrants: Vec::new(),
            is_gauntlet: false,
            rules,
            time_control: None,
            opening_rule: None,
            budget: Budget::default(),
            seed: 0,
            games_per_pair: 100,
            sprt: None,
            openings: Vec::new(),
            move_limit: None,
            jobs: 1,
            first_game_number: 1,
            is_timed: false,
            is_sampled: false,
        }
    }

    /// Checks that the tournament is small enough to be played. Call this before anything else that
    /// goes through its pairs.
    ///
    /// # Errors
    /// If it has too many entrants.
    pub fn check_size(&self) -> Result<(), TooManyEntrants> {
        let limit = if self.is_gauntlet { MAX_ENTRANTS } else { MAX_ROUND_ROBIN_ENTRANTS };
        let count = self.entrants.len();
        if count > limit { Err(TooManyEntrants { count, limit }) } else { Ok(()) }
    }

    /// The number of games in the whole tournament.
    pub fn total_games(&self) -> u64 {
        self.games_per_pair.saturating_mul(self.pairs().count() as u64)
    }

    /// A distinct label for each entrant. Entrants that share a name are numbered: `random #2`.
    pub fn labels(&self) -> Vec<String> {
        let mut uses = HashMap::<&str, usize>::new();
        for entrant in &self.entrants {
            *uses.entry(&entrant.name).or_default() += 1;
        }
        let label = |(number, Entrant { name, .. }): (usize, &Entrant)| match uses[name.as_str()] {
            1 => name.clone(),
            _ => format!("{name} #{number}"),
        };
        (1..).zip(&self.entrants).map(label).collect()
    }

    /// The pairs that meet, in ascending order, each with the lower index first.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.entrants.len();
        let firsts = 0..if self.is_gauntlet { 1 } else { count };
        firsts.flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
    }

    /// The tournament's game `index` as the place of its pair in [`pairs`](Self::pairs), and its
    /// round among that pair's games. All three count from 0.
    pub(super) fn locate(&self, index: u64) -> (usize, u64) {
        ((index / self.games_per_pair) as usize, index % self.games_per_pair)
    }

    /// Whether nothing is measured or sampled, and nothing depends on the order of the games.
    pub(super) fn needs_only_the_score(&self) -> bool {
        let has_program = self.entrants.iter().any(|entrant| entrant.runtime != Runtime::InProcess);
        !(has_program || self.is_timed || self.is_sampled || self.sprt.is_some())
    }

    /// The number of consecutive games that the statistics count as one independent trial.
    ///
    /// An opening may favour one side, so its two games are correlated. With several openings, a
    /// trial is therefore a game pair.
    pub(super) fn games_per_trial(&self) -> u64 {
        if self.openings.len() > 1 { 2 } else { 1 }
    }

    /// The opening moves of a pair's game number `round`, counted from 0.
    pub(super) fn opening(&self, round: u64) -> &[Cell] {
        match (round / 2).checked_rem(self.openings.len() as u64) {
            Some(index) => &self.openings[index as usize],
            None => &[],
        }
    }

    pub(super) fn effective_move_limit(&self) -> usize {
        let is_unbounded = self.rules.size().is_unbounded();
        self.move_limit.unwrap_or(if is_unbounded { UNBOUNDED_MOVE_LIMIT } else { usize::MAX })
    }

    /// The number shown to users for the tournament's game `index`, which counts from 0.
    pub(super) fn game_number(&self, index: u64) -> u64 {
        self.first_game_number + index
    }
}

/// A [`Plan`] has more entrants than its kind of tournament takes.
#[derive(Debug, thiserror::Error)]
#[error("there are {count} entrants, and the limit is {limit}")]
pub struct TooManyEntrants {
    count: usize,
    limit: usize,
}

/// The description of one player in a tournament.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its name in reports. Two entrants may share one.
    pub name: String,
    /// The kind of player, as a saved game records it.
    pub kind: String,
    /// How it runs.
    pub runtime: Runtime,
}

/// How an entrant runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// A strategy inside this process.
    InProcess,
    /// A program that speaks the bot protocol, or a ConnectX agent.
    Bot,
    /// A program that speaks the Gomocup protocol.
    Engine,
}
