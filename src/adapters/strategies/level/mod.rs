//! The nine levels: one way of playing, and a table of parameters for it.
//!
//! A level usually picks its move by [`static_choice`], without a search. [`mistakes`] decides
//! which lines it overlooks there. A higher level overlooks less, and more often runs a short
//! search instead.

mod mistakes;
mod static_choice;

use self::mistakes::Mistakes;
use super::opening::{SearchedOpening, play_by_lines};
use super::rng::MoveRng;
use crate::domain::{
    Action, Budget, Cell, Decision, Game, MoveStrategy, OpeningStep, StrategyError,
};
use crate::engine::Analysis;
use crate::engine::wins::WinTracker;

/// The memory of a level's search, in bytes. It is fixed, since the size of a transposition table
/// changes the result.
const MEMORY: usize = 16_000_000;

/// A level that searches spends `OPENING_NODES + 2 * its usual nodes` on a decision in an opening.
const OPENING_NODES: u64 = 1000;

/// An opponent who errs as people do, from level 1 for a small child to level 9 for a club player.
/// It plays under any rules. It heeds only the stop flag and the game clock of its budget. So a
/// seed gives the same game on every machine, unless the clock runs low.
///
/// ```
/// use noughts::{Budget, Game, MoveStrategy, Rules, adapters::LevelStrategy};
///
/// let game = Game::new(Rules::default());
/// let mut medium = LevelStrategy::new(5).expect("a level from 1 to 9");
/// medium.new_game(7);
/// assert!(game.check(medium.choose(&game, &Budget::default())?.cell()).is_ok());
/// assert!(LevelStrategy::new(10).is_none());
/// # Ok::<(), noughts::StrategyError>(())
/// ```
#[derive(Debug)]
pub struct LevelStrategy {
    skill: &'static Skill,
    rng: MoveRng,
    wins: WinTracker,
    analysis: Analysis,
    opening: SearchedOpening,
}

impl LevelStrategy {
    /// The opponent of this level, if that is from 1 to 9.
    pub fn new(level: u8) -> Option<Self> {
        LEVELS.get(usize::from(level).checked_sub(1)?).map(Self::with_skill)
    }

    /// As [`new`](Self::new), for a level that the compiler checks.
    pub(crate) fn at<const LEVEL: usize>() -> Self {
        Self::with_skill(const { &LEVELS[LEVEL - 1] })
    }

    fn with_skill(skill: &'static Skill) -> Self {
        Self {
            skill,
            rng: MoveRng::default(),
            wins: WinTracker::default(),
            opening: SearchedOpening::default(),
            // With the book, even a tiny search would open perfectly.
            analysis: Analysis::without_book(),
        }
    }

    /// The engine's move, found on `search_effort` percent of the level's nodes. It is `None` in a
    /// game that levels do not search.
    fn search(&mut self, game: &Game, search_effort: u64, budget: &Budget) -> Option<Cell> {
        let nodes = (nodes(self.skill, game)? * search_effort).div_ceil(100);
        self.analysis.best_move(game, &own_budget(nodes, budget)).ok().map(Decision::cell)
    }
}

impl MoveStrategy for LevelStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        let mistakes = Mistakes { game, skill: self.skill, seed: self.rng.next_seed() };
        let urgent = self.wins.urgent_move(game);
        let search_effort = mistakes.search_effort().filter(|_| urgent.is_none());
        let searched = search_effort.and_then(|effort| self.search(game, effort, budget));
        let cell = searched.or_else(|| static_choice::best_move(mistakes, urgent));
        match cell {
            Some(cell) => Ok(Decision::new(cell)),
            None => self.rng.safe_move(game).map(Decision::new),
        }
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        match nodes(self.skill, game) {
            None | Some(0) => play_by_lines(self, game, step, budget),
            Some(nodes) => {
                let budget = own_budget(OPENING_NODES + 2 * nodes, budget);
                self.opening.play(&mut self.analysis, game, step, &budget)
            }
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = MoveRng::new(seed);
        self.analysis.reset(seed);
        self.opening = SearchedOpening::new(seed);
    }
}

/// A budget of `nodes`, with the stop flag and the game clock of `given`.
fn own_budget(nodes: u64, given: &Budget) -> Budget {
    let mut budget = (Budget::default().with_nodes(nodes).with_memory(MEMORY))
        .with_stop_flag(given.stop_flag().clone());
    if let Some(left) = given.time_left() {
        budget = budget.with_time_left(left, given.increment());
    }
    match given.clock() {
        Some(clock) => budget.with_clock(clock),
        None => budget,
    }
}

/// The level's node limit for this game. It is lower where a node costs more, so that an answer is
/// equally quick on any board. It is `None` where even a few nodes would take too long.
fn nodes(skill: &Skill, game: &Game) -> Option<u64> {
    let rules = game.rules();
    let (rows, cols) = rules.size().sides().unwrap_or_default();
    let (nodes, cost) = match rules.win_length() {
        _ if game.mark_count() > 1000 => return None,
        7.. => return None,
        _ if rules.has_gravity() => (skill.gravity_nodes, cols.div_ceil(7) * rows.div_ceil(50)),
        _ if Analysis::can_solve(game) => (skill.nodes, (rows * cols).div_ceil(16)),
        6 => (skill.nodes, 6),
        _ => (skill.nodes, 1),
    };
    Some(nodes.div_ceil(cost as u64))
}

/// How well one level plays. Chances are in percent.
#[derive(Clone, Copy, Debug)]
struct Skill {
    /// The chance of overlooking another player's win in one, in the line that is easiest to see.
    misses_win: u64,
    /// The same for a line that is about to threaten, such as an open three.
    misses_line: u64,
    /// The chance of not seeing that two of a player's lines cross in a fork.
    misses_fork: u64,
    /// Under gravity, the chance of not looking at the cell above a move.
    misses_above: u64,
    /// Under gravity, the chance of looking at no line at all during a move. With so few moves to
    /// choose from, a level that always looked would complete or block most lines in passing.
    misses_all: u64,
    /// The most by which random noise raises a move's value, in percent.
    noise: u64,
    /// The chance of searching before a move.
    searches: u64,
    /// The average nodes of such a search.
    nodes: u64,
    /// The same under gravity, where it takes more nodes to see as far.
    gravity_nodes: u64,
}

const fn row(columns: [u64; 9]) -> Skill {
    let [win, line, fork, above, all, noise, searches, nodes, gravity_nodes] = columns;
    Skill {
        misses_win: win,
        misses_line: line,
        misses_fork: fork,
        misses_above: above,
        misses_all: all,
        noise,
        searches,
        nodes,
        gravity_nodes,
    }
}

/// Levels 1 to 9. After a change here, repeat the matches in `docs/performance.md`.
#[rustfmt::skip]
const LEVELS: [Skill; 9] = [
    //  win line fork above all noise search nodes  gravity
    row([42,  52, 100,  100, 95, 900,    0,     0,      0]),
    row([13,  27, 100,   90, 35, 400,    0,     0,      0]),
    row([ 4,  13,  80,   45,  0, 170,    0,     0,      0]),
    row([ 1,   6,  55,   20,  0, 100,   12,    10,    100]),
    row([ 0,   2,  35,    0,  0,  55,   28,    70,    100]),
    row([ 0,   0,  15,    0,  0,  25,   60,   100,  2_500]),
    row([ 0,   0,   5,    0,  0,  15,   79,   300,  7_000]),
    row([ 0,   0,   2,    0,  0,  10,   91, 1_500, 22_000]),
    row([ 0,   0,   0,    0,  0,   5,  100, 6_000, 50_000]),
];
